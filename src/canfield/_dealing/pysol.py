"""PySolFC's game numbers, and its two ways to shuffle."""

import re
from collections.abc import Iterator
from random import Random

from canfield._cards import PACK_SIZE
from canfield._errors import InputError
from canfield._support.checks import quote, whole_number

MAX_DIGITS = 1000
MS_PREFIX = "ms"
LAST_MS_NUMBER = 2**33 - 1
FIRST_TWISTER_NUMBER = 32000
MS_MULTIPLIER, MS_INCREMENT = 214013, 2531011
MS_PACK = tuple(range(PACK_SIZE))
TWISTER_PACK = tuple(4 * rank + suit for suit in (0, 3, 2, 1) for rank in range(13))

_TOO_LARGE = 10**MAX_DIGITS
_IGNORED = re.compile(r"[\s#\-_.,]|L\Z")
_NEGATIVE = re.compile(r"[\s#]*-")
_NUMBER = re.compile(r"[0-9]+")
_MS_NUMBER = re.compile(r"ms([0-9]+)")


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


def shuffled_pack(seed: int | str) -> list[int]:
    is_microsoft, number = generator_of(seed)
    pack = list(MS_PACK if is_microsoft else TWISTER_PACK)
    choices = _microsoft_choices(number) if is_microsoft else _twister_choices(number)
    for last, other in zip(range(PACK_SIZE - 1, 0, -1), choices, strict=True):
        pack[last], pack[other] = pack[other], pack[last]
    return pack


def _typed_number(text: str) -> int:
    if _NEGATIVE.match(text):
        raise InputError(f"a seed can't be negative, as {quote(text)} is")
    if not _NUMBER.fullmatch(digits := _IGNORED.sub("", text.strip())):
        raise InputError(
            f"{quote(text)} is not a seed of the pysol scheme; write a number such as 12345 or "
            "#12345, or one such as ms123 in lower case and without #"
        )
    return int(digits)


def _microsoft_choices(number: int) -> Iterator[int]:
    state = number
    for size in range(PACK_SIZE, 1, -1):
        state = (state * MS_MULTIPLIER + MS_INCREMENT) % 2**32
        if number < 2**31:
            yield (state >> 16) % 2**15 % size
        elif number < 2**32:
            yield ((state >> 16) | 2**15) % size
        else:
            yield ((state >> 16) + 1) % size


def _twister_choices(number: int) -> Iterator[int]:
    twister = Random(number)
    return (int(twister.random() * size) for size in range(PACK_SIZE, 1, -1))
