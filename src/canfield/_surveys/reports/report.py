"""The statistics of one store, or of two deal by deal, read a file at a time."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from canfield._bulk.tally import Tally
from canfield._core.engines import LOST, UNKNOWN, WON
from canfield._dealing.schemes import Seed
from canfield._errors import InputError
from canfield._support.statistics import difference_floor
from canfield._surveys.sample import common
from canfield._surveys.store.folder import Span, Store
from canfield._surveys.store.part import Layout, Part

QUANTILES = {"median": 0.5, "p90": 0.9, "p99": 0.99, "p999": 0.999}

_EXAMPLES = 10
_SIGNIFICANT_DIGITS = 3
_LOOKS = np.unique(np.geomspace(10, 1e15, 14 * 40).astype(np.int64))


class Report:
    def __init__(self, store: Store, layout: Layout) -> None:
        self.tally = Tally(layout.rules, layout.scheme, layout.player)
        self.costs: Counter[int] = Counter()  # deals by their nodes, rounded down
        self.worst: tuple[int, Seed] = (-1, 0)  # nodes and seed
        self.history: list[tuple[int, int, int]] = []  # won, lost and deals, as the deals add up
        self.versions: set[str] = set()
        ends: list[tuple[int, Seed]] = []
        for _, part in store.parts():
            self._add(part)
            ends += [(part.keys.item(end), part.seeds.item(end)) for end in (0, -1)]
        (first, self.first_seed), (last, self.last_seed) = min(ends), max(ends)
        self.is_consecutive = last - first + 1 == self.tally.deals
        self.summary = self.tally.summary()
        self.history.append(self._counts())

    def cost(self) -> dict[str, Any]:
        """The distribution of nodes. The quantiles have three significant digits."""
        nodes, counts = np.array(sorted(self.costs.items())).T
        at_most = np.cumsum(counts)
        quantiles = {
            name: int(nodes[np.searchsorted(at_most, math.ceil(share * self.tally.deals))])
            for name, share in QUANTILES.items()
        }
        mean = self.tally.nodes / self.tally.deals
        return {"mean": mean, **quantiles, "worst": self.worst[0], "worst_seed": self.worst[1]}

    def _counts(self) -> tuple[int, int, int]:
        so_far = self.tally.summary()
        return so_far.won, so_far.lost + so_far.not_won, so_far.deals

    def _add(self, part: Part) -> None:
        results, (won_before, lost_before, before) = part.results, self._counts()
        self.tally.add(results, part.keys, part.seeds)
        self.versions.update(run.version for run in part.runs)

        won, lost = np.cumsum(results.verdicts == WON), np.cumsum(results.verdicts == LOST)
        for deals in _LOOKS[(before < _LOOKS) & (self.tally.deals >= _LOOKS)].tolist():
            row = deals - before - 1
            self.history.append((won_before + int(won[row]), lost_before + int(lost[row]), deals))

        nodes = results.nodes
        digits = np.log10(np.maximum(nodes, 1)).astype(int) + 1
        unit = (10 ** np.maximum(digits - _SIGNIFICANT_DIGITS, 0)).astype(np.uint64)
        rounded, counts = np.unique(nodes // unit * unit, return_counts=True)
        self.costs.update(dict(zip(rounded.tolist(), counts.tolist(), strict=True)))
        if (most := int(nodes.max())) > self.worst[0]:
            self.worst = most, part.seeds.item(int(nodes.argmax()))


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """Over the deals that both stores hold. Only the first wins a deal if the second loses it."""

    deals: int
    difference: float  # the first's rate less the second's
    interval: tuple[float, float]  # widened to hold however the unknown deals turn out
    only_first: int
    only_second: int
    unknown: int  # in either
    only_first_seeds: list[Seed]
    only_second_seeds: list[Seed]


def compare(first: Store, second: Store) -> Comparison:
    pairs = np.zeros((3, 3), np.int64)  # by the first verdict, then the second
    examples: dict[tuple[int, int], list[Seed]] = {(WON, LOST): [], (LOST, WON): []}
    for _, ours in first.parts():
        for _, theirs in second.parts(Span.of(ours)):
            our_rows, their_rows = common(ours.keys, theirs.keys)
            cells = 3 * ours.results.verdicts[our_rows] + theirs.results.verdicts[their_rows]
            pairs += np.bincount(cells, minlength=9).reshape(3, 3)
            for (our_verdict, their_verdict), seeds in examples.items():
                rows = our_rows[cells == 3 * our_verdict + their_verdict]
                seeds.extend(ours.seeds[rows[: _EXAMPLES - len(seeds)]].tolist())
    if not (deals := int(pairs.sum())):
        raise InputError(f"{first.folder} and {second.folder} have no seed in common")

    only_first, only_second = int(pairs[WON, LOST]), int(pairs[LOST, WON])
    maybe_only_first = int(pairs[np.ix_([WON, UNKNOWN], [LOST, UNKNOWN])].sum())
    maybe_only_second = int(pairs[np.ix_([LOST, UNKNOWN], [WON, UNKNOWN])].sum())
    return Comparison(
        deals=deals,
        difference=int(pairs[WON].sum() - pairs[:, WON].sum()) / deals,
        interval=(
            difference_floor(only_first, maybe_only_second, deals),
            -difference_floor(only_second, maybe_only_first, deals),
        ),
        only_first=only_first,
        only_second=only_second,
        unknown=deals - int(pairs[np.ix_([WON, LOST], [WON, LOST])].sum()),
        only_first_seeds=examples[WON, LOST],
        only_second_seeds=examples[LOST, WON],
    )
