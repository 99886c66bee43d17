"""Replaying the solutions in a store."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from canfield._bulk.checking import check_all
from canfield._bulk.deals import Deals
from canfield._bulk.pool import thread_count
from canfield._bulk.tally import EXAMPLES
from canfield._cards import PACK_SIZE
from canfield._core.engines import VERDICT_NAMES, WON
from canfield._support.checks import located
from canfield._support.progress import progress_bar
from canfield._surveys.store.folder import Store
from canfield._surveys.store.part import Part


@dataclass
class Audit:
    deals: int = 0
    solutions: int = 0
    failed: int = 0
    first_failures: list[dict[str, Any]] = field(default_factory=list)


def audit(store: Store) -> Audit:
    found = Audit()
    with progress_bar("Replaying", sum(store.rows.values()), shown=True) as show:
        for name, whole in store.parts(solutions=True):
            with located(str(store.folder / name)):
                _check_claims(whole.take(np.flatnonzero(whole.results.has_line)), name, found)
            found.deals += len(whole.keys)
            show(found.deals)
    return found


def _check_claims(part: Part, name: str, found: Audit) -> None:
    rules, claimed = part.layout.rules, part.results
    deals = Deals(part.seeds, rules, part.layout.scheme)
    replayed = check_all(deals, part.frame["solution"], rules, thread_count(None))
    is_wrong = (replayed.index >= 0) | ((claimed.verdicts == WON) != (replayed.cards == PACK_SIZE))
    if claimed.cards is not None:
        is_wrong |= replayed.cards != claimed.cards
    for row in np.flatnonzero(is_wrong)[: EXAMPLES - len(found.first_failures)].tolist():
        score = "" if claimed.cards is None else f" with {claimed.cards[row]} cards up"
        unshown = f"the moves don't show that it is {VERDICT_NAMES[claimed.verdicts[row]]}{score}"
        reason = replayed.faults.get(row, unshown)
        found.first_failures.append({"seed": part.seeds.item(row), "file": name, "reason": reason})
    found.failed += int(is_wrong.sum())
    found.solutions += len(deals)
