"""Solving tasks on this machine's threads."""

import time
from collections.abc import Callable, Generator, Iterable
from contextlib import closing

from canfield._bulk.deals import Deals
from canfield._bulk.job import Job
from canfield._bulk.pool import solve_blocks
from canfield._bulk.results import Results
from canfield._core.engines import BLOCK_SIZE
from canfield._surveys.tasks import Pacer, Task


class OnThreads:
    def __init__(self, job: Job, threads: int) -> None:
        self._job, self._threads = job, threads
        self._pacer = Pacer(most=BLOCK_SIZE)

    def solve(
        self, work: Iterable[Task], tick: Callable[[], None]
    ) -> Generator[tuple[Task, Results], None, None]:
        """Yield pieces of the work as they are finished, and call `tick` often meanwhile."""
        job = self._job
        blocks = (
            ((task, time.monotonic()), block)
            for task in self._pacer.cut(work)  # none is longer than a block
            for _, block in Deals(task.deals, job.rules, job.scheme).blocks()
        )
        with closing(solve_blocks(job, blocks, self._threads, lambda _: tick())) as finished:
            for (task, started), results in finished:
                self._pacer.learn(task, time.monotonic() - started)
                yield task, results
