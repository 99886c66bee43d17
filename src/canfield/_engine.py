"""The reference engine: the rules applied literally, one pile and one card at a time.

It shares no logic with the C++ core, which is what makes a replay here a proof. Keep it plain.
Cython also compiles this file, as `_engine_compiled`, with the C types in `_engine.pxd`. All that a
replay touches is a number or a fixed list of numbers, so that form runs on any thread.
"""

from collections.abc import Iterable, Sequence

from canfield import _cards, _moves
from canfield._formats import rows
from canfield._rules import Rules

# Copied into this module so that the compiled form can hold them as C integers.
DRAW = _moves.DRAW_CODE
REDEAL = _moves.REDEAL_CODE
DRAWS_SHIFT = _moves.DRAWS_SHIFT
HEADER_SIZE = rows.HEADER_SIZE

NO_CARD = -1
UP = 0  # the target of a move to a foundation
# Where a card can be. The columns are 1 to 4, and each suit has a foundation.
RESERVE, TALON, FIRST_FOUNDATION = 0, 5, 6
# How a line gives its turns of the stock.
AS_GIVEN, NO_TURNS, DRAW_IS_REDEAL, NO_REDEALS = range(4)

_NAMES = dict(enumerate(_cards.PACK))
_REFUSALS = [""]


def _fault(words: str) -> int:
    _REFUSALS.append(words)
    return len(_REFUSALS) - 1


LEGAL = 0
NOTHING_TO_DRAW = _fault(
    "the stock is empty, so there is nothing to draw; only a redeal turns the waste over"
)
STOCK_REMAINS = _fault("the waste can't be turned over until the stock is empty")
NO_WASTE = _fault("there is no waste to turn over")
NO_PASS_LEFT = _fault("no redeal is left, the limit on passes through the stock is {passes}")
NEVER_TURNS_UP = _fault("no draws or redeals bring {card} to the top of the waste")
IN_STOCK = _fault("{card} is still in the stock")
DEEP_IN_RESERVE = _fault("{card} isn't the top card of the reserve")
DEEP_IN_WASTE = _fault("{card} isn't the top card of the waste")
ALREADY_UP = _fault("{card} is already on its foundation")
COVERED = _fault("{card} can't go up, {other} lies on top of it")
NOT_NEXT = _fault("{card} can't go up yet, its foundation needs {other}")
NO_TAKE_BACKS = _fault("{card} can't come back from its foundation under these rules")
DEEP_IN_FOUNDATION = _fault("{card} isn't the top card of its foundation")
BASE_STAYS_UP = _fault("{card} is of the base rank, so it stays on its foundation")
BASE_ONLY_GOES_UP = _fault("{card} is of the base rank, so it can only go to its foundation")
NOT_WHOLE = _fault("{card} can't leave its column, only a whole column may move")
NOT_TOP_OR_WHOLE = _fault("{card} can't move, only a whole column or its top card may")
SAME_COLUMN = _fault("{card} is already in column {column}")
SPACE_IS_FOR_WASTE = _fault("{card} can't fill column {column}, only a card from the waste may")
ON_BASE = _fault("{card} can't go on {other}, nothing goes on the base rank")
SAME_COLOUR = _fault("{card} can't go on {other}, the colours must alternate")
WRONG_RANK = _fault("{card} can't go on {other}, it must be one rank lower")
NO_SUCH_MOVE = _fault("there is no such move")


def in_words(fault: int, card: int, other: int, column: int = 0, passes: int | None = None) -> str:
    """A fault as a player would be told it."""
    name = _NAMES.get
    return _REFUSALS[fault].format(card=name(card), other=name(other), column=column, passes=passes)


def rank_of(card: int) -> int:
    return card // 4


def suit_of(card: int) -> int:
    return card % 4


def is_red(card: int) -> bool:
    return suit_of(card) in (1, 2)


def foundation_of(card: int) -> int:
    return FIRST_FOUNDATION + suit_of(card)


def card_of(move: int) -> int:
    return move // 5


def target_of(move: int) -> int:
    return move % 5


def building_fault(card: int, below: int) -> int:
    if is_red(card) == is_red(below):
        return SAME_COLOUR
    if (rank_of(card) + 1) % 13 != rank_of(below):
        return WRONG_RANK
    return LEGAL


class Piles:
    """A game in progress.

    The talon is the waste from its bottom card and then the stock from its top, and `turned` is the
    size of the waste. Every other pile knows its top card, and each card the one below it.
    """

    def __init__(self, row: bytes, redeals: int, rules: Rules) -> None:
        self.draw = rules.draw
        self.passes = rules.passes or 0
        self.moves_part_runs = rules.runs == "any"
        self.moves_top_cards = rules.runs != "whole"
        self.take_back = rules.take_back
        self.free_base = rules.base_cards == "free"
        self.spaces_from_waste = rules.spaces == "waste"

        self.talon = [0] * 34
        self.top = [0] * 10
        self.below = [0] * 52
        self.pile_of = [0] * 52
        self.lay_out(row, redeals)

    def lay_out(self, row: bytes, redeals: int) -> None:
        """Start again from a row, as `_formats.rows` describes it."""
        self.base, self.redeals = row[0], redeals
        self.turned, self.talon_size = row[6], row[6] + row[7]
        for pile in range(10):
            self.top[pile] = NO_CARD
        start = HEADER_SIZE
        for pile in range(TALON):
            for place in range(row[1 + pile]):
                self._put(row[start + place], pile)
            start += row[1 + pile]
        for place in range(self.talon_size):
            self.talon[place] = row[start + place]
            self.pile_of[row[start + place]] = TALON
        for place in range(start + self.talon_size, HEADER_SIZE + 52):
            self._put(row[place], foundation_of(row[place]))

    def row(self) -> bytes:
        piles = [self.cards_in(pile) for pile in range(10)]
        talon = [self.talon[place] for place in range(self.talon_size)]
        piles[TALON : TALON + 1] = talon[: self.turned], talon[self.turned :]
        return rows.join_row(self.base, piles)

    def cards_in(self, pile: int) -> list[int]:
        """Those of any pile but the talon, from the bottom up."""
        cards = []
        card = self.top[pile]
        while card != NO_CARD:
            cards.append(card)
            card = self.below[card]
        return cards[::-1]

    def cards_up(self) -> int:
        total = 0
        for card in range(52):
            total += self.pile_of[card] >= FIRST_FOUNDATION
        return total

    def legal_moves(self) -> list[int]:
        return [move for move in range(REDEAL + 1) if not self.fault(move)]

    def refusal(self, move: int) -> str | None:
        """Why the move is illegal, in a player's words, or None if it is legal."""
        if fault := self.fault(move):
            other = self.card_in_the_way(move)
            return in_words(fault, card_of(move), other, target_of(move), self.passes)
        return None

    def fault(self, move: int) -> int:
        """Why the move is illegal, or LEGAL."""
        if move == DRAW:
            return LEGAL if self.turned < self.talon_size else NOTHING_TO_DRAW
        if move == REDEAL:
            return self._redeal_fault()
        if move > REDEAL:
            return NO_SUCH_MOVE
        card = card_of(move)
        source = self.pile_of[card]
        if source == TALON and self._top_of(TALON) != card:
            return DEEP_IN_WASTE if self._is_in_waste(card) else IN_STOCK
        if source == RESERVE and self._top_of(RESERVE) != card:
            return DEEP_IN_RESERVE
        if target_of(move) == UP:
            return self._foundation_fault(card, source)
        return self._source_fault(card, source) or self._column_fault(card, source, target_of(move))

    def card_in_the_way(self, move: int) -> int:
        """The other card that a fault of this move may name."""
        if move >= DRAW:
            return NO_CARD
        if target_of(move) != UP:
            return self.top[target_of(move)]
        card = card_of(move)
        on_top = self._top_of(self.pile_of[card])
        return on_top if on_top != card else 4 * self._rank_needed(card) + suit_of(card)

    def play(self, move: int) -> None:
        """Make a move that is known to be legal."""
        if move == DRAW:
            self._turn(1)
        elif move == REDEAL:
            self.turned = 0
            self.redeals += 1
        else:
            card = card_of(move)
            target = foundation_of(card) if target_of(move) == UP else target_of(move)
            if self.pile_of[card] == TALON:
                self._move_top_of_waste(target)
            else:
                self._move_run(card, target)

    def attempt(self, record: int) -> int:
        """Make a move of an encoded line, and the draws before it, if they are legal."""
        draws = record >> DRAWS_SHIFT
        if self.turned + (draws - 1) * self.draw >= self.talon_size:  # at the last of the draws
            return NOTHING_TO_DRAW
        self._turn(draws)
        move = record & ((1 << DRAWS_SHIFT) - 1)
        fault = self.fault(move)
        if fault == LEGAL:
            self.play(move)
        return fault

    def cards_up_after(self, line: Iterable[int]) -> int:
        """Play an encoded line. The cards that it leaves up, or 0 if any move is illegal."""
        for record in line:
            if self.attempt(record):
                return 0
        return self.cards_up()

    def play_line(self, line: Sequence[int], length: int, reading: int, found: list[int]) -> None:
        played, fault = 0, LEGAL
        while played < length:
            record = line[played]
            if reading == NO_TURNS:
                fault = self.turn_to(card_of(record))
            elif reading != AS_GIVEN and record == DRAW and self.fault(REDEAL) == LEGAL:
                if reading == DRAW_IS_REDEAL:
                    record = REDEAL
                else:
                    self.play(REDEAL)
            fault = fault or self.attempt(record)
            if fault:
                break
            played += 1
        found[0], found[1], found[2] = self.cards_up(), played, fault
        found[3] = self.card_in_the_way(line[played]) if fault else NO_CARD

    def turn_to(self, card: int) -> int:
        """If the card is in the stock or the waste, make the fewest turns that bring it up."""
        has_redealt = False
        while self.pile_of[card] == TALON and self._top_of(TALON) != card:
            if self.fault(DRAW) == LEGAL:
                self.play(DRAW)
            elif has_redealt or self.fault(REDEAL):  # a second redeal would bring up nothing new
                return NEVER_TURNS_UP
            else:
                self.play(REDEAL)
                has_redealt = True
        return LEGAL

    def _top_of(self, pile: int) -> int:
        """For the talon, the top of the waste."""
        if pile != TALON:
            return self.top[pile]
        return self.talon[self.turned - 1] if self.turned else NO_CARD

    def _is_in_waste(self, card: int) -> bool:
        place = 0
        while self.talon[place] != card:
            place += 1
        return place < self.turned

    def _turn(self, draws: int) -> None:
        self.turned = min(self.turned + draws * self.draw, self.talon_size)

    def _put(self, card: int, pile: int) -> None:
        self.below[card] = self.top[pile]
        self.top[pile] = card
        self.pile_of[card] = pile

    def _move_top_of_waste(self, target: int) -> None:
        self._put(self._top_of(TALON), target)
        for place in range(self.turned, self.talon_size):
            self.talon[place - 1] = self.talon[place]
        self.turned -= 1
        self.talon_size -= 1

    def _move_run(self, card: int, target: int) -> None:
        """Move the card with all that lie on it. If that empties a column, the reserve fills it."""
        source = self.pile_of[card]
        each = last = self.top[source]
        while each != card:
            self.pile_of[each] = target
            each = self.below[each]
        self.top[source] = self.below[card]
        self._put(card, target)
        self.top[target] = last
        if self.top[source] == NO_CARD and self.top[RESERVE] != NO_CARD and source < TALON:
            self._move_run(self.top[RESERVE], source)

    def _rank_needed(self, card: int) -> int:
        """The rank that this card's foundation takes next."""
        top = self.top[foundation_of(card)]
        return self.base if top == NO_CARD else (rank_of(top) + 1) % 13

    def _redeal_fault(self) -> int:
        if self.turned < self.talon_size:
            return STOCK_REMAINS
        if self.turned == 0:
            return NO_WASTE
        if self.passes and self.redeals + 1 >= self.passes:
            return NO_PASS_LEFT
        return LEGAL

    def _foundation_fault(self, card: int, source: int) -> int:
        if source == foundation_of(card):
            return ALREADY_UP
        if self._top_of(source) != card:
            return COVERED
        if rank_of(card) != self._rank_needed(card):
            return NOT_NEXT
        return LEGAL

    def _source_fault(self, card: int, source: int) -> int:
        """Why the card can't leave its pile for a column."""
        if source == foundation_of(card):
            if not self.take_back:
                return NO_TAKE_BACKS
            if self.top[source] != card:
                return DEEP_IN_FOUNDATION
            if rank_of(card) == self.base:
                return BASE_STAYS_UP
        elif rank_of(card) == self.base and not self.free_base:
            return BASE_ONLY_GOES_UP
        elif source not in (TALON, RESERVE) and self.below[card] != NO_CARD:
            if not self.moves_top_cards:
                return NOT_WHOLE
            if not self.moves_part_runs and self.top[source] != card:
                return NOT_TOP_OR_WHOLE
        return LEGAL

    def _column_fault(self, card: int, source: int, column: int) -> int:
        if column == source:
            return SAME_COLUMN
        below = self.top[column]
        if below == NO_CARD:
            return SPACE_IS_FOR_WASTE if self.spaces_from_waste and source != TALON else LEGAL
        if rank_of(below) == self.base and not self.free_base:
            return ON_BASE
        return building_fault(card, below)


def replay(
    piles: Piles,
    row: bytes,
    redeals: int,
    line: Sequence[int],
    length: int,
    supply_turns: bool,
    found: list[int],
) -> None:
    """Play an encoded line from a row, up to its first fault. The core's threads call this.

    `found` gets the cards that are then up, the number of records played, the fault, and the card
    in the way. With `supply_turns`, a line that has no turns gets those that it needs. In any
    other, a draw from an empty stock either stands for a redeal or follows one that was left out,
    whichever takes the line further.
    """
    has_turns = False
    for index in range(length if supply_turns else 0):
        has_turns = has_turns or line[index] >= DRAW
    reading = (DRAW_IS_REDEAL if has_turns else NO_TURNS) if supply_turns else AS_GIVEN
    piles.lay_out(row, redeals)
    piles.play_line(line, length, reading, found)
    if reading == DRAW_IS_REDEAL and found[2]:
        played = found[1]
        piles.lay_out(row, redeals)
        piles.play_line(line, length, NO_REDEALS, found)
        if found[1] <= played:
            piles.lay_out(row, redeals)
            piles.play_line(line, length, reading, found)


Table = Piles  # the name in pickles of `Game` from version 0.1.0
