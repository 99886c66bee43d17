"""Timing jobs in short turns, so that a machine's drift hits them all alike."""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from bench.figures import Row, Section, cost, count, exact, require, spread
from bench.machine import on_one_core

# No search has been tuned on these.
FIRST_SEED = 10**7
ROUNDS = 3
TURNS = 10

Totals = Counter[str]


class Job(NamedTuple):
    name: str  # of a function in jobs.py
    seeds: int
    options: dict[str, Any] | None = None
    build: str = ""  # the default is the best that the processor can run


@contextmanager
def _timer(python: str, build: str) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(
        [python, "-P", Path(__file__).with_name("jobs.py")],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, "CANFIELD_BUILD": build} if build else None,
    ) as process:
        yield process


def _take_turn(timer: subprocess.Popen[str], job: Job, turn: int) -> dict[str, float]:
    assert timer.stdout
    size = job.seeds // TURNS
    request = [job.name, FIRST_SEED + turn * size, size, job.options or {}]
    print(json.dumps(request), file=timer.stdin, flush=True)
    answer = timer.stdout.readline()
    require(answer, f"{timer.args!r} can do the job {job.name}")
    return dict(json.loads(answer))


def in_turns(jobs: dict[str, Job], baseline: str | None = None) -> Section:
    """A row for each job. Every round has the same seeds, and so does the `baseline` Python."""
    pythons = [sys.executable, *filter(None, [baseline])]
    totals = {name: [[Totals() for _ in range(ROUNDS)] for _ in pythons] for name in jobs}
    with on_one_core(), ExitStack() as stack:
        timers = {
            build: [stack.enter_context(_timer(python, build)) for python in pythons]
            for build in {job.build for job in jobs.values()}
        }
        for job in jobs.values():
            for timer in timers[job.build]:
                _take_turn(timer, job._replace(seeds=10 * TURNS), 0)  # imports are not timed
        for round_number, turn, (name, job) in product(range(ROUNDS), range(TURNS), jobs.items()):
            for timer, rounds in zip(timers[job.build], totals[name], strict=True):
                rounds[round_number].update(_take_turn(timer, job, turn))
    return {name: _row(*totals[name]) for name in jobs}


def _row(ours: list[Totals], baseline: list[Totals] | None = None) -> Row:
    def seconds_each(rounds: list[Totals]) -> list[float]:
        return [each["seconds"] / each["items"] for each in rounds]

    first = ours[0]
    row = {"seconds": cost(seconds_each(ours)), "items": exact(first["items"])}
    if baseline:
        pairs = zip(seconds_each(baseline), seconds_each(ours), strict=True)
        row["seconds"]["times_baseline"] = spread(then / now for then, now in pairs)
    if "nodes" in first:
        row["nodes"] = count(first["nodes"] / first["items"])
        row["unknown"] = count(first["unknown"])
        if not first["unknown"]:
            row["won"] = exact(first["won"])
    return row
