"""The deals of a batch, checked at the start and turned into rows a block at a time."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from itertools import chain, islice, repeat
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from canfield._dealing.bulk import Seeds, deal_rows
from canfield._dealing.schemes import Scheme, as_scheme
from canfield._dealing.seeds import SeedRange
from canfield._errors import InputError
from canfield._files.deals import DealsFile, load_deals
from canfield._formats.rows import each_row
from canfield._position import Position, check_reachable
from canfield._replay import Snapshot
from canfield._rules import Rules
from canfield._support.checks import located, quote

MAX_DEALS = 10**9
BLOCK_SIZE = 4096

DealSource: TypeAlias = (
    Iterable[int | str] | Iterable[Position] | NDArray[np.integer[Any]] | str | os.PathLike[str]
)


class Block(NamedTuple):
    rows: bytes
    redeals: Sequence[int] = ()  # none for fresh deals

    def snapshots(self) -> Iterator[Snapshot]:
        return map(Snapshot, each_row(self.rows), self.redeals or repeat(0))


class Deals:
    def __init__(self, source: DealSource, rules: Rules, scheme: str) -> None:
        self._scheme = as_scheme(scheme)
        self.positions: list[Position] = []
        self.seeds: Seeds | None = None
        if isinstance(source, str | os.PathLike):
            source = _file_at(source, self._scheme)
        _check_source(source)
        if isinstance(source, range):
            source = SeedRange(source)
        if isinstance(source, SeedRange):
            self.seeds = seeds_of_range(source, self._scheme)
        elif isinstance(source, np.ndarray) and source.dtype.kind in "iu":
            self.seeds = _seeds_of_array(source, self._scheme)
        else:
            items: list[Any] = list(islice(source, MAX_DEALS + 1))
            _check_source(items)
            if items and isinstance(items[0], Position):
                place = source.place if isinstance(source, DealsFile) else "index {}".format
                self.positions = _checked_positions(items, rules, place)
            else:
                self.seeds = _seeds_of_list(items, self._scheme)

    def __len__(self) -> int:
        return len(self.positions if self.seeds is None else self.seeds)

    def blocks(self) -> Iterator[tuple[int, Block]]:
        """Each with the index that it starts at."""
        for start in range(0, len(self), BLOCK_SIZE):
            some = slice(start, start + BLOCK_SIZE)
            if self.seeds is None:
                rows, redeals = zip(*map(Snapshot.of, self.positions[some]), strict=True)
                yield start, Block(b"".join(rows), redeals)
            else:
                yield start, Block(deal_rows(self.seeds[some], self._scheme))

    def snapshots(self) -> Iterator[Snapshot]:
        return chain.from_iterable(block.snapshots() for _, block in self.blocks())


def _file_at(path: str | os.PathLike[str], scheme: Scheme) -> DealsFile:
    if isinstance(path, str) and not os.path.exists(path):
        raise InputError(
            f"{path}: can't read the file: there is no such file; give seeds as a range or a list"
        )
    return load_deals(path, scheme)


def _check_source(source: object) -> None:
    if isinstance(source, np.ndarray) and source.ndim != 1:
        raise InputError(f"an array of seeds must have one dimension, not {source.ndim}")
    if not isinstance(source, Iterable) or isinstance(source, bytes | Mapping):
        raise InputError(f"expected seeds, such as range(1000), or positions, not {quote(source)}")
    check_size(source)


def check_size(source: object) -> None:
    if isinstance(source, SeedRange):
        source = source.numbers
    if isinstance(source, range):
        source = source[: MAX_DEALS + 1]  # len() overflows on a huge range
    if isinstance(source, Sized) and len(source) > MAX_DEALS:
        raise InputError(f"there are more deals than the limit of {MAX_DEALS:,} in one batch")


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


def _seeds_of_array(seeds: NDArray[Any], scheme: Scheme) -> NDArray[np.uint64]:
    for index in (seeds.argmin(), seeds.argmax()) if len(seeds) else ():
        with located(f"index {index}"):
            scheme.check_seed(seeds[index])
    return seeds.astype(np.uint64)


def _seeds_of_list(seeds: list[Any], scheme: Scheme) -> Seeds:
    all_plain = True
    for index, seed in enumerate(seeds):
        if not _is_plain(seed, scheme):
            with located(f"index {index}"):
                seeds[index] = scheme.check_seed(seed)
            all_plain = all_plain and _is_plain(seeds[index], scheme)
    return np.array(seeds, np.uint64) if all_plain else _as_strings(seeds)


def _is_plain(seed: object, scheme: Scheme) -> bool:
    return type(seed) is int and scheme.plain_seeds.start <= seed < scheme.plain_seeds.stop


def _as_strings(seeds: Iterable[int | str]) -> NDArray[np.object_]:
    return np.fromiter(map(str, seeds), object)


def _checked_positions(
    positions: list[Position], rules: Rules, place: Callable[[int], str]
) -> list[Position]:
    for index, position in enumerate(positions):
        with located(place(index)):
            check_reachable(position, rules)
    return positions
