"""Print what each technique is worth, as the Markdown table in docs/results/performance.md."""

import time

import canfield as cf
from canfield._batch import run_batch
from canfield._bulk.job import Job
from canfield._core.engines import core
from canfield._core.limits import Limits

SEEDS = range(20_000)
# Without its relaxations the search would not finish, so costs with unknowns are lower bounds.
MAX_NODES = 200_000


def cost(preset: str, without: list[str]) -> tuple[float, float, int]:
    """Mean nodes, CPU seconds and undecided deals."""
    rules = cf.Rules.preset(preset)
    job = Job(rules=rules, scheme="solvitaire", limits=Limits(MAX_NODES), without=tuple(without))
    started = time.process_time()
    batch = run_batch(job, SEEDS)
    return float(batch.nodes.mean()), time.process_time() - started, batch.summary().unknown


def main() -> None:
    presets = ("demon", "canfield")
    baselines = {preset: cost(preset, []) for preset in presets}
    print("| Switched off |", *(f"`{preset}` nodes | time | over cap |" for preset in presets))
    print("|---|" + "---:|" * 3 * len(presets))
    general = [name for name, scope in core().TECHNIQUES.items() if scope == "general"]
    for technique in [None, *general]:
        cells = [f"`{technique}`" if technique else "nothing"]
        for preset, baseline in baselines.items():
            nodes, seconds, unknown = cost(preset, [technique]) if technique else baseline
            cells += [f"{nodes:,.0f}", f"{seconds / baseline[1]:.2f}", f"{unknown:,}"]
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
