"""Positions as rows of 60 bytes, which is how the core and the reference engine take them.

A row is the base rank, the sizes of the reserve, the four columns, the waste and the stock, and
then the numbers of all 52 cards: those piles in that order, then each foundation from its base up.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise, starmap
from operator import itemgetter
from typing import Any, TypeVar

from canfield._cards import PACK_SIZE

Item = TypeVar("Item")

COLUMNS = 4
RESERVE_SIZE = 13
STOCK_SIZE = 34
HEADER_SIZE = 4 + COLUMNS
ROW_SIZE = HEADER_SIZE + PACK_SIZE


def join_row(base: int, piles: Sequence[Sequence[Any]], numbers: Any = range(PACK_SIZE)) -> bytes:
    """The piles are the reserve, the columns, the waste, the stock, and then any foundations.

    `numbers` is indexed by each card, and gives its number.
    """
    cards = itemgetter(*chain(*piles))(numbers)
    return bytes([base, *map(len, piles[: HEADER_SIZE - 1]), *cards])


def split_row(row: bytes, pack: Sequence[Item]) -> tuple[int, tuple[tuple[Item, ...], ...]]:
    """The inverse of `join_row`, in the items of `pack`. The foundations come as one pile."""
    return row[0], _cutter(row[1:HEADER_SIZE])(itemgetter(*row[HEADER_SIZE:])(pack))


def each_row(rows: bytes) -> Iterator[bytes]:
    return (rows[start : start + ROW_SIZE] for start in range(0, len(rows), ROW_SIZE))


@lru_cache  # every deal asks for the same one
def _cutter(sizes: bytes) -> Callable[[Any], Any]:
    bounds = [*accumulate(sizes, initial=0), PACK_SIZE]
    return itemgetter(*starmap(slice, pairwise(bounds)))
