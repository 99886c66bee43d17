"""Here any input becomes one checked array, which is handed to the core a block at a time."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass
from itertools import count, cycle, islice, repeat
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from canfield._batches.frames import as_array, is_array_like, terms_of_table
from canfield._core.native import BLOCK_SIZE, Block, Snapshot, core, dealt_row
from canfield._errors import InputError, located, quote
from canfield._input.records import DealsFile, load_deals
from canfield._input.seeds import SeedRange
from canfield._model.cards import PACK_SIZE
from canfield._model.dealing import Seed, check_seed, generator_of
from canfield._model.position import Position, check_reachable
from canfield._model.rows import HEADER_SIZE, ROW_SIZE, checked_pack, may_be_a_pack
from canfield._model.rules import Rules
from canfield._model.terms import SCHEMES, Terms
from canfield._support.values import is_list

MAX_DEALS = 10**9

DealSource: TypeAlias = (
    Iterable[int | str] | Iterable[Position] | NDArray[np.integer[Any]] | str | os.PathLike[str]
)
# Strings, if any seed is not a number of 64 bits.
Seeds: TypeAlias = NDArray[np.uint64] | NDArray[np.object_]

_POSITIONS = np.dtype([("row", f"V{ROW_SIZE}"), ("redeals", np.uint32)])
# PySolFC would drop any marks, but among many seeds they may be a range, a fraction or a list.
_MARKED = re.compile(r"[0-9][^0-9]++[0-9]")


@dataclass(frozen=True)
class Deals:
    """Seeds, packs or positions. Only this class tells which, so each keeps its own size."""

    array: NDArray[Any]
    terms: Terms

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, rows: NDArray[Any] | slice) -> "Deals":
        return Deals(self.array[rows], self.terms)

    @property
    def kind(self) -> str:
        is_of_positions = self.array.dtype == _POSITIONS
        return "positions" if is_of_positions else "packs" if self.array.ndim > 1 else "seeds"

    @property
    def seeds(self) -> Seeds | None:
        return self.array if self.kind == "seeds" else None

    def blocks(self) -> Iterator[tuple[int, Block]]:
        """Each with the index that it starts at."""
        for start in range(0, len(self), BLOCK_SIZE):
            yield start, self[start : start + BLOCK_SIZE].block()

    def block(self) -> Block:
        if self.kind == "positions":
            return Block("rows", self.array["row"].tobytes(), self.array["redeals"].tolist())
        if self.kind == "packs":
            return Block("packs", self.array.astype(np.uint8, copy=False).tobytes())
        if self.array.dtype != object:
            return Block(self.terms.scheme, self.array.tobytes())
        are_microsoft, numbers = zip(*map(generator_of, self.array), strict=True)
        if all(are_microsoft):
            return Block("microsoft", np.array(numbers, np.uint64).tobytes())
        return Block("rows", b"".join(dealt_row(seed, "pysol") for seed in self.array))

    def snapshots(self) -> Iterator[Snapshot]:
        for _, block in self.blocks():
            rows = np.frombuffer(core().rows_of(block), _POSITIONS["row"]).tolist()
            yield from map(Snapshot, rows, block.redeals or repeat(0))

    def source_of(self, index: int) -> Position | Seed:
        """One deal, as `solve` takes it."""
        if self.seeds is None:
            return next(self[index : index + 1].snapshots()).position()
        return cast("Seed", self.seeds.item(index))


def checked_deals(source: Any, terms: Terms, first: int = 0) -> Deals:
    """The source may add to the terms. `first` is the index that errors give its first item."""
    if isinstance(source, np.ndarray) and source.dtype == _POSITIONS:  # a batch kept it to retry
        return Deals(source, terms)
    if isinstance(source, str) and not os.path.exists(source):
        advice = "give seeds as a range or a list"
        raise InputError(f"{source}: can't read the file: there is no such file; {advice}")
    if isinstance(source, str | os.PathLike):
        source = load_deals(source, terms)
    if isinstance(source, DealsFile):
        return deals_in_list(source.deals, source.terms, source.place)
    if is_array_like(source):
        terms, source = terms_of_table(source, terms), as_array(source)
    if isinstance(source, np.ndarray) and source.ndim not in {1, 2}:
        expected = "one dimension for seeds or two for packs"
        raise InputError(f"an array must have {expected}, not {source.ndim}")
    if not isinstance(source, Iterable) or isinstance(source, bytes | bytearray | Mapping):
        expected = "seeds, such as range(1000), packs or positions"
        raise InputError(f"expected {expected}, not {quote(source)}")
    check_size(source)
    if isinstance(source, range | SeedRange):
        return _deals_in_range(SeedRange(source) if isinstance(source, range) else source, terms)
    if not (isinstance(source, np.ndarray) and (source.ndim == 2 or source.dtype.kind in "iu")):
        check_size(source := list(islice(source, MAX_DEALS + 1)))
    if getattr(source, "dtype", None) != np.uint64 and may_be_a_pack(source):
        raise InputError(
            f"these {PACK_SIZE} numbers look like one pack; give it as [pack] or "
            "Position.from_pack(pack), or if they are seeds, as an array of uint64"
        )
    if isinstance(source, list):
        return deals_in_list(source, terms, lambda index: f"index {first + index}")
    if source.ndim == 2:
        return Deals(_checked_packs(source), terms)
    for index in (source.argmin(), source.argmax()) if len(source) else ():
        with located(f"index {index}"):
            check_seed(source[index], terms.scheme)
    return Deals(source.astype(np.uint64), terms)


def deals_in_list(items: list[Any], terms: Terms, place: Callable[[int], str]) -> Deals:
    """The first item says whether they are positions, packs or seeds."""
    if items and isinstance(items[0], Position):
        first = None
        for index, position in enumerate(items):
            try:
                first = terms.with_those_of(position).like(first)
                check_reachable(position, first.rules)
            except InputError as error:
                raise InputError(f"{place(index)}: {error}") from None
        return Deals(np.fromiter(map(Snapshot.of, items), _POSITIONS), first or terms)
    if items and (is_list(items[0]) or getattr(items[0], "ndim", 0) > 0):
        return Deals(_packs_in_list(items, place), terms)
    plain, all_plain = SCHEMES[terms.scheme], True
    for index, seed in enumerate(items):
        if type(seed) is not int or not plain.start <= seed < plain.stop:
            with located(place(index)):
                if isinstance(seed, str) and _MARKED.search(seed):
                    raise InputError(f"{quote(seed)} is not a seed; write only its digits")
                items[index] = checked = check_seed(seed, terms.scheme)
            all_plain = all_plain and isinstance(checked, int) and checked < plain.stop
    seeds = np.array(items, np.uint64) if all_plain else np.fromiter(map(str, items), object)
    return Deals(seeds, terms)


def rearranged(start: Snapshot, cards: Iterable[int], orders: NDArray[Any], rules: Rules) -> Deals:
    """The position with each of these orders of some cards in their places."""
    positions = np.repeat(np.array([start], _POSITIONS), len(orders))
    places = [start.row.index(card, HEADER_SIZE) for card in cards]
    positions.view(np.uint8).reshape(-1, _POSITIONS.itemsize)[:, places] = orders
    return Deals(positions, Terms.of(rules))


def is_stream(source: object) -> bool:
    """Whether it gives its deals one by one, and maybe without end."""
    is_whole = isinstance(source, Sized | SeedRange) or is_array_like(source)
    return isinstance(source, Iterable) and not is_whole


def check_size(source: object) -> None:
    if isinstance(source, SeedRange):
        source = source.numbers
    if isinstance(source, range):
        source = source[: MAX_DEALS + 1]  # len() overflows on a huge range
    if isinstance(source, count | cycle) or (isinstance(source, Sized) and len(source) > MAX_DEALS):
        raise InputError(f"there are more deals than the limit of {MAX_DEALS:,} in one batch")


def _deals_in_range(seeds: SeedRange, terms: Terms) -> Deals:
    if seeds.needs_text(terms.scheme):
        return Deals(np.fromiter(map(str, seeds), object), terms)
    # Arithmetic modulo 2**64 is exact for any start and step, which np.arange is not.
    array = np.arange(len(seeds.numbers), dtype=np.uint64)
    array *= np.uint64(seeds.numbers.step % 2**64)
    array += np.uint64(seeds.numbers.start % 2**64)
    return Deals(array, terms)


def _checked_packs(packs: NDArray[Any]) -> NDArray[Any]:
    """The array itself, of any integer type and layout, so a large one is never copied whole."""
    if packs.shape[1] != PACK_SIZE:
        raise InputError(
            f"an array of packs must have {PACK_SIZE} columns, and one of seeds one dimension; "
            f"this has the shape {packs.shape}"
        )
    if packs.dtype == object:
        return _packs_in_list(packs, "index {}".format)
    if packs.dtype.kind not in "iu":
        raise InputError(f"an array of packs must hold integers, not {packs.dtype}")
    for start in range(0, len(packs), BLOCK_SIZE):
        some = packs[start : start + BLOCK_SIZE]
        whole = core().count_whole_packs(some.astype(np.uint8, copy=False).tobytes())
        # A number that is too wide for a byte may have passed for a card.
        if whole < len(some) or not 0 <= np.bitwise_or.reduce(some, axis=None) < 2**8:
            _packs_in_list(some, "index {}".format, start)
    return packs


def _packs_in_list(packs: Any, place: Callable[[int], str], first: int = 0) -> NDArray[Any]:
    cards = bytearray()
    for index, pack in enumerate(packs, start=first):
        with located(place(index)):
            cards += checked_pack(pack)
    return np.frombuffer(cards, np.uint8).reshape(-1, PACK_SIZE)
