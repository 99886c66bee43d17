"""Many seeds as one checked array."""

import re
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from canfield._dealing.schemes import Scheme
from canfield._dealing.seeds import SeedRange
from canfield._errors import InputError
from canfield._support.checks import located, quote

# Strings, if any seed is not a number of 64 bits.
Seeds: TypeAlias = NDArray[np.uint64] | NDArray[np.object_]

# PySolFC drops the mark, so a column of floats that was made text would give other deals.
_FRACTION = re.compile(r"\s*+[0-9]++(?:[.,][0-9]{1,2}|\.0++)\s*+")


def is_plain_range(seeds: SeedRange, scheme: Scheme) -> bool:
    """Whether every seed is a number of 64 bits. Raises if any is no seed at all."""
    numbers = seeds.numbers
    ends = [scheme.check_seed(seeds.seed(number)) for number in (*numbers[:1], *numbers[-1:])]
    return all(_is_plain(seed, scheme) for seed in ends)


def seeds_of_range(seeds: SeedRange, scheme: Scheme) -> Seeds:
    numbers = seeds.numbers
    if not is_plain_range(seeds, scheme):
        return _as_strings(seeds)
    # Arithmetic modulo 2**64 is exact for any start and step, which np.arange is not.
    array = np.arange(len(numbers), dtype=np.uint64)
    array *= np.uint64(numbers.step % 2**64)
    array += np.uint64(numbers.start % 2**64)
    return array


def seeds_of_array(seeds: NDArray[Any], scheme: Scheme) -> NDArray[np.uint64]:
    for index in (seeds.argmin(), seeds.argmax()) if len(seeds) else ():
        with located(f"index {index}"):
            scheme.check_seed(seeds[index])
    return seeds.astype(np.uint64)


def seeds_of_list(seeds: list[Any], scheme: Scheme, first: int) -> Seeds:
    all_plain = True
    for index, seed in enumerate(seeds):
        if not _is_plain(seed, scheme):
            with located(f"index {first + index}"):
                if isinstance(seed, str) and _FRACTION.fullmatch(seed):
                    raise InputError(f"{quote(seed)} is not a seed; write only its digits")
                seeds[index] = scheme.check_seed(seed)
            all_plain = all_plain and _is_plain(seeds[index], scheme)
    return np.array(seeds, np.uint64) if all_plain else _as_strings(seeds)


def _is_plain(seed: object, scheme: Scheme) -> bool:
    return type(seed) is int and scheme.plain_seeds.start <= seed < scheme.plain_seeds.stop


def _as_strings(seeds: Iterable[int | str]) -> NDArray[np.object_]:
    return np.fromiter(map(str, seeds), object)
