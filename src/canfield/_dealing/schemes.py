"""Seed schemes, one deal at a time. docs/reference/formats.md has them, and they never change."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Any, TypeAlias

from canfield._cards import PACK_SIZE
from canfield._dealing import pysol
from canfield._errors import InputError
from canfield._formats.rows import DEAL_HEADERS
from canfield._position import Position, from_row
from canfield._support.checks import one_of, quote, whole_number

SPLITMIX_STEP = 0x9E3779B97F4A7C15
SPLITMIX_ROUNDS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB))
TWISTER_MULTIPLIER = 1812433253
TWISTER_SIZE = 624

Seed: TypeAlias = int | str  # only the pysol scheme has strings


@dataclass(frozen=True)
class Scheme:
    name: str
    plain_seeds: range  # the seeds that are numbers of at most 64 bits
    shuffle: Callable[[Any], list[int]]  # from a checked seed to a pack
    layout: tuple[int, ...]  # the place in the shuffled pack of each card of a row

    def check_seed(self, seed: object) -> Seed:
        if self.name == "pysol":
            return pysol.check_seed(seed)
        return whole_number(seed, f"a seed of the {self.name} scheme", 0, self.plain_seeds[-1])

    def row(self, seed: Seed) -> bytes:
        pack = self.shuffle(seed)
        cards = [pack[place] for place in self.layout]
        return bytes([*DEAL_HEADERS[cards[-1]], *cards])


@dataclass(frozen=True)
class EvenShuffle:
    pack: tuple[int, ...]  # the cards before the shuffle
    words: Callable[[int], Iterator[int]]  # a seed's random 32-bit numbers

    def __call__(self, seed: int) -> list[int]:
        pack = list(self.pack)
        words = self.words(seed)
        for last in range(PACK_SIZE - 1, 0, -1):
            while (other := next(words) // (2**32 // (last + 1))) > last:
                pass  # drawing again keeps every choice equally likely
            pack[last], pack[other] = pack[other], pack[last]
        return pack


def _splitmix_words(seed: int) -> Iterator[int]:
    for step in count(1):
        value = (seed + step * SPLITMIX_STEP) % 2**64
        for shift, multiplier in SPLITMIX_ROUNDS:
            value = (value ^ value >> shift) * multiplier % 2**64
        yield (value ^ value >> 31) >> 32


def twister_state(seed: int) -> list[int]:
    state = [seed]
    for place in range(1, TWISTER_SIZE):
        state.append((TWISTER_MULTIPLIER * (state[-1] ^ state[-1] >> 30) + place) % 2**32)
    return state


def _twister_words(seed: int) -> Iterator[int]:
    # Python has the generator but seeds it another way.
    twister = Random(0)
    twister.setstate((3, (*twister_state(seed), TWISTER_SIZE), None))
    while True:
        yield twister.getrandbits(32)


SCHEMES = {
    "canfield": Scheme(
        name="canfield",
        plain_seeds=range(2**64),
        shuffle=EvenShuffle(tuple(range(PACK_SIZE)), _splitmix_words),
        layout=(*range(1, PACK_SIZE), 0),
    ),
    "solvitaire": Scheme(
        name="solvitaire",
        plain_seeds=range(2**31),
        shuffle=EvenShuffle(
            tuple(4 * rank + suit for rank in range(13) for suit in (0, 2, 3, 1)), _twister_words
        ),
        layout=(*range(17, 0, -1), *range(18, PACK_SIZE), 0),
    ),
    "pysol": Scheme(
        name="pysol",
        plain_seeds=range(1, 2**64),
        shuffle=pysol.shuffled_pack,
        layout=(*range(50, 37, -1), *range(34, 38), *range(33, -1, -1), 51),
    ),
}


def as_scheme(name: str) -> Scheme:
    if not isinstance(name, str) or name not in SCHEMES:
        raise InputError(f"unknown scheme {quote(name)}; choose {one_of(SCHEMES)}")
    return SCHEMES[name]


def deal(seed: int | str, *, scheme: str = "canfield") -> Position:
    """The deal with this number. A seed and a scheme give the same deal in every version.

    The pysol scheme also takes numbers as PySolFC shows them, such as "#12345" and "ms123".
    """
    dealer = as_scheme(scheme)
    return from_row(dealer.row(dealer.check_seed(seed)))
