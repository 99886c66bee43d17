"""Replaying the solutions in a store."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from canfield._bulk.deals import Deals
from canfield._bulk.pool import thread_count
from canfield._bulk.tally import EXAMPLES
from canfield._cards import PACK_SIZE
from canfield._checks import check_all
from canfield._core.engines import VERDICT_NAMES, WON
from canfield._support.checks import located
from canfield._support.progress import progress_bar
from canfield._surveys.store.folder import Store
from canfield._surveys.store.part import Part
from canfield._terms import Terms


@dataclass
class Audit:
    deals: int = 0
    solutions: int = 0
    failed: int = 0
    first_failures: list[dict[str, Any]] = field(default_factory=list)


def audit(store: Store, threads: int | None) -> Audit:
    found = Audit()
    with progress_bar("Replaying", sum(store.rows.values()), shown=True) as show:
        for name, whole in store.parts(solutions=True):
            with located(str(store.folder / name)):
                has_moves = whole.frame["solution"].is_valid().to_numpy()
                claims = whole.take(np.flatnonzero(whole.results.has_line | has_moves))
                _check_claims(claims, name, found, thread_count(threads))
            found.deals += len(whole.keys)
            show(found.deals)
    return found


def _check_claims(part: Part, name: str, found: Audit, threads: int) -> None:
    claimed = part.results
    deals = Deals(part.seeds, Terms.of(part.layout.rules, part.layout.scheme))
    replayed = check_all(deals, part.frame["solution"], threads)
    is_wrong = ~replayed.legal | ((claimed.verdicts == WON) != (replayed.cards == PACK_SIZE))
    is_wrong |= ~claimed.has_line
    if claimed.cards is not None:
        is_wrong |= replayed.cards != claimed.cards
    for row in np.flatnonzero(is_wrong)[: EXAMPLES - len(found.first_failures)].tolist():
        score = "" if claimed.cards is None else f" with {claimed.cards[row]} cards up"
        unshown = f"the moves don't show that it is {VERDICT_NAMES[claimed.verdicts[row]]}{score}"
        reason = unshown if replayed.legal[row] else replayed.reason(row)
        found.first_failures.append({"seed": part.seeds.item(row), "file": name, "reason": reason})
    found.failed += int(is_wrong.sum())
    found.solutions += len(deals)
