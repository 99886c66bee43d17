"""The reference engine: the rules, applied to real piles one move at a time.

It shares no logic with the C++ core, which is what makes a replay here a proof. To believe a win,
read `Piles.fault`, which says whether a move is legal, and `Piles.play`, which makes it.

Cython also compiles this file for the batches, with the C types in `engine.pxd`. A replay touches
only numbers and piles of them, so that form needs no GIL.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from canfield._model import cards, rows
from canfield._model.rules import Rules

# Copied into this module so that the compiled form can hold them as C integers.
DRAW = cards.DRAW_CODE
REDEAL = cards.REDEAL_CODE
DRAWS_SHIFT = cards.DRAWS_SHIFT
HEADER_SIZE = rows.HEADER_SIZE

NO_CARD = -1
UP = 0  # the target of a move to a foundation; the columns are 1 to 4
# How a line gives its turns of the stock.
AS_GIVEN, NO_TURNS, DRAW_IS_REDEAL, NO_REDEALS = range(4)

_NAMES = dict(enumerate(cards.PACK))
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


class Pile:
    """The first `size` of `cards`, from the bottom up."""

    def __init__(self) -> None:
        self.cards, self.size = [NO_CARD] * 52, 0


def top_of(pile: Pile) -> int:
    return pile.cards[pile.size - 1] if pile.size else NO_CARD


def place_of(card: int, pile: Pile) -> int:
    place = pile.size - 1
    while pile.cards[place] != card:
        place -= 1
    return place


class Piles:
    """A game in progress."""

    reserve: Pile
    columns: list[Pile]
    foundations: list[Pile]  # by suit
    # The waste from its bottom card, and then the stock from its top. Turning cards over keeps them
    # in this order, and changes only how many of them are the waste.
    talon: Pile
    waste_size: int
    pile_of: list[Pile]  # by card

    def __init__(self, row: bytes, redeals: int, rules: Rules) -> None:
        self.cards_in_a_draw = rules.draw
        self.passes = rules.passes or 0
        self.moves_part_runs = rules.runs == "any"
        self.moves_top_cards = rules.runs != "whole"
        self.takes_back = rules.take_back
        self.builds_with_base = rules.base_cards == "free"
        self.fills_only_from_waste = rules.spaces == "waste"
        if hasattr(self, "__dict__"):  # the compiled form has its piles built in
            _give_empty_piles(self)
        if row:  # `replay` lays out its own
            self.lay_out(row, redeals)

    # Which moves are legal.

    def fault(self, move: int) -> int:
        """Why the move is illegal, or LEGAL."""
        if move == DRAW:
            return LEGAL if self.waste_size < self.talon.size else NOTHING_TO_DRAW
        if move == REDEAL:
            return self._redeal_fault()
        if move > REDEAL:
            return NO_SUCH_MOVE
        card, target = card_of(move), target_of(move)
        source = self.pile_of[card]
        if source is self.talon and card != self._top_of_waste():
            return DEEP_IN_WASTE if place_of(card, source) < self.waste_size else IN_STOCK
        if source is self.reserve and card != top_of(source):
            return DEEP_IN_RESERVE
        if target == UP:
            return self._foundation_fault(card, source)
        column = self.columns[target - 1]
        return self._leaving_fault(card, source) or self._column_fault(card, source, column)

    def _redeal_fault(self) -> int:
        if self.waste_size < self.talon.size:
            return STOCK_REMAINS
        if self.waste_size == 0:
            return NO_WASTE
        if self.passes and self.redeals + 1 >= self.passes:
            return NO_PASS_LEFT
        return LEGAL

    def _foundation_fault(self, card: int, source: Pile) -> int:
        suit = suit_of(card)
        if source is self.foundations[suit]:
            return ALREADY_UP
        if source is not self.talon and card != top_of(source):
            return COVERED
        return LEGAL if card == self._next_to_go_up(suit) else NOT_NEXT

    def _leaving_fault(self, card: int, source: Pile) -> int:
        """Why the card can't leave its pile for a column."""
        if source is self.foundations[suit_of(card)]:
            if not self.takes_back:
                return NO_TAKE_BACKS
            if card != top_of(source):
                return DEEP_IN_FOUNDATION
            return BASE_STAYS_UP if rank_of(card) == self.base else LEGAL
        if rank_of(card) == self.base and not self.builds_with_base:
            return BASE_ONLY_GOES_UP
        if source is self.talon or source is self.reserve or card == source.cards[0]:
            return LEGAL  # a single card, or a whole column
        if not self.moves_top_cards:
            return NOT_WHOLE
        return LEGAL if self.moves_part_runs or card == top_of(source) else NOT_TOP_OR_WHOLE

    def _column_fault(self, card: int, source: Pile, column: Pile) -> int:
        if column is source:
            return SAME_COLUMN
        if column.size == 0:
            may_fill = source is self.talon or not self.fills_only_from_waste
            return LEGAL if may_fill else SPACE_IS_FOR_WASTE
        below = top_of(column)
        if rank_of(below) == self.base and not self.builds_with_base:
            return ON_BASE
        return building_fault(card, below)

    def _top_of_waste(self) -> int:
        return self.talon.cards[self.waste_size - 1] if self.waste_size else NO_CARD

    def _next_to_go_up(self, suit: int) -> int:
        return 4 * ((self.base + self.foundations[suit].size) % 13) + suit

    # What a move does.

    def play(self, move: int) -> None:
        """Make a move that is known to be legal."""
        if move == DRAW:
            self.waste_size += self.cards_in_a_draw
            if self.waste_size > self.talon.size:
                self.waste_size = self.talon.size
        elif move == REDEAL:
            self.waste_size = 0
            self.redeals += 1
        elif target_of(move) == UP:
            card = card_of(move)
            self._move(card, self.foundations[suit_of(card)])
        else:
            self._move(card_of(move), self.columns[target_of(move) - 1])

    def _move(self, card: int, target: Pile) -> None:
        source = self.pile_of[card]
        if source is self.talon:
            self._put(card, target)
            for place in range(self.waste_size, source.size):  # the stock closes the gap
                source.cards[place - 1] = source.cards[place]
            self.waste_size -= 1
            source.size -= 1
            return
        start = place_of(card, source)
        for place in range(start, source.size):  # those that lie on it go with it
            self._put(source.cards[place], target)
        source.size = start
        if source.size == 0 and self.reserve.size > 0:  # the reserve fills an empty column
            self._move(top_of(self.reserve), source)

    def _put(self, card: int, pile: Pile) -> None:
        pile.cards[pile.size] = card
        pile.size += 1
        self.pile_of[card] = pile

    def cards_up(self) -> int:
        total = 0
        for suit in range(4):
            total += self.foundations[suit].size
        return total

    # To and from a row, as `rows` describes it.

    def lay_out(self, row: bytes, redeals: int) -> None:
        self.base, self.waste_size, self.redeals = row[0], row[6], redeals
        end = self._fill(self.reserve, row, HEADER_SIZE, row[1])
        for place in range(4):
            end = self._fill(self.columns[place], row, end, row[2 + place])
            self.foundations[place].size = 0
        end = self._fill(self.talon, row, end, row[6] + row[7])
        for place in range(end, HEADER_SIZE + 52):
            self._put(row[place], self.foundations[suit_of(row[place])])

    def _fill(self, pile: Pile, row: bytes, start: int, size: int) -> int:
        pile.size = 0
        for place in range(start, start + size):
            self._put(row[place], pile)
        return start + size

    def row(self) -> bytes:
        talon = _listed(self.talon)
        piles = [_listed(self.reserve)] + [_listed(self.columns[place]) for place in range(4)]
        piles += [talon[: self.waste_size], talon[self.waste_size :]]
        piles += [_listed(self.foundations[suit]) for suit in range(4)]
        return rows.join_row(self.base, piles)

    # Lists of moves, and the words for a fault.

    def legal_moves(self) -> list[int]:
        return [move for move in range(REDEAL + 1) if self.fault(move) == LEGAL]

    def refusal(self, move: int) -> str | None:
        """Why the move is illegal, in a player's words, or None if it is legal."""
        if fault := self.fault(move):
            other = self.card_in_the_way(move)
            return in_words(fault, card_of(move), other, target_of(move), self.passes)
        return None

    def card_in_the_way(self, move: int) -> int:
        """The other card that a fault of this move may name."""
        if move >= DRAW:
            return NO_CARD
        if target_of(move) != UP:
            return top_of(self.columns[target_of(move) - 1])
        if self.fault(move) == COVERED:
            return top_of(self.pile_of[card_of(move)])
        return self._next_to_go_up(suit_of(card_of(move)))

    def attempt(self, record: int) -> int:
        """Make a move of an encoded line, and the draws before it, unless there is a fault."""
        move = record
        if record > REDEAL:
            draws, move = record >> DRAWS_SHIFT, record & ((1 << DRAWS_SHIFT) - 1)
            turned = self.waste_size + draws * self.cards_in_a_draw
            if turned - self.cards_in_a_draw >= self.talon.size:  # before the last of the draws
                return NOTHING_TO_DRAW
            self.waste_size = min(turned, self.talon.size)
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

    def play_line(self, line: Sequence[int], length: int, reading: int) -> tuple[int, int]:
        """Play up to the first fault. The number of records that were played, and that fault."""
        for played in range(length):
            record = line[played]
            if reading == NO_TURNS and not self._turn_to(card_of(record)):
                return played, NEVER_TURNS_UP
            if reading != AS_GIVEN and record == DRAW and self.fault(REDEAL) == LEGAL:
                self.play(REDEAL)
                if reading == DRAW_IS_REDEAL:
                    continue
            fault = self.attempt(record)
            if fault:
                return played, fault
        return length, LEGAL

    def _turn_to(self, card: int) -> bool:
        """If the card is in the stock or the waste, make the fewest turns that bring it up."""
        redeals = self.redeals
        while self.pile_of[card] is self.talon and card != self._top_of_waste():
            turn = REDEAL if self.fault(DRAW) else DRAW
            if self.attempt(turn) or self.redeals > redeals + 1:  # a second shows nothing new
                return False
        return True


def replay(
    piles: Piles, row: bytes, redeals: int, line: Sequence[int], length: int, supply_turns: bool
) -> tuple[int, int, int, int, int]:
    """Play an encoded line from a row, and give the fields of a `Finding`. The core calls this.

    With `supply_turns`, a line that has no turns gets those that it needs. In any other, a draw
    from an empty stock either stands for a redeal or follows one that was left out, whichever takes
    the line further.
    """
    reading = NO_TURNS if supply_turns else AS_GIVEN
    for index in range(length if supply_turns else 0):
        reading = DRAW_IS_REDEAL if line[index] >= DRAW else reading
    piles.lay_out(row, redeals)
    played, fault = piles.play_line(line, length, reading)
    if fault and reading == DRAW_IS_REDEAL:
        piles.lay_out(row, redeals)
        further, _ = piles.play_line(line, length, NO_REDEALS)
        piles.lay_out(row, redeals)
        played, fault = piles.play_line(line, length, NO_REDEALS if further > played else reading)
    move = line[played] if fault else DRAW
    return piles.cards_up(), played, fault, move, piles.card_in_the_way(move)


def _give_empty_piles(piles: Any) -> None:
    piles.reserve, piles.talon, piles.pile_of = Pile(), Pile(), [None] * 52
    piles.columns, piles.foundations = [Pile() for _ in range(4)], [Pile() for _ in range(4)]


def _listed(pile: Pile) -> list[int]:
    return [pile.cards[place] for place in range(pile.size)]
