"""Deals as 52 card numbers. docs/reference/formats.md has the order."""

from collections import Counter
from collections.abc import Mapping
from numbers import Integral
from typing import Any

from canfield._cards import PACK, PACK_SIZE, SUITS
from canfield._errors import InputError
from canfield._formats.rows import COLUMNS, HEADER_SIZE, RESERVE_SIZE, STOCK_SIZE
from canfield._support.checks import located, quote, whole_number

DEAL_SIZES = bytes([RESERVE_SIZE, *[1] * COLUMNS, 0, STOCK_SIZE])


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
        numbers = [_card_number(number, place) for place, number in enumerate(numbers)]
    if len(set(numbers)) < PACK_SIZE:
        raise InputError(_doubled_and_missing([*numbers]))
    return bytes([*numbers])


def _card_number(number: object, place: int) -> int:
    with located(f"place {place}"):
        return whole_number(number, "a card", 0, PACK_SIZE - 1)


def _doubled_and_missing(numbers: list[int]) -> str:
    counts = Counter(numbers)
    doubled = next(card for card in counts if counts[card] > 1)
    missing = next(card for card in range(PACK_SIZE) if card not in counts)
    first = numbers.index(doubled)
    return (
        f"{PACK[doubled]} (card {doubled}) is doubled, at places {first} and "
        f"{numbers.index(doubled, first + 1)}; {PACK[missing]} (card {missing}) is missing"
    )
