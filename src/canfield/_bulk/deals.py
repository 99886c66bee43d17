"""The deals of a batch, checked at the start and handed to the core a block at a time."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from itertools import chain, count, cycle, islice, repeat
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.frames import as_array, is_array_like
from canfield._bulk.packs import Packs, checked_packs, packs_in_list
from canfield._bulk.seeds import Seeds, seeds_of_array, seeds_of_list, seeds_of_range
from canfield._cards import is_list
from canfield._core.engines import BLOCK_SIZE, Block, rows_of
from canfield._dealing import pysol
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

DealSource: TypeAlias = (
    Iterable[int | str] | Iterable[Position] | NDArray[np.integer[Any]] | str | os.PathLike[str]
)
Items: TypeAlias = Seeds | Packs | list[Position]


class Deals:
    def __init__(self, source: DealSource, rules: Rules, scheme: str, first: int = 0) -> None:
        """`first` is the index that errors give the first item of a list."""
        self._scheme = as_scheme(scheme)
        self.items = _checked(source, rules, self._scheme, first)
        self.seeds = seeds_in(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def at(self, indices: NDArray[np.intp]) -> Items:
        """A copy of some."""
        return items_at(self.items, indices)

    def blocks(self) -> Iterator[tuple[int, Block]]:
        """Each with the index that it starts at."""
        for start in range(0, len(self), BLOCK_SIZE):
            yield start, self._block(self.items[start : start + BLOCK_SIZE])

    def snapshots(self) -> Iterator[Snapshot]:
        return chain.from_iterable(snapshots_in(block) for _, block in self.blocks())

    def _block(self, some: Items) -> Block:
        if isinstance(some, list):
            rows, redeals = zip(*map(Snapshot.of, some), strict=True)
            return Block("rows", b"".join(rows), redeals)
        if self.seeds is None:
            return Block("packs", some.astype(np.uint8, copy=False).tobytes())
        if some.dtype == object:
            return pysol.block_of(some.tolist())
        return Block(self._scheme.name, some.tobytes())


def items_at(items: Items, indices: NDArray[np.intp]) -> Items:
    return [items[index] for index in indices] if isinstance(items, list) else items[indices]


def seeds_in(items: Items) -> Seeds | None:
    return None if isinstance(items, list) or items.ndim > 1 else items


def snapshots_in(block: Block) -> Iterator[Snapshot]:
    return map(Snapshot, each_row(rows_of(block)), block.redeals or repeat(0))


def is_stream(source: object) -> bool:
    """Whether it gives its deals one by one, and maybe without end."""
    is_whole = isinstance(source, Sized | SeedRange | DealsFile) or is_array_like(source)
    return isinstance(source, Iterable) and not is_whole


def check_size(source: object) -> None:
    if isinstance(source, SeedRange):
        source = source.numbers
    if isinstance(source, range):
        source = source[: MAX_DEALS + 1]  # len() overflows on a huge range
    is_endless = isinstance(source, count | cycle)
    if is_endless or (isinstance(source, Sized) and len(source) > MAX_DEALS):
        raise InputError(f"there are more deals than the limit of {MAX_DEALS:,} in one batch")


def _checked(source: Any, rules: Rules, scheme: Scheme, first: int) -> Items:
    if isinstance(source, str | os.PathLike):
        source = _file_at(source, scheme)
    if is_array_like(source):
        source = as_array(source, scheme)
    _check_source(source)
    if isinstance(source, range):
        source = SeedRange(source)
    if isinstance(source, SeedRange):
        return seeds_of_range(source, scheme)
    if isinstance(source, np.ndarray) and source.ndim == 2:
        return checked_packs(source)
    if isinstance(source, np.ndarray) and source.dtype.kind in "iu":
        return seeds_of_array(source, scheme)
    items: list[Any] = list(islice(source, MAX_DEALS + 1))
    check_size(items)
    if items and isinstance(items[0], Position):
        place = source.place if isinstance(source, DealsFile) else "index {}".format
        return _checked_positions(items, rules, place, first)
    if items and (is_list(items[0]) or getattr(items[0], "ndim", 0) > 0):
        return packs_in_list(items, first)
    return seeds_of_list(items, scheme, first)


def _file_at(path: str | os.PathLike[str], scheme: Scheme) -> DealsFile:
    if isinstance(path, str) and not os.path.exists(path):
        raise InputError(
            f"{path}: can't read the file: there is no such file; give seeds as a range or a list"
        )
    return load_deals(path, scheme)


def _check_source(source: object) -> None:
    if isinstance(source, np.ndarray) and source.ndim not in {1, 2}:
        raise InputError(
            f"an array must have one dimension for seeds or two for packs, not {source.ndim}"
        )
    if not isinstance(source, Iterable) or isinstance(source, bytes | bytearray | Mapping):
        raise InputError(
            f"expected seeds, such as range(1000), packs or positions, not {quote(source)}"
        )
    check_size(source)


def _checked_positions(
    positions: list[Position], rules: Rules, place: Callable[[int], str], first: int
) -> list[Position]:
    for index, position in enumerate(positions, start=first):
        with located(place(index)):
            check_reachable(position, rules)
    return positions
