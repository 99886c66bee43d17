"""Solving tasks on this machine's threads."""

import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing

from canfield._bulk.deals import BLOCK_SIZE, Deals
from canfield._bulk.job import Job
from canfield._bulk.results import Results
from canfield._position import Position
from canfield._surveys.tasks import Pacer, Task
from canfield._workers import solve_blocks


class _TaskStream(Deals):
    """Tasks as the blocks of one batch. A single pool then runs on past any hard deal."""

    def __init__(self, tasks: Iterable[Task], job: Job) -> None:
        self._tasks, self._job = tasks, job
        self._deals: dict[int, Deals] = {}
        self._started: dict[int, tuple[Task, float]] = {}

    def __len__(self) -> int:
        return sys.maxsize

    def block_starts(self) -> Iterator[int]:
        for number, task in enumerate(self._tasks):
            start = number * BLOCK_SIZE
            self._deals[start] = Deals(task.deals, self._job.rules, self._job.scheme)
            self._started[start] = task, time.monotonic()
            yield start

    def block(self, start: int) -> bytes:
        return self._deals[start].block(0)

    def block_redeals(self, start: int) -> list[int]:
        return self._deals[start].block_redeals(0)

    def redeals(self, index: int) -> int:
        offset = index % BLOCK_SIZE
        return self._deals[index - offset].redeals(offset)

    def position(self, index: int) -> Position:
        offset = index % BLOCK_SIZE
        return self._deals[index - offset].position(offset)

    def finish(self, start: int) -> tuple[Task, float]:
        """The block's task, and the seconds since it was sent."""
        del self._deals[start]
        task, started = self._started.pop(start)
        return task, time.monotonic() - started


class OnThreads:
    def __init__(self, job: Job, threads: int) -> None:
        self._job, self._threads = job, threads
        self._pacer = Pacer(most=BLOCK_SIZE)

    def solve(
        self, work: Iterable[Task], tick: Callable[[], None]
    ) -> Generator[tuple[Task, Results], None, None]:
        """Yield pieces of the work as they are finished, and call `tick` often meanwhile."""
        job = self._job
        stream = _TaskStream(self._pacer.cut(work), job)
        blocks = solve_blocks(
            stream, job.solver(), self._threads, lines=job.needs_lines, report=lambda _: tick()
        )
        with closing(blocks):
            for block in blocks:
                results = Results.of_block(block, stream, job)
                task, seconds = stream.finish(block.start)
                self._pacer.learn(task, seconds)
                yield task, results
