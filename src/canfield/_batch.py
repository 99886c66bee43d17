"""Solving and verifying many deals."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.deals import Deals, DealSource
from canfield._bulk.job import Job
from canfield._bulk.pool import solve_all, thread_count
from canfield._bulk.results import Lines, Results, moves_at
from canfield._bulk.tally import Tally
from canfield._cards import PACK_SIZE
from canfield._core.engines import LOST, UNKNOWN, WON
from canfield._core.limits import Limits
from canfield._dealing.bulk import Seeds
from canfield._errors import InputError
from canfield._moves import Move, move_codes
from canfield._rules import Rules, as_rules
from canfield._summary import Summary
from canfield._support.checks import located, quote, whole_number
from canfield._support.progress import progress_bar


class Batch:
    """What `solve_many` found, with one entry for each deal in the order given.

    Attributes:
        seeds: The seeds as uint64, or as strings if any is not a number of 64 bits, or None for a
            batch of positions.
        won: Which deals can be won.
        lost: Which deals are proved lost.
        unknown: Which deals hit a limit.
        nodes: What each deal cost. This is repeatable within a version only.
        cards: With `best_score=True`, the most cards found to reach the foundations. Else None.
        optimal: With `best_score=True`, which of those are proved the most. Else None.
        rules: The rules that they were solved under.
        scheme: The seed scheme, or None for a batch of positions.
    """

    seeds: NDArray[np.uint64] | NDArray[np.object_] | None
    won: NDArray[np.bool_]
    lost: NDArray[np.bool_]
    unknown: NDArray[np.bool_]
    nodes: NDArray[np.uint64]
    cards: NDArray[np.uint8] | None
    optimal: NDArray[np.bool_] | None
    rules: Rules
    scheme: str | None
    _replayed: bool
    _lines: dict[int, Lines] | None  # by the start of their block

    @classmethod
    def _of(cls, results: Results, job: Job, seeds: Seeds | None) -> Batch:
        batch = cls()
        batch.won, batch.lost, batch.unknown = (
            results.verdicts == code for code in (WON, LOST, UNKNOWN)
        )
        batch.nodes, batch.cards, batch.optimal = results.nodes, results.cards, results.optimal
        batch.seeds, batch.rules, batch.scheme = (
            seeds,
            job.rules,
            None if seeds is None else job.scheme,
        )
        batch._replayed, batch._lines = job.verify, results.lines
        return batch

    def __len__(self) -> int:
        return len(self.won)

    def moves(self, index: int) -> tuple[Move, ...]:
        """The winning line of the deal at `index`. Empty unless it was won.

        With `best_score=True`, it is the line that scores `cards[index]`.
        """
        if self._lines is None:
            raise InputError("this batch kept no moves; pass solutions=True to solve_many")
        index = whole_number(index, "the index", -len(self), len(self) - 1)
        return moves_at(self._lines, index % len(self))

    def summary(self) -> Summary:
        """The counts, and the rate with its interval."""
        results = Results(
            verdicts=np.uint8(WON) * self.won + np.uint8(LOST) * self.lost,
            nodes=self.nodes,
            replayed=np.broadcast_to(self._replayed, len(self)),
            cards=self.cards,
            optimal=self.optimal,
        )
        tally = Tally(self.rules, self.scheme, None, verify=self._replayed)
        tally.count(results)
        return tally.summary()

    def __repr__(self) -> str:
        return f"<Batch of {str(self.summary()).splitlines()[0]}>"


def solve_many(
    deals: DealSource,
    *,
    rules: Rules | str = "canfield",
    scheme: str = "canfield",
    threads: int | None = None,
    solutions: bool = False,
    verify: bool = False,
    best_score: bool = False,
    progress: bool = False,
    max_nodes: int | None = None,
    timeout: float | None = None,
    memory: int | None = None,
) -> Batch:
    """Decide many deals. Unless a timeout is hit, no result depends on threads or on order.

    Args:
        deals: Seeds of `scheme` (a range, an array or any iterable), positions, or the path of a
            file of either.
        rules: Rules, or the name of a preset.
        scheme: How a seed becomes a deal.
        threads: How many to use. The default is one for each core.
        solutions: Keep the winning lines, for `Batch.moves`.
        verify: Replay every win in the reference engine.
        best_score: Find the most cards that can reach the foundations, as `best_score` does.
            `solutions` and `verify` then cover the lines of lost deals too.
        progress: Show a progress bar, in a terminal or a notebook.
        max_nodes: Give up on a deal after this many nodes.
        timeout: Give up on a deal after this many seconds.
        memory: Give up on a deal that needs more than this many bytes. The default is 1 GiB.
    """
    job = Job(
        rules=as_rules(rules),
        scheme=scheme,
        limits=Limits.checked(max_nodes, timeout, memory),
        verify=bool(verify),
        solutions=bool(solutions),
        best_score=bool(best_score),
    )
    return run_batch(job, deals, threads, progress=progress)


def run_batch(
    job: Job, source: DealSource, threads: int | None = None, *, progress: bool = False
) -> Batch:
    threads = thread_count(threads)
    deals = Deals(source, job.rules, job.scheme)
    with progress_bar(f"Solving under {job.rules}", len(deals), shown=progress) as report:
        return Batch._of(solve_all(job, deals, threads, report), job, deals.seeds)


def verify_many(
    deals: DealSource,
    solutions: Iterable[Iterable[Move | str] | str],
    *,
    rules: Rules | str = "canfield",
    scheme: str = "canfield",
) -> NDArray[np.bool_]:
    """For each deal, whether its moves are all legal and win. `verify` tells why one fails.

    Args:
        deals: Seeds of `scheme` (a range, an array or any iterable), positions, or the path of a
            file of either.
        solutions: For each deal, its moves in any form that `verify` takes.
        rules: Rules, or the name of a preset.
        scheme: How a seed becomes a deal.
    """
    rules = as_rules(rules)
    checked = Deals(deals, rules, scheme)
    if not isinstance(solutions, Iterable) or isinstance(solutions, str | Mapping):
        raise InputError(f"solutions must be a list of move lists, not {quote(solutions)}")
    remaining = iter(solutions)
    exhausted = object()
    wins = np.zeros(len(checked), bool)
    for index, start in enumerate(checked.snapshots()):
        try:
            moves = next(remaining)
        except StopIteration:
            raise InputError(f"there are {len(wins)} deals but {index} solutions") from None
        with located(f"index {index}"):
            line = array("H", move_codes(moves))
        wins[index] = start.piles(rules).cards_up_after(line) == PACK_SIZE
    if next(remaining, exhausted) is not exhausted:
        raise InputError(f"there are more solutions than the {len(wins)} deals")
    return wins
