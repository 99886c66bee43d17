"""Feeding the core's threads with blocks of deals, and collecting what they finish."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from canfield._bulk.deals import Deals, snapshots_in
from canfield._bulk.job import Job
from canfield._bulk.results import Lines, Results
from canfield._cards import PACK_SIZE
from canfield._core.engines import WON, Block
from canfield._engine_compiled import Piles
from canfield._errors import InputError
from canfield._formats.packs import row_of_pack
from canfield._replay import Snapshot, replay_error
from canfield._rules import Rules
from canfield._support.checks import whole_number

if TYPE_CHECKING:
    from canfield._core._portable import Pool, ResultArrays

Tag = TypeVar("Tag")
Work = TypeVar("Work", bound=tuple[object, ...])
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
    engine = job.engine()

    def start_pool(threads: int) -> Pool[ResultArrays]:
        piles = piles_for_threads(job.rules, threads) if job.verify else [None] * threads
        return engine.start_pool(piles, keep_lines=job.solutions)

    with closing(run_pool(start_pool, blocks, threads, report)) as finished:
        for tag, block, found in finished:
            if job.verify:
                _check_replays(found, block, job)
            verdicts = np.frombuffer(found.verdicts, np.uint8)
            results = Results(
                verdicts=verdicts,
                nodes=np.frombuffer(found.nodes, np.uint64),
                replayed=np.full(len(verdicts), job.verify),
                limits=np.frombuffer(found.limits, np.uint8),
                cards=np.frombuffer(found.cards, np.uint8) if job.best_score else None,
                optimal=np.frombuffer(found.optimal, np.bool_) if job.best_score else None,
                lines={0: Lines.from_bytes(found.bounds, found.moves)} if job.solutions else None,
            )
            yield tag, results


def piles_for_threads(rules: Rules, threads: int) -> list[Piles]:
    """Each thread lays out every deal that it replays on piles of its own."""
    anywhere = Snapshot(row_of_pack(bytes(range(PACK_SIZE))))
    return [anywhere.piles(rules) for _ in range(threads)]


def _check_replays(found: ResultArrays, block: Block, job: Job) -> None:
    """As `replay_or_raise` does, from the cards that the reference engine counted."""
    verdicts, claimed, counted = (
        np.frombuffer(each, np.uint8)
        for each in (found.verdicts, found.cards, found.replayed_cards)
    )
    won = verdicts == WON
    is_wrong = (won | job.best_score) & ((counted != claimed) | (won != (counted == PACK_SIZE)))
    if is_wrong.any():
        row = int(is_wrong.argmax())
        line = Lines.from_bytes(found.bounds, found.moves)[row]
        raise replay_error([*snapshots_in(block)][row], line, job.rules)


def run_pool(
    start_pool: Callable[[int], Pool[Outcomes]],
    blocks: Iterable[tuple[Tag, Work]],
    threads: int,
    report: Report = lambda _: None,
) -> Generator[tuple[Tag, Work, Outcomes], None, None]:
    """One pool takes all the blocks, so it runs on past any hard deal."""
    unsent = enumerate(blocks)
    in_flight: dict[int, tuple[Tag, Work]] = {}
    try:
        pool = start_pool(threads)
    except RuntimeError as error:
        raise InputError(f"can't start {threads} threads: {error}") from None
    with closing(pool):
        while True:
            for number, (tag, block) in islice(unsent, threads + _SPARE_BLOCKS - len(in_flight)):
                in_flight[number] = tag, block
                pool.submit(number, block)
            if not in_flight:
                return
            finished = pool.take(_WAIT_SECONDS)
            report(pool.done())
            if finished:
                yield *in_flight.pop(finished[0]), finished[1]
