"""Solving blocks of deals on the core's threads."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.deals import Deals, snapshots_in
from canfield._bulk.job import Job
from canfield._bulk.pool import feed, piles_for_threads, started
from canfield._bulk.results import Lines, Results
from canfield._cards import PACK_SIZE
from canfield._core.engines import STARVED, WON, Block
from canfield._core.machine import share_memory
from canfield._replay import replay_error

if TYPE_CHECKING:
    from canfield._core._portable import ResultArrays, ResultPool

Tag = TypeVar("Tag")
Report = Callable[[int], None]  # it is called often, with the number of deals decided so far


class Piece(NamedTuple):
    """Which deals of a block some results are for."""

    rows: NDArray[np.intp] | slice
    is_last: bool


def solve_all(job: Job, deals: Deals, threads: int, report: Report = lambda _: None) -> Results:
    threads = max(1, min(threads, len(deals)))
    with closing(solve_blocks(job, deals.blocks(), threads, report)) as blocks:
        results = Results.gathered(len(deals), ((start, each) for start, _, each in blocks), job)
    if threads == 1 or results.limits is None or results.limits.max() < STARVED:
        return results
    rows = np.flatnonzero(results.is_starved)  # the other threads may have had the memory
    return results.improved(rows, solve_all(job, job.deals(deals.at(rows)), 1))


def solve_blocks(
    job: Job,
    blocks: Iterable[tuple[Tag, Block]],
    threads: int,
    report: Report,
    patience: float | None = None,
) -> Generator[tuple[Tag, Piece, Results], None, None]:
    """Yield each block's results as it is finished, and replayed if the job says so.

    With `patience`, what is done of an unfinished block is yielded too: each time that so many
    seconds have passed, and before any error or Ctrl-C is raised.
    """
    engine = job.engine()
    in_flight: dict[int, _Sent[Tag]] = {}

    def start_pool(threads: int) -> ResultPool:
        piles = piles_for_threads(job.rules, threads) if job.verify else [None] * threads
        return engine.start_pool(piles, keep_lines=job.solutions)

    def early_pieces(seconds: float) -> Iterator[tuple[Tag, Piece, Results]]:
        for number, sent in in_flight.items():
            if time.monotonic() - sent.waiting_since >= seconds:
                rows, found = pool.peek(number)
                piece, results = sent.news_in(found, np.array(rows, np.intp), job)
                if len(results):
                    yield sent.tag, piece, results

    share_memory(threads)
    tagged = ((_Sent(tag, block), block) for tag, block in blocks)
    with closing(started(start_pool, threads)) as pool:
        try:
            for finished in feed(pool, tagged, threads, in_flight):
                if finished:
                    sent, found = finished
                    yield sent.tag, *sent.news_in(found, None, job)
                if patience is not None:
                    yield from early_pieces(patience)
                report(pool.done())
        except (Exception, KeyboardInterrupt):
            if patience is not None:
                pool.close()
                yield from early_pieces(0)
            raise


@dataclass
class _Sent(Generic[Tag]):
    tag: Tag
    block: Block
    waiting_since: float = field(default_factory=time.monotonic)
    given: NDArray[np.intp] | None = None  # the rows that have been yielded early

    def news_in(
        self, found: ResultArrays, rows: NDArray[np.intp] | None, job: Job
    ) -> tuple[Piece, Results]:
        """`found` is for these rows, or for the whole block."""
        results, is_last = _results_of(found, job), rows is None
        if job.verify and (wrong := _first_failed_replay(found, job)) is not None:
            start = [*snapshots_in(self.block)][wrong if rows is None else rows[wrong]]
            raise replay_error(start, Lines.from_bytes(found.bounds, found.moves)[wrong], job.rules)
        if is_last and self.given is None:
            return Piece(slice(None), is_last), results
        rows = np.arange(len(results)) if rows is None else rows
        new = np.flatnonzero(~np.isin(rows, [] if self.given is None else self.given))
        self.given, self.waiting_since = rows, time.monotonic()
        return Piece(rows[new], is_last), results.with_lines(new)


def _results_of(found: ResultArrays, job: Job) -> Results:
    verdicts = np.frombuffer(found.verdicts, np.uint8)
    return Results(
        verdicts=verdicts,
        nodes=np.frombuffer(found.nodes, np.uint64),
        replayed=np.full(len(verdicts), job.verify),
        limits=np.frombuffer(found.limits, np.uint8),
        cards=np.frombuffer(found.cards, np.uint8) if job.best_score else None,
        optimal=np.frombuffer(found.optimal, np.bool_) if job.best_score else None,
        lines={0: Lines.from_bytes(found.bounds, found.moves)} if job.solutions else None,
    )


def _first_failed_replay(found: ResultArrays, job: Job) -> int | None:
    """As `replay_or_raise` judges, from the cards that the reference engine counted."""
    verdicts, claimed, counted = (
        np.frombuffer(each, np.uint8)
        for each in (found.verdicts, found.cards, found.replayed_cards)
    )
    won = verdicts == WON
    is_wrong = (won | job.best_score) & ((counted != claimed) | (won != (counted == PACK_SIZE)))
    return int(is_wrong.argmax()) if is_wrong.any() else None
