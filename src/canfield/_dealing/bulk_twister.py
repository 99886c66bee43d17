"""The first outputs of MT19937 for thousands of seeds at once, with a column for each seed."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from canfield._dealing.schemes import TWISTER_MULTIPLIER, TWISTER_SIZE, twister_state

Words = NDArray[np.uint32]

# Output n needs only words n, n + 1 and n + _FAR of the seeded state.
_FAR = 397


def word_seeded_outputs(seeds: NDArray[np.uint64], count: int) -> Words:
    """As from `std::mt19937(seed)`."""
    state = np.empty((_FAR + count, len(seeds)), np.uint32)
    state[0] = seeds
    for place in range(1, len(state)):
        state[place] = _scrambled(state[place - 1], TWISTER_MULTIPLIER) + place
    return _outputs(state, count)


def array_seeded_outputs(seeds: NDArray[Any], count: int) -> Words:
    """As from `random.Random(seed)`. The seeds are positive, as uint64 or as Python's ints."""
    key, lengths = [], np.zeros(len(seeds), np.intp)
    while (unfinished := seeds > 0).any():
        key.append((seeds & 0xFFFFFFFF).astype(np.uint32))
        lengths += unfinished
        seeds = seeds >> 32
    outputs = np.empty((count, len(seeds)), np.uint32)
    for length in np.unique(lengths):
        alike = lengths == length
        outputs[:, alike] = _outputs(_keyed_state([word[alike] for word in key[:length]]), count)
    return outputs


@cache
def _state_before_the_key() -> Words:
    return np.array(twister_state(19650218), np.uint32)


def _keyed_state(key: list[Words]) -> Words:
    """The generator's `init_by_array`, for keys of one length, which is shorter than the state."""
    addends = [word + np.uint32(place) for place, word in enumerate(key)]
    state = np.repeat(_state_before_the_key()[:, None], len(key[0]), axis=1)
    word = state[0]
    for step, place in enumerate([*range(1, TWISTER_SIZE), 1]):
        previous, word = word, state[place]
        word ^= _scrambled(previous, 1664525)
        word += addends[step % len(addends)]
    for place in [*range(2, TWISTER_SIZE), 1]:
        previous, word = word, state[place]
        word ^= _scrambled(previous, 1566083941)
        word -= np.uint32(place)
    state[0] = 0x80000000
    return state


def _scrambled(words: Words, multiplier: int) -> Words:
    return (words ^ words >> 30) * np.uint32(multiplier)


def _outputs(state: Words, count: int) -> Words:
    joined = state[:count] & np.uint32(0x80000000) | state[1 : count + 1] & np.uint32(0x7FFFFFFF)
    words: Words = state[_FAR : _FAR + count] ^ joined >> 1 ^ (joined & 1) * np.uint32(0x9908B0DF)
    words ^= words >> 11
    words ^= words << 7 & np.uint32(0x9D2C5680)
    words ^= words << 15 & np.uint32(0xEFC60000)
    words ^= words >> 18
    return words
