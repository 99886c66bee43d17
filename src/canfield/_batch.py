"""Solving many deals on every core."""

from __future__ import annotations

from contextlib import closing
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.deals import BLOCK_SIZE, Deals, DealSource
from canfield._core.engines import LOST, UNKNOWN, WON, make_solver
from canfield._errors import InputError, whole_number
from canfield._moves import Move, unpack_line
from canfield._replay import replay_lines
from canfield._rules import Rules, as_rules
from canfield._scores import Scores
from canfield._summary import Summary
from canfield._support.progress import progress_bar
from canfield._workers import Lines, solve_blocks, thread_count

if TYPE_CHECKING:
    from canfield._core_portable import Grader, Player, Solver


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

    def __len__(self) -> int:
        return len(self.won)

    def moves(self, index: int) -> tuple[Move, ...]:
        """The winning line of the deal at `index`. Empty unless it was won.

        With `best_score=True`, it is the line that scores `cards[index]`.
        """
        if self._lines is None:
            raise InputError("this batch kept no moves; pass solutions=True to solve_many")
        index = whole_number(index, "the index", -len(self), len(self) - 1) % len(self)
        offset = index % BLOCK_SIZE
        return unpack_line(self._lines[index - offset][offset])

    def summary(self) -> Summary:
        """The counts, and the rate with its interval."""
        scores = Scores()
        if self.cards is not None and self.optimal is not None:
            scores.add(self.cards, self.optimal)
        return Summary(
            won=int(np.count_nonzero(self.won)),
            lost=int(np.count_nonzero(self.lost)),
            unknown=int(np.count_nonzero(self.unknown)),
            replayed=self._replayed,
            rules=self.rules,
            scheme=self.scheme,
            mean_score=scores.mean,
            score_interval=scores.interval,
            unproved_scores=scores.unproved,
        )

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
        memory: Give up on a deal whose tables need more than this many bytes. The default is 1 GiB.
    """
    rules = as_rules(rules)
    return run_batch(
        make_solver(
            rules,
            best_score=bool(best_score),
            tidy=bool(solutions),
            max_nodes=max_nodes,
            timeout=timeout,
            memory=memory,
        ),
        deals,
        rules=rules,
        scheme=scheme,
        threads=threads,
        solutions=solutions,
        verify=verify,
        best_score=bool(best_score),
        progress=progress,
    )


def run_batch(
    solver: Solver | Player | Grader,
    source: DealSource,
    *,
    rules: Rules,
    scheme: str,
    threads: int | None = None,
    solutions: bool = False,
    verify: bool = False,
    best_score: bool = False,
    progress: bool = False,
) -> Batch:
    """`solve_many` with a ready solver, which may have techniques switched off."""
    threads = thread_count(threads)
    deals = Deals(source, rules, scheme)
    verdicts = np.empty(len(deals), np.uint8)
    nodes = np.empty(len(deals), np.uint64)
    cards = np.empty(len(deals) if best_score else 0, np.uint8)
    optimal = np.empty(len(cards), np.bool_)
    lines = {}
    with (
        progress_bar(f"Solving under {rules}", len(deals), shown=progress) as report,
        closing(
            solve_blocks(deals, solver, threads, lines=bool(solutions or verify), report=report)
        ) as blocks,
    ):
        for block in blocks:
            if verify:
                replay_lines(block, deals, rules, scores=best_score)
            if solutions:
                lines[block.start] = block.lines
            rows = slice(block.start, block.start + BLOCK_SIZE)
            verdicts[rows], nodes[rows] = block.verdicts, block.nodes
            if best_score:
                cards[rows], optimal[rows] = block.cards, block.optimal

    batch = Batch()
    batch.seeds, batch.nodes = deals.seeds, nodes
    batch.won, batch.lost, batch.unknown = verdicts == WON, verdicts == LOST, verdicts == UNKNOWN
    batch.cards, batch.optimal = (cards, optimal) if best_score else (None, None)
    batch.rules, batch.scheme = rules, None if deals.seeds is None else scheme
    batch._replayed, batch._lines = bool(verify), lines if solutions else None
    return batch
