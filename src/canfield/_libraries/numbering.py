"""The winnable seeds of a scheme, in order. Deal number n is the n-th of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from canfield._batch import Batch, run_batch
from canfield._bulk.deals import MAX_DEALS
from canfield._core.engines import make_solver
from canfield._dealing.bulk import deal_rows
from canfield._dealing.schemes import as_scheme
from canfield._engine import Table
from canfield._errors import CanfieldError, whole_number
from canfield._fair.difficulty import Difficulty, as_band, grade_of, make_grader
from canfield._formats.rows import ROW_SIZE, position_on
from canfield._moves import Move
from canfield._position import Position
from canfield._rules import Rules, as_rules
from canfield._workers import thread_count

if TYPE_CHECKING:
    from canfield._core_portable import Solver

# Seeds are solved a round at a time, so no thread runs on while the caller is away.
_LEAST_ROUND = 4
_MOST_ROUND = 2**14
_MOST_GRADED = 2**10
_MOST_SKIPPED = 2**18


@dataclass(frozen=True, kw_only=True, slots=True)
class WinnableDeal:
    """One of `winnable_deals`. Its number, seed and position are the same in every version.

    Attributes:
        number: Its place among the winnable seeds of its scheme under its rules, from 1.
        seed: The seed that deals it.
        position: The deal.
        moves: A winning line, already replayed, with every draw and redeal.
        difficulty: Its grade, if the deals were chosen by difficulty. Otherwise None.
    """

    number: int
    seed: int
    position: Position
    moves: tuple[Move, ...]
    difficulty: Difficulty | None

    def __repr__(self) -> str:
        band = f", {self.difficulty.band}" if self.difficulty else ""
        return f"<WinnableDeal {self.number}: seed {self.seed}{band}>"


def winnable_deals(
    *,
    rules: Rules | str = "canfield",
    scheme: str = "canfield",
    start: int = 1,
    difficulty: str | None = None,
    threads: int | None = None,
    max_nodes: int | None = None,
    timeout: float | None = None,
    memory: int | None = None,
) -> Iterator[WinnableDeal]:
    """Yield the deals that can be won with every card known, lazily and in the order of seeds.

    A seed that hits a limit can't be passed over without changing every later number, so it raises
    `CanfieldError` once the deals before it have been yielded.

    Args:
        rules: Rules, or the name of a preset.
        scheme: How a seed becomes a deal.
        start: Skip the deals whose numbers are below this. It is not a seed. Every earlier seed is
            still solved, as quickly as by `solve_many`.
        difficulty: Yield only "easy", "medium", "hard" or "expert" deals. Each keeps its number.
        threads: How many to use. The default is one for each core.
        max_nodes: Give up on a deal after this many nodes.
        timeout: Give up on a deal after this many seconds.
        memory: Give up on a deal whose tables need more than this many bytes. The default is 1 GiB.
    """
    rules = as_rules(rules)
    start = whole_number(start, "start", 0, MAX_DEALS)
    band = None if difficulty is None else as_band(difficulty)
    series = Series(rules, as_scheme(scheme).name, graded=band is not None, only=band)
    solver = make_solver(rules, max_nodes=max_nodes, timeout=timeout, memory=memory)
    return (
        WinnableDeal(
            number=found.number,
            seed=found.seed,
            position=position_on(Table(found.row, 0, rules)),
            moves=found.moves,
            difficulty=found.difficulty,
        )
        for found in Numbering(series, solver, threads).deals(start=start)
    )


class UndecidedError(CanfieldError):
    """A seed hit a limit, so the deals after it have no numbers."""


@dataclass(frozen=True)
class Series:
    """What the deals of a library share."""

    rules: Rules
    scheme: str
    graded: bool = False
    only: str | None = None  # a band


class Found(NamedTuple):
    """A `WinnableDeal` without its `Position`, which would take longer to make than to solve."""

    number: int
    seed: int
    row: bytes
    moves: tuple[Move, ...]
    difficulty: Difficulty | None


class Numbering:
    def __init__(self, series: Series, solver: Solver, threads: int | None) -> None:
        self._series, self._solver, self._threads = series, solver, thread_count(threads)
        self._scheme = as_scheme(series.scheme)
        self._seeds = self._scheme.plain_seeds  # those yet to be solved
        self._number = 0  # of the last winnable seed before them

    def resume_after(self, number: int, seed: int) -> None:
        self._number, self._seeds = number, range(seed + 1, self._seeds.stop)

    def deals(self, *, start: int = 1, count: int | None = None) -> Iterator[Found]:
        # A seed gives one deal at most, so a round of no more seeds than are wanted wastes nothing.
        while self._seeds and (ahead := start - 1 - self._number) > 0:
            batch = self._solve(min(ahead, _MOST_SKIPPED), lines=False)
            self._pass(batch, self._wins_in(batch))
        size, most = _LEAST_ROUND, _MOST_GRADED if self._series.graded else _MOST_ROUND
        while self._seeds:
            size = min(size if count is None else max(count, _LEAST_ROUND), most)
            batch = self._solve(size, lines=True)
            wins = self._wins_in(batch)
            for found in self._chosen(batch, wins):
                yield found
                if count is not None and not (count := count - 1):
                    return
            self._pass(batch, wins)
            size *= 2

    def _solve(self, size: int, *, lines: bool) -> Batch:
        return run_batch(
            self._solver,
            self._seeds[:size],
            rules=self._series.rules,
            scheme=self._series.scheme,
            threads=self._threads,
            solutions=lines,
            verify=lines,
        )

    @staticmethod
    def _wins_in(batch: Batch) -> list[int]:
        """The indices of those that come before any unknown deal."""
        end = int(batch.unknown.argmax()) if batch.unknown.any() else len(batch)
        return list(map(int, np.flatnonzero(batch.won[:end])))

    def _chosen(self, batch: Batch, wins: list[int]) -> Iterator[Found]:
        if not wins:
            return
        seeds = [self._seeds[index] for index in wins]
        rows = deal_rows(np.array(seeds, np.uint64), self._scheme)
        for offset, grade in enumerate(self._grades(seeds)):
            if grade is None or self._series.only in {None, grade.band}:
                row = rows[offset * ROW_SIZE : (offset + 1) * ROW_SIZE]
                number = self._number + 1 + offset
                yield Found(number, seeds[offset], row, batch.moves(wins[offset]), grade)

    def _grades(self, seeds: list[int]) -> Sequence[Difficulty | None]:
        rules, scheme = self._series.rules, self._series.scheme
        if not self._series.graded:
            return [None] * len(seeds)
        grader = make_grader(rules)
        graded = run_batch(grader, seeds, rules=rules, scheme=scheme, threads=self._threads)
        return [grade_of(wins) for wins in graded.nodes.tolist()]

    def _pass(self, batch: Batch, wins: list[int]) -> None:
        self._number += len(wins)
        if batch.unknown.any():
            raise UndecidedError(
                f"seed {self._seeds[int(batch.unknown.argmax())]} is unknown under "
                f"{self._series.rules}, as its search hit a limit, so no deal from number "
                f"{self._number + 1:,} on can be numbered; raise the limits"
            )
        self._seeds = self._seeds[len(batch) :]
