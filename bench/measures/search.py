"""Verdicts on one core, dealing included."""

from typing import Any

import canfield as cf
from bench.figures import Section, cost, count, require
from bench.machine import on_one_core
from bench.turns import ROUNDS, Job, in_turns
from canfield._bench.run import measure
from canfield._bench.work import RESTRICTED_NODES, Work, hard_deals
from canfield._core.engines import available_builds
from canfield._rules import PRESETS

DEALS = 100_000
RESTRICTED_DEALS = {
    "strict": 20_000,
    "pysol": 10_000,
    "classic": 2000,
    "casino": 5000,
    "rainfall": 1000,
}


def batch(deals: int, rules: cf.Rules, **options: Any) -> Job:
    return Job("solve_many", deals, {"rules": rules.to_dict(), "scheme": "solvitaire", **options})


def unrestricted(baseline: str | None) -> Section:
    demon = PRESETS["demon"]
    jobs = {
        "`demon`": batch(DEALS, demon),
        "`demon`, every win replayed": batch(DEALS, demon, verify=True),
        "`demon`, with tidied solutions": batch(DEALS, demon, solutions=True),
        "`canfield`": batch(DEALS, PRESETS["canfield"]),
        "`demon`, draw 1": batch(DEALS, cf.Rules.preset("demon", draw=1)),
        "`canfield`, draw 1": batch(DEALS, cf.Rules.preset("canfield", draw=1)),
    }
    portable = "`demon`, in the portable build"
    if len(available_builds()) > 1:
        jobs[portable] = batch(DEALS, demon)._replace(build="portable")
    rows = in_turns(jobs, baseline)
    require(not any(row["unknown"]["value"] for row in rows.values()), "every deal is decided")
    for key in ("won", "nodes") if portable in rows else ():
        require(rows[portable][key] == rows["`demon`"][key], f"the two builds agree in {key}")
    return rows


def restricted(baseline: str | None) -> Section:
    jobs = {
        preset: batch(deals, PRESETS[preset], max_nodes=RESTRICTED_NODES)
        for preset, deals in RESTRICTED_DEALS.items()
    }
    return in_turns(jobs, baseline)


def hard() -> Section:
    rows = {}
    for preset, rules in PRESETS.items():
        work = Work(rules, "solvitaire", hard_deals(rules, "solvitaire"))
        with on_one_core():
            runs = [measure(work) for _ in range(ROUNDS)]
        require(not runs[0]["unexpected_seeds"], f"the hard deals of {preset} keep their verdicts")
        rows[preset] = {
            "seconds": cost(run["seconds"] / run["deals"] for run in runs),
            "nodes": count(runs[0]["mean_nodes"]),
            "unknown": count(runs[0]["unknown"]),
        }
    return rows
