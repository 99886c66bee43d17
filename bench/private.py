"""All that the benchmarks take from inside the package, apart from the command line's `main`."""

from collections.abc import Sequence

import canfield as cf
from canfield._batches.batch import run_batch
from canfield._batches.solving import Job
from canfield._batches.summary import percent_style
from canfield._core.limits import Limits
from canfield._core.native import core

__all__ = ["percent_style", "solve_without", "techniques"]


def techniques(scope: str) -> list[str]:
    return sorted(name for name, its_scope in core().TECHNIQUES.items() if its_scope == scope)


def solve_without(seeds: Sequence[int], rules: cf.Rules, max_nodes: int, *without: str) -> cf.Batch:
    """Solve seeds of the `solvitaire` scheme with some techniques off, and replay the wins."""
    limits = Limits(max_nodes)
    job = Job(rules=rules, scheme="solvitaire", limits=limits, verify=True, without=without)
    return run_batch(job, job.deals(seeds), None)
