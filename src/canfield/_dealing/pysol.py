"""PySolFC's game numbers, and which of its two shuffles each has."""

import re
from array import array
from collections.abc import Iterable

from canfield._core.engines import Block, first_core, rows_of
from canfield._errors import InputError
from canfield._support.checks import quote, whole_number

MAX_DIGITS = 1000
MS_PREFIX = "ms"
LAST_MS_NUMBER = 2**33 - 1
FIRST_TWISTER_NUMBER = 32000

_TOO_LARGE = 10**MAX_DIGITS
_IGNORED = re.compile(r"[\s#\-_.,]|L\Z")
# Without its marks, a negative number or a fraction such as 11.0 would be some other game.
_OTHER_NUMBER = re.compile(r"[\s#]*+(?:-.*|[0-9]*+(?:\.[0-9]*+|,[0-9]{1,2})\s*+)")
_NUMBER = re.compile(r"[0-9]+")
_MS_NUMBER = re.compile(r"#?ms([0-9]+)")


def check_seed(seed: object) -> int | str:
    """A game number in its one plain form: an int, or a string such as "ms123"."""
    if isinstance(seed, str):
        if len(seed) > 2 * MAX_DIGITS:
            raise InputError(f"the seed {quote(seed)} is too long")
        if match := _MS_NUMBER.fullmatch(seed.strip()):
            number = whole_number(int(match[1]), "the number after ms", 1, LAST_MS_NUMBER)
            return f"{MS_PREFIX}{number}"
        seed = _typed_number(seed)
    number = whole_number(seed, "a seed of the pysol scheme", 1)
    if number >= _TOO_LARGE:
        raise InputError(f"the seed is too long; the limit is {MAX_DIGITS:,} digits")
    return number


def generator_of(seed: int | str) -> tuple[bool, int]:
    """Whether a checked seed uses Microsoft's generator, and the number that starts it."""
    if isinstance(seed, str) and seed.startswith(MS_PREFIX):
        return True, int(seed.removeprefix(MS_PREFIX))
    return int(seed) < FIRST_TWISTER_NUMBER, int(seed)


def row(seed: int | str) -> bytes:
    is_microsoft, number = generator_of(seed)
    if is_microsoft:
        return rows_of(_microsoft_block([number]))
    words = [number >> shift & 0xFFFFFFFF for shift in range(0, number.bit_length(), 32)]
    dealt: bytes = first_core().twister_row(words)
    return dealt


def block_of(seeds: list[str]) -> Block:
    """For seeds that are not all numbers of 64 bits."""
    are_microsoft, numbers = zip(*map(generator_of, seeds), strict=True)
    if all(are_microsoft):
        return _microsoft_block(numbers)
    return Block("rows", b"".join(map(row, seeds)))


def _microsoft_block(numbers: Iterable[int]) -> Block:
    return Block("microsoft", array("Q", numbers).tobytes())


def _typed_number(text: str) -> int:
    digits = _IGNORED.sub("", text.strip())
    if _OTHER_NUMBER.fullmatch(text) or not _NUMBER.fullmatch(digits):
        raise InputError(
            f"{quote(text)} is not a seed of the pysol scheme; write a number such as 12345 or "
            "#12345, or one such as ms123 or #ms123, in lower case"
        )
    return int(digits)
