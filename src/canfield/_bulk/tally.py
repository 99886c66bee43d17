"""Running totals, whose size doesn't grow with the deals."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.deals import Items, seeds_in
from canfield._bulk.results import Results
from canfield._cards import PACK_SIZE
from canfield._core.engines import LOST, UNKNOWN, WON
from canfield._dealing.schemes import Seed
from canfield._rules import Rules
from canfield._summary import Summary
from canfield._support.statistics import mean_and_margin

EXAMPLES = 20


class Tally:
    def __init__(
        self, rules: Rules, scheme: str | None, player: str | None, *, verify: bool = False
    ) -> None:
        self._rules, self._scheme, self._player = rules, scheme, player
        self._verdicts = np.zeros(3, np.int64)
        self._any_replayed, self._any_not_replayed = verify, False
        # Deals by their score, and by the most that it may really be.
        self._scores, self._ceilings = np.zeros((2, PACK_SIZE + 1), np.int64)
        self._unproved = 0
        self.deals = 0
        self.nodes = 0
        self.first_unknown: list[tuple[int, Seed | None]] = []  # each with its place

    def add(self, results: Results, places: NDArray[Any], deals: Items) -> None:
        """`places` rise, and say which unknown deals come first."""
        self.count(results)
        seeds = seeds_in(deals)
        for row in np.flatnonzero(results.verdicts == UNKNOWN)[:EXAMPLES]:
            seed = None if seeds is None else seeds.item(row)
            self.first_unknown.append((places.item(row), seed))
        self.first_unknown = sorted(self.first_unknown)[:EXAMPLES]

    def count(self, results: Results) -> None:
        self.deals += len(results)
        self.nodes += int(results.nodes.sum())
        self._verdicts += [np.count_nonzero(results.verdicts == code) for code in range(3)]
        self._any_replayed |= bool(results.replayed.any())
        self._any_not_replayed |= bool((results.has_line & ~results.replayed).any())
        if results.cards is not None:
            ceilings = np.where(results.is_open, PACK_SIZE, results.cards)
            self._scores += np.bincount(results.cards, minlength=PACK_SIZE + 1)
            self._ceilings += np.bincount(ceilings, minlength=PACK_SIZE + 1)
            self._unproved += int(np.count_nonzero(results.is_open))

    def summary(self) -> Summary:
        mean = interval = None
        if self._scores.any():
            mean, lower_margin = mean_and_margin(self._scores.tolist())
            most, upper_margin = mean_and_margin(self._ceilings.tolist())
            interval = max(mean - lower_margin, 0.0), min(most + upper_margin, PACK_SIZE)
        return Summary(
            won=int(self._verdicts[WON]),
            lost=int(self._verdicts[LOST]),
            unknown=int(self._verdicts[UNKNOWN]),
            replayed=self._any_replayed and not self._any_not_replayed,
            rules=self._rules,
            scheme=self._scheme,
            mean_score=mean,
            score_interval=interval,
            unproved_scores=self._unproved,
            player=self._player,
        )
