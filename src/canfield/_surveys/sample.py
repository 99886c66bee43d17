"""The deals of a survey. A range stays a range and a stream a stream, so neither fills memory."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.arrays import Seeds, is_plain_range, seeds_of_range
from canfield._bulk.deals import Deals, DealSource, Items, is_stream, seeds_in
from canfield._dealing import pysol
from canfield._dealing.schemes import Seed, as_scheme
from canfield._dealing.seeds import SeedRange
from canfield._errors import InputError
from canfield._surveys.stream import SeenKeys, windows_of
from canfield._terms import Terms

# A number for each deal, by which a store sorts its rows. These are uint64, or Python's ints.
Keys: TypeAlias = NDArray[Any]

ENDLESS = 2**62
_FIRST_MS_KEY = 2**64


class Sample:
    def __init__(self, source: DealSource, terms: Terms) -> None:
        self._deals: SeedRange | Items  # of a stream, only its latest window
        self._start = 0  # the index of the first of those
        self._windows: Iterator[tuple[Deals, bool]] = iter(())
        self._seen: SeenKeys | None = None
        self._has_more = False
        if isinstance(source, range):
            source = SeedRange(source)
        if isinstance(source, SeedRange):
            self._deals, self.terms = source, terms
            self.has_text_seeds = not is_plain_range(source, as_scheme(terms.scheme))
        else:
            if is_stream(source):
                self._windows = windows_of(cast("Iterable[Any]", source), terms)
                deals, self._has_more = next(self._windows)
            else:
                deals = Deals(source, terms)
            self._deals, self.terms = deals.items, deals.terms
            self.has_text_seeds = _has_text_seeds(self._deals)
        self.has_seeds = isinstance(self._deals, SeedRange) or seeds_in(self._deals) is not None

    @property
    def size(self) -> int:
        """ENDLESS until a stream has ended."""
        return ENDLESS if self._has_more else self._end

    @property
    def _end(self) -> int:
        if not isinstance(self._deals, SeedRange):
            return self._start + len(self._deals)
        numbers = self._deals.numbers  # len() overflows on a huge range
        return (numbers[-1] - numbers[0]) // numbers.step + 1 if numbers else 0

    def prepare_for_store(self, folder: Path, stack: ExitStack, *, text_seeds: bool) -> None:
        """A store takes its seeds sorted, without repeats, and all of one type."""
        self.has_text_seeds = text_seeds
        if isinstance(self._deals, np.ndarray):
            self._seen = SeenKeys(folder, stack) if self._has_more else None
            self._deals = self._new_and_sorted(self._deals)
        elif isinstance(self._deals, SeedRange) and self._deals.numbers.step < 0:
            self._deals = SeedRange(self._deals.numbers[::-1], self._deals.prefix)

    def chunks(self, start: int, stop: int, size: int) -> Iterator[tuple[int, Items]]:
        """Slices with the index of each. Consecutive seeds are cut at the multiples of `size`.

        A stream can't go back, so each call starts where the last one stopped.
        """
        shift = 0
        if isinstance(self._deals, SeedRange) and self._deals.numbers.step == 1:
            shift = self._deals.numbers.start
        while start < min(stop, self.size):
            if start == self._end:
                self._read_on()
                continue
            end = min(start + size - (start + shift) % size, stop, self._end)
            yield start, self._chunk(start - self._start, end - self._start)
            start = end

    def _read_on(self) -> None:
        window, self._has_more = next(self._windows)
        deals = window.items
        if self._seen:
            if _has_text_seeds(deals) > self.has_text_seeds:
                raise InputError(
                    "this store holds only seeds that are numbers of 64 bits, but another kind "
                    "has come up; give the seeds as a list, and use another folder"
                )
            deals = self._new_and_sorted(np.asarray(deals))
        self._start, self._deals = self._end, deals

    def _new_and_sorted(self, seeds: Seeds) -> Seeds:
        keys, rows = np.unique(keys_of(seeds), return_index=True)
        if self._seen:
            rows = rows[self._seen.add(keys)]
        return seeds[rows]

    def _chunk(self, start: int, stop: int) -> Items:
        deals = self._deals
        if isinstance(deals, list):
            return deals[start:stop]
        if isinstance(deals, SeedRange):
            some = SeedRange(deals.numbers[start:stop], deals.prefix)
            seeds = seeds_of_range(some, as_scheme(self.terms.scheme))
        else:
            seeds = deals[start:stop]
        if self.has_text_seeds and seeds.dtype != object:
            return seeds.astype(str).astype(object)
        return seeds


def _has_text_seeds(deals: Items) -> bool:
    seeds = seeds_in(deals)
    return seeds is not None and seeds.dtype == object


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
