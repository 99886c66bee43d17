"""The reference engine: the rules applied literally, one pile and one card at a time.

It shares no logic with the C++ core, which is what makes a replay here a proof. Keep it plain.
Cython also compiles this file, as `_engine_compiled`, with the C types in `_engine.pxd`.
"""

from collections.abc import Sequence

from canfield import _cards, _moves
from canfield._formats.rows import join_row, split_row
from canfield._rules import Rules

# Copied into this module so that the compiled form can hold them as C integers.
TARGETS = _moves.TARGETS
DRAW = _moves.DRAW_CODE
REDEAL = _moves.REDEAL_CODE
DRAWS_SHIFT = _moves.DRAWS_SHIFT
NAMES = _cards.PACK


def rank_of(card: int) -> int:
    return card // 4


def suit_of(card: int) -> int:
    return card % 4


def is_red(card: int) -> bool:
    return suit_of(card) in (1, 2)


def building_fault(card: int, below: int) -> str | None:
    """Why `card` can't be built on `below`, or None if it can."""
    if is_red(card) == is_red(below):
        return f"{NAMES[card]} can't go on {NAMES[below]}, the colours must alternate"
    if (rank_of(card) + 1) % 13 != rank_of(below):
        return f"{NAMES[card]} can't go on {NAMES[below]}, it must be one rank lower"
    return None


class Piles:
    """The piles of a game in progress. Each is a list of card numbers with its top card last."""

    def __init__(self, row: bytes, redeals: int, rules: Rules) -> None:
        """Lay out a row, as `_formats.rows` describes it."""
        self.draw = rules.draw
        self.passes = rules.passes or 0
        self.moves_part_runs = rules.runs == "any"
        self.moves_top_cards = rules.runs != "whole"
        self.take_back = rules.take_back
        self.free_base = rules.base_cards == "free"
        self.spaces_from_waste = rules.spaces == "waste"

        self.redeals = redeals
        self.base, piles = split_row(row)
        self.reserve, *self.columns, self.waste, stock, cards_up = piles
        self.stock = stock[::-1]
        self.foundations: list[list[int]] = [[], [], [], []]
        for card in cards_up:
            self.foundations[suit_of(card)].append(card)

    def row(self) -> bytes:
        piles = [self.reserve, *self.columns, self.waste, self.stock[::-1], *self.foundations]
        return join_row(self.base, piles)

    def cards_up(self) -> int:
        total = 0
        for foundation in self.foundations:
            total += len(foundation)
        return total

    def refusal(self, move: int) -> str | None:
        """Why the move is illegal, in a player's words, or None if it is legal."""
        if move == DRAW:
            return None if self.stock else "the stock is empty, so there is nothing to draw"
        if move == REDEAL:
            return self._redeal_refusal()
        card = move // TARGETS
        source = self._pile_of(card)
        if source is self.stock:
            return f"{NAMES[card]} is still in the stock"
        if source is self.reserve and source[-1] != card:
            return f"{NAMES[card]} isn't the top card of the reserve"
        if source is self.waste and source[-1] != card:
            return f"{NAMES[card]} isn't the top card of the waste"
        if move % TARGETS == 0:
            return self._foundation_refusal(card, source)
        return self._source_refusal(card, source) or self._column_refusal(
            card, source, move % TARGETS
        )

    def play(self, move: int) -> None:
        """Make a move that is known to be legal."""
        if move == DRAW:
            for _ in range(min(self.draw, len(self.stock))):
                self.waste.append(self.stock.pop())
        elif move == REDEAL:
            self.waste.reverse()
            self.stock, self.waste = self.waste, self.stock
            self.redeals += 1
        else:
            card = move // TARGETS
            source = self._pile_of(card)
            if move % TARGETS == 0:
                target = self.foundations[suit_of(card)]
            else:
                target = self.columns[move % TARGETS - 1]
            if source[-1] == card:
                target.append(source.pop())
            else:
                place = source.index(card)
                target.extend(source[place:])
                del source[place:]
            for column in self.columns:
                if not column and self.reserve:
                    column.append(self.reserve.pop())

    def cards_up_after(self, line: Sequence[int]) -> int:
        """Play an encoded line. The cards that it leaves up, or 0 if any move is illegal."""
        for index in range(len(line)):
            for _ in range(line[index] >> DRAWS_SHIFT):
                if self.refusal(DRAW):
                    return 0
                self.play(DRAW)
            move = line[index] % (1 << DRAWS_SHIFT)
            if move > REDEAL or self.refusal(move):
                return 0
            self.play(move)
        return self.cards_up()

    def _pile_of(self, card: int) -> list[int]:
        # Nearly every move takes a top card, so look there before searching the piles.
        if self.waste and self.waste[-1] == card:
            return self.waste
        if self.reserve and self.reserve[-1] == card:
            return self.reserve
        for pile in self.columns:
            if pile and pile[-1] == card:
                return pile
        for pile in [*self.columns, self.reserve, self.waste, self.stock]:
            if card in pile:
                return pile
        return self.foundations[suit_of(card)]

    def _redeal_refusal(self) -> str | None:
        if self.stock:
            return "the waste can't be turned over until the stock is empty"
        if not self.waste:
            return "there is no waste to turn over"
        if self.passes and self.redeals + 1 >= self.passes:
            return f"no redeal is left, the limit on passes through the stock is {self.passes}"
        return None

    def _foundation_refusal(self, card: int, source: list[int]) -> str | None:
        foundation = self.foundations[suit_of(card)]
        if source is foundation:
            return f"{NAMES[card]} is already on its foundation"
        if source[-1] != card:
            return f"{NAMES[card]} can't go up, {NAMES[source[-1]]} lies on top of it"
        rank = (self.base + len(foundation)) % 13
        if rank_of(card) != rank:
            needed = NAMES[4 * rank + suit_of(card)]
            return f"{NAMES[card]} can't go up yet, its foundation needs {needed}"
        return None

    def _source_refusal(self, card: int, source: list[int]) -> str | None:
        """Why the card can't leave its pile for a column."""
        if source is self.foundations[suit_of(card)]:
            if not self.take_back:
                return f"{NAMES[card]} can't come back from its foundation under these rules"
            if source[-1] != card:
                return f"{NAMES[card]} isn't the top card of its foundation"
            if rank_of(card) == self.base:
                return f"{NAMES[card]} is of the base rank, so it stays on its foundation"
        elif rank_of(card) == self.base and not self.free_base:
            return f"{NAMES[card]} is of the base rank, so it can only go to its foundation"
        elif source is not self.waste and source is not self.reserve and source[0] != card:
            if not self.moves_top_cards:
                return f"{NAMES[card]} can't leave its column, only a whole column may move"
            if not self.moves_part_runs and source[-1] != card:
                return f"{NAMES[card]} can't move, only a whole column or its top card may"
        return None

    def _column_refusal(self, card: int, source: list[int], number: int) -> str | None:
        column = self.columns[number - 1]
        if column is source:
            return f"{NAMES[card]} is already in column {number}"
        if not column:
            if self.spaces_from_waste and source is not self.waste:
                return f"{NAMES[card]} can't fill column {number}, only a card from the waste may"
            return None
        below = column[-1]
        if rank_of(below) == self.base and not self.free_base:
            return f"{NAMES[card]} can't go on {NAMES[below]}, nothing goes on the base rank"
        return building_fault(card, below)


Table = Piles  # the name in pickles of `Game` from version 0.1.0
