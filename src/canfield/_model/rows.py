"""Positions as bytes, which is how the core and the reference engine take them.

A row has 60: the base rank, the sizes of the reserve, the four columns, the waste and the stock,
and then the numbers of all 52 cards: those piles in order, then each foundation from its base up.
A pack has the 52 cards of a fresh deal, in the order that docs/reference/formats.md gives.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise, starmap
from numbers import Integral
from operator import itemgetter
from typing import Any, TypeVar

from canfield._errors import InputError, located, quote
from canfield._model.cards import PACK, PACK_SIZE, SUITS
from canfield._support.values import whole_number

Item = TypeVar("Item")

COLUMNS = 4
RESERVE_SIZE = 13
STOCK_SIZE = 34
HEADER_SIZE = 4 + COLUMNS
ROW_SIZE = HEADER_SIZE + PACK_SIZE
DEAL_SIZES = bytes([RESERVE_SIZE, *[1] * COLUMNS, 0, STOCK_SIZE])


def join_row(base: int, piles: Sequence[Sequence[Any]], numbers: Any = range(PACK_SIZE)) -> bytes:
    """The piles are the reserve, the columns, the waste, the stock, and then any foundations.

    `numbers` is indexed by each card, and gives its number.
    """
    cards = itemgetter(*chain(*piles))(numbers)
    return bytes([base, *map(len, piles[: HEADER_SIZE - 1]), *cards])


def split_row(row: bytes, pack: Sequence[Item]) -> tuple[int, tuple[tuple[Item, ...], ...]]:
    """The inverse of `join_row`, in the items of `pack`. The foundations come as one pile."""
    return row[0], _cutter(row[1:HEADER_SIZE])(itemgetter(*row[HEADER_SIZE:])(pack))


@lru_cache  # every deal asks for the same one
def _cutter(sizes: bytes) -> Callable[[Any], Any]:
    bounds = [*accumulate(sizes, initial=0), PACK_SIZE]
    return itemgetter(*starmap(slice, pairwise(bounds)))


def row_of_pack(pack: bytes) -> bytes:
    return bytes([pack[0] // len(SUITS)]) + DEAL_SIZES + pack[1:] + pack[:1]


def pack_of_row(row: bytes) -> bytes:
    return row[-1:] + row[HEADER_SIZE:-1]


def may_be_a_pack(numbers: Any) -> bool:
    """Rather than seeds. In order, they are far more likely a range."""
    if len(numbers) != PACK_SIZE or not all(isinstance(each, Integral) for each in numbers):
        return False
    cards = [*range(PACK_SIZE)]
    return sorted(numbers) == cards and [*numbers] not in (cards, cards[::-1])


def checked_pack(given: Any) -> bytes:
    numbers = given.tolist() if hasattr(given, "tolist") else given
    if not hasattr(numbers, "__len__") or isinstance(numbers, str | Mapping | set | frozenset):
        raise InputError(f"a pack must be {PACK_SIZE} card numbers, not {quote(numbers)}")
    if len(numbers) != PACK_SIZE:
        raise InputError(f"a pack must be {PACK_SIZE} card numbers, not {len(numbers):,}")
    if set(map(type, numbers)) != {int} or min(numbers) < 0 or max(numbers) >= PACK_SIZE:
        for place, number in enumerate(numbers):
            with located(f"place {place}"):
                whole_number(number, "a card", 0, PACK_SIZE - 1)
    if len(set(pack := bytes([*numbers]))) < PACK_SIZE:
        doubled = next(card for card in pack if pack.count(card) > 1)
        missing, first = min({*range(PACK_SIZE)} - {*pack}), pack.index(doubled)
        raise InputError(
            f"{PACK[doubled]} (card {doubled}) is doubled, at places {first} and "
            f"{pack.index(doubled, first + 1)}; {PACK[missing]} (card {missing}) is missing"
        )
    return pack
