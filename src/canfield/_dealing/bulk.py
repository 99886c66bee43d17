"""The seed schemes again, for thousands of deals at once. Each deal is a column of an array."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from canfield._cards import PACK_SIZE
from canfield._dealing import pysol
from canfield._dealing.bulk_twister import Words, array_seeded_outputs, word_seeded_outputs
from canfield._dealing.schemes import SPLITMIX_ROUNDS, SPLITMIX_STEP, EvenShuffle, Scheme
from canfield._formats.rows import DEAL_HEADERS

# Strings, if any seed is not a number of 64 bits.
Seeds: TypeAlias = NDArray[np.uint64] | NDArray[np.object_]

_HEADERS = np.array(DEAL_HEADERS, np.uint8)
_SWAPS = PACK_SIZE - 1
_SIZES = np.arange(PACK_SIZE, 1, -1, dtype=np.uint32)[:, None]  # the choices at each swap


def deal_rows(seeds: Seeds, scheme: Scheme) -> bytes:
    """The rows of these deals, one after another."""
    if isinstance(scheme.shuffle, EvenShuffle):
        packs = _even_packs(seeds, _WORDS[scheme.name](seeds), scheme.shuffle)
    else:
        packs = _pysol_packs(seeds)
    cards = packs[list(scheme.layout)].T
    return np.hstack([_HEADERS[cards[:, -1]], cards]).tobytes()


def _shuffled(pack: Sequence[int], choices: NDArray[Any]) -> NDArray[np.uint8]:
    count = choices.shape[1]
    deals = np.arange(count)
    packs = np.repeat(np.array(pack, np.uint8)[:, None], count, axis=1)
    flat_packs = packs.reshape(-1)
    for last, other in zip(range(_SWAPS, 0, -1), choices, strict=True):
        places = other.astype(np.intp) * count + deals
        chosen = flat_packs[places]
        flat_packs[places] = packs[last].copy()
        packs[last] = chosen
    return packs


def _even_packs(seeds: Seeds, words: Words, shuffle: EvenShuffle) -> NDArray[np.uint8]:
    choices = words // (2**32 // _SIZES.astype(np.uint64)).astype(np.uint32)
    packs = _shuffled(shuffle.pack, np.minimum(choices, _SIZES - 1))
    # A few deals in ten million need more than one word for some swap.
    for index in np.flatnonzero((choices >= _SIZES).any(axis=0)):
        packs[:, index] = shuffle(int(seeds[index]))
    return packs


def _splitmix_words(seeds: NDArray[Any]) -> Words:
    steps = np.arange(1, _SWAPS + 1, dtype=np.uint64) * np.uint64(SPLITMIX_STEP)
    values = steps[:, None] + seeds
    for shift, multiplier in SPLITMIX_ROUNDS:
        values ^= values >> np.uint64(shift)
        values *= np.uint64(multiplier)
    values ^= values >> np.uint64(31)
    return np.asarray(values >> np.uint64(32), np.uint32)


_WORDS: dict[str, Callable[[NDArray[Any]], Words]] = {
    "canfield": _splitmix_words,
    "solvitaire": partial(word_seeded_outputs, count=_SWAPS),
}


def _pysol_packs(seeds: NDArray[Any]) -> NDArray[np.uint8]:
    if seeds.dtype == object:
        kinds, numbers = np.array([*map(pysol.generator_of, seeds)], object).T
        microsoft = kinds.astype(bool)
    else:
        microsoft, numbers = seeds < pysol.FIRST_TWISTER_NUMBER, seeds
    packs = np.empty((PACK_SIZE, len(seeds)), np.uint8)
    packs[:, microsoft] = _shuffled(pysol.MS_PACK, _microsoft_choices(numbers[microsoft]))
    packs[:, ~microsoft] = _shuffled(pysol.TWISTER_PACK, _twister_choices(numbers[~microsoft]))
    return packs


def _microsoft_choices(numbers: NDArray[Any]) -> Words:
    numbers = numbers.astype(np.uint64)
    state = numbers.astype(np.uint32)
    halves = np.empty((_SWAPS, len(numbers)), np.uint32)
    for swap in range(_SWAPS):
        state = state * np.uint32(pysol.MS_MULTIPLIER) + np.uint32(pysol.MS_INCREMENT)
        halves[swap] = state >> 16
    ranges = [numbers < 2**31, numbers < 2**32]
    return np.select(ranges, [halves & 0x7FFF, halves | 0x8000], halves + 1) % _SIZES


def _twister_choices(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    words = array_seeded_outputs(numbers, 2 * _SWAPS)
    fractions = ((words[::2] >> 5) * 2.0**26 + (words[1::2] >> 6)) / 2.0**53
    return np.asarray(fractions * _SIZES, np.uint8)
