"""Runs of millions of deals, each in a new process so that its peak memory is its own."""

import multiprocessing
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import canfield as cf

MILLION = 10**6


class Run(NamedTuple):
    won: int
    cpu_seconds: float
    peak_bytes: int


def _run(function: str, seeds: range, options: dict[str, Any]) -> Run:
    answer = getattr(cf, function)(seeds, threads=2, **options)
    # Unlike ru_maxrss, this doesn't inherit the peak of the parent process.
    kibibytes = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
    summary = answer.summary() if isinstance(answer, cf.Batch) else answer
    assert not summary.unknown, f"{function} left a deal undecided"
    return Run(summary.won, time.process_time(), 1024 * int(kibibytes))


def _in_new_process(function: str, seeds: range, **options: Any) -> Run:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_run, function, seeds, options).result()


def ten_million(shrink: int) -> dict[str, Any]:
    size = MILLION // shrink
    options = {"rules": "demon", "scheme": "solvitaire", "verify": True}
    runs = [
        _in_new_process("survey", range(first, first + size), **options)
        for first in range(0, 10 * size, size)
    ]
    return {
        "won": sum(run.won for run in runs),
        "cpu_seconds": sum(run.cpu_seconds for run in runs),
        "peak_bytes": max(run.peak_bytes for run in runs),
    }


def memory(shrink: int) -> dict[str, Any]:
    """The peaks for ten million deals. With draw 1, no deal is so hard that it sets the peak."""

    def peak(function: str, **options: Any) -> int:
        seeds, rules = range(10 * MILLION // shrink), cf.Rules.preset("demon", draw=1)
        return _in_new_process(function, seeds, rules=rules, **options).peak_bytes

    with tempfile.TemporaryDirectory() as folder:
        return {
            "solve_many": peak("solve_many", verify=True),
            "survey": peak("survey"),
            "stored_survey": peak("survey", out=Path(folder, "store")),
        }
