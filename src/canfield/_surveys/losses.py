"""Choosing the losses of a survey whose certificates are checked."""

import heapq
import math
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.deals import Items, deal_at
from canfield._bulk.results import Results
from canfield._bulk.tally import Tally
from canfield._core.engines import LOST
from canfield._dealing.schemes import Seed
from canfield._errors import InputError
from canfield._position import Position
from canfield._rules import Rules
from canfield._summary import Summary
from canfield._support.checks import is_real, quote

Deal: TypeAlias = Seed | Position

HARDEST = 10
_GOLDEN_RATIO = np.uint64(0x9E37_79B9_7F4A_7C15)  # its multiples spread evenly over 64 bits


def checked_share(share: Any) -> float:
    if is_real(share) and 0 <= share <= 1:
        return float(share)
    raise InputError(f"certify must be a share from 0 to 1, such as 0.01, not {quote(share)}")


class TallyOfLosses(Tally):
    """A deal's place gives it a lot, so the choice doesn't depend on the order of the results."""

    def __init__(self, rules: Rules, scheme: str | None, share: float, *, verify: bool) -> None:
        super().__init__(rules, scheme, None, verify=verify)
        self._share = share
        self._by_lot: list[tuple[float, int, Deal]] = []  # each with its place
        self._by_nodes: list[tuple[int, int, Deal]] = []
        self.certified = self.uncertified = 0

    def add(self, results: Results, places: NDArray[Any], deals: Items) -> None:
        super().add(results, places, deals)
        rows = np.flatnonzero(results.verdicts == LOST)
        numbers = places[rows] % 2**64 if places.dtype == object else places[rows]
        lots = numbers.astype(np.uint64) * _GOLDEN_RATIO / 2.0**64
        # How many will be chosen is known only at the end, so a few too many are kept.
        is_kept = lots < 1.1 * self._share + 100 / max(self.summary().lost, 1)
        for lot, row in zip(lots[is_kept].tolist(), rows[is_kept].tolist(), strict=True):
            self._by_lot.append((lot, places.item(row), deal_at(deals, row)))
        for row in rows[np.argsort(results.nodes[rows], kind="stable")[-HARDEST:]].tolist():
            self._by_nodes.append((results.nodes.item(row), places.item(row), deal_at(deals, row)))
        self._by_nodes = heapq.nlargest(HARDEST, self._by_nodes)

    def chosen(self) -> list[Deal]:
        """The hardest come first."""
        by_lot = heapq.nsmallest(math.ceil(self._share * self.summary().lost), self._by_lot)
        return [*{place: deal for _, place, deal in [*self._by_nodes, *by_lot]}.values()]

    def summary(self) -> Summary:
        return replace(super().summary(), certified=self.certified, uncertified=self.uncertified)
