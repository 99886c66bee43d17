"""Checks certificates that positions of Canfield are lost.

This file stands alone: it needs only Python's own library, and `python _checker.py FILE...` runs
it. It doesn't search. A certificate lists states, and the position is lost if the list covers the
start, holds no win, and covers every successor of its states that isn't a dead end. The manual's
page of lemmas, docs/internals/lemmas.md, has the argument, and the numbers here are its lemmas'.
"""

import json
import os
import re
import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from math import inf
from operator import itemgetter
from typing import Any, NamedTuple

FORMATS = 1, 2
MAX_STATES = 5_000_000
RANKS = "A23456789TJQK"
SUITS = "CDHS"

# A set of cards is a number with a bit for each, and a card is the set of itself alone. Each rank
# has four bits, from the base rank up, so the next card of a suit is four bits higher.
Cards = int
SUIT_BITS = {"C": 0b0001, "S": 0b0010, "D": 0b0100, "H": 0b1000}
BASE_RANK = 0b1111
BLACK = 0x3333333333333
RED = 0xCCCCCCCCCCCCC
FIRST_TWINS = 0x5555555555555  # the clubs and the diamonds


# The same few questions come up again and again, so the latest answers are kept.
remembered = lru_cache(maxsize=2**15)


class RefusedError(Exception):
    """The certificate proves nothing."""


class Game(NamedTuple):
    """How much of the real game a state keeps."""

    level: int  # so many cards of the talon keep their order, and the rest are free
    redeals: float  # that are left, which may be without end
    is_linked: bool  # whether it says which card each lies on


class State(NamedTuple):
    """A card that is neither up nor in the columns is where it started."""

    game: Game
    up: Cards
    columns: Cards
    roots: Cards  # the bottom cards of the columns, if it is linked or the reserve lasts
    on_second: Cards  # the cards that lie on a spade or a heart, if it is linked
    turned_to: Cards  # ordered cards that this pass may still bring up


def each(cards: Cards) -> Iterator[Cards]:
    while cards:
        yield (card := cards & -cards)
        cards ^= card


@remembered
def kinds(cards: Cards) -> Cards:
    """These cards and their twins."""
    return ((cards | cards >> 1) & FIRST_TWINS) * 0b11


@remembered
def both(cards: Cards) -> Cards:
    """Those of these cards whose twins are among them too."""
    return (cards & cards >> 1 & FIRST_TWINS) * 0b11


@remembered
def counted(cards: Cards) -> Cards:
    """As many cards of each kind, but the first twin wherever there is only one."""
    return (cards | cards >> 1) & FIRST_TWINS | (cards & cards >> 1 & FIRST_TWINS) << 1


class Deal:
    """What all the states of a certificate share. Tests give it a pack of fewer ranks."""

    def __init__(self, position: dict[str, Any], rules: dict[str, Any], ranks: str = RANKS) -> None:
        base = ranks.index(position["base"])
        self.card = {
            rank + suit: SUIT_BITS[suit] << 4 * ((place - base) % len(ranks))
            for place, rank in enumerate(ranks)
            for suit in SUITS
        }
        self.pack = sum(self.card.values())
        self.suits = [self.pack // BASE_RANK * bit for bit in SUIT_BITS.values()]
        self._to_last_rank = 4 * (len(ranks) - 1)

        self.draw: int = rules["draw"]
        self.runs: str = rules["runs"]
        self.spaces: str = rules["spaces"]
        self.may_return = self.pack & ~BASE_RANK if rules["take_back"] else 0
        self.only_go_up = 0 if rules["base_cards"] == "free" else BASE_RANK
        self.buildable = self.pack & ~(self.only_go_up | self.only_go_up << self._to_last_rank)

        self.column_count = len(position["columns"])
        self.reserve = [self.card[name] for name in position["reserve"]]
        self.talon = [self.card[name] for name in position["waste"] + position["stock"]]
        self.free = [sum(self.talon[level:]) for level in range(len(self.talon) + 1)]
        self.in_reserve, self.in_talon = sum(self.reserve), sum(self.talon)
        self.start = self._start_of(position, rules["passes"])

    def _start_of(self, position: dict[str, Any], passes: int | None) -> State:
        tops = [self.card[name] for name in position["foundations"]]
        up = [card for top in tops for card in each(self._suit_of(top)) if card <= top]
        runs = [[self.card[name] for name in run] for run in position["columns"]]
        columns = [card for run in runs for card in run]
        if sorted(up + columns + self.reserve + self.talon) != sorted(self.card.values()):
            raise RefusedError("position: it doesn't hold each card once")
        links = [link for run in runs for link in pairwise(run)]
        if not all(below & kinds(self.parents(card)) for below, card in links):
            raise RefusedError("position: a column isn't built by these rules")
        if self.reserve and not all(runs):
            raise RefusedError("position: a column is empty beside the reserve")
        redeals = max(passes - 1 - position["redeals"], 0) if passes else inf
        game = Game(len(self.talon), redeals, is_linked=True)
        roots = sum(run[0] for run in runs if run)
        on_second = sum(card for below, card in links if below & ~FIRST_TWINS)
        turned_to = self.turned_to(self.in_talon, len(position["waste"]))
        return State(game, sum(up), sum(columns), roots, on_second, turned_to)

    def _suit_of(self, card: Cards) -> Cards:
        return next(suit for suit in self.suits if card & suit)

    def name(self, card: Cards) -> str:
        return next(name for name, its_card in self.card.items() if its_card == card)

    @remembered
    def parents(self, cards: Cards) -> Cards:
        """One card of each one's parent kind: a rank higher, or the base after the last."""
        cards &= self.buildable
        higher = cards << 4 | cards >> self._to_last_rank
        return ((higher & BLACK) << 2 | (higher & RED) >> 2) & self.pack

    @remembered
    def fitting(self, slots: Cards) -> Cards:
        """The cards that can go on these kinds."""
        lower = slots >> 4 | slots << self._to_last_rank
        return ((lower & BLACK) << 2 | (lower & RED) >> 2) & self.buildable

    @remembered
    def next_up(self, up: Cards) -> Cards:
        return (up << 4 | BASE_RANK) & self.pack & ~up

    @remembered
    def in_order(self, cards: Cards) -> tuple[Cards, ...]:
        """Cards of the reserve from its bottom, or of the talon from its start."""
        return tuple(card for card in self.reserve + self.talon if card & cards)

    @remembered
    def turned_to(self, talon: Cards, waste_size: int) -> Cards:
        """Lemma 1: the top of the waste, and the cards that whole turns bring up after it."""
        return sum(self.in_order(talon)[(waste_size or self.draw) - 1 :: self.draw])

    def balances(self, state: State) -> tuple[Cards, Cards, int]:
        """Lemma 2: the kinds that are slots, those that are short, and the shortfall."""
        attached = state.columns & ~state.roots
        there, needed = counted(state.columns), counted(self.parents(attached))
        shortfall = (needed & ~there).bit_count() + (attached & ~self.buildable).bit_count()
        return kinds(there & ~needed), kinds(needed & ~there), shortfall

    def under(self, cards: Cards, state: State) -> Cards:
        """The cards that these lie on, in a linked state."""
        on_first = kinds(self.parents(cards & ~state.roots & ~state.on_second))
        on_second = kinds(self.parents(cards & state.on_second))
        return on_first & FIRST_TWINS | on_second & ~FIRST_TWINS

    def anonymous(self, state: State) -> Cards:
        """The twins that are both free, if neither is up."""
        return both(self.free[state.game.level] & ~state.up)

    def exchanged(self, twins: Cards, state: State) -> State:
        """The linked state in which each of these pairs has changed places."""
        columns, roots, on_second = (
            cards & ~twins
            | (cards & twins & FIRST_TWINS) << 1
            | (cards & twins & ~FIRST_TWINS) >> 1
            for cards in (state.columns, state.roots, state.on_second)
        )
        on_second ^= self.fitting(twins) & columns & ~roots
        return State(state.game, state.up, columns, roots, on_second, state.turned_to)

    def is_won(self, state: State) -> bool:
        return not state.columns and state.up | self.free[state.game.level] == self.pack


class Moves:
    """The successors of one state, each with the card that moved, or with none for a join."""

    def __init__(self, deal: Deal, state: State) -> None:
        self.deal, self.state = deal, state
        unplayed = ~(state.up | state.columns)
        self.reserve_top = sum(deal.in_order(deal.in_reserve & unplayed)[-1:])
        self.free = deal.free[state.game.level]
        self.waiting, self.ordered = self.free & unplayed, deal.in_talon & ~self.free & unplayed
        # Lemma 1.
        self.in_this_pass = state.turned_to & self.ordered | sum(deal.in_order(self.ordered)[-1:])
        after_redeal = deal.turned_to(self.ordered, 0) if state.game.redeals else 0
        self.in_hand = self.reserve_top | self.in_this_pass | after_redeal
        self.take_backs = state.up & ~(state.up >> 4) & deal.may_return

    def after(self, card: Cards, moved: State) -> State:
        """Completes the card's move, with what it leaves behind it in the columns and the talon."""
        game, up, columns, roots, on_second, turned_to = moved
        if card & roots:  # the reserve's top takes its place
            columns |= self.reserve_top
            roots = roots & ~card | self.reserve_top
        elif card & self.ordered:
            place = self.deal.in_order(self.ordered).index(card)
            turned_to = self.deal.turned_to(self.ordered ^ card, place)
            if not card & self.in_this_pass:
                game = Game(game.level, game.redeals - 1, game.is_linked)
        return State(game, up, columns, roots, on_second & ~card, turned_to)


class SetMoves(Moves):
    """Lemma 4: where any run may move, and any card fill a space."""

    def __init__(self, deal: Deal, state: State) -> None:
        super().__init__(deal, state)
        self.slots, self.short, shortfall = deal.balances(state)
        self.has_space = not self.reserve_top and shortfall < deal.column_count

    def __iter__(self) -> Iterator[tuple[Cards, State]]:
        deal, state = self.deal, self.state
        for card in each(deal.next_up(state.up) & (self.in_hand | state.columns | self.free)):
            yield from self._going_up(card, state)
        movable = (self.in_hand | state.roots | self.take_backs) & ~deal.only_go_up
        if not self.has_space:  # no other card has a chain to its parent
            movable &= deal.fitting(self.slots | kinds(self.waiting))
        for card in each(movable):
            if (chain := self._chain_to(deal.parents(card), self.waiting)) is not None:
                yield card, self.after(card, placed(chain | card, state))
        for kind in each(self.short & FIRST_TWINS):
            if chain := self._chain_to(kind, self.waiting):
                yield 0, placed(chain, state)

    def _going_up(self, card: Cards, state: State) -> Iterator[tuple[Cards, State]]:
        """A card takes up with it those below it in its suit, which must all be waiting."""
        while card & self.deal.pack:
            twins = kinds(card)
            is_anonymous = not twins & ~self.free and twins & self.waiting and twins & state.columns
            if card & self.in_hand:
                yield card, self.after(card, sent_up(card, state))
            elif is_anonymous or card & state.columns:
                own = twins if is_anonymous else card
                chain = self._chain_to(card, self.free & ~(state.up | state.columns | own))
                if chain is not None:
                    moved = state._replace(up=state.up | card, columns=state.columns & ~own | chain)
                    yield card, self.after(card, moved)
            if is_anonymous:  # for the cards above, it is the twin that is in the columns
                state = placed(twins, state)
            elif not card & self.waiting:
                return
            state, card = sent_up(card, state), card << 4

    def _chain_to(self, card: Cards, waiting: Cards) -> Cards | None:
        """Lemma 3: a chain of these waiting cards to this card's kind, or None if there is none."""
        chain = 0
        while not (card & self.slots or self.has_space):
            if not (cards := kinds(card) & waiting & ~chain):
                return None
            chain |= next(each(cards))
            card = self.deal.parents(card)
        return chain


class LinkedMoves(Moves):
    """Lemma 5: where runs and spaces are as the rules have them."""

    def __iter__(self) -> Iterator[tuple[Cards, State]]:
        deal, state = self.deal, self.state
        for card in each(deal.next_up(state.up)):
            yield from self._going_up(card, state)

        tops = self._tops(state)
        may_leave = {"whole": 0, "top-or-whole": tops, "any": state.columns}[deal.runs]
        movable = (self.in_hand | state.roots | may_leave | self.take_backs) & ~deal.only_go_up
        for top in each(tops):
            yield from self._building_on(top, movable)
        if state.roots.bit_count() < deal.column_count:
            if deal.spaces == "waste":
                movable &= self.in_hand | deal.fitting(kinds(self.waiting))
            for card in each(movable & ~state.roots):
                moved = self.after(card, placed(card, state))
                yield card, moved._replace(roots=moved.roots | card)

    def _going_up(self, card: Cards, state: State) -> Iterator[tuple[Cards, State]]:
        """A card takes up with it those below it in its suit, which must all be waiting."""
        deal = self.deal
        while card & deal.pack:
            namings = [state]
            if card & deal.anonymous(state):
                namings.append(deal.exchanged(kinds(card), state))
            for named in namings:
                if card & (self.in_hand | self._tops(named)):
                    yield card, self.after(card, sent_up(card, named))
            waits = [named for named in namings if card & self.free & ~named.columns]
            if not waits:
                return
            state, card = sent_up(card, waits[0]), card << 4

    def _building_on(self, top: Cards, movable: Cards) -> Iterator[tuple[Cards, State]]:
        """A card goes on a column's top, or on any run of waiting cards that starts there."""
        deal, state = self.deal, self.state
        while top:
            fitting = deal.fitting(kinds(top))
            for card in each(movable & fitting):
                if not (card & state.columns and card & self._column_of(top, state)):
                    yield card, linked(card, top, self.after(card, placed(card, state)))
            added = next(each(fitting & self.waiting & ~state.columns), 0)
            state, top = linked(added, top, placed(added, state)), added

    def _tops(self, state: State) -> Cards:
        return state.columns & ~self.deal.under(state.columns, state)

    def _column_of(self, card: Cards, state: State) -> Cards:
        column = 0
        while card & ~column:
            column |= card
            card = self.deal.under(card, state)
        return column


def sent_up(card: Cards, state: State) -> State:
    game, up, columns, roots, on_second, turned_to = state
    return State(game, up | card, columns & ~card, roots, on_second, turned_to)


def placed(cards: Cards, state: State) -> State:
    game, up, columns, roots, on_second, turned_to = state
    return State(game, up & ~cards, columns | cards, roots, on_second, turned_to)


def linked(card: Cards, top: Cards, state: State) -> State:
    return state if top & FIRST_TWINS else state._replace(on_second=state.on_second | card)


def successors(deal: Deal, state: State) -> Iterator[tuple[Cards, State]]:
    return iter(LinkedMoves(deal, state) if state.game.is_linked else SetMoves(deal, state))


def is_deadlocked(deal: Deal, state: State) -> bool:
    """Lemma 7: whether the columns couldn't go up, even with every other card at hand."""
    if not state.game.is_linked or deal.runs != "whole":
        return False
    left, anonymous = state.columns, deal.anonymous(state)
    while left:
        surely_left, low = left & ~anonymous | both(left), 0
        for suit in deal.suits:
            cards = surely_left & suit
            low |= suit & (cards ^ (cards - 1))  # as far as the lowest of them, if there is any
        if not (going := left & (low | kinds(low & anonymous)) & ~deal.under(left, state)):
            return True
        left ^= going
    return False


def fails_the_sweep(deal: Deal, state: State) -> bool:
    """Lemma 8: whether the passes would end before the reserve, though no move used anything up."""
    game, up, entered, roots, _, turned_to = state  # the roots grow to be the possible ones
    if game.redeals == inf:
        return False
    unplayed, attached = deal.pack & ~(up | entered), entered & ~roots
    reserve, talon = (
        [*deal.in_order(deal.in_reserve & unplayed)],
        deal.in_order(deal.in_talon & unplayed),
    )
    slots, _, _ = deal.balances(state)
    fitting, next_up = deal.fitting(slots), deal.next_up(up)

    # The first turn is none at all, with nothing in view.
    tops = [
        0,
        *deal.in_order(turned_to & unplayed & deal.in_talon),
        *talon[-1:],
        *talon * int(game.redeals),
    ]
    playable = 0
    for top in tops:
        if top and not top & playable:
            continue  # this turn would add nothing
        in_view, buried = top, talon.index(top) if top else 0
        while reserve:
            while buried and not in_view & unplayed:
                buried -= 1
                in_view |= talon[buried]
            playable = fitting & ~entered
            entering = playable & (in_view | up & deal.may_return)
            if rising := next_up & (in_view | entered & slots):
                up |= rising
                next_up = deal.next_up(up)
                slots |= kinds(deal.parents(rising & attached))
            elif not entering:
                if not reserve[-1] & (fitting | next_up):
                    room = deal.column_count - (roots & ~(fitting | up)).bit_count()
                    staying = (attached | roots) & fitting & ~up
                    if room <= 0 or room <= _crowded(deal, both(staying), both(entered), roots):
                        break
                entering = reserve.pop()  # it is passed
                roots |= entering
            entered |= entering
            unplayed &= ~(entering | rising)
            slots |= kinds(entering)
            fitting = deal.fitting(slots)
        playable |= next_up
    return bool(reserve)


@remembered
def _crowded(deal: Deal, staying: Cards, entered: Cards, roots: Cards) -> int:
    """Of the pairs that fit and can't have left the columns, how many lack paired parents."""
    paired = entered & kinds(roots)
    while more := entered & deal.fitting(paired) & ~paired:
        paired |= more
    return (staying & ~deal.fitting(paired) & FIRST_TWINS).bit_count()


class Listed:
    """The states of a certificate, in the order that they were given."""

    def __init__(self, deal: Deal, texts: list[Any]) -> None:
        self._deal, self._texts = deal, texts
        self._form = re.compile(rf"([0-9/*]{{1,6}}) ([FRCST.]{{{len(deal.card)}}})")
        cards = [*deal.card.values()]
        self._highest_first = itemgetter(*map(cards.index, sorted(cards, reverse=True)))
        self._digits = [
            str.maketrans("FRCST.", digits)
            for digits in ("100000", "011100", "010000", "000100", "000010")  # as State has them
        ]
        self._game_named = cache(self._read_game)
        self._easier_than = cache(self._easier_games)

        self._by_game: dict[Game, dict[int, Cards]] = {}
        for number, state in enumerate(self, start=1):
            known = self._by_game.setdefault(state.game, {})
            if known.setdefault(_key(*state[1:5]), state.turned_to) != state.turned_to:
                raise RefusedError(f"state {number:,} differs from an earlier one only in its Ts")

    def __iter__(self) -> Iterator[State]:
        for number, text in enumerate(self._texts, start=1):
            match = self._form.fullmatch(text) if isinstance(text, str) else None
            if not match or not (game := self._game_named(match[1])):
                raise RefusedError(f"state {number:,} is not a game and a letter for each card")
            letters = "".join(self._highest_first(match[2]))
            yield State(game, *[int(letters.translate(digits), 2) for digits in self._digits])

    def _read_game(self, name: str) -> Game | None:
        if not (match := re.fullmatch(r"([1-9]?[0-9])(?:/([1-9]?[0-9]))?(\*)?", name)):
            return None
        game = Game(int(match[1]), int(match[2]) if match[2] else inf, bool(match[3]))
        # Passes are counted only with the whole talon in order.
        is_exact = game.level == len(self._deal.talon)
        return game if is_exact or (game.level < len(self._deal.talon) and not match[2]) else None

    def _easier_games(self, own: Game) -> list[Game]:
        return [
            game
            for game in sorted(self._by_game, key=lambda game: game != own)
            if game.level <= own.level and game.redeals >= own.redeals
            if own.is_linked or not game.is_linked
        ]

    def covers(self, state: State) -> bool:
        """Lemma 6."""
        deal = self._deal
        for game in self._easier_than(state.game):
            turned_to = self._by_game[game].get(_key(*as_written(deal, state, game)))
            if turned_to is not None:
                lacking = state.turned_to & ~deal.free[game.level] & ~turned_to
                if lacking and game.redeals > state.game.redeals:
                    lacking &= ~deal.turned_to(deal.in_talon & ~(state.up | state.columns), 0)
                if not lacking:
                    return True
        return False


def as_written(deal: Deal, state: State, game: Game) -> tuple[Cards, Cards, Cards, Cards]:
    """Lemma 6: the state's cards up, columns, roots and links, as an easier game has them."""
    _, up, columns, roots, _, _ = state
    anonymous = both(free & ~up) if (free := deal.free[game.level]) else 0
    if not game.is_linked:
        has_reserve = deal.reserve and not deal.reserve[0] & (up | columns)
        if anonymous:
            columns = columns & ~anonymous | counted(columns & anonymous)
        return up, columns, roots if has_reserve else 0, 0
    # An exchange may call for another, further along the column. It is safe to stop early.
    for _ in range(52):
        misnamed = 0
        for cards in state.roots, state.columns & ~state.on_second, state.columns:
            misnamed |= anonymous & (cards ^ counted(cards))
        if not misnamed:
            break
        state = deal.exchanged(misnamed, state)
    return state[1:5]


def _key(up: Cards, columns: Cards, roots: Cards, on_second: Cards) -> int:
    """One number takes less memory than four."""
    return up | columns << 52 | roots << 104 | on_second << 156


def checked_states(deal: Deal, texts: list[Any]) -> Iterator[int]:
    """Count the states off as they pass. The position is lost only if this comes to its end."""
    listed = Listed(deal, texts)
    if not listed.covers(deal.start):
        raise RefusedError("no state covers the position itself")
    for number, state in enumerate(listed, start=1):
        if deal.is_won(state):
            raise RefusedError(f"state {number:,} is a win")
        for card, after in successors(deal, state):
            if not (
                listed.covers(after) or fails_the_sweep(deal, after) or is_deadlocked(deal, after)
            ):
                where = "up" if card & after.up else "to a column"
                move = f"{deal.name(card)} goes {where}" if card else "two columns are joined"
                raise RefusedError(f"state {number:,}: no state covers what follows when {move}")
        yield number


def deal_of(certificate: Any) -> Deal:
    """Refuse all but a certificate's own shape, so that no rule or pile goes unchecked."""
    if not isinstance(certificate, dict) or "format" not in certificate:
        raise RefusedError('this is no certificate: it isn\'t a JSON object with a "format"')
    if type(certificate["format"]) is not int or certificate["format"] not in FORMATS:
        raise RefusedError("format: this checker reads only formats 1 and 2")
    rules, position, states = map(certificate.get, ("rules", "position", "states"))
    if not isinstance(states, list) or len(states) > MAX_STATES:
        raise RefusedError(f"states: expected a list, within the limit of {MAX_STATES:,}")

    def is_pile(cards: Any) -> bool:
        return isinstance(cards, list) and len(cards) <= 52 and all(map(is_card, cards))

    def is_card(card: Any) -> bool:
        return isinstance(card, str) and len(card) == 2 and card[0] in RANKS and card[1] in SUITS

    rule_checks = {
        "draw": lambda draw: type(draw) is int and 1 <= draw <= 3,
        "passes": lambda passes: passes is None or (type(passes) is int and passes >= 1),
        "runs": lambda runs: runs in ("any", "whole", "top-or-whole"),
        "take_back": lambda take_back: isinstance(take_back, bool),
        "base_cards": lambda base_cards: base_cards in ("free", "foundation-only"),
        "spaces": lambda spaces: spaces in ("any", "waste"),
    }
    position_checks = {
        "base": lambda base: base in tuple(RANKS),
        "columns": lambda runs: type(runs) is list and len(runs) == 4 and all(map(is_pile, runs)),
        "redeals": lambda redeals: type(redeals) is int and redeals >= 0,
        **dict.fromkeys(("foundations", "reserve", "waste", "stock"), is_pile),
    }
    return Deal(
        _fields(position, "position", position_checks), _fields(rules, "rules", rule_checks)
    )


def _fields(given: Any, name: str, checks: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(given, dict) or given.keys() != checks.keys():
        raise RefusedError(f"{name}: expected just these fields: {', '.join(sorted(checks))}")
    for field, is_right in checks.items():
        if not is_right(given[field]):
            raise RefusedError(f"{name}: {field} is malformed")
    return given


def main(paths: list[str]) -> None:
    if not paths or paths[0] in {"-h", "--help"}:
        sys.exit("Give the paths of the certificates to check.")
    refused = 0
    for path in paths:
        label = f"{path}: " if len(paths) > 1 else ""
        try:
            with open(path, "rb") as file:
                certificate = json.load(file)
            size = max(checked_states(deal_of(certificate), certificate["states"]))
        except (RefusedError, OSError, ValueError, RecursionError) as error:
            refused += 1
            print(f"{label}Refused: {error}", file=sys.stderr)
            continue
        print(
            f"{label}Lost, as {size:,} states prove."
            if size > 1
            else f"{label}Lost, as 1 state proves."
        )
        for name in "rules", "position":
            print(f"{name}: {json.dumps(certificate[name])}", flush=True)
    if len(paths) > 1:
        print(f"Proved lost: {len(paths) - refused:,} of {len(paths):,}.")
    sys.exit(1 if refused else 0)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except BrokenPipeError:  # nothing reads the rest, which is left unchecked
        os._exit(1)
