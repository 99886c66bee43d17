"""How the deals of `canfield bench --hard` were chosen."""

import json

import click
import numpy as np

import canfield as cf
from bench.private import solve_without

FIRST_SEED = 20_000_000
MAX_NODES = 5_000_000
CANDIDATES = 40
KEPT = 10
# A deal that some other order of moves decides quickly is only unlucky.
OTHER_ORDERS = "guidance", "move_order", "suspects"


@click.command()
@click.argument("preset")
@click.argument("deals", type=click.IntRange(1))
def hard_deals(preset: str, deals: int) -> None:
    """Choose the hard deals of a new preset.

    They are printed as JSON. A set that is released never changes, so that runs compare.
    """
    rules = cf.Rules.preset(preset)
    batch = solve_without(range(FIRST_SEED, FIRST_SEED + deals), rules, MAX_NODES)
    chosen = {}
    for verdict, has_it in ("won", batch.won), ("lost", batch.lost):
        rows = np.flatnonzero(has_it)[batch.nodes[has_it].argsort(kind="stable")[-CANDIDATES:]]
        seeds = FIRST_SEED + rows
        others = [solve_without(seeds.tolist(), rules, MAX_NODES, off) for off in OTHER_ORDERS]
        least_nodes = np.min([batch.nodes[rows], *(other.nodes for other in others)], axis=0)
        chosen[verdict] = sorted(seeds[least_nodes.argsort(kind="stable")[-KEPT:]].tolist())
    print(json.dumps({preset: chosen}))
