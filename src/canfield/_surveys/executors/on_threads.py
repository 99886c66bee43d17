"""Solving tasks on this machine's threads."""

import time
from collections.abc import Callable, Generator, Iterable
from contextlib import closing

import numpy as np

from canfield._bulk.job import Job
from canfield._bulk.results import Results
from canfield._bulk.solving import solve_blocks
from canfield._core.engines import BLOCK_SIZE
from canfield._surveys import tasks
from canfield._surveys.tasks import Pacer, Task


class OnThreads:
    def __init__(self, job: Job, threads: int) -> None:
        self._job, self._threads = job, threads
        self._pacer = Pacer(most=BLOCK_SIZE)

    def solve(
        self, work: Iterable[Task], tick: Callable[[], None]
    ) -> Generator[tuple[Task, Results], None, None]:
        """Yield pieces of the work as they are finished, and call `tick` often meanwhile."""
        starved = []
        with closing(self._pieces(work, self._threads, tick)) as pieces:
            for task, results in pieces:
                if self._threads > 1 and (is_starved := results.is_starved).any():
                    starved.append(task[np.flatnonzero(is_starved)])
                    rows = np.flatnonzero(~is_starved)
                    yield task[rows], results.with_lines(rows)
                elif len(task):
                    yield task, results
        if starved:  # the other threads may have had the memory
            yield from self._pieces(starved, 1, tick)

    def _pieces(
        self, work: Iterable[Task], threads: int, tick: Callable[[], None]
    ) -> Generator[tuple[Task, Results], None, None]:
        job = self._job
        blocks = (
            ((task, time.monotonic()), block)
            for task in self._pacer.cut(work)  # none is longer than a block
            for _, block in job.deals(task.deals).blocks()
        )
        pieces = solve_blocks(job, blocks, threads, lambda _: tick(), tasks.TASK_SECONDS)
        with closing(pieces):
            for (task, started), piece, results in pieces:
                if piece.is_last:
                    self._pacer.learn(task, time.monotonic() - started)
                yield task[piece.rows], results
