"""Feeding the core's threads with blocks of deals, and collecting what they finish."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from canfield._bulk.deals import Block, Deals
from canfield._bulk.job import Job
from canfield._bulk.results import Lines, Results
from canfield._core.engines import WON
from canfield._errors import InputError
from canfield._replay import replay_or_raise
from canfield._support.checks import whole_number

if TYPE_CHECKING:
    from canfield._core._portable import Pool

Tag = TypeVar("Tag")
Outcomes = TypeVar("Outcomes")
Report = Callable[[int], None]  # it is called often, with the number of deals decided so far

MAX_THREADS = 1024
# Python handles Ctrl-C between waits.
_WAIT_SECONDS = 0.05
# Each thread can hold up one block with a hard deal, so this many more keep them all busy.
_SPARE_BLOCKS = 3


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return whole_number(threads, "threads", 1, MAX_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)


def solve_all(job: Job, deals: Deals, threads: int, report: Report = lambda _: None) -> Results:
    threads = max(1, min(threads, len(deals)))
    with closing(solve_blocks(job, deals.blocks(), threads, report)) as blocks:
        return Results.gathered(len(deals), blocks, job)


def solve_blocks(
    job: Job, blocks: Iterable[tuple[Tag, Block]], threads: int, report: Report
) -> Generator[tuple[Tag, Results], None, None]:
    """Yield each block's results as it is finished, and replayed if the job says so."""
    start_pool = partial(job.engine().start_pool, lines=job.solutions or job.verify)
    with closing(run_pool(start_pool, blocks, threads, report)) as finished:
        for tag, block, found in finished:
            verdicts, cards = np.frombuffer(found.verdicts, np.uint8), found.cards
            lines = Lines.from_bytes(found.bounds, found.moves)
            for row, start in enumerate(block.snapshots() if job.verify else ()):
                if (won := found.verdicts[row] == WON) or job.best_score:
                    replay_or_raise(start, lines[row], job.rules, won=won, cards=cards[row])
            results = Results(
                verdicts=verdicts,
                nodes=np.frombuffer(found.nodes, np.uint64),
                replayed=np.full(len(verdicts), job.verify),
                cards=np.frombuffer(cards, np.uint8) if job.best_score else None,
                optimal=np.frombuffer(found.optimal, np.bool_) if job.best_score else None,
                lines={0: lines} if job.solutions else None,
            )
            yield tag, results


def run_pool(
    start_pool: Callable[[int], Pool[Outcomes]],
    blocks: Iterable[tuple[Tag, Block]],
    threads: int,
    report: Report = lambda _: None,
) -> Generator[tuple[Tag, Block, Outcomes], None, None]:
    """One pool takes all the blocks, so it runs on past any hard deal."""
    unsent = enumerate(blocks)
    in_flight: dict[int, tuple[Tag, Block]] = {}
    try:
        pool = start_pool(threads)
    except RuntimeError as error:
        raise InputError(f"can't start {threads} threads: {error}") from None
    with closing(pool):
        while True:
            for number, (tag, block) in islice(unsent, threads + _SPARE_BLOCKS - len(in_flight)):
                in_flight[number] = tag, block
                pool.submit(number, *block)
            if not in_flight:
                return
            finished = pool.take(_WAIT_SECONDS)
            report(pool.decided())
            if finished:
                yield *in_flight.pop(finished[0]), finished[1]
