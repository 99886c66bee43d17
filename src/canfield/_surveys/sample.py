"""The deals of a survey. A range stays a range, so its length costs no memory."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.deals import Deals, DealSource, Items, seeds_in
from canfield._bulk.seeds import Seeds, is_plain_range, seeds_of_range
from canfield._dealing import pysol
from canfield._dealing.schemes import Seed, as_scheme
from canfield._dealing.seeds import SeedRange
from canfield._rules import Rules

# A number for each deal, by which a store sorts its rows. These are uint64, or Python's ints.
Keys: TypeAlias = NDArray[Any]

_FIRST_MS_KEY = 2**64


class Sample:
    def __init__(self, source: DealSource, rules: Rules, scheme: str) -> None:
        self._scheme = as_scheme(scheme)
        self._deals: SeedRange | Items
        if isinstance(source, range):
            source = SeedRange(source)
        if isinstance(source, SeedRange):
            self._deals = source
            self.has_text_seeds = not is_plain_range(source, self._scheme)
        else:
            deals = Deals(source, rules, scheme)
            self._deals = deals.items
            self.has_text_seeds = deals.seeds is not None and deals.seeds.dtype == object

    @property
    def has_seeds(self) -> bool:
        return isinstance(self._deals, SeedRange) or seeds_in(self._deals) is not None

    @property
    def size(self) -> int:
        if not isinstance(self._deals, SeedRange):
            return len(self._deals)
        numbers = self._deals.numbers  # len() overflows on a huge range
        return (numbers[-1] - numbers[0]) // numbers.step + 1 if numbers else 0

    def sort_without_repeats(self) -> None:
        if isinstance(self._deals, np.ndarray):
            self._deals = self._deals[np.unique(keys_of(self._deals), return_index=True)[1]]
        elif isinstance(self._deals, SeedRange) and self._deals.numbers.step < 0:
            self._deals = SeedRange(self._deals.numbers[::-1], self._deals.prefix)

    def chunks(self, start: int, stop: int, size: int) -> Iterator[tuple[int, Items]]:
        """Slices with the index of each. Consecutive seeds are cut at the multiples of `size`."""
        shift = 0
        if isinstance(self._deals, SeedRange) and self._deals.numbers.step == 1:
            shift = self._deals.numbers.start
        while start < stop:
            end = min(start + size - (start + shift) % size, stop)
            yield start, self._chunk(start, end)
            start = end

    def _chunk(self, start: int, stop: int) -> Items:
        deals = self._deals
        if isinstance(deals, list):
            return deals[start:stop]
        if isinstance(deals, SeedRange):
            seeds = seeds_of_range(SeedRange(deals.numbers[start:stop], deals.prefix), self._scheme)
        else:
            seeds = deals[start:stop]
        if self.has_text_seeds and seeds.dtype != object:
            return seeds.astype(str).astype(object)
        return seeds


def keys_of(seeds: Seeds) -> Keys:
    """A plain seed is its own key, and two names for one deal, as 123 and ms123 are, share one."""
    return np.fromiter(map(key_of, seeds), object) if seeds.dtype == object else seeds


def common(first: Keys, second: Keys) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where the keys that are in both lie in each."""
    return np.intersect1d(first, second, assume_unique=True, return_indices=True)[1:]


def key_of(seed: Seed) -> int:
    is_microsoft, number = pysol.generator_of(seed)
    if is_microsoft and number >= pysol.FIRST_TWISTER_NUMBER:
        return _FIRST_MS_KEY + number
    return number if number < _FIRST_MS_KEY else number + pysol.LAST_MS_NUMBER + 1
