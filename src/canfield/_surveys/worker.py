"""What runs on an executor's workers. It needs no extra, and touches no file."""

import pickle
import time
from contextlib import closing

import canfield
from canfield._bulk.deals import Deals, DealSource
from canfield._bulk.job import Job
from canfield._bulk.results import Results
from canfield._errors import CanfieldError
from canfield._workers import solve_blocks


def solve_task(version: str, pickled_task: bytes) -> tuple[Results, float]:
    """The results, and the seconds that they took.

    Keep this function's name and arguments, so that any two versions can refuse each other. The
    task stays pickled until then for the same reason.
    """
    if version != canfield.__version__:
        raise CanfieldError(
            f"a worker has canfield {canfield.__version__}, but this is {version}; "
            "install the same version on every machine"
        )
    started = time.monotonic()
    job: Job
    source: DealSource
    job, source, _ = pickle.loads(pickled_task)
    deals = Deals(source, job.rules, job.scheme)
    parts = {}
    blocks = solve_blocks(deals, job.solver(), 1, lines=job.needs_lines, report=lambda _: None)
    with closing(blocks):
        for block in blocks:
            parts[block.start] = Results.of_block(block, deals, job)
    return Results.joined([parts[start] for start in sorted(parts)]), time.monotonic() - started
