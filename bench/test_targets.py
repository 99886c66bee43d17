"""The speed and memory targets. Speeds are compared only with others from the same run."""

import json
import os
import resource
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

import canfield as cf

DEALS = 50_000
ROUNDS = 5
PEER_DEALS = 500
PEER_MEMORY = 12 * 2**30

DEMON = {"rules": "demon", "scheme": "solvitaire", "threads": 1}
WORK = {
    "demon": {},
    "canfield": {"rules": "canfield"},
    "demon, draw 1": {"rules": cf.Rules.preset("demon", draw=1)},
    "canfield, draw 1": {"rules": cf.Rules.preset("canfield", draw=1)},
    "demon, two threads": {"threads": 2},
    "demon, with solutions": {"solutions": True},
    "demon, replayed": {"verify": True},
}

MILLION = """
import json, resource, time
import canfield as cf

batch = cf.solve_many(range(1_000_000), rules="demon", scheme="solvitaire", threads=2)
print(json.dumps({
    "won": int(batch.won.sum()),
    "unknown": int(batch.unknown.sum()),
    "mean_seconds": time.process_time() / len(batch),
    "peak_kib": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss,
    "dearest": batch.nodes.argsort()[-10:].tolist(),
}))
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it pins itself to cores")


@contextmanager
def on_cores(count):
    """Without this, dealing and replay would borrow a second core from a one-thread run."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


@pytest.fixture(scope="module")
def rates(report):
    """Deals a second, dealing included. The kinds of work take turns, so noise hits them alike."""
    seconds = dict.fromkeys(WORK, 0.0)
    unknown = {}
    for _ in range(ROUNDS):
        for name, changes in WORK.items():
            options = DEMON | changes
            with on_cores(options["threads"]):
                started = time.perf_counter()
                unknown[name] = cf.solve_many(range(DEALS), **options).summary().unknown
                seconds[name] += time.perf_counter() - started
    rates = {name: ROUNDS * DEALS / total for name, total in seconds.items()}
    for name, rate in rates.items():
        report(f"{name}: {rate:,.0f} deals a second, {unknown[name]} of {DEALS:,} undecided")
    return rates


@pytest.fixture(scope="module")
def million():
    return json.loads(subprocess.check_output([sys.executable, "-c", MILLION]))


@pytest.mark.parametrize(
    ("work", "baseline", "target"),
    [
        ("canfield", "demon", 0.5),
        ("demon, draw 1", "demon", 1),
        ("canfield, draw 1", "canfield", 1),
        ("demon, two threads", "demon", 1.85),
        ("demon, with solutions", "demon", 0.7),
        ("demon, replayed", "demon", 0.4),
    ],
)
def test_relative_speed(rates, report, work, baseline, target):
    ratio = rates[work] / rates[baseline]
    report(f"{work}: {ratio:.2f} times {baseline} (target {target})")
    assert ratio >= target


def test_against_solvitaire(request, report):
    binary = request.config.getoption("--solvitaire")
    if binary is None:
        pytest.skip("give --solvitaire PATH")
    ours = request.getfixturevalue("rates")["demon"]
    arguments = f"--type canfield --solvability {PEER_DEALS} --timeout 10000 --cores 1".split()
    with on_cores(1):
        started = time.perf_counter()
        output = subprocess.check_output(
            [binary.resolve(), *arguments],
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (PEER_MEMORY, PEER_MEMORY)),
        )
        theirs = PEER_DEALS / (time.perf_counter() - started)

    rows = [line.split(", ") for line in output.splitlines() if line[:1].isdigit()]
    won = {int(row[0]): row[-1] == "solved" for row in rows if row[-1] in {"solved", "unsolvable"}}
    undecided = PEER_DEALS - len(won)
    report(f"Solvitaire: {theirs:.2f} deals a second, {undecided} of {PEER_DEALS} undecided")
    report(f"demon: {ours / theirs:,.0f} times Solvitaire (target 5,000)")
    assert len(rows) == PEER_DEALS
    assert cf.solve_many(list(won), **DEMON).won.tolist() == list(won.values())
    assert ours / theirs >= 5000


def test_a_million_verdicts(million, report):
    report(f"a million deals: {million['won']:,} won, {million['unknown']} undecided")
    assert (million["won"], million["unknown"]) == (712_490, 0)


def test_memory_for_a_million(million, report):
    megabytes = million["peak_kib"] * 1024 / 1e6
    report(f"peak memory for a million on two threads: {megabytes:.0f} MB (target under 300)")
    assert megabytes < 300


def test_the_slowest_of_a_million(million, report):
    def seconds_for(seed):
        started = time.process_time()
        cf.solve_many([seed], **DEMON)
        return time.process_time() - started

    seconds, seed = max((seconds_for(seed), seed) for seed in million["dearest"])
    ratio = seconds / million["mean_seconds"]
    report(
        f"the slowest deal, seed {seed}: {seconds:.2f} s, {ratio:,.0f} times the mean "
        "(target under 10,000)"
    )
    assert ratio < 10_000
