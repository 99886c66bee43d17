"""Counting winnable seeds. Deal number n is the n-th of them, so no seed may ever be skipped."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.job import Job
from canfield._bulk.results import Results
from canfield._bulk.solving import solve_all
from canfield._core.engines import UNKNOWN, WON


@dataclass(frozen=True)
class Stretch:
    """Consecutive seeds, all decided."""

    first_seed: int
    first_number: int
    won: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(0, np.bool_))

    @property
    def next_seed(self) -> int:
        return self.first_seed + len(self.won)

    @property
    def next_number(self) -> int:
        return self.first_number + int(self.won.sum())

    def winnable_seeds(self) -> list[int]:
        return [self.first_seed + int(offset) for offset in np.flatnonzero(self.won)]

    def sequel(self) -> Stretch:
        """An empty stretch that starts where this one ends."""
        return Stretch(self.next_seed, self.next_number)

    def extended(
        self,
        job: Job,
        size: int,
        threads: int,
        settle: Callable[[Stretch], bool | None] = lambda _: None,
    ) -> tuple[Stretch, Results]:
        """With `size` more seeds, or with those before the first that stays unknown.

        `settle` is given the stretch up to each unknown seed, and may say whether that one is won.
        """
        seeds = range(self.next_seed, self.next_seed + size)
        results = solve_all(job, job.deals(seeds), threads)
        won = np.concatenate([self.won, results.verdicts == WON])
        for offset in len(self.won) + np.flatnonzero(results.verdicts == UNKNOWN):
            so_far = replace(self, won=won[:offset])
            if (is_won := settle(so_far)) is None:
                return so_far, results
            won[offset] = is_won
        return replace(self, won=won), results
