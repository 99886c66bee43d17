"""Millions of deals: their totals, their tail and their memory."""

import json
import subprocess
import sys
import tempfile
from statistics import mean
from typing import Any

import canfield as cf
from bench.figures import Section, cost, count, exact, noted, require
from bench.machine import timed
from bench.turns import ROUNDS

MILLION = 10**6
SOLVITAIRE_SEEDS = {"scheme": "solvitaire", "threads": 2}
PROGRAM = """
import json, pathlib, time, canfield as cf
answer = cf.{call}
# Unlike ru_maxrss, this doesn't inherit the peak of the parent process.
peak = int(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
seconds = time.process_time()
summary = answer.summary() if isinstance(answer, cf.Batch) else answer
found = dict(peak=peak, seconds=seconds, won=summary.won, unknown=summary.unknown)
if isinstance(answer, cf.Batch):
    arrays = answer.seeds, answer.won, answer.lost, answer.unknown, answer.nodes
    found["arrays"] = sum(array.nbytes for array in arrays)
    found["nodes"] = int(answer.nodes.sum())
    found["dearest"] = answer.nodes.argsort()[-10:].tolist()
print(json.dumps(found))
"""


def _in_new_process(call: str) -> dict[str, Any]:
    output = subprocess.check_output([sys.executable, "-c", PROGRAM.format(call=call)])
    found = dict(json.loads(output))
    require(not found["unknown"], f"{call} decides every deal")
    return found


def one_million() -> Section:
    rows = {}
    for preset in "demon", "canfield":
        options: dict[str, Any] = {"rules": preset, **SOLVITAIRE_SEEDS}
        found = _in_new_process(f"solve_many(range({MILLION}), **{options})")
        slowest = max(
            [timed(cf.solve_many, [seed], **options).all_threads for _ in range(ROUNDS)]
            for seed in found["dearest"]
        )
        rows[preset] = {
            "won": exact(found["won"]),
            "nodes": count(found["nodes"] / MILLION),
            "peak": cost([found["peak"]]),
            "slowest": cost(slowest),
        }
    return rows


def ten_million() -> Section:
    options = {"rules": "demon", "verify": True, **SOLVITAIRE_SEEDS}
    parts = [
        _in_new_process(f"survey(range({first}, {first + MILLION}), **{options})")
        for first in range(0, 10 * MILLION, MILLION)
    ]
    row = {
        "won": exact(sum(part["won"] for part in parts)),
        "seconds": cost((part["seconds"] for part in parts), mean),
        "peak": cost(part["peak"] for part in parts),
    }
    return {"demon": row}


def memory() -> Section:
    """The draw-1 game has no deal so hard that its table would set the peak."""
    options = "rules=cf.Rules.preset('demon', draw=1), threads=2"
    rows = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, call in {
            "`solve_many`, every win replayed": "solve_many(range({0}), {1}, verify=True)",
            "`survey`": "survey(range({0}), {1})",
            "`survey`, with a store": "survey(range({0}), {1}, out='{2}/{0}')",
        }.items():
            few, many = (
                _in_new_process(call.format(deals, options, folder))
                for deals in (MILLION, 10 * MILLION)
            )
            arrays = many.get("arrays", 0) - few.get("arrays", 0)
            require(many["peak"] < 1.25 * (few["peak"] + arrays), f"{name} keeps only its results")
            rows[name] = {
                "million": cost([few["peak"]]),
                "ten_million": cost([many["peak"]]),
                "arrays": noted(arrays),
            }
    return rows
