"""Choose a preset's hard deals for `canfield bench --hard`, and print them as JSON.

A set that is released never changes, so that runs compare. This is for a new preset.
"""

import json

import click
import numpy as np

import canfield as cf
from canfield._batch import run_batch
from canfield._bulk.job import Job
from canfield._core.limits import Limits

FIRST_SEED = 20_000_000
MAX_NODES = 5_000_000
CANDIDATES = 40
KEPT = 10
# A deal that some other order of moves decides quickly is only unlucky.
OTHER_ORDERS = "guidance", "move_order", "suspects"


@click.command(help=__doc__)
@click.argument("preset")
@click.argument("deals", type=click.IntRange(1))
def main(preset: str, deals: int) -> None:
    def solve(seeds: np.ndarray, *without: str) -> cf.Batch:
        rules, limits = cf.Rules.preset(preset), Limits(MAX_NODES)
        job = Job(rules=rules, scheme="solvitaire", limits=limits, verify=True, without=without)
        return run_batch(job, seeds)

    seeds = np.arange(FIRST_SEED, FIRST_SEED + deals)
    batch = solve(seeds)
    chosen = {}
    for verdict, has_it in ("won", batch.won), ("lost", batch.lost):
        dearest = np.flatnonzero(has_it)[batch.nodes[has_it].argsort(kind="stable")[-CANDIDATES:]]
        others = [solve(seeds[dearest], technique).nodes for technique in OTHER_ORDERS]
        least_nodes = np.min([batch.nodes[dearest], *others], axis=0)
        chosen[verdict] = sorted(
            seeds[dearest][least_nodes.argsort(kind="stable")[-KEPT:]].tolist()
        )
    print(json.dumps({preset: chosen}))


if __name__ == "__main__":
    main()
