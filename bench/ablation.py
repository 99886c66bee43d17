"""Print what each technique is worth, as the Markdown table in docs/performance.md."""

import time

import canfield as cf
from canfield._batch import run_batch
from canfield._core.engines import make_solver
from canfield._core_portable import TECHNIQUES

SEEDS = range(20_000)
# Without its relaxations the search would not finish, so costs with unknowns are lower bounds.
MAX_NODES = 200_000
# Neither preset uses these.
RESTRICTED = {"burial", "pins", "probes", "spare_passes", "timeline"}


def cost(preset: str, without: list[str]) -> tuple[float, float, int]:
    """Mean nodes, CPU seconds and undecided deals."""
    rules = cf.Rules.preset(preset)
    solver = make_solver(rules, max_nodes=MAX_NODES, without=without)
    started = time.process_time()
    batch = run_batch(solver, SEEDS, rules=rules, scheme="solvitaire")
    return float(batch.nodes.mean()), time.process_time() - started, batch.summary().unknown


def main() -> None:
    presets = ("demon", "canfield")
    baselines = {preset: cost(preset, []) for preset in presets}
    print("| Switched off |", *(f"`{preset}` nodes | time | over cap |" for preset in presets))
    print("|---|" + "---:|" * 3 * len(presets))
    for technique in [None, *(name for name in TECHNIQUES if name not in RESTRICTED)]:
        cells = [f"`{technique}`" if technique else "nothing"]
        for preset, baseline in baselines.items():
            nodes, seconds, unknown = cost(preset, [technique]) if technique else baseline
            cells += [f"{nodes:,.0f}", f"{seconds / baseline[1]:.2f}", f"{unknown:,}"]
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
