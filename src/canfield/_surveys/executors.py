"""Having an executor's workers do tasks that are short enough to lose, and long enough to send."""

import logging
import math
import os
import pickle
import tempfile
import time
import uuid
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from canfield._batches.deals import Deals
from canfield._batches.solving import Job, Pieces, Task, solve_all
from canfield._core.limits import Limits, thread_count
from canfield._core.native import STARVED
from canfield._errors import CanfieldError, InputError, ReplayError, quote
from canfield._input.files import opened
from canfield._input.json_text import parse_json
from canfield._support import VERSION
from canfield._support.extras import ShowProgress, require_extra
from canfield._support.values import whole_number
from canfield._surveys.worker import Work, solve_some, solve_task

TASK_SECONDS = 1.0
# A task of several deals returns what it has after this, and leaves the deal that it was on.
MOST_TASK_SECONDS = 2.0
CONNECT_SECONDS = 10

_MOST_DEALS_IN_A_TASK = 2**16
_MOST_GROWTH = 4
# The second waits on the worker while the result of the first travels.
_TASKS_FOR_EACH_WORKER = 2
_WAIT_SECONDS = 0.2
_RECOUNT_SECONDS = 5
_SECONDS_TO_STOP = 0.5
# Dask gives a task up once it has been caught in four deaths. This many times, for a lone deal,
# is no longer chance.
_MOST_DEATHS = 3
_MOST_KILLED_IN_A_ROW = 30


class Workers:
    def __init__(self, executor: Any, count: int | None, job: Job, work: Work = solve_some) -> None:
        if hasattr(executor, "get_executor"):  # a Dask client
            executor = executor.get_executor()
        if not isinstance(executor, Executor):
            kind = "a concurrent.futures.Executor"
            raise InputError(f"executor must be {kind}, not {quote(executor)}")
        self._executor, self._job, self._work = executor, job, work
        self._count = None if count is None else whole_number(count, "threads", 1)
        # Speeds differ a thousandfold by rules, so the size of a task is learnt from the last ones.
        # Retried deals are the hard ones, and have a size of their own.
        self._sizes = {False: 32, True: 1}
        self._deaths: Counter[int] = Counter()  # by the place of a lone deal
        self._room = self._killed_in_a_row = 0

    def run(self, tasks: Iterable[Task], tick: ShowProgress) -> Pieces:
        """Yield pieces of the tasks as they are finished, and call `tick` often meanwhile."""
        fresh, stop_sign, next_count = self._cut(tasks), _StopSign(), 0.0
        left_over: deque[Task] = deque()
        in_flight: dict[Future[Any], Task] = {}
        try:
            while True:
                if time.monotonic() >= next_count:  # a cluster's workers come and go
                    self._room = _TASKS_FOR_EACH_WORKER * (self._count or self._count_workers())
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
                tick(0)
        except (Exception, KeyboardInterrupt):
            for future in wait(stop_sign.stop(in_flight), _SECONDS_TO_STOP).done:
                if not _has_failed(future):
                    yield from self._collect(future, in_flight.pop(future), left_over)
            raise
        finally:
            stop_sign.stop(in_flight)

    def _cut(self, tasks: Iterable[Task]) -> Iterator[Task]:
        for whole in tasks:
            start, is_retry = 0, whole.is_retry
            while start < len(whole):
                yield (task := whole[start : start + self._sizes[is_retry]])
                start += len(task)

    def _learn(self, task: Task, seconds: float) -> None:
        size, fitting = self._sizes[task.is_retry], len(task) * TASK_SECONDS / max(seconds, 1e-6)
        # One hard deal, or a few easy ones, must not swing it far.
        least, most = (size + 1) // 2, max(size, _MOST_GROWTH * len(task))
        self._sizes[task.is_retry] = min(max(int(fitting), least), most, _MOST_DEALS_IN_A_TASK)

    def _submit(self, task: Task, stop_sign: "_StopSign") -> Future[Any]:
        seconds = MOST_TASK_SECONDS if len(task) > 1 else math.inf
        # Without the unique part, Dask would answer with the result of any identical call.
        order = self._work, self._job, task.deals, seconds, stop_sign.path, uuid.uuid4().bytes
        with _failures_explained():
            return self._executor.submit(solve_task, VERSION, pickle.dumps(order))

    def _collect(self, future: Future[Any], task: Task, left_over: deque[Task]) -> Pieces:
        was_killed = not future.cancelled() and type(future.exception()).__name__ == "KilledWorker"
        self._killed_in_a_row = self._killed_in_a_row + 1 if was_killed else 0
        # Every task in flight may be caught at once. Beyond that, the workers are broken.
        if not was_killed or self._killed_in_a_row > _MOST_KILLED_IN_A_ROW + self._room:
            with _failures_explained():
                found, seconds = future.result()
            self._learn(task[: (done := len(found)) + 1], seconds)
            # The deal that it was on may be hard, so it goes alone, and last.
            left_over.extend(self._cut([task[done + 1 :], task[done : done + 1]]))
            if done:
                yield task[:done], found
        elif half := len(task) // 2:  # this finds any deal that kills its workers
            left_over.extend([task[:half], task[half:]])
        else:
            self._deaths[place := task.places.item(0)] += 1
            if self._deaths[place] < _MOST_DEATHS or self._job.player:  # who needs little memory
                left_over.append(task)
            else:
                yield task, self._given_up(task.deals)

    def _given_up(self, deal: Deals) -> Any:
        """It is taken to need more memory than a worker has."""
        if self._work is not solve_some:
            return [None]
        results = solve_all(replace(self._job, limits=Limits(max_nodes=1)), deal, threads=1)
        return replace(results, limits=results.is_undecided * np.uint8(STARVED))

    def _count_workers(self) -> int:
        """Executors have no public way to tell, so this falls back on the cores here."""
        if client := getattr(self._executor, "_client", None):
            with suppress(Exception):  # if it is Dask's and has failed, the tasks will say why
                return max(sum(client.nthreads().values()), thread_count(None))
        return getattr(self._executor, "_max_workers", None) or thread_count(None)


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


class _StopSign:
    """An executor can't call off a running task. Threads and processes here all see a file."""

    def __init__(self) -> None:
        self.path = ""
        with suppress(OSError):  # with no temporary folder, the tasks run their course
            self.path = os.path.join(tempfile.gettempdir(), f"canfield-stop-{uuid.uuid4().hex}")

    def stop(self, futures: Iterable[Future[Any]]) -> list[Future[Any]]:
        """Cancel these, and give those that have started. The sign stays up until they are done."""
        running = []
        for future in futures:
            with suppress(Exception):  # the executor may be gone
                running += [] if future.cancel() else [future]

        def take_down(_: object) -> None:
            if all(future.done() for future in running):
                with suppress(OSError):
                    os.unlink(self.path)

        if running and self.path:
            with suppress(OSError):
                Path(self.path).touch()
        for future in running:
            future.add_done_callback(take_down)
        return running


@contextmanager
def dask_executor(address: str, warn: Callable[[str], None]) -> Iterator[Executor]:
    require_extra("dask")
    import distributed

    # It logs a lost connection with a traceback, and the survey's own error says enough.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    if not address.strip():
        raise InputError("the scheduler's address is empty; give one such as tcp://127.0.0.1:8786")
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # a bad address raises many kinds
        raise InputError(f"can't reach a Dask scheduler at {address}: {error}") from None
    with client:
        if not client.nthreads():
            warn(f"the scheduler at {address} has no workers yet; waiting for some")
        yield client.get_executor()


def address_in(scheduler_file: str) -> str:
    """The scheduler may still be writing it. Dask's own client would wait for that for ever."""
    deadline = time.monotonic() + CONNECT_SECONDS
    while True:
        try:
            with opened(scheduler_file) as text:
                data = parse_json(text.whole())
            break
        except InputError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)
    if not (isinstance(data, dict) and isinstance(address := data.get("address"), str)):
        raise InputError(f'{scheduler_file}: it has no "address", as Dask\'s file would')
    return address
