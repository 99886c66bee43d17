"""Many seeds or packs as one checked array."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from canfield._cards import PACK_SIZE
from canfield._core.engines import BLOCK_SIZE, core
from canfield._dealing.schemes import Scheme
from canfield._dealing.seeds import SeedRange
from canfield._errors import InputError
from canfield._formats.packs import checked_pack
from canfield._support.checks import located, quote

# Strings, if any seed is not a number of 64 bits.
Seeds: TypeAlias = NDArray[np.uint64] | NDArray[np.object_]
Packs: TypeAlias = NDArray[Any]  # of any integer type and layout, with a row for each deal

# PySolFC would drop any marks, but among many seeds they may be a range, a fraction or a list.
_MARKED = re.compile(r"[0-9][^0-9]++[0-9]")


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


def seeds_of_list(seeds: list[Any], scheme: Scheme, place: Callable[[int], str]) -> Seeds:
    all_plain = True
    for index, seed in enumerate(seeds):
        if not _is_plain(seed, scheme):
            with located(place(index)):
                if isinstance(seed, str) and _MARKED.search(seed):
                    raise InputError(f"{quote(seed)} is not a seed; write only its digits")
                seeds[index] = scheme.check_seed(seed)
            all_plain = all_plain and _is_plain(seeds[index], scheme)
    return np.array(seeds, np.uint64) if all_plain else _as_strings(seeds)


def _is_plain(seed: object, scheme: Scheme) -> bool:
    return type(seed) is int and scheme.plain_seeds.start <= seed < scheme.plain_seeds.stop


def _as_strings(seeds: Iterable[int | str]) -> NDArray[np.object_]:
    return np.fromiter(map(str, seeds), object)


def checked_packs(packs: NDArray[Any]) -> Packs:
    """The array itself, so a large one is never copied whole."""
    if packs.shape[1] != PACK_SIZE:
        raise InputError(
            f"an array of packs must have {PACK_SIZE} columns, and one of seeds one dimension; "
            f"this has the shape {packs.shape}"
        )
    if packs.dtype == object:
        return packs_in_list(list(packs))
    if packs.dtype.kind not in "iu":
        raise InputError(f"an array of packs must hold integers, not {packs.dtype}")
    for start in range(0, len(packs), BLOCK_SIZE):
        some = packs[start : start + BLOCK_SIZE]
        whole = core().count_whole_packs(some.astype(np.uint8, copy=False).tobytes())
        # A number that is too wide for a byte may have passed for a card.
        if whole < len(some) or not 0 <= np.bitwise_or.reduce(some, axis=None) < 2**8:
            packs_in_list(list(some), first_index=start)
    return packs


def packs_in_list(packs: list[Any], first_index: int = 0) -> Packs:
    cards = bytearray()
    for index, pack in enumerate(packs, start=first_index):
        with located(f"index {index}"):
            cards += checked_pack(pack)
    return np.frombuffer(cards, np.uint8).reshape(-1, PACK_SIZE)
