"""Running totals, whose size doesn't grow with the deals."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.results import Results
from canfield._core.engines import LOST, UNKNOWN, WON
from canfield._dealing.bulk import Seeds
from canfield._dealing.schemes import Seed
from canfield._rules import Rules
from canfield._scores import Scores
from canfield._summary import Summary

EXAMPLES = 20


class Tally:
    def __init__(
        self, rules: Rules, scheme: str | None, player: str | None, *, verify: bool = False
    ) -> None:
        self._rules, self._scheme, self._player = rules, scheme, player
        self._verdicts = np.zeros(3, np.int64)
        self._any_replayed, self._any_not_replayed = verify, False
        self._scores = Scores()
        self.deals = 0
        self.nodes = 0
        self.first_unknown: list[tuple[int, Seed | None]] = []  # each with its place

    def add(self, results: Results, places: NDArray[Any], seeds: Seeds | None) -> None:
        """`places` rise, and say which unknown deals come first."""
        self.deals += len(results)
        self.nodes += int(results.nodes.sum())
        self._verdicts += np.bincount(results.verdicts, minlength=3)
        self._any_replayed |= bool(results.replayed.any())
        self._any_not_replayed |= bool((results.has_line & ~results.replayed).any())
        if results.cards is not None:
            self._scores.add(results.cards, ~results.is_open)
        for row in np.flatnonzero(results.verdicts == UNKNOWN)[:EXAMPLES]:
            self.first_unknown.append(
                (places.item(row), None if seeds is None else seeds.item(row))
            )
        self.first_unknown.sort()
        del self.first_unknown[EXAMPLES:]

    def summary(self) -> Summary:
        return Summary(
            won=int(self._verdicts[WON]),
            lost=int(self._verdicts[LOST]),
            unknown=int(self._verdicts[UNKNOWN]),
            replayed=self._any_replayed and not self._any_not_replayed,
            rules=self._rules,
            scheme=self._scheme,
            mean_score=self._scores.mean,
            score_interval=self._scores.interval,
            unproved_scores=self._scores.unproved,
            player=self._player,
        )
