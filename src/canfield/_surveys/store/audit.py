"""Replaying the solutions in a store."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from canfield._bulk.deals import BLOCK_SIZE, Deals
from canfield._bulk.tally import EXAMPLES
from canfield._cards import PACK_SIZE
from canfield._core.engines import VERDICT_NAMES, WON
from canfield._errors import InputError
from canfield._game import verify
from canfield._position import Position
from canfield._support.checks import located
from canfield._support.progress import progress_bar
from canfield._surveys.store.folder import Store
from canfield._surveys.store.part import Part
from canfield._surveys.store.solution_text import solution_codes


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
            claims = np.flatnonzero(whole.results.has_line)
            for start in range(0, len(claims), BLOCK_SIZE):
                part = whole.take(claims[start : start + BLOCK_SIZE])
                with located(str(store.folder / name)):
                    deals = Deals(part.seeds, part.layout.rules, part.layout.scheme)
                for row, position in _failures(part, deals):
                    found.failed += 1
                    if found.failed <= EXAMPLES:
                        seed, reason = part.seeds.item(row), _reason(part, position, row)
                        found.first_failures.append({"seed": seed, "file": name, "reason": reason})
            found.deals += len(whole.keys)
            found.solutions += len(claims)
            show(found.deals)
    return found


def _failures(part: Part, deals: Deals) -> Iterator[tuple[int, Position]]:
    results, lines = part.results, solution_codes(part.frame["solution"].combine_chunks())
    for row, (start, line) in enumerate(zip(deals.snapshots(), lines, strict=True)):
        cards = start.piles(part.layout.rules).cards_up_after(line.data)
        score = PACK_SIZE if results.cards is None else results.cards[row]
        if cards != score or (results.verdicts[row] == WON) != (score == PACK_SIZE):
            yield row, start.position()


def _reason(part: Part, position: Position, row: int) -> str:
    moves = (part.frame["solution"][row].as_py() or "").split()
    try:
        check = verify(position, moves, rules=part.layout.rules)
    except InputError as error:
        return str(error)
    if not check.legal:
        return str(check.reason)
    results = part.results
    score = "" if results.cards is None else f" with {results.cards[row]} cards up"
    return f"the moves don't show that it is {VERDICT_NAMES[results.verdicts[row]]}{score}"
