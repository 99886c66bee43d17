"""The deals of a batch, checked at the start and handed to the core a block at a time."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from itertools import chain, count, cycle, islice, repeat
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from canfield._bulk import arrays
from canfield._bulk.arrays import Packs, Seeds
from canfield._bulk.frames import as_array, is_array_like, terms_of_table
from canfield._cards import PACK_SIZE, is_list
from canfield._core.engines import BLOCK_SIZE, Block, rows_of
from canfield._dealing import pysol
from canfield._dealing.schemes import as_scheme
from canfield._dealing.seeds import SeedRange
from canfield._errors import InputError
from canfield._files.deals import DealsFile, load_deals
from canfield._formats.packs import may_be_a_pack
from canfield._formats.rows import each_row
from canfield._position import Position, check_reachable
from canfield._replay import Snapshot
from canfield._support.checks import located, quote
from canfield._terms import Terms

MAX_DEALS = 10**9

DealSource: TypeAlias = (
    Iterable[int | str] | Iterable[Position] | NDArray[np.integer[Any]] | str | os.PathLike[str]
)
Items: TypeAlias = Seeds | Packs | list[Position]


class Deals:
    def __init__(self, source: DealSource, terms: Terms, first: int = 0) -> None:
        """The source may add to the terms. `first` is the index that errors give its first item."""
        self.items, self.terms = _checked(source, terms, first)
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
        return Block(self.terms.scheme, some.tobytes())


def items_at(items: Items, indices: NDArray[np.intp]) -> Items:
    return [items[index] for index in indices] if isinstance(items, list) else items[indices]


def deal_at(items: Items, index: int) -> Position | int | str:
    if isinstance(items, list):
        return items[index]
    return Position.from_pack(items[index]) if items.ndim > 1 else items.item(index)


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


def _checked(source: Any, terms: Terms, first: int) -> tuple[Items, Terms]:
    if isinstance(source, str) and not os.path.exists(source):
        raise InputError(
            f"{source}: can't read the file: there is no such file; give seeds as a range or a list"
        )
    if isinstance(source, str | os.PathLike):
        source = load_deals(source, terms)
    if isinstance(source, DealsFile):
        terms, place = source.terms, source.place
    else:
        place = lambda index: f"index {first + index}"  # noqa: E731
    if is_array_like(source):
        terms, source = terms_of_table(source, terms), as_array(source)
    _check_source(source)
    scheme = as_scheme(terms.scheme)
    if isinstance(source, range):
        source = SeedRange(source)
    if isinstance(source, SeedRange):
        return arrays.seeds_of_range(source, scheme), terms
    if isinstance(source, np.ndarray) and source.ndim == 2:
        return arrays.checked_packs(source), terms
    if isinstance(source, np.ndarray) and source.dtype.kind in "iu":
        _check_is_no_pack(source)
        return arrays.seeds_of_array(source, scheme), terms
    items: list[Any] = list(islice(source, MAX_DEALS + 1))
    check_size(items)
    if items and isinstance(items[0], Position):
        return items, _terms_of_positions(items, terms, place)
    if items and (is_list(items[0]) or getattr(items[0], "ndim", 0) > 0):
        return arrays.packs_in_list(items, first), terms
    if not isinstance(source, DealsFile):
        _check_is_no_pack(items)
    return arrays.seeds_of_list(items, scheme, place), terms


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


def _check_is_no_pack(numbers: Any) -> None:
    if getattr(numbers, "dtype", None) != np.uint64 and may_be_a_pack(numbers):
        raise InputError(
            f"these {PACK_SIZE} numbers look like one pack; give it as [pack] or "
            "Position.from_pack(pack), or if they are seeds, as an array of uint64"
        )


def _terms_of_positions(positions: list[Any], terms: Terms, place: Callable[[int], str]) -> Terms:
    first = None
    for index, position in enumerate(positions):
        with located(place(index)):
            first = terms.with_those_of(position).like(first)
            check_reachable(position, first.rules)
    return first or terms
