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
PEER_MEMORY = 4 * 2**30
# Without a cap, a few deals would take most of the time.
PRESET_NODES = 1_000_000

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
import json, pathlib, time
import canfield as cf

batch = cf.solve_many(range(1_000_000), rules="demon", scheme="solvitaire", threads=2)
print(json.dumps({
    "won": int(batch.won.sum()),
    "unknown": int(batch.unknown.sum()),
    "mean_seconds": time.process_time() / len(batch),
    # Unlike ru_maxrss, this doesn't inherit the peak of the parent process.
    "peak_kib": int(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]),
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


def timed(deals, options):
    """The seconds that this many deals take, dealing included, and how many stay undecided."""
    with on_cores(options["threads"]):
        started = time.perf_counter()
        unknown = cf.solve_many(range(deals), **options).summary().unknown
        return time.perf_counter() - started, unknown


def run_solvitaire(binary, rules, deals):
    """Its deals a second, and whether it won each seed that it decided."""
    arguments = f"--type {rules} --solvability {deals} --timeout 10000 --cores 1".split()
    with on_cores(1):
        started = time.perf_counter()
        output = subprocess.check_output(
            [binary.resolve(), *arguments],
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (PEER_MEMORY, PEER_MEMORY)),
        )
        rate = deals / (time.perf_counter() - started)
    rows = [line.split(", ") for line in output.splitlines() if line[:1].isdigit()]
    assert len(rows) == deals
    decided = [row for row in rows if row[-1] in {"solved", "unsolvable"}]
    return rate, {int(row[0]): row[-1] == "solved" for row in decided}


@pytest.fixture(scope="module")
def rates(report):
    """Deals a second. The kinds of work take turns, so noise hits them alike."""
    seconds = dict.fromkeys(WORK, 0.0)
    unknown = {}
    for _ in range(ROUNDS):
        for name, changes in WORK.items():
            taken, unknown[name] = timed(DEALS, DEMON | changes)
            seconds[name] += taken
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


@pytest.mark.parametrize(
    ("preset", "their_name", "deals", "target"),
    [("demon", "canfield", 500, 5000), ("strict", "canfield-strict", 200, 1000)],
)
def test_against_solvitaire(request, report, preset, their_name, deals, target):
    binary = request.config.getoption("--solvitaire")
    if binary is None:
        pytest.skip("give --solvitaire PATH")
    options = DEMON | {"rules": preset}
    # Ours is timed on both sides of theirs, as the machine's speed drifts.
    before = timed(DEALS, options)[0]
    theirs, won = run_solvitaire(binary, their_name, deals)
    ours = 2 * DEALS / (before + timed(DEALS, options)[0])

    report(
        f"{preset}: {ours:,.0f} deals a second, {ours / theirs:,.0f} times Solvitaire's "
        f"{theirs:.2f} with {deals - len(won)} of {deals} undecided (target {target:,})"
    )
    assert cf.solve_many(list(won), **options).won.tolist() == list(won.values())
    assert ours / theirs >= target


@pytest.mark.parametrize(
    ("preset", "deals"),
    [
        ("strict", 20_000),
        ("classic", 10_000),
        ("pysol", 10_000),
        ("casino", 5000),
        ("rainfall", 2000),
    ],
)
def test_the_other_presets(report, preset, deals):
    before = timed(DEALS, DEMON)[0]
    seconds, unknown = timed(deals, DEMON | {"rules": preset, "max_nodes": PRESET_NODES})
    demon = 2 * DEALS / (before + timed(DEALS, DEMON)[0])
    ratio = deals / seconds / demon
    report(
        f"{preset}: {deals / seconds:,.0f} deals a second, {ratio:.4f} times demon (aim 0.1), "
        f"{unknown} of {deals:,} over {PRESET_NODES:,} nodes"
    )
    assert ratio >= 0.1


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
