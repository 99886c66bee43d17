"""The deals of a batch, checked at the start and turned into rows a block at a time."""

from collections.abc import Iterable, Mapping, Sized
from itertools import islice
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from canfield._bulk_dealing import deal_rows
from canfield._dealing import Scheme, as_scheme, deal
from canfield._errors import InputError, located, quote
from canfield._position import Position, check_reachable
from canfield._rows import to_row
from canfield._rules import Rules

MAX_DEALS = 10**9
BLOCK_SIZE = 4096

DealSource: TypeAlias = Iterable[int] | Iterable[Position] | NDArray[np.integer[Any]]


class Deals:
    def __init__(self, source: DealSource, rules: Rules, scheme: str) -> None:
        self._scheme = as_scheme(scheme)
        self._positions: list[Position] = []
        self.seeds: NDArray[np.uint64] | None = None
        _check_source(source)
        if isinstance(source, range):
            self.seeds = _seeds_of_range(source, self._scheme)
        elif isinstance(source, np.ndarray) and source.dtype.kind in "iu":
            self.seeds = _seeds_of_array(source, self._scheme)
        else:
            items: list[Any] = list(islice(source, MAX_DEALS + 1))
            _check_source(items)
            if items and isinstance(items[0], Position):
                self._positions = _checked_positions(items, rules)
            else:
                self.seeds = _seeds_of_list(items, self._scheme)

    def __len__(self) -> int:
        return len(self._positions if self.seeds is None else self.seeds)

    def block_starts(self) -> range:
        return range(0, len(self), BLOCK_SIZE)

    def block(self, start: int) -> bytes:
        """The rows of the block that begins at `start`."""
        if self.seeds is None:
            return b"".join(map(to_row, self._positions[start : start + BLOCK_SIZE]))
        return deal_rows(self.seeds[start : start + BLOCK_SIZE], self._scheme)

    def redeals(self, index: int) -> int:
        return self._positions[index].redeals if self.seeds is None else 0

    def position(self, index: int) -> Position:
        if self.seeds is None:
            return self._positions[index]
        return deal(int(self.seeds[index]), scheme=self._scheme.name)


def _check_source(source: object) -> None:
    if isinstance(source, np.ndarray) and source.ndim != 1:
        raise InputError(f"an array of seeds must have one dimension, not {source.ndim}")
    if not isinstance(source, Iterable) or isinstance(source, str | bytes | Mapping):
        raise InputError(f"expected seeds, such as range(1000), or positions, not {quote(source)}")
    if isinstance(source, range):
        source = source[: MAX_DEALS + 1]  # len() overflows on a huge range
    if isinstance(source, Sized) and len(source) > MAX_DEALS:
        raise InputError(f"there are more deals than the limit of {MAX_DEALS:,} in one batch")


def _seeds_of_range(seeds: range, scheme: Scheme) -> NDArray[np.uint64]:
    for seed in (*seeds[:1], *seeds[-1:]):
        scheme.check_seed(seed)
    # Arithmetic modulo 2**64 is exact for any start and step, which np.arange is not.
    array = np.arange(len(seeds), dtype=np.uint64)
    array *= np.uint64(seeds.step % 2**64)
    array += np.uint64(seeds.start % 2**64)
    return array


def _seeds_of_array(seeds: NDArray[Any], scheme: Scheme) -> NDArray[np.uint64]:
    for index in (seeds.argmin(), seeds.argmax()) if len(seeds) else ():
        with located(f"index {index}"):
            scheme.check_seed(seeds[index])
    return seeds.astype(np.uint64)


def _seeds_of_list(seeds: list[Any], scheme: Scheme) -> NDArray[np.uint64]:
    for index, seed in enumerate(seeds):
        if type(seed) is not int or not 0 <= seed <= scheme.last_seed:
            with located(f"index {index}"):
                seeds[index] = scheme.check_seed(seed)
    return np.array(seeds, np.uint64)


def _checked_positions(positions: list[Position], rules: Rules) -> list[Position]:
    for index, position in enumerate(positions):
        with located(f"index {index}"):
            check_reachable(position, rules)
    return positions
