"""Having workers certify losses, and check the certificates."""

import os
import pickle
import signal
import uuid
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager, suppress
from itertools import islice
from threading import Thread
from typing import Any

from canfield._bulk.job import Job
from canfield._core.limits import Limits
from canfield._core.machine import measured
from canfield._support.version import VERSION
from canfield._surveys.executors.on_executor import OnExecutor, failures_explained
from canfield._surveys.executors.stop_sign import StopSign
from canfield._surveys.losses import HARDEST, Deal
from canfield._surveys.worker import certify_task

_LOSSES_IN_A_TASK = 16


def room_for(limits: Limits) -> int:
    """Processes can't take turns with memory. Each needs it to search, and again to check."""
    return max(measured().free_memory // (2 * limits.memory), 1)


@contextmanager
def local_workers(count: int) -> Iterator[Executor]:
    """The checker is plain Python, so threads would only take turns."""
    from multiprocessing import Pipe

    from loky import ProcessPoolExecutor

    theirs, ours = Pipe(duplex=False)
    executor = ProcessPoolExecutor(count, initializer=_end_with_the_parent, initargs=(theirs,))
    with theirs, ours:
        try:
            yield executor
        finally:
            executor.shutdown(kill_workers=True)


def _end_with_the_parent(lifeline: Any) -> None:
    """The system closes the pipe's other end however the parent dies."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


def certify_on(workers: OnExecutor, job: Job, losses: list[Deal]) -> Generator[bool, None, None]:
    """Yield for each loss whether it had a certificate. One that fails raises an error."""
    starts = [*range(len(losses))[:HARDEST], *range(HARDEST, len(losses), _LOSSES_IN_A_TASK)]
    tasks = (losses[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False))
    in_flight: set[Future[list[bool]]] = set()
    stop_sign, room = StopSign(), workers.room()
    try:
        with failures_explained():
            while True:
                for task in islice(tasks, room - len(in_flight)):
                    order = pickle.dumps((job, task, stop_sign.path, uuid.uuid4().bytes))
                    in_flight.add(workers.executor.submit(certify_task, VERSION, order))
                if not in_flight:
                    return
                finished, in_flight = wait(in_flight, return_when=FIRST_COMPLETED)
                for future in finished:
                    yield from future.result()
    finally:
        stop_sign.stop(in_flight)
