"""Seeds and their deals, as docs/reference/formats.md has them. A scheme never changes.

The core has its own, faster dealer, and the tests hold the two to the same cards.
"""

import random
import re
from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import TypeAlias

from canfield._errors import InputError, quote
from canfield._model.cards import CARD_NUMBERS, PACK_SIZE, RANKS
from canfield._model.notation import NEEDS_EVERY_CARD
from canfield._model.position import Position, View, from_row
from canfield._model.rows import row_of_pack
from canfield._model.terms import SCHEMES
from canfield._support.values import chosen, whole_number

Seed: TypeAlias = int | str  # only the pysol scheme has strings

MAX_DIGITS = 1000
MS_PREFIX = "ms"
LAST_MS_NUMBER = 2**33 - 1
FIRST_TWISTER_NUMBER = 32000

_TOO_LARGE = 10**MAX_DIGITS
_IGNORED = re.compile(r"[\s#\-_.,]|L\Z")
# Without its marks, a negative number or a fraction such as 11.0 would be some other game.
_OTHER_NUMBER = re.compile(r"[\s#]*+(?:-.*|[0-9]*+(?:\.[0-9]*+|,[0-9]{1,2})\s*+)")
_MS_NUMBER = re.compile(r"#?ms([0-9]+)")

_SIZES = range(PACK_SIZE, 1, -1)  # of the part of the pack that is still to be shuffled
_LOW_64 = 2**64 - 1


def deal(seed: int | str, *, scheme: str = "canfield") -> Position:
    """The deal with this number. A seed and a scheme give the same deal in every version.

    The pysol scheme also takes numbers as PySolFC shows them, such as "#12345" and "ms123".
    """
    seed = check_seed(seed, chosen(scheme, SCHEMES, "scheme"))
    if scheme == "canfield":
        pack = _shuffled(range(PACK_SIZE), _even_choices(_splitmix(int(seed))))
    elif scheme == "solvitaire":
        unshuffled = [CARD_NUMBERS[rank + suit] for rank in RANKS for suit in "CHSD"]
        pack = _shuffled(unshuffled, _even_choices(_mt19937(int(seed))))
        pack[1:18] = reversed(pack[1:18])  # it deals the columns first, and both backwards
    else:
        pack = _pysol_shuffle(seed)[::-1]  # it deals from the other end
        pack[14:18] = reversed(pack[14:18])  # but its columns from left to right
    return from_row(row_of_pack(bytes(pack)))


def _shuffled(cards: Iterable[int], choices: Iterable[int]) -> list[int]:
    pack = [*cards]
    for size, choice in zip(_SIZES, choices, strict=True):
        pack[size - 1], pack[choice] = pack[choice], pack[size - 1]
    return pack


def _even_choices(words: Iterator[int]) -> Iterator[int]:
    for size in _SIZES:
        while (choice := next(words) // (2**32 // size)) >= size:
            pass  # to draw again makes every choice equally likely
        yield choice


def _splitmix(state: int) -> Iterator[int]:
    """The high half of each output of SplitMix64."""
    while True:
        state = state + 0x9E3779B97F4A7C15 & _LOW_64
        mixed = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & _LOW_64
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _LOW_64
        yield (mixed ^ mixed >> 31) >> 32


def _mt19937(seed: int) -> Iterator[int]:
    """Python has the same generator as C++, but seeds it another way."""
    state, twister = [seed], random.Random(0)
    for place in range(1, 624):
        state.append(1812433253 * (state[-1] ^ state[-1] >> 30) + place & 0xFFFFFFFF)
    twister.setstate((3, (*state, 624), None))
    return map(twister.getrandbits, repeat(32))


def _pysol_shuffle(seed: Seed) -> list[int]:
    is_microsoft, number = generator_of(seed)
    if not is_microsoft:
        fraction = random.Random(number).random
        unshuffled = [CARD_NUMBERS[rank + suit] for suit in "CSHD" for rank in RANKS]
        return _shuffled(unshuffled, (int(fraction() * size) for size in _SIZES))
    state, choices = number, []
    for size in _SIZES:
        state = (214013 * state + 2531011) % 2**32
        high = state >> 16
        value = high + 1 if number >= 2**32 else high % 2**15 + 2**15 * (number >= 2**31)
        choices.append(value % size)
    return _shuffled(range(PACK_SIZE), choices)


def generator_of(seed: Seed) -> tuple[bool, int]:
    """Whether a checked pysol seed uses Microsoft's generator, and the number that starts it."""
    if isinstance(seed, str) and seed.startswith(MS_PREFIX):
        return True, int(seed.removeprefix(MS_PREFIX))
    return int(seed) < FIRST_TWISTER_NUMBER, int(seed)


def check_seed(seed: object, scheme: str) -> Seed:
    """The seed in its one plain form: an int, or a string such as "ms123"."""
    if isinstance(seed, View):
        raise InputError(NEEDS_EVERY_CARD)
    if scheme != "pysol":
        return whole_number(seed, f"a seed of the {scheme} scheme", 0, SCHEMES[scheme].stop - 1)
    if isinstance(seed, str):
        if len(seed) > 2 * MAX_DIGITS:
            raise InputError(f"the seed {quote(seed)} is too long")
        if match := _MS_NUMBER.fullmatch(seed.strip()):
            number = whole_number(int(match[1]), "the number after ms", 1, LAST_MS_NUMBER)
            return f"{MS_PREFIX}{number}"
        digits = _IGNORED.sub("", seed.strip())
        if _OTHER_NUMBER.fullmatch(seed) or not (digits.isascii() and digits.isdecimal()):
            raise InputError(
                f"{quote(seed)} is not a seed of the pysol scheme; write a number such as 12345 or "
                "#12345, or one such as ms123 or #ms123, in lower case"
            )
        seed = int(digits)
    if (number := whole_number(seed, "a seed of the pysol scheme", 1)) >= _TOO_LARGE:
        raise InputError(f"the seed is too long; the limit is {MAX_DIGITS:,} digits")
    return number
