"""What runs on an executor's workers. It needs no extra, and writes no file."""

import math
import os
import pickle
import sys
import time
from contextlib import suppress

from canfield._bulk.deals import Deals, DealSource
from canfield._bulk.job import Job
from canfield._bulk.results import Results
from canfield._bulk.solving import solve_blocks
from canfield._errors import CanfieldError
from canfield._support.version import VERSION


class _CutShortError(Exception):
    pass


def solve_task(version: str, pickled_task: bytes) -> tuple[Results, float]:
    """The results of the first so many deals, and the seconds that they took.

    It stops short when its time is up, so that a hard deal holds back no other, or when it is
    called off. Keep this function's name and arguments, so that any two versions can refuse each
    other. The task stays pickled until then for the same reason.
    """
    if version != VERSION:
        raise CanfieldError(
            f"a worker has canfield {VERSION}, but this is {version}; "
            "install the same version on every machine"
        )
    started = time.monotonic()
    job: Job
    source: DealSource
    job, source, seconds, stop_sign, _ = pickle.loads(pickled_task)

    def check(_done: int) -> None:
        if time.monotonic() - started > seconds or os.path.exists(stop_sign) or _dask_called_off():
            raise _CutShortError

    blocks = Deals(source, job.rules, job.scheme).blocks()
    done = []
    with suppress(_CutShortError):
        # One thread takes the deals in order, so those that it has done are the first.
        for start, _, results in solve_blocks(job, blocks, 1, check, patience=math.inf):
            done.append((start, results))
    results = Results.gathered(sum(len(block) for _, block in done), done, job)
    return results, time.monotonic() - started


def _dask_called_off() -> bool:
    """Dask can't stop a thread, but marks its task."""
    with suppress(KeyError, ValueError, AttributeError):  # this may be no task of Dask's
        worker = sys.modules["distributed"].get_worker()
        return bool(worker.state.tasks[worker.get_current_task()].state == "cancelled")
    return False
