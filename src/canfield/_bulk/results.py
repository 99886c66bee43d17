"""What was found for many deals, as arrays. `Batch` is its public face."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.job import Job
from canfield._core.engines import BLOCK_SIZE, STARVED, UNKNOWN, WON

_ARRAYS = "verdicts", "nodes", "limits", "cards", "optimal"


@dataclass(frozen=True)
class Lines:
    """The encoded lines of one block, end to end."""

    bounds: memoryview
    records: memoryview

    def __getitem__(self, offset: int) -> memoryview:
        return self.records[self.bounds[offset] : self.bounds[offset + 1]]

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def replaced(self, others: dict[int, memoryview]) -> Lines:
        return Lines.joined([others.get(offset, self[offset]) for offset in range(len(self))])

    @classmethod
    def joined(cls, lines: list[memoryview]) -> Lines:
        bounds = np.cumsum([0, *map(len, lines)], dtype=np.uint32)
        return cls.from_bytes(bounds.tobytes(), b"".join(lines))

    @classmethod
    def from_bytes(cls, bounds: bytes, records: bytes) -> Lines:
        return cls(memoryview(bounds).cast("I"), memoryview(records).cast("H"))

    def __reduce__(self) -> tuple[Callable[[bytes, bytes], Lines], tuple[bytes, bytes]]:
        return Lines.from_bytes, (self.bounds.tobytes(), self.records.tobytes())


@dataclass(frozen=True, kw_only=True)
class Results:
    verdicts: NDArray[np.uint8]
    nodes: NDArray[np.uint64]
    replayed: NDArray[np.bool_]  # whether the deal's line, if it has one, was replayed
    limits: NDArray[np.uint8] | None = None  # which each hit, as LIMIT_NAMES; a store has none
    cards: NDArray[np.uint8] | None = None
    optimal: NDArray[np.bool_] | None = None
    lines: dict[int, Lines] | None = None  # by the row that each block starts at

    @classmethod
    def gathered(cls, size: int, blocks: Iterable[tuple[int, Results]], job: Job) -> Results:
        """From blocks in any order, each with the row that it starts at."""
        whole = cls(
            verdicts=np.empty(size, np.uint8),
            nodes=np.empty(size, np.uint64),
            replayed=np.broadcast_to(job.verify, size),
            limits=np.zeros(size, np.uint8),
            cards=np.empty(size, np.uint8) if job.best_score else None,
            optimal=np.empty(size, np.bool_) if job.best_score else None,
            lines={} if job.solutions else None,
        )
        for start, block in blocks:
            whole._put(slice(start, start + len(block)), block)
            if whole.lines is not None and block.lines is not None:
                whole.lines[start] = block.lines[0]
        return whole

    def improved(self, rows: NDArray[np.intp], again: Results) -> Results:
        """A copy, in which these rows have their second results unless those are worth less."""
        taken = np.flatnonzero(again.worth >= self[rows].worth)
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        merged = replace(self, **{name: copy(array) for name, array in arrays.items()})
        merged._put(rows[taken], again[taken])
        if self.lines is None or again.lines is None:
            return merged
        lines = dict(self.lines)
        for start, some in groupby(taken.tolist(), lambda each: _start_of(rows.item(each))):
            others = {rows.item(each) - start: line_at(again.lines, each) for each in some}
            lines[start] = lines[start].replaced(others)
        return replace(merged, lines=lines)

    def _put(self, rows: NDArray[np.intp] | slice, some: Results) -> None:
        for name in _ARRAYS:
            array, values = getattr(self, name), getattr(some, name)
            # Limits are seldom hit, and zeros that are never written take no memory.
            if array is not None and (name != "limits" or values.any() or array[rows].any()):
                array[rows] = values

    def __len__(self) -> int:
        return len(self.verdicts)

    def __getitem__(self, rows: NDArray[Any] | slice) -> Results:
        """Some of the rows, without their lines."""
        arrays = {name: getattr(self, name) for name in (*_ARRAYS, "replayed")}
        some = {name: array[rows] for name, array in arrays.items() if array is not None}
        return replace(self, lines=None, **some)

    def with_lines(self, rows: NDArray[np.intp]) -> Results:
        """Some of the rows of one block."""
        if self.lines is None:
            return self[rows]
        lines = Lines.joined([self.lines[0][row] for row in rows.tolist()])
        return replace(self[rows], lines={0: lines})

    @property
    def is_starved(self) -> NDArray[np.bool_]:
        """Which deals are open for want of memory that their limit allowed."""
        return np.zeros(len(self), np.bool_) if self.limits is None else self.limits == STARVED

    @property
    def has_line(self) -> NDArray[np.bool_]:
        """Which deals make a claim that a replay can check: a win, or any score."""
        return np.asarray((self.verdicts == WON) | (self.cards is not None))

    @property
    def is_open(self) -> NDArray[np.bool_]:
        """Which deals hit a limit."""
        unknown = np.asarray(self.verdicts == UNKNOWN)
        return unknown if self.optimal is None else unknown | ~self.optimal

    @property
    def worth(self) -> NDArray[np.int64]:
        """Of two results for a deal, the one worth more is settled, or decided, or scores more."""
        cards = 0 if self.cards is None else self.cards
        return np.asarray(200 * ~self.is_open + 100 * (self.verdicts != UNKNOWN) + cards)


def line_at(lines: dict[int, Lines], row: int) -> memoryview:
    return lines[_start_of(row)][row % BLOCK_SIZE]


def _start_of(row: int) -> int:
    return row - row % BLOCK_SIZE
