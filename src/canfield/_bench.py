"""Timing a batch."""

import time
from typing import Any

import numpy as np

from canfield import __version__
from canfield._batch import solve_many
from canfield._core.engines import chosen_build
from canfield._dealing.seeds import SeedRange
from canfield._rules import Rules


def measure(seeds: SeedRange, *, rules: Rules, scheme: str, threads: int) -> dict[str, Any]:
    started = time.perf_counter()
    batch = solve_many(seeds, rules=rules, scheme=scheme, threads=threads)
    seconds = time.perf_counter() - started
    summary = batch.summary()
    nodes = int(batch.nodes.sum())
    return {
        "version": __version__,
        "build": chosen_build(),
        "threads": threads,
        "deals": summary.deals,
        "won": summary.won,
        "lost": summary.lost,
        "unknown": summary.unknown,
        "seconds": seconds,
        "deals_per_second": summary.deals / seconds,
        "nodes_per_second": nodes / seconds,
        "mean_nodes": nodes / summary.deals,
        "median_nodes": float(np.median(batch.nodes)),
        "p99_nodes": float(np.percentile(batch.nodes, 99)),
        "worst_nodes": int(batch.nodes.max()),
        "signature": nodes,
    }
