"""Feeding the core's threads with blocks of deals, and collecting what they finish."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.deals import Deals
from canfield._errors import InputError, whole_number

if TYPE_CHECKING:
    from canfield._core_portable import Grader, Player, Solver

MAX_THREADS = 1024
# Python handles Ctrl-C between waits.
_WAIT_SECONDS = 0.05
# Each thread can hold up one block with a hard deal, so this many more keep them all busy.
_SPARE_BLOCKS = 3


@dataclass(frozen=True)
class Lines:
    """The packed lines of one block, end to end."""

    bounds: memoryview
    records: memoryview

    def __getitem__(self, offset: int) -> memoryview:
        return self.records[self.bounds[offset] : self.bounds[offset + 1]]

    @classmethod
    def from_bytes(cls, bounds: bytes, records: bytes) -> Lines:
        return cls(memoryview(bounds).cast("I"), memoryview(records).cast("H"))

    def __reduce__(self) -> tuple[Callable[[bytes, bytes], Lines], tuple[bytes, bytes]]:
        return Lines.from_bytes, (self.bounds.tobytes(), self.records.tobytes())


@dataclass(frozen=True)
class Block:
    start: int
    rows: bytes
    verdicts: NDArray[np.uint8]
    nodes: NDArray[np.uint64]
    cards: NDArray[np.uint8]  # on the foundations after each line
    optimal: NDArray[np.bool_]
    lines: Lines


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return whole_number(threads, "threads", 1, MAX_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)


def solve_blocks(
    deals: Deals,
    solver: Solver | Player | Grader,
    threads: int,
    *,
    lines: bool,
    report: Callable[[int], None],
) -> Generator[Block, None, None]:
    """Yield each block as it is finished, and `report` the number of deals decided so far."""
    unsent = iter(deals.block_starts())
    in_flight: dict[int, bytes] = {}
    try:
        pool = solver.start_pool(max(1, min(threads, len(deals))), lines)
    except RuntimeError as error:
        raise InputError(f"can't start {threads} threads: {error}") from None
    with closing(pool):
        while True:
            for start in islice(unsent, threads + _SPARE_BLOCKS - len(in_flight)):
                in_flight[start] = deals.block(start)
                pool.submit(start, in_flight[start], deals.block_redeals(start))
            if not in_flight:
                return
            finished = pool.take(_WAIT_SECONDS)
            report(pool.decided())
            if finished:
                start, verdicts, nodes, cards, optimal, bounds, records = finished
                yield Block(
                    start=start,
                    rows=in_flight.pop(start),
                    verdicts=np.frombuffer(verdicts, np.uint8),
                    nodes=np.frombuffer(nodes, np.uint64),
                    cards=np.frombuffer(cards, np.uint8),
                    optimal=np.frombuffer(optimal, np.bool_),
                    lines=Lines.from_bytes(bounds, records),
                )
