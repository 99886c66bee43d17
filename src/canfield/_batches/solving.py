"""Feeding the core's threads with blocks of deals, and collecting what they finish."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from canfield._batches.deals import Deals, DealSource, checked_deals
from canfield._batches.results import Results
from canfield._core import native
from canfield._core.limits import DEFAULT_LIMITS, Limits
from canfield._core.native import BLOCK_SIZE, WON
from canfield._errors import InputError
from canfield._model.cards import PACK_SIZE
from canfield._model.rules import Rules
from canfield._model.terms import Terms
from canfield._solver.fair import NO_LIMITS_FOR_A_PLAYER
from canfield._solver.game import replay_error
from canfield._support.extras import ShowProgress, unshown

if TYPE_CHECKING:
    from canfield._core._portable import Player, Pool, ResultArrays, Solver

Pieces: TypeAlias = Generator[tuple["Task", Any], None, None]  # with what was found for each

# Python handles Ctrl-C between waits.
_WAIT_SECONDS = 0.05
# Each thread can hold up one block with a hard deal, so this many more keep them all busy.
_SPARE_BLOCKS = 3


@dataclass(frozen=True)
class Job:
    """What is asked of each of many deals."""

    rules: Rules
    scheme: str = "canfield"
    limits: Limits = DEFAULT_LIMITS
    verify: bool = False
    solutions: bool = False
    best_score: bool = False
    player: str | None = None
    counts_cards: bool = True  # for a player, unless its store was made without them
    without: tuple[str, ...] = ()  # techniques to switch off

    def __post_init__(self) -> None:
        """Refuse what can't be done, before any work is begun or any file touched."""
        if self.player is not None and self.best_score:
            raise InputError("a best score needs every card known, so a fair player has none")
        if self.player is not None and self.limits != DEFAULT_LIMITS:
            raise InputError(NO_LIMITS_FOR_A_PLAYER)
        self.engine()

    @property
    def has_scores(self) -> bool:
        return self.best_score or (self.player is not None and self.counts_cards)

    def deals(self, source: DealSource) -> Deals:
        return checked_deals(source, Terms.of(self.rules, self.scheme))

    def engine(self) -> "Solver | Player":
        if self.player is not None:
            return native.make_player(self.rules, self.player)
        tidy = self.solutions
        return native.make_solver(self.rules, self.limits, self.best_score, tidy, self.without)

    def blank_results(self, size: int) -> Results:
        return Results(
            verdicts=np.zeros(size, np.uint8),
            nodes=np.zeros(size, np.uint64),
            replayed=np.full(size, self.verify),
            limits=np.zeros(size, np.uint8),
            cards=np.zeros(size, np.uint8) if self.has_scores else None,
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

    def __getitem__(self, rows: NDArray[Any] | slice) -> "Task":
        earlier = None if self.earlier is None else self.earlier[rows]
        return Task(self.deals[rows], self.places[rows], earlier, self.home)

    @property
    def is_retry(self) -> bool:
        return self.earlier is not None and bool(self.earlier.is_undecided.any())


def tasks_of(deals: Deals, first_place: int = 0) -> Iterator[Task]:
    for start in range(0, len(deals), BLOCK_SIZE):
        some = deals[start : start + BLOCK_SIZE]
        yield Task(some, np.arange(len(some)) + first_place + start)


def solve_all(job: Job, deals: Deals, threads: int, report: ShowProgress = unshown) -> Results:
    results, threads = job.blank_results(len(deals)), max(1, min(threads, len(deals)))
    with closing(solve_tasks(job, tasks_of(deals), threads, report)) as finished:
        for task, found in finished:
            results[task.places] = found
    return results


def solve_tasks(
    job: Job, tasks: Iterable[Task], threads: int, report: ShowProgress, patience: float = 0
) -> Pieces:
    """Yield pieces of the tasks with their results, as they are finished and replayed.

    `report` is called often, with the number of deals that are done. With `patience`, what is done
    of an unfinished block is yielded too: each time that so many seconds have passed, and before
    any error or Ctrl-C is raised.
    """
    starved: list[Task] = []  # the other threads may have had the memory, so these are tried alone

    def news(task: Task, given: list[int], found: "ResultArrays", rows: Any) -> Pieces:
        done = task[rows]
        results, is_new = _checked_results(found, done.deals, job), np.ones(len(task), np.bool_)
        is_new[given] = False
        is_new, is_starved = is_new[rows], results.is_starved & (threads > 1)
        starved.extend(filter(len, [done[is_new & is_starved]]))
        if (is_news := is_new & ~is_starved).any():
            yield (done, results) if is_news.all() else (done[is_news], results[is_news])

    def early_pieces() -> Pieces:
        for number, (task, given) in running.in_flight.items():
            rows, found = running.pool.peek(number)
            earlier, given[:] = given[:], rows
            yield from news(task, earlier, found, np.array(rows, np.intp))

    native.share_memory(threads)
    referees = native.make_referees(job.rules, threads) if job.verify else [None] * threads
    running = Threads(partial(job.engine().start_pool, referees, job.solutions), threads)
    cut = (task[at : at + BLOCK_SIZE] for task in tasks for at in range(0, len(task), BLOCK_SIZE))
    try:
        looked = time.monotonic()
        # A block's tag is its task, and the rows that have been yielded before its end.
        for finished in running.run(((task, []), task.deals.block()) for task in cut):
            if finished:
                (task, given), found = finished
                yield from news(task, given, found, slice(None))
            if 0 < patience <= time.monotonic() - looked:
                yield from early_pieces()
                looked = time.monotonic()
            report(running.pool.done())
    except (Exception, KeyboardInterrupt):
        running.close()
        yield from early_pieces() if patience else ()
        raise
    finally:
        running.close()
    if starved:
        yield from solve_tasks(job, starved, 1, report, patience)


def _checked_results(found: "ResultArrays", deals: Deals, job: Job) -> Results:
    """It judges as `replayed` does, from the cards that the reference engine counted."""
    cards, counted = (np.frombuffer(each, np.uint8) for each in (found.cards, found.replayed_cards))
    results = Results(
        verdicts=np.frombuffer(found.verdicts, np.uint8),
        nodes=np.frombuffer(found.nodes, np.uint64),
        replayed=np.full(len(cards), job.verify),
        limits=np.frombuffer(found.limits, np.uint8),
        cards=cards if job.has_scores else None,
        optimal=np.frombuffer(found.optimal, np.bool_) if job.best_score else None,
        lines=np.fromiter(found.lines, object) if job.solutions else None,
    )
    is_wrong = (counted != cards) | ((results.verdicts == WON) != (counted == PACK_SIZE))
    for row in np.flatnonzero(is_wrong & results.has_line & job.verify):
        raise replay_error(next(deals[row:].snapshots()), found.lines[row], job.rules)
    return results


class Threads:
    """One pool takes all the blocks of some work, so it runs on past any hard deal."""

    def __init__(self, start_pool: "Callable[[], Pool[Any]]", count: int) -> None:
        try:
            self.pool: Any = start_pool()
        except RuntimeError as error:
            raise InputError(f"can't start {count} threads: {error}") from None
        self._room, self.close = count + _SPARE_BLOCKS, self.pool.close
        self.in_flight: dict[int, Any] = {}  # the tags of the blocks, by their numbers in the pool

    def run(self, blocks: Iterable[tuple[Any, object]]) -> Iterator[tuple[Any, Any] | None]:
        """Yield each block's tag and outcomes as it is finished, and None after a wait in vain."""
        unsent = enumerate(blocks)
        while True:
            for number, (tag, block) in islice(unsent, self._room - len(self.in_flight)):
                self.pool.submit(number, block)
                self.in_flight[number] = tag
            if not self.in_flight:
                return
            finished = self.pool.take(_WAIT_SECONDS)
            yield finished and (self.in_flight.pop(finished[0]), finished[1])
