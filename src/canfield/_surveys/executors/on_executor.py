"""Solving tasks on the workers of an executor."""

import pickle
import time
import uuid
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

import numpy as np

from canfield._bulk.deals import Items
from canfield._bulk.job import Job
from canfield._bulk.pool import thread_count
from canfield._bulk.results import Results
from canfield._errors import CanfieldError, InputError, ReplayError
from canfield._support.checks import quote, whole_number
from canfield._support.version import VERSION
from canfield._surveys.tasks import Pacer, Task
from canfield._surveys.worker import solve_task

_MOST_DEALS_IN_A_TASK = 2**16
# The second waits on the worker while the result of the first travels.
_TASKS_FOR_EACH_WORKER = 2
_WAIT_SECONDS = 0.2
_RECOUNT_SECONDS = 5


class OnExecutor:
    def __init__(self, job: Job, executor: Any, workers: int | None) -> None:
        if hasattr(executor, "get_executor"):  # a Dask client
            executor = executor.get_executor()
        if not isinstance(executor, Executor):
            raise InputError(
                f"executor must be a concurrent.futures.Executor, not {quote(executor)}"
            )
        self._job, self._executor = job, executor
        self._workers = None if workers is None else whole_number(workers, "threads", 1)
        self._pacer = Pacer(most=_MOST_DEALS_IN_A_TASK)

    def solve(
        self, work: Iterable[Task], tick: Callable[[], None]
    ) -> Generator[tuple[Task, Results], None, None]:
        """Yield pieces of the work as they are finished, and call `tick` often meanwhile."""
        tasks = self._pacer.cut(work)
        in_flight: dict[Future[tuple[Results, float]], Task] = {}
        next_count = 0.0
        try:
            while True:
                if time.monotonic() >= next_count:  # a cluster's workers come and go
                    room = _TASKS_FOR_EACH_WORKER * (self._workers or self._count_workers())
                    next_count = time.monotonic() + _RECOUNT_SECONDS
                for task in islice(tasks, max(room - len(in_flight), 0)):
                    in_flight[self._submit(task)] = task
                if not in_flight:
                    return
                finished = wait(in_flight, _WAIT_SECONDS, FIRST_COMPLETED).done
                # A failure comes last, so that what the others finished is kept.
                for future in sorted(finished, key=_has_failed):
                    task = in_flight.pop(future)
                    with _failures_explained():
                        results, seconds = future.result()
                    self._pacer.learn(task, seconds)
                    yield task, results
                tick()
        finally:
            for future in in_flight:
                with suppress(Exception):  # the executor may be gone
                    future.cancel()

    def _submit(self, task: Task) -> Future[tuple[Results, float]]:
        # Without the unique part, Dask would answer with the result of any identical call.
        pickled = pickle.dumps((self._job, _compact(task.deals), uuid.uuid4().bytes))
        with _failures_explained():
            return self._executor.submit(solve_task, VERSION, pickled)

    def _count_workers(self) -> int:
        """Executors have no public way to tell, so this falls back on the cores here."""
        if client := getattr(self._executor, "_client", None):
            with suppress(Exception):  # if it is Dask's and has failed, the tasks will say why
                return max(sum(client.nthreads().values()), thread_count(None))
        return getattr(self._executor, "_max_workers", None) or thread_count(None)


def _compact(deals: Items) -> Items | range:
    if isinstance(deals, list) or deals.ndim > 1 or deals.dtype == object:
        return deals
    seeds = range(int(deals[0]), int(deals[-1]) + 1)
    is_consecutive = seeds.stop - seeds.start == len(deals) and (np.diff(deals) == 1).all()
    return seeds if is_consecutive else deals


def _has_failed(future: Future[Any]) -> bool:
    return future.cancelled() or future.exception() is not None


@contextmanager
def _failures_explained() -> Iterator[None]:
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
