"""What each technique is worth: the cost of a search without it."""

import functools
import time

import canfield as cf
from bench.figures import Row, Section, noted
from canfield._batch import run_batch
from canfield._bulk.job import Job
from canfield._core.engines import core
from canfield._core.limits import Limits

GENERAL_DEALS = 20_000
RESTRICTED_DEALS = 1000
# Without its relaxations the search would not finish, so costs with unknowns are lower bounds.
MAX_NODES = 200_000

# The presets that lean on each technique most.
LEANED_ON_BY = {
    "burial": ["casino", "pysol"],
    "caution": ["pysol", "rainfall"],
    "dash": ["demon", "canfield"],
    "deadlocks": ["classic"],
    "easier_first": ["pysol"],
    "real_columns": ["classic", "strict", "pysol"],
    "sleep": ["strict", "classic", "rainfall"],
    "spare_passes": ["demon"],
    "subsumption": ["strict", "classic", "pysol"],
    "timeline": ["casino", "rainfall"],
}
CHANGED_RULES = {"dash": {"draw": 1}, "spare_passes": {"passes": 100}}


@functools.cache
def cost(rules: cf.Rules, deals: int, *without: str) -> tuple[float, float, int]:
    """Mean nodes, CPU seconds and undecided deals."""
    job = Job(rules=rules, scheme="solvitaire", limits=Limits(MAX_NODES), without=without)
    started = time.process_time()
    batch = run_batch(job, range(deals))
    return float(batch.nodes.mean()), time.process_time() - started, batch.summary().unknown


def techniques(scope: str) -> list[str]:
    return sorted(name for name, its_scope in core().TECHNIQUES.items() if its_scope == scope)


def row(rules: cf.Rules, deals: int, *without: str) -> Row:
    nodes, seconds, unknown = cost(rules, deals, *without)
    usual_nodes, usual_seconds, usual_unknown = cost(rules, deals)
    return {
        "nodes": noted(nodes),
        "time": noted(seconds / usual_seconds),
        "unknown": noted(unknown),
        "usual_nodes": noted(usual_nodes),
        "usual_unknown": noted(usual_unknown),
    }


def general() -> Section:
    return {
        f"`{without[0]}`" if without else "nothing": {
            f"{preset}_{column}": figure
            for preset in ("demon", "canfield")
            for column, figure in row(cf.Rules.preset(preset), GENERAL_DEALS, *without).items()
            if not column.startswith("usual")
        }
        for without in [(), *zip(techniques("general"))]
    }


def restricted() -> Section:
    rows = {}
    for technique in sorted({*techniques("restricted"), *LEANED_ON_BY}):
        changes = CHANGED_RULES.get(technique, {})
        for preset in LEANED_ON_BY[technique]:
            name = ", ".join([f"`{preset}`", *(f"`{key}={to}`" for key, to in changes.items())])
            rules = cf.Rules.preset(preset, **changes)
            rows[f"`{technique}`, under {name}"] = row(rules, RESTRICTED_DEALS, technique)
    return rows
