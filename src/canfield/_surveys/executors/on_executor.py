"""Solving tasks on the workers of an executor."""

import math
import pickle
import time
import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from canfield._bulk.deals import Items
from canfield._bulk.job import Job
from canfield._bulk.pool import thread_count
from canfield._bulk.results import Results
from canfield._bulk.solving import solve_all
from canfield._core.engines import STARVED
from canfield._errors import CanfieldError, InputError, ReplayError
from canfield._support.checks import quote, whole_number
from canfield._support.version import VERSION
from canfield._surveys.executors.stop_sign import StopSign
from canfield._surveys.tasks import Pacer, Task
from canfield._surveys.worker import solve_task

_MOST_DEALS_IN_A_TASK = 2**16
# The second waits on the worker while the result of the first travels.
_TASKS_FOR_EACH_WORKER = 2
_WAIT_SECONDS = 0.2
_RECOUNT_SECONDS = 5
# A task of several deals returns what it has after this, and leaves the deal that it was on.
MOST_TASK_SECONDS = 2.0
_SECONDS_TO_STOP = 0.5
# Dask gives a task up once it has been caught in four deaths. This many times, for a lone deal,
# is no longer chance.
_MOST_DEATHS = 3
_MOST_KILLED_IN_A_ROW = 30

Futures: TypeAlias = dict[Future[tuple[Results, float]], Task]


class OnExecutor:
    def __init__(self, job: Job, executor: Any, workers: int | None) -> None:
        if hasattr(executor, "get_executor"):  # a Dask client
            executor = executor.get_executor()
        if not isinstance(executor, Executor):
            raise InputError(
                f"executor must be a concurrent.futures.Executor, not {quote(executor)}"
            )
        self._job, self.executor = job, executor
        self._workers = None if workers is None else whole_number(workers, "threads", 1)
        self._pacer = Pacer(most=_MOST_DEALS_IN_A_TASK)
        self._room = self._killed_in_a_row = 0

    def solve(
        self, work: Iterable[Task], tick: Callable[[], None]
    ) -> Generator[tuple[Task, Results], None, None]:
        """Yield pieces of the work as they are finished, and call `tick` often meanwhile."""
        fresh, stop_sign = self._pacer.cut(work), StopSign()
        left_over: deque[Task] = deque()
        in_flight: Futures = {}
        next_count = 0.0
        try:
            while True:
                if time.monotonic() >= next_count:  # a cluster's workers come and go
                    self._room = self.room()
                    next_count = time.monotonic() + _RECOUNT_SECONDS
                while len(in_flight) < self._room:
                    if (task := left_over.popleft() if left_over else next(fresh, None)) is None:
                        break
                    in_flight[self._submit(task, stop_sign)] = task
                if not in_flight:
                    return
                finished = wait(in_flight, _WAIT_SECONDS, FIRST_COMPLETED).done
                # A failure comes last, so that what the others finished is kept.
                for future in sorted(finished, key=_has_failed):
                    yield from self._collect(future, in_flight.pop(future), left_over)
                tick()
        except (Exception, KeyboardInterrupt):
            stop_sign.stop(in_flight)
            stopping = [future for future in in_flight if not future.cancelled()]
            for future in wait(stopping, _SECONDS_TO_STOP).done:
                if not _has_failed(future):
                    yield from self._collect(future, in_flight.pop(future), left_over)
            raise
        finally:
            stop_sign.stop(in_flight)

    def room(self) -> int:
        """How many tasks to have in flight."""
        return _TASKS_FOR_EACH_WORKER * (self._workers or self._count_workers())

    def _submit(self, task: Task, stop_sign: StopSign) -> Future[tuple[Results, float]]:
        seconds = MOST_TASK_SECONDS if len(task) > 1 else math.inf
        # Without the unique part, Dask would answer with the result of any identical call.
        order = self._job, _compact(task.deals), seconds, stop_sign.path, uuid.uuid4().bytes
        with failures_explained():
            return self.executor.submit(solve_task, VERSION, pickle.dumps(order))

    def _collect(
        self, future: Future[tuple[Results, float]], task: Task, left_over: deque[Task]
    ) -> Iterator[tuple[Task, Results]]:
        was_killed = not future.cancelled() and type(future.exception()).__name__ == "KilledWorker"
        self._killed_in_a_row = self._killed_in_a_row + 1 if was_killed else 0
        # Every task in flight may be caught at once. Beyond that, the workers are broken.
        if was_killed and self._killed_in_a_row <= _MOST_KILLED_IN_A_ROW + self._room:
            yield from self._after_deaths(task, left_over)
            return
        with failures_explained():
            results, seconds = future.result()
        done = len(results)
        self._pacer.learn(task[: done + 1], seconds)
        # The deal that it was on may be hard, so it goes alone, and last.
        left_over.extend(self._pacer.cut([task[done + 1 :], task[done : done + 1]]))
        if done:
            yield task[:done], results

    def _after_deaths(self, task: Task, left_over: deque[Task]) -> Iterator[tuple[Task, Results]]:
        """Halving finds any deal that kills its workers, as one that needs too much memory does."""
        if (half := len(task) // 2) > 0:
            left_over.extend([task[:half], task[half:]])
        elif task.deaths + 1 < _MOST_DEATHS or self._job.player:  # a player needs little memory
            left_over.append(replace(task, deaths=task.deaths + 1))
        else:
            job = replace(self._job, limits=replace(self._job.limits, max_nodes=1))
            results = solve_all(job, job.deals(task.deals), threads=1)
            yield task, replace(results, limits=results.is_open * np.uint8(STARVED))

    def _count_workers(self) -> int:
        """Executors have no public way to tell, so this falls back on the cores here."""
        if client := getattr(self.executor, "_client", None):
            with suppress(Exception):  # if it is Dask's and has failed, the tasks will say why
                return max(sum(client.nthreads().values()), thread_count(None))
        return getattr(self.executor, "_max_workers", None) or thread_count(None)


def _compact(deals: Items) -> Items | range:
    if isinstance(deals, list) or deals.ndim > 1 or deals.dtype == object:
        return deals
    seeds = range(int(deals[0]), int(deals[-1]) + 1)
    is_consecutive = seeds.stop - seeds.start == len(deals) and (np.diff(deals) == 1).all()
    return seeds if is_consecutive else deals


def _has_failed(future: Future[Any]) -> bool:
    return future.cancelled() or future.exception() is not None


@contextmanager
def failures_explained() -> Iterator[None]:
    try:
        yield
    except (CanfieldError, ReplayError):
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".removesuffix(": ")
        raise CanfieldError(
            f"the workers or their scheduler failed ({cause}); "
            f"check that they are running and have canfield {VERSION}"
        ) from error
