"""What was found for many deals, as arrays. `Batch` is its public face."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.deals import BLOCK_SIZE
from canfield._bulk.job import Job
from canfield._core.engines import UNKNOWN, WON
from canfield._moves import Move, decode_line


@dataclass(frozen=True)
class Lines:
    """The encoded lines of one block, end to end."""

    bounds: memoryview
    records: memoryview

    def __getitem__(self, offset: int) -> memoryview:
        return self.records[self.bounds[offset] : self.bounds[offset + 1]]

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
            cards=np.empty(size, np.uint8) if job.best_score else None,
            optimal=np.empty(size, np.bool_) if job.best_score else None,
            lines={} if job.solutions else None,
        )
        for start, block in blocks:
            for name in "verdicts", "nodes", "cards", "optimal":
                if (column := getattr(whole, name)) is not None:
                    column[start : start + len(block)] = getattr(block, name)
            if whole.lines is not None and block.lines is not None:
                whole.lines[start] = block.lines[0]
        return whole

    def __len__(self) -> int:
        return len(self.verdicts)

    def __getitem__(self, rows: NDArray[Any] | slice) -> Results:
        """Some of the rows, without their lines."""
        return Results(
            verdicts=self.verdicts[rows],
            nodes=self.nodes[rows],
            replayed=self.replayed[rows],
            cards=None if self.cards is None else self.cards[rows],
            optimal=None if self.optimal is None else self.optimal[rows],
        )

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


def moves_at(lines: dict[int, Lines], row: int) -> tuple[Move, ...]:
    offset = row % BLOCK_SIZE
    return decode_line(lines[row - offset][offset])
