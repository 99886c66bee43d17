"""Feeding the core's threads with blocks of deals, and collecting what they finish."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from canfield._batches.deals import Deals, DealSource, checked_deals
from canfield._batches.results import Results
from canfield._core.limits import DEFAULT_LIMITS, Limits
from canfield._core.native import (
    BLOCK_SIZE,
    WON,
    make_player,
    make_referees,
    make_solver,
    share_memory,
)
from canfield._errors import InputError
from canfield._model.cards import PACK_SIZE
from canfield._model.rules import Rules
from canfield._model.terms import Terms
from canfield._solver.fair import NO_LIMITS_FOR_A_PLAYER
from canfield._solver.game import replay_error
from canfield._support.extras import ShowProgress

if TYPE_CHECKING:
    from canfield._core._portable import Player, Pool, ResultArrays, Solver

Tag = TypeVar("Tag")
Outcomes = TypeVar("Outcomes")
SomePool = TypeVar("SomePool", bound="Pool[Any]")

# Python handles Ctrl-C between waits.
_WAIT_SECONDS = 0.05
# Each thread can hold up one block with a hard deal, so this many more keep them all busy.
_SPARE_BLOCKS = 3


@dataclass(frozen=True, kw_only=True)
class Job:
    """What is asked of each of many deals."""

    rules: Rules
    scheme: str = "canfield"
    limits: Limits = DEFAULT_LIMITS
    verify: bool = False
    solutions: bool = False
    best_score: bool = False
    player: str | None = None
    without: tuple[str, ...] = ()  # techniques to switch off

    def __post_init__(self) -> None:
        """Refuse what can't be done, before any work is begun or any file touched."""
        if self.player is not None and self.best_score:
            raise InputError("a best score needs every card known, so a fair player has none")
        if self.player is not None and self.limits != DEFAULT_LIMITS:
            raise InputError(NO_LIMITS_FOR_A_PLAYER)
        self.engine()

    def deals(self, source: DealSource) -> Deals:
        return checked_deals(source, Terms.of(self.rules, self.scheme))

    def engine(self) -> Solver | Player:
        if self.player is not None:
            return make_player(self.rules, self.player)
        scores, tidy = self.best_score, self.solutions
        return make_solver(
            self.rules, self.limits, best_score=scores, tidy=tidy, without=self.without
        )

    def blank_results(self, size: int) -> Results:
        return Results(
            verdicts=np.zeros(size, np.uint8),
            nodes=np.zeros(size, np.uint64),
            replayed=np.full(size, self.verify),
            limits=np.zeros(size, np.uint8),
            cards=np.zeros(size, np.uint8) if self.best_score else None,
            optimal=np.zeros(size, np.bool_) if self.best_score else None,
            lines=np.full(size, b"", object) if self.solutions else None,
        )


@dataclass(frozen=True)
class Task:
    deals: Deals
    places: NDArray[Any]  # of each deal, in the whole of the work
    earlier: Results | None = None  # if these deals have been tried before
    home: str = ""  # where its caller will keep the results

    def __len__(self) -> int:
        return len(self.deals)

    def __getitem__(self, rows: NDArray[Any] | slice) -> Task:
        earlier = None if self.earlier is None else self.earlier[rows]
        return Task(self.deals[rows], self.places[rows], earlier, self.home)

    @property
    def is_retry(self) -> bool:
        return self.earlier is not None and bool(self.earlier.is_undecided.any())


def tasks_of(deals: Deals, first_place: int = 0) -> Iterator[Task]:
    for start in range(0, len(deals), BLOCK_SIZE):
        some = deals[start : start + BLOCK_SIZE]
        yield Task(some, np.arange(len(some)) + first_place + start)


def solve_all(
    job: Job, deals: Deals, threads: int, report: ShowProgress = lambda _: None
) -> Results:
    results, threads = job.blank_results(len(deals)), max(1, min(threads, len(deals)))
    with closing(solve_tasks(job, tasks_of(deals), threads, report)) as finished:
        for task, found in finished:
            results[task.places] = found
    return results


def solve_tasks(
    job: Job,
    tasks: Iterable[Task],
    threads: int,
    report: ShowProgress,
    patience: float | None = None,
) -> Generator[tuple[Task, Results], None, None]:
    """Yield pieces of the tasks with their results, as they are finished and replayed.

    `report` is called often, with the number of deals that are done. With `patience`, what is done
    of an unfinished block is yielded too: each time that so many seconds have passed, and before
    any error or Ctrl-C is raised.
    """
    starved = []
    with closing(_pieces(job, tasks, threads, report, patience)) as pieces:
        for task, results in pieces:
            if threads > 1 and (is_starved := results.is_starved).any():
                starved.append(task[is_starved])
                task, results = task[~is_starved], results[~is_starved]  # noqa: PLW2901
            if len(task):
                yield task, results
    if starved:  # the other threads may have had the memory
        yield from solve_tasks(job, starved, 1, report, patience)


def _pieces(
    job: Job, tasks: Iterable[Task], threads: int, report: ShowProgress, patience: float | None
) -> Generator[tuple[Task, Results], None, None]:
    in_flight: dict[int, Task] = {}
    given: dict[int, list[int]] = {}  # the rows of each block that were yielded before its end

    def early_pieces() -> Iterator[tuple[Task, Results]]:
        for number, task in in_flight.items():
            rows, found = pool.peek(number)
            done, is_new = task[np.array(rows, np.intp)], ~np.isin(rows, given.get(number, []))
            given[number] = rows
            yield done[is_new], _checked_results(found, done.deals, job)[is_new]

    share_memory(threads)
    referees = make_referees(job.rules, threads) if job.verify else [None] * threads
    cut = (task[at : at + BLOCK_SIZE] for task in tasks for at in range(0, len(task), BLOCK_SIZE))
    with started(partial(job.engine().start_pool, referees, job.solutions), threads) as pool:
        try:
            looked = time.monotonic()
            for finished in _feed(
                pool, ((task, task.deals.block()) for task in cut), threads, in_flight
            ):
                if finished:
                    number, found = finished
                    task, old = in_flight.pop(number), given.pop(number, None)
                    new = np.delete(np.arange(len(task)), old) if old else slice(None)
                    yield task[new], _checked_results(found, task.deals, job)[new]
                if patience is not None and time.monotonic() - looked >= patience:
                    yield from early_pieces()
                    looked = time.monotonic()
                report(pool.done())
        except (Exception, KeyboardInterrupt):
            if patience is not None:
                pool.close()
                yield from early_pieces()
            raise


def _checked_results(found: ResultArrays, deals: Deals, job: Job) -> Results:
    """It judges as `replayed` does, from the cards that the reference engine counted."""
    verdicts, limits, cards, counted = (
        np.frombuffer(each, np.uint8)
        for each in (found.verdicts, found.limits, found.cards, found.replayed_cards)
    )
    results = Results(
        verdicts=verdicts,
        nodes=np.frombuffer(found.nodes, np.uint64),
        replayed=np.full(len(verdicts), job.verify),
        limits=limits,
        cards=cards if job.best_score else None,
        optimal=np.frombuffer(found.optimal, np.bool_) if job.best_score else None,
        lines=np.fromiter(found.lines, object) if job.solutions else None,
    )
    is_wrong = (counted != cards) | ((verdicts == WON) != (counted == PACK_SIZE))
    for row in np.flatnonzero(is_wrong & results.has_line & job.verify):
        raise replay_error(next(deals[row:].snapshots()), found.lines[row], job.rules)
    return results


def run_pool(
    start_pool: Callable[[], Pool[Outcomes]], blocks: Iterable[tuple[Tag, Any]], threads: int
) -> Generator[tuple[Tag, Outcomes], None, None]:
    """For work other than solving. Yield each block's tag and outcomes as it is finished."""
    in_flight: dict[int, Tag] = {}
    with started(start_pool, threads) as pool:
        for number, outcomes in filter(None, _feed(pool, blocks, threads, in_flight)):
            yield in_flight.pop(number), outcomes


def started(start_pool: Callable[[], SomePool], threads: int) -> closing[SomePool]:
    try:
        return closing(start_pool())
    except RuntimeError as error:
        raise InputError(f"can't start {threads} threads: {error}") from None


def _feed(
    pool: Pool[Outcomes], blocks: Iterable[tuple[Tag, Any]], threads: int, in_flight: dict[int, Tag]
) -> Iterator[tuple[int, Outcomes] | None]:
    """Yield the number of each block that is finished, or None after a wait that was in vain.

    One pool takes all the blocks, so it runs on past any hard deal. `in_flight` gets the tag of
    each by its number, and the caller takes out those that are finished.
    """
    unsent = enumerate(blocks)
    while True:
        for number, (tag, block) in islice(unsent, threads + _SPARE_BLOCKS - len(in_flight)):
            pool.submit(number, block)
            in_flight[number] = tag
        if not in_flight:
            return
        yield pool.take(_WAIT_SECONDS)
