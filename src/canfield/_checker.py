"""Checks a certificate that a position of Canfield is lost.

This file stands alone: it needs only Python's own library, and `python _checker.py FILE` runs it.
It doesn't search. A certificate lists states, and the position is lost if the list covers the
start, covers every successor of each of its states, and holds no win. The manual's page of lemmas,
docs/internals/lemmas.md, has the argument, and the numbers in the comments here are its lemmas'.
"""

import json
import re
import sys
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

FORMAT = 1
MAX_STATES = 5_000_000
RANKS = "A23456789TJQK"
SUITS = "CDHS"
TWIN_SUIT = {"C": "S", "S": "C", "D": "H", "H": "D"}
COLOUR = {"C": "black", "S": "black", "D": "red", "H": "red"}
OTHER_COLOUR = {"black": "red", "red": "black"}
NOTHING = "nothing"  # the parent of a card that can't go on another

Cards = frozenset[str]
NO_CARDS: Cards = frozenset()


class RefusedError(Exception):
    """The certificate proves nothing."""


class State(NamedTuple):
    """A card that is in none of these sets is where it started, in the reserve or the talon."""

    level: int  # so many cards of the talon keep their order, and the rest are free
    up: Cards
    columns: Cards
    roots: Cards  # the bottom cards of the columns, while the reserve lasts
    turned_to: Cards  # ordered cards that this pass may still bring up


class Game:
    """The games of every level, for one position. Tests give it a pack of fewer ranks."""

    def __init__(self, position: dict[str, Any], rules: dict[str, Any], ranks: str = RANKS) -> None:
        self.draw: int = rules["draw"]
        self.take_back: bool = rules["take_back"]
        self.reserve: list[str] = position["reserve"]
        self.talon: list[str] = position["waste"] + position["stock"]
        self.column_count = len(position["columns"])
        self.pack = [rank + suit for rank in ranks for suit in SUITS]

        base = ranks.index(position["base"])
        rising = ranks[base:] + ranks[:base]
        base_cards = frozenset(rising[0] + suit for suit in SUITS)
        self.only_go_up = NO_CARDS if rules["base_cards"] == "free" else base_cards
        self.suits = [[rank + suit for rank in rising] for suit in SUITS]
        self.twin = {card: card[0] + TWIN_SUIT[card[1]] for card in self.pack}
        self.kind = {card: f"{COLOUR[card[1]]} {card[0]}" for card in self.pack}
        self.cards_of = {self.kind[card]: frozenset({card, self.twin[card]}) for card in self.pack}
        self.cards_of[NOTHING] = NO_CARDS
        self.no_balance = dict.fromkeys(self.cards_of, 0)
        self.parent = dict.fromkeys(self.pack, NOTHING)  # the kind that each card can go on
        for rank, higher in pairwise(rising + rising[0]):
            for suit in SUITS:
                if not {rank + suit, higher + suit} & self.only_go_up:
                    self.parent[rank + suit] = f"{OTHER_COLOUR[COLOUR[suit]]} {higher}"

        self.free = [frozenset(self.talon[level:]) for level in range(len(self.talon) + 1)]
        pairs = [(card, twin) for card, twin in self.twin.items() if card[1] in "CD"]
        self.free_twins = [[pair for pair in pairs if free.issuperset(pair)] for free in self.free]
        self._blank = dict.fromkeys(self.pack, ".")
        self.start = self._start_of(position)

    def _start_of(self, position: dict[str, Any]) -> State:
        up_to = {card: suit[: place + 1] for suit in self.suits for place, card in enumerate(suit)}
        up = [card for top in position["foundations"] for card in up_to[top]]
        runs = position["columns"]
        columns = [card for run in runs for card in run]
        if sorted(up + columns + self.reserve + self.talon) != sorted(self.pack):
            raise RefusedError("position: it doesn't hold each card once")
        if any(
            self.parent[top] != self.kind[below] for run in runs for below, top in pairwise(run)
        ):
            raise RefusedError("position: a column isn't built by these rules")
        if self.reserve and not all(runs):
            raise RefusedError("position: a column is empty beside the reserve")
        roots = frozenset(run[0] for run in runs if self.reserve)
        turned_to = self.turned_to(self.talon, len(position["waste"]))
        return State(len(self.talon), frozenset(up), frozenset(columns), roots, turned_to)

    def turned_to(self, talon: list[str], waste_size: int) -> Cards:
        """The top of the waste, and the cards that whole turns bring up after it."""
        return frozenset(talon[waste_size - 1 :: self.draw]) if waste_size else NO_CARDS

    def is_won(self, state: State) -> bool:
        return not state.columns and self.free[state.level].issuperset(set(self.pack) - state.up)

    def spellings(self, state: State, levels: list[int]) -> Iterator[tuple[int, str]]:
        """Lemma 5. How the state is written at each of these falling levels, but for any T."""
        letters = self._blank.copy()
        for cards, letter in (state.up, "F"), (state.columns, "C"), (state.roots, "R"):
            for card in cards:
                letters[card] = letter
        for level in levels:
            if level <= state.level:
                for first, second in self.free_twins[level]:
                    if letters[second] == "C" and letters[first] == ".":
                        letters[first], letters[second] = "C", "."
                yield level, "".join(letters.values())

    def read(self, level: int, letters: str) -> State:
        cards: dict[str, list[str]] = {letter: [] for letter in "FCRT."}
        for card, letter in zip(self.pack, letters, strict=True):
            cards[letter].append(card)
        up, others, roots, turned_to = (frozenset(cards[letter]) for letter in "FCRT")
        return State(level, up, others | roots, roots, turned_to)


class Moves:
    """Lemma 4: the successors of one state, each with the card that moved or the kind built on."""

    def __init__(self, game: Game, state: State) -> None:
        self.game, self.state = game, state
        played = state.up | state.columns
        self.free = game.free[state.level]
        self.waiting = self.free - played
        self.reserve = [card for card in game.reserve if card not in played]
        self.ordered = ordered = [card for card in game.talon[: state.level] if card not in played]

        # Lemma 1.
        self.in_hand = state.turned_to.intersection(ordered).union(
            ordered[game.draw - 1 :: game.draw], ordered[-1:], self.reserve[-1:]
        )

        # Lemma 2.
        self.balance = balance = game.no_balance.copy()
        for card in state.columns:
            balance[game.kind[card]] += 1
            if card not in state.roots:
                balance[game.parent[card]] -= 1
        self.short = [kind for kind, spare in balance.items() if spare < 0]
        shortfall = -sum(balance[kind] for kind in self.short)
        self.has_space = not self.reserve and shortfall < game.column_count

    def __iter__(self) -> Iterator[tuple[str, State]]:
        game, (_, up, columns, roots, _) = self.game, self.state
        movable = self.in_hand | roots
        for suit in game.suits:
            height = len(up.intersection(suit))
            yield from self._going_up(suit[height:])
            if game.take_back and height > 1:
                movable |= {suit[height - 1]}
        for card in sorted(movable - game.only_go_up):
            if (chain := self._chain_to(game.parent[card], self.waiting)) is not None:
                yield card, self._after(card, up - {card}, columns | chain | {card})
        for kind in self.short:
            if chain := self._chain_to(kind, self.waiting):
                yield kind, self.state._replace(columns=columns | chain)

    def _going_up(self, rest_of_suit: list[str]) -> Iterator[tuple[str, State]]:
        """A card takes up with it those below it in its suit, which must all be waiting."""
        up, columns = self.state.up, self.state.columns
        for card in rest_of_suit:
            up |= {card}
            twin = self.game.twin[card]
            twins = {card, twin}
            is_anonymous = twins <= self.free and twins & self.waiting and twins & columns
            if card in self.in_hand:
                yield card, self._after(card, up, columns)
            elif is_anonymous or card in columns:
                own = twins if is_anonymous else {card}
                chain = self._chain_to(self.game.kind[card], self.free - up - columns - own)
                if chain is not None:
                    yield card, self._after(card, up, (columns - own) | chain)
            if is_anonymous:  # for the cards above, it is the twin that is in the columns
                columns = (columns - {card}) | {twin}
            elif card not in self.waiting:
                return

    def _chain_to(self, kind: str, connectors: Cards) -> Cards | None:
        """Lemma 3: the fewest connectors that give this kind a slot, or None if none do."""
        chain = NO_CARDS
        while self.balance[kind] <= 0 and not self.has_space:
            if not (cards := (connectors & self.game.cards_of[kind]) - chain):
                return None
            chain |= {min(cards)}
            kind = self.game.parent[min(cards)]
        return chain

    def _after(self, card: str, up: Cards, columns: Cards) -> State:
        level, _, _, roots, turned_to = self.state
        if card in roots:  # the reserve's top takes its place
            columns = columns.union(self.reserve[-1:])
            roots = roots.union(self.reserve[-1:]) - {card}
        elif card in self.ordered:
            left = [other for other in self.ordered if other != card]
            turned_to = self.game.turned_to(left, self.ordered.index(card))
        has_reserve = self.reserve and self.reserve[0] not in up and self.reserve[0] not in columns
        return State(level, up, columns, roots if has_reserve else NO_CARDS, turned_to)


class Listed:
    """The states of a certificate, in the order that they were given."""

    def __init__(self, game: Game, texts: list[Any]) -> None:
        self._game, self._texts = game, texts
        self._place = {card: place - len(game.pack) for place, card in enumerate(game.pack)}
        self._by_level: dict[int, dict[str, str]] = {}
        form = re.compile(rf"([1-9]?[0-9]) ([FCRT.]{{{len(game.pack)}}})")
        for number, text in enumerate(texts, start=1):
            match = form.fullmatch(text) if isinstance(text, str) else None
            if not match or (level := int(match[1])) > len(game.talon):
                raise RefusedError(f"state {number:,} is not a level and a letter for each card")
            known, spelling = self._by_level.setdefault(level, {}), match[2].replace("T", ".")
            if known.setdefault(spelling, text) != text:
                raise RefusedError(f"state {number:,} differs from an earlier one only in its Ts")
        self._levels = sorted(self._by_level, reverse=True)

    def __iter__(self) -> Iterator[State]:
        for level, letters in map(str.split, self._texts):
            yield self._game.read(int(level), letters)

    def covers(self, state: State) -> bool:
        """Lemma 5."""
        for level, spelling in self._game.spellings(state, self._levels):
            if text := self._by_level[level].get(spelling):
                ordered = state.turned_to - self._game.free[level]
                if all(text[self._place[card]] == "T" for card in ordered):
                    return True
        return False


def checked_states(game: Game, texts: list[Any]) -> Iterator[int]:
    """Count the states off as they pass. The position is lost only if this comes to its end."""
    listed = Listed(game, texts)
    if not listed.covers(game.start):
        raise RefusedError("no state covers the position itself")
    for number, state in enumerate(listed, start=1):
        if game.is_won(state):
            raise RefusedError(f"state {number:,} is a win")
        for moved, successor in Moves(game, state):
            if not listed.covers(successor):
                move = f"{moved} goes {'up' if moved in successor.up else 'to a column'}"
                move = move if moved in game.pack else f"a column moves onto a {moved}"
                raise RefusedError(f"state {number:,}: no state covers what follows when {move}")
        yield number


def game_of(certificate: Any) -> Game:
    """Refuse all but a certificate's own shape, so that no field can mean something unchecked."""
    if not isinstance(certificate, dict) or "format" not in certificate:
        raise RefusedError('this is no certificate: it isn\'t a JSON object with a "format"')
    if type(certificate["format"]) is not int or certificate["format"] != FORMAT:
        raise RefusedError(f"format: this checker reads only format {FORMAT}")
    rules, position, states = map(certificate.get, ("rules", "position", "states"))
    if not isinstance(states, list) or len(states) > MAX_STATES:
        raise RefusedError(f"states: expected a list, within the limit of {MAX_STATES:,}")

    def is_pile(cards: Any) -> bool:
        return isinstance(cards, list) and len(cards) <= 52 and all(map(is_card, cards))

    def is_card(card: Any) -> bool:
        return isinstance(card, str) and len(card) == 2 and card[0] in RANKS and card[1] in SUITS

    # Any value of passes, runs or spaces only takes moves away, so the games ignore them.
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
    return Game(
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
    if len(paths) != 1:
        sys.exit("Give the path of one certificate.")
    try:
        with open(paths[0], "rb") as file:
            certificate = json.load(file)
        size = max(checked_states(game_of(certificate), certificate["states"]))
    except (RefusedError, OSError, ValueError, RecursionError) as error:
        sys.exit(f"Refused: {error}")
    print(f"Lost, as {size:,} states prove.")
    print(*(f"{name}: {json.dumps(certificate[name])}" for name in ("rules", "position")), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
