"""All that the benchmarks take from inside the package, apart from the command line's `main`."""

from collections.abc import Sequence

import canfield as cf
from canfield._batch import run_batch
from canfield._bulk.job import Job
from canfield._core.engines import core
from canfield._core.limits import Limits
from canfield._summary import percent_style

__all__ = ["percent_style", "solve_without", "techniques"]


def techniques(scope: str) -> list[str]:
    return sorted(name for name, its_scope in core().TECHNIQUES.items() if its_scope == scope)


def solve_without(seeds: Sequence[int], rules: cf.Rules, max_nodes: int, *without: str) -> cf.Batch:
    """Solve seeds of the `solvitaire` scheme with some techniques off, and replay the wins."""
    limits = Limits(max_nodes)
    job = Job(rules=rules, scheme="solvitaire", limits=limits, verify=True, without=without)
    return run_batch(job, seeds)
