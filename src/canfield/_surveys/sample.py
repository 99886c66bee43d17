"""The deals of a survey, read a window at a time, so that no range or stream fills the memory."""

import os
import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from canfield._batches.deals import Deals, DealSource, Seeds, checked_deals, is_stream
from canfield._batches.solving import Task
from canfield._errors import InputError
from canfield._input.records import DealsFile
from canfield._input.seeds import SeedRange
from canfield._model.dealing import FIRST_TWISTER_NUMBER, LAST_MS_NUMBER, Seed, generator_of
from canfield._model.terms import Terms
from canfield._saving import explained

# A number for each seed, by which a store sorts its rows. These are uint64, or Python's ints.
Keys: TypeAlias = NDArray[Any]
Windows: TypeAlias = Iterator[tuple[Deals, int]]  # each with the number of deals after it

ENDLESS = 2**62
FIRST_WINDOW = 2**16
# A store sorts each window, and wider ones leave fewer of its files overlapping.
_WIDEST_WINDOW = 2**20
_RANGE_WINDOW = 2**18  # as many as a store's file holds
_FIRST_MS_KEY = 2**64
_IS_SAFE = ". What was saved is safe; mend that and run the same survey again"
write_errors_explained = partial(explained, what="to the folder", advice=_IS_SAFE)


class Sample:
    def __init__(self, source: DealSource | DealsFile, terms: Terms, *, is_stored: bool) -> None:
        self._taken = self._first_seed = 0
        self._seen: _SeenKeys | None = None
        windows: Windows
        if isinstance(source, range | SeedRange):
            seeds = SeedRange(source) if isinstance(source, range) else source
            if is_stored and seeds.numbers.step < 0:
                seeds = replace(seeds, numbers=seeds.numbers[::-1])
            self._first_seed = seeds.numbers.start if seeds.numbers.step == 1 else 0
            windows = _windows_of_range(seeds, terms, self._first_seed)
        elif is_stream(source):
            windows = _windows_of_stream(iter(cast("Iterable[Any]", source)), terms)
        else:
            windows = iter([(checked_deals(source, terms), 0)])
        (self._held, self._unread), self._windows = next(windows), windows
        self.terms, self.has_seeds = self._held.terms, self._held.seeds is not None
        self.has_text_seeds = self._held.array.dtype == object

    @property
    def size(self) -> int:
        """ENDLESS until a stream has ended."""
        return ENDLESS if self._unread == ENDLESS else self._taken + len(self._held) + self._unread

    def prepare_for_store(self, folder: Path, stack: ExitStack, *, text_seeds: bool) -> None:
        """A store takes its seeds sorted, without repeats, and all of one type."""
        self.has_text_seeds = text_seeds
        if self._unread == ENDLESS:
            self._seen = _SeenKeys(folder, stack)
        self._held = self._new_and_sorted(self._held)

    def take(self, stop: int, size: int) -> Iterator[Task]:
        """The next deals, up to `stop`. Consecutive seeds are cut at the multiples of `size`."""
        while self._taken < min(stop, self.size):
            if not len(self._held):
                window, self._unread = next(self._windows)
                self._held = self._new_and_sorted(window) if self._seen else window
                continue
            count = min(size - (self._taken + self._first_seed) % size, stop - self._taken)
            some, self._held, first = self._held[:count], self._held[count:], self._taken
            self._taken += len(some)
            yield Task(some, np.arange(first, self._taken))

    def _new_and_sorted(self, deals: Deals) -> Deals:
        if deals.array.dtype == object and not self.has_text_seeds:
            raise InputError(
                "this store holds only seeds that are numbers of 64 bits, but another kind "
                "has come up; give the seeds as a list, and use another folder"
            )
        keys, rows = np.unique(keys_of(deals.array), return_index=True)
        return deals[rows[self._seen.add(keys)] if self._seen else rows]


def _windows_of_range(seeds: SeedRange, terms: Terms, first_seed: int) -> Windows:
    numbers, needs_text = seeds.numbers, seeds.needs_text(terms.scheme)
    size = (numbers[-1] - numbers[0]) // numbers.step + 1 if numbers else 0  # len() may overflow
    for start in range(-(first_seed % _RANGE_WINDOW), max(size, 1), _RANGE_WINDOW):
        some = replace(seeds, numbers=numbers[max(start, 0) : start + _RANGE_WINDOW])
        deals = checked_deals(some, terms)
        if needs_text:  # even if none of these does
            deals = Deals(deals.array.astype(str).astype(object), terms)
        yield deals, min(max(size - start - _RANGE_WINDOW, 0), ENDLESS - 1)


def _windows_of_stream(remaining: Iterator[Any], terms: Terms) -> Windows:
    """Only the first may add to the terms."""
    start, size, kind = 0, FIRST_WINDOW, None
    while True:
        deals = checked_deals(list(islice(remaining, size)), terms, first=start)
        terms = Terms.of(deals.terms.rules, terms.scheme)._replace(origin="the survey's rules")
        if len(deals) and deals.kind != (kind := kind or deals.kind):
            raise InputError(f"index {start}: {deals.kind} start here, after {kind}")
        yield deals, ENDLESS if len(deals) == size else 0
        start, size = start + len(deals), min(2 * size, _WIDEST_WINDOW) if kind == "seeds" else size


class _SeenKeys:
    """The keys of earlier windows, in a file that has no name, so that memory stays bounded."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self._folder = folder
        with write_errors_explained(folder):
            self._file = stack.enter_context(tempfile.TemporaryFile(dir=folder, prefix="."))  # noqa: SIM115
        self._spans: list[tuple[int, int, int]] = []  # the first and last key, and the offset

    def add(self, keys: Keys) -> NDArray[np.bool_]:
        """Which of these sorted keys are new."""
        is_new = np.ones(len(keys), np.bool_)
        with write_errors_explained(self._folder):
            for first, last, offset in self._spans if len(keys) else ():
                if first <= keys[-1] and keys[0] <= last:
                    self._file.seek(offset)
                    seen = pickle.load(self._file)
                    is_new &= seen[np.searchsorted(seen, keys).clip(max=len(seen) - 1)] != keys
            if len(new := keys[is_new]):
                self._spans.append((int(new[0]), int(new[-1]), self._file.seek(0, os.SEEK_END)))
                pickle.dump(new, self._file)
                self._file.flush()
        return is_new


def keys_of(seeds: Seeds) -> Keys:
    """A plain seed is its own key, and two names for one deal, as 123 and ms123 are, share one."""
    return np.fromiter(map(key_of, seeds), object) if seeds.dtype == object else seeds


def key_of(seed: Seed) -> int:
    is_microsoft, number = generator_of(seed)
    if is_microsoft and number >= FIRST_TWISTER_NUMBER:
        return _FIRST_MS_KEY + number
    return number if number < _FIRST_MS_KEY else number + LAST_MS_NUMBER + 1


def common(first: Keys, second: Keys) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where the keys that are in both lie in each."""
    return np.intersect1d(first, second, assume_unique=True, return_indices=True)[1:]
