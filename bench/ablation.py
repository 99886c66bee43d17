"""Print what each technique is worth, as the Markdown tables in docs/results/performance.md."""

import functools
import time

import canfield as cf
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


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_general() -> None:
    presets = ("demon", "canfield")
    print_row("Switched off", *(f"`{preset}` nodes | time | over cap" for preset in presets))
    print("|---|" + "---:|" * 3 * len(presets))
    for without in [(), *zip(techniques("general"))]:
        cells = [f"`{without[0]}`" if without else "nothing"]
        for rules in map(cf.Rules.preset, presets):
            nodes, seconds, unknown = cost(rules, GENERAL_DEALS, *without)
            usual_seconds = cost(rules, GENERAL_DEALS)[1]
            cells += [f"{nodes:,.0f}", f"{seconds / usual_seconds:.2f}", f"{unknown:,}"]
        print_row(*cells)


def print_restricted() -> None:
    print_row("Switched off", "Rules", "Nodes with", "without", "Time", "Over cap with", "without")
    print("|---|---|" + "---:|" * 5)
    for technique in sorted({*techniques("restricted"), *LEANED_ON_BY}):
        changes = CHANGED_RULES.get(technique, {})
        for preset in LEANED_ON_BY[technique]:
            rules = cf.Rules.preset(preset, **changes)
            usual = cost(rules, RESTRICTED_DEALS)
            plainer = cost(rules, RESTRICTED_DEALS, technique)
            print_row(
                f"`{technique}`",
                ", ".join([f"`{preset}`", *(f"`{key}={to}`" for key, to in changes.items())]),
                *(f"{each[0]:,.0f}" for each in (usual, plainer)),
                f"{plainer[1] / usual[1]:.2f}",
                *(f"{each[2]:,}" for each in (usual, plainer)),
            )


if __name__ == "__main__":
    print_general()
    print()
    print_restricted()
