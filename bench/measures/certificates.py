"""The sizes of certificates, and what it costs to make and to check them."""

import json
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

import canfield as cf
from bench.figures import Row, Section, count, exact, noted, require

DEALS = 10_000


def _costs(rules: str, seed: int) -> tuple[float, ...]:
    started = time.process_time()
    certificate = cf.certify(seed, rules=rules, scheme="solvitaire")
    made = time.process_time()
    check = cf.check_certificate(certificate)
    checked = time.process_time()
    require(check, f"the certificate of seed {seed} under {rules} is sound ({check.reason})")
    return len(certificate["states"]), len(json.dumps(certificate)), made - started, checked - made


def row(rules: str, deals: int, hardest: int | None = None) -> Row:
    """For all the losses among so many deals, or for the hardest of them."""
    batch = cf.solve_many(range(deals), rules=rules, scheme="solvitaire")
    losses = np.flatnonzero(batch.lost)
    seeds = losses[np.argsort(batch.nodes[losses], kind="stable")][::-1][:hardest].tolist()
    with ProcessPoolExecutor(2) as workers:
        costs = np.array([*workers.map(partial(_costs, rules), seeds)])
    return {"losses": exact(len(seeds))} | {
        f"{name}_{measure.__name__}": figure(measure(column))
        for name, figure, column in zip(
            ("states", "bytes", "making", "checking"),
            (count, noted, noted, noted),
            costs.T,
            strict=True,
        )
        for measure in (np.median, np.mean, np.max)
    }


def measure() -> Section:
    return {rules: row(rules, DEALS) for rules in ("demon", "canfield")}
