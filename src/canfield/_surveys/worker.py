"""What runs on an executor's workers. It needs no extra, and touches no file."""

import pickle
import time

from canfield._bulk.deals import Deals, DealSource
from canfield._bulk.job import Job
from canfield._bulk.pool import solve_all
from canfield._bulk.results import Results
from canfield._errors import CanfieldError
from canfield._support.version import VERSION


def solve_task(version: str, pickled_task: bytes) -> tuple[Results, float]:
    """The results, and the seconds that they took.

    Keep this function's name and arguments, so that any two versions can refuse each other. The
    task stays pickled until then for the same reason.
    """
    if version != VERSION:
        raise CanfieldError(
            f"a worker has canfield {VERSION}, but this is {version}; "
            "install the same version on every machine"
        )
    started = time.monotonic()
    job: Job
    source: DealSource
    job, source, _ = pickle.loads(pickled_task)
    results = solve_all(job, Deals(source, job.rules, job.scheme), threads=1)
    return results, time.monotonic() - started
