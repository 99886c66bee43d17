"""What surrounds the search: dealing, replay, other people's lines and single calls."""

import json
import os
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

import canfield as cf

JOBS = Path(__file__).with_name("jobs.py")
ROUNDS = 5
DRAW_ONE = {"rules": cf.Rules(draw=1), "verify": True}
PEAK = """
import json, pathlib, sys, canfield as cf
batch = cf.solve_many(range(int(sys.argv[1])), rules=cf.Rules.preset("demon", draw=1), verify=True)
assert batch.summary().unknown == 0
arrays = batch.seeds, batch.won, batch.lost, batch.unknown, batch.nodes
peak = int(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
print(json.dumps([peak, sum(array.nbytes for array in arrays)]))
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it pins itself to cores")


@pytest.fixture(scope="module")
def timers(request):
    """A process of this build, and one of any baseline, on the same core."""
    pythons = filter(None, [sys.executable, request.config.getoption("--baseline")])
    core = {min(os.sched_getaffinity(0))}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        processes = [
            stack.enter_context(subprocess.Popen([python, JOBS], **pipes)) for python in pythons
        ]
        for process in processes:
            os.sched_setaffinity(process.pid, core)
        yield processes


@pytest.mark.parametrize(
    ("job", "aim"),
    [
        ("demon, draw 1, replayed", 4),
        ("canfield, draw 1, replayed", 4),
        ("verify_many on text", 50),
        ("verify_many on lists", 5),
        ("solve, demon", 3),
        ("solve, canfield", 3),
        ("deal", 5),
        ("legal_moves", 10),
        ("making a draw-1 library", 4),
        ("verifying a draw-1 library", 4),
    ],
)
def test_a_job(job, aim, timers, report):
    """The aims are times version 0.1.0."""

    def seconds(timer, round_number):
        print(job, round_number, file=timer.stdin, flush=True)
        return float(timer.stdout.readline())

    _warm_up, *rounds = ([seconds(timer, n) for timer in timers] for n in range(ROUNDS + 1))
    ours, *baseline = map(statistics.mean, zip(*rounds, strict=True))
    beside = "".join(f", {theirs / ours:.1f} times the baseline's speed" for theirs in baseline)
    report(f"{job}: {ours * 1e6:.1f} µs each{beside}")
    assert all(theirs / ours >= aim for theirs in baseline)


def in_turns(*works):
    """The least of each one's seconds: on the clock, in this thread and in all threads."""
    clocks = time.perf_counter, time.thread_time, time.process_time

    def timed(work):
        started = [clock() for clock in clocks]
        work()
        return [clock() - start for clock, start in zip(clocks, started, strict=True)]

    rounds = [[timed(work) for work in works] for _ in range(5 * ROUNDS)]
    return [[*map(min, zip(*each, strict=True))] for each in zip(*rounds, strict=True)]


def test_replay_on_two_threads(report):
    (one, *_), (two, calling, total) = in_turns(
        lambda: cf.solve_many(range(300_000), threads=1, **DRAW_ONE),
        lambda: cf.solve_many(range(300_000), threads=2, **DRAW_ONE),
    )
    report(
        f"draw 1, replayed: two threads are {one / two:.2f} times one, "
        f"and the calling thread has {calling / total:.2%} of the CPU time"
    )
    assert one / two >= 1.85
    assert calling / total < 0.03


def test_packs_cost_no_more_than_seeds(report):
    packs = cf.deal_many(range(300_000))
    (*_, of_seeds), (*_, of_packs) = in_turns(
        lambda: cf.solve_many(range(len(packs)), threads=1, **DRAW_ONE),
        lambda: cf.solve_many(packs, threads=1, **DRAW_ONE),
    )
    report(f"draw 1, replayed: packs take {of_packs / of_seeds:.2f} of their seeds' CPU time")
    assert of_packs / of_seeds < 1.03  # the noise


def test_only_the_results_grow_with_a_batch(report):
    (small, small_arrays), (large, large_arrays) = (
        json.loads(subprocess.check_output([sys.executable, "-c", PEAK, str(deals)]))
        for deals in (10**6, 10**7)
    )
    report(
        f"peak memory, replayed: {small / 1e6:.0f} MB for a million deals, {large / 1e6:.0f} MB "
        f"for ten million, whose arrays are {(large_arrays - small_arrays) / 1e6:.0f} MB larger"
    )
    assert large - small < 1.03 * (large_arrays - small_arrays)
