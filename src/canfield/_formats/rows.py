"""Positions as rows of 60 bytes, which is how both engines take them.

A row is the base rank, the sizes of the reserve, the four columns, the waste and the stock, and
then the numbers of all 52 cards: those piles in that order, then each foundation from its base up.
"""

from collections.abc import Sequence
from itertools import chain

from canfield._cards import CARD_NUMBERS, PACK, PACK_SIZE, RANKS, Card, foundation_pile
from canfield._engine import Table
from canfield._position import COLUMNS, RESERVE_SIZE, STOCK_SIZE, Position

SIZES_AT_THE_DEAL = (RESERVE_SIZE, *[1] * COLUMNS, 0, STOCK_SIZE)
HEADER_SIZE = 1 + len(SIZES_AT_THE_DEAL)
ROW_SIZE = HEADER_SIZE + PACK_SIZE


def to_row(position: Position) -> bytes:
    piles = [position.reserve, *position.columns, position.waste, position.stock]
    foundations = [foundation_pile(position.base, top) for top in position.foundations]
    cards = [CARD_NUMBERS[card] for card in chain(*piles, *foundations)]
    return bytes([RANKS.index(position.base), *map(len, piles), *cards])


def position_on(table: Table) -> Position:
    return Position(
        base=RANKS[table.base],
        foundations=_cards([pile[-1] for pile in table.foundations if pile]),
        reserve=_cards(table.reserve),
        columns=tuple(map(_cards, table.columns)),
        waste=_cards(table.waste),
        stock=_cards(table.stock[::-1]),
        redeals=table.redeals,
    )


def _cards(numbers: Sequence[int]) -> tuple[Card, ...]:
    return tuple(PACK[number] for number in numbers)
