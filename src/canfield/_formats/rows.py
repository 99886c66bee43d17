"""Positions as rows of 60 bytes, which is how the core and the reference engine take them.

A row is the base rank, the sizes of the reserve, the four columns, the waste and the stock, and
then the numbers of all 52 cards: those piles in that order, then each foundation from its base up.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise, starmap
from operator import itemgetter

from canfield._cards import PACK_SIZE

COLUMNS = 4
RESERVE_SIZE = 13
STOCK_SIZE = 34
HEADER_SIZE = 4 + COLUMNS
ROW_SIZE = HEADER_SIZE + PACK_SIZE


def join_row(base: int, piles: Sequence[Sequence[int]]) -> bytes:
    """The piles are the reserve, the columns, the waste, the stock, and then any foundations."""
    return bytes([base, *map(len, piles[: HEADER_SIZE - 1]), *chain(*piles)])


def split_row(row: bytes) -> tuple[int, tuple[list[int], ...]]:
    """The inverse of `join_row`, but that the foundations come as one pile."""
    return row[0], _cutter(row[1:HEADER_SIZE])(list(row))


def each_row(rows: bytes) -> Iterator[bytes]:
    return (rows[start : start + ROW_SIZE] for start in range(0, len(rows), ROW_SIZE))


@lru_cache  # every replay of a deal asks for the same one
def _cutter(sizes: bytes) -> Callable[[list[int]], tuple[list[int], ...]]:
    bounds = [*accumulate(sizes, initial=HEADER_SIZE), ROW_SIZE]
    return itemgetter(*starmap(slice, pairwise(bounds)))
