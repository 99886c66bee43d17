"""Deals that come one by one, and maybe without end, read a window at a time."""

import os
import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.deals import Deals
from canfield._errors import InputError
from canfield._support.safe_files import write_errors_explained
from canfield._terms import Terms

FIRST_WINDOW = 2**16
# A store sorts each window, and wider ones leave fewer of its files overlapping.
_WIDEST_WINDOW = 2**20


def windows_of(source: Iterable[Any], terms: Terms) -> Iterator[tuple[Deals, bool]]:
    """Each with whether more may follow. Only the first may add to the terms."""
    remaining, start, size, first_kind = iter(source), 0, FIRST_WINDOW, None
    while True:
        deals = Deals(list(islice(remaining, size)), terms, first=start)
        terms = Terms.of(deals.terms.rules, terms.scheme)._replace(origin="the survey's rules")
        kind = "positions" if isinstance(deals.items, list) else "packs"
        kind = kind if deals.seeds is None else "seeds"
        if len(deals) and kind != (first_kind := first_kind or kind):
            raise InputError(f"index {start}: {kind} start here, after {first_kind}")
        yield deals, len(deals) == size
        start += len(deals)
        if kind == "seeds":
            size = min(2 * size, _WIDEST_WINDOW)


class SeenKeys:
    """The keys of earlier windows, in a file that has no name, so that memory stays bounded."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self._folder = folder
        with write_errors_explained(folder):
            file = tempfile.TemporaryFile(dir=folder, prefix=".")  # noqa: SIM115
        self._file = stack.enter_context(file)
        self._spans: list[tuple[int, int, int]] = []  # the first and last key, and the offset

    def add(self, keys: NDArray[Any]) -> NDArray[np.bool_]:
        """Which of these sorted keys are new."""
        is_new = np.ones(len(keys), np.bool_)
        if not len(keys):
            return is_new
        with write_errors_explained(self._folder):
            for first, last, offset in self._spans:
                if first <= keys[-1] and keys[0] <= last:
                    self._file.seek(offset)
                    seen = pickle.load(self._file)
                    is_new &= seen[np.searchsorted(seen, keys).clip(max=len(seen) - 1)] != keys
            if len(new := keys[is_new]):
                self._spans.append((int(new[0]), int(new[-1]), self._file.seek(0, os.SEEK_END)))
                pickle.dump(new, self._file)
                self._file.flush()
        return is_new
