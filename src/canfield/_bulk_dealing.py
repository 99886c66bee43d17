"""The seed schemes again, for thousands of deals at once."""

import numpy as np
from numpy.typing import NDArray

from canfield._cards import PACK_SIZE
from canfield._dealing import SPLITMIX_ROUNDS, SPLITMIX_STEP, TWISTER_MULTIPLIER, Scheme
from canfield._rows import HEADER_SIZE, ROW_SIZE, SIZES_AT_THE_DEAL

_SWAPS = PACK_SIZE - 1


def deal_rows(seeds: NDArray[np.uint64], scheme: Scheme) -> bytes:
    """The rows of these deals, one after another."""
    words = _WORDS[scheme.name](seeds)
    deals = np.arange(len(seeds))
    packs = np.repeat(np.array(scheme.pack, np.uint8)[:, None], len(seeds), axis=1)
    flat_packs = packs.reshape(-1)
    draws_again = np.zeros(len(seeds), bool)
    for last, word in zip(range(_SWAPS, 0, -1), words, strict=True):
        other = word // np.uint32(2**32 // (last + 1))
        draws_again |= other > last
        places = np.minimum(other, last).astype(np.intp) * len(seeds) + deals
        chosen = flat_packs[places]
        flat_packs[places] = packs[last].copy()
        packs[last] = chosen

    rows = np.empty((len(seeds), ROW_SIZE), np.uint8)
    rows[:, HEADER_SIZE:] = packs[list(scheme.layout)].T
    rows[:, 0] = rows[:, -1] // 4
    rows[:, 1:HEADER_SIZE] = SIZES_AT_THE_DEAL
    # A few deals in ten million need more than one word for some swap.
    for index in np.flatnonzero(draws_again):
        rows[index] = list(scheme.row(int(seeds[index])))
    return rows.tobytes()


def _splitmix_words(seeds: NDArray[np.uint64]) -> NDArray[np.uint32]:
    steps = np.arange(1, _SWAPS + 1, dtype=np.uint64) * np.uint64(SPLITMIX_STEP)
    values = steps[:, None] + seeds
    for shift, multiplier in SPLITMIX_ROUNDS:
        values ^= values >> np.uint64(shift)
        values *= np.uint64(multiplier)
    values ^= values >> np.uint64(31)
    return np.asarray(values >> np.uint64(32), np.uint32)


def _twister_words(seeds: NDArray[np.uint64]) -> NDArray[np.uint32]:
    # Output n of MT19937 needs only words n, n + 1 and n + 397 of the seeded state.
    far = 397
    state = np.empty((far + _SWAPS, len(seeds)), np.uint32)
    state[0] = seeds
    for place in range(1, len(state)):
        previous = state[place - 1]
        state[place] = (previous ^ previous >> 30) * np.uint32(TWISTER_MULTIPLIER) + place
    joined = state[:_SWAPS] & np.uint32(0x80000000) | state[1 : _SWAPS + 1] & np.uint32(0x7FFFFFFF)
    words: NDArray[np.uint32] = state[far:] ^ joined >> 1 ^ (joined & 1) * np.uint32(0x9908B0DF)
    words ^= words >> 11
    words ^= words << 7 & np.uint32(0x9D2C5680)
    words ^= words << 15 & np.uint32(0xEFC60000)
    words ^= words >> 18
    return words


_WORDS = {"canfield": _splitmix_words, "solvitaire": _twister_words}
