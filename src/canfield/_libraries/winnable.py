"""The winnable seeds of a scheme. Deal number n is the n-th of them, so none may be skipped."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from time import monotonic
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from canfield._batches.deals import MAX_DEALS, Deals
from canfield._batches.results import Results
from canfield._batches.solving import Job, Threads, solve_all
from canfield._core.limits import Count, Limits, Size, thread_count
from canfield._core.native import UNKNOWN, WON, decode_line, make_grader
from canfield._errors import UndecidedError
from canfield._model.cards import Move
from canfield._model.position import Position, from_row
from canfield._model.rules import Rules
from canfield._model.terms import SCHEMES, Terms
from canfield._pickles import public_record
from canfield._solver.fair import BANDS, GRADING_GAMES, Difficulty, grade_of
from canfield._support.values import chosen, whole_number

# Seeds are solved a round at a time, so no thread runs on while the caller is away.
_LEAST_ROUND = 4
_MOST_ROUND = 2**14
_ROUND_SECONDS = 2  # longer rounds stop growing, as Ctrl-C loses the one in hand
_MOST_GRADED = 2**10
_MOST_PASSED = 2**18  # on the way to `start`
# Between two deals. They must fit on a line, and limits that decide nothing must end the run.
_MOST_SKIPPED = 10_000


@dataclass(frozen=True)
class Stretch:
    """Consecutive seeds, all decided."""

    first_seed: int
    first_number: int
    won: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(0, np.bool_))

    @property
    def next_seed(self) -> int:
        return self.first_seed + len(self.won)

    @property
    def next_number(self) -> int:
        return self.first_number + int(self.won.sum())

    def winnable_seeds(self) -> list[int]:
        return [self.first_seed + offset for offset in np.flatnonzero(self.won).tolist()]

    def sequel(self) -> "Stretch":
        """An empty stretch that starts where this one ends."""
        return Stretch(self.next_seed, self.next_number)

    def extended(
        self, job: Job, size: int, threads: int, settle: Callable[["Stretch"], bool | None]
    ) -> tuple["Stretch", Results]:
        """With `size` more seeds, or with those before the first that stays unknown.

        `settle` is given the stretch up to each unknown seed, and may say whether that one is won.
        """
        seeds = range(self.next_seed, self.next_seed + size)
        results = solve_all(job, job.deals(seeds), threads)
        won = np.concatenate([self.won, results.verdicts == WON])
        for offset in len(self.won) + np.flatnonzero(results.verdicts == UNKNOWN):
            so_far = replace(self, won=won[:offset])
            if (is_won := settle(so_far)) is None:
                return so_far, results
            won[offset] = is_won
        return replace(self, won=won), results


@public_record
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
    max_nodes: Count | None = None,
    timeout: float | None = None,
    memory: Size | None = None,
) -> Iterator[WinnableDeal]:
    """Yield the deals that can be won with every card known, lazily and in the order of seeds.

    A seed that hits a limit can't be passed over without changing every later number, so it raises
    `UndecidedError` once the deals before it have been yielded.
    The arguments that aren't listed here are those of `solve_many`.

    Args:
        start: Skip the deals whose numbers are below this. It is not a seed. Every earlier seed is
            still solved, as quickly as by `solve_many`.
        difficulty: Yield only "easy", "medium", "hard" or "expert" deals. Each keeps its number.
    """
    terms = Terms.of(rules, scheme)
    start = whole_number(start, "start", 0, MAX_DEALS)
    band = None if difficulty is None else chosen(difficulty, BANDS, "difficulty")
    series = Series(terms.rules, terms.scheme, graded=band is not None, only=band)
    numbering = Numbering(series, Limits.checked(max_nodes, timeout, memory), threads)
    return (
        WinnableDeal(
            number=number,
            seed=seed,
            position=from_row(row),
            moves=decode_line(line),
            difficulty=grade,
        )
        for number, seed, row, line, grade, _ in numbering.deals(start=start)
    )


class Numbered(NamedTuple):
    """A `WinnableDeal`, in the forms that the core gave."""

    number: int
    seed: int
    row: bytes
    line: bytes
    difficulty: Difficulty | None
    skipped: list[int] | None  # the seeds since the last deal; None until one has been skipped


class Series(NamedTuple):
    """What the deals of a library share."""

    rules: Rules
    scheme: str
    graded: bool = False
    only: str | None = None  # a band


class Numbering:
    def __init__(
        self, series: Series, limits: Limits, threads: int | None, skip_unknown: bool = False
    ) -> None:
        self._series, self._threads = series, thread_count(threads)
        self._job = Job(series.rules, series.scheme, limits)
        self._seeds = SCHEMES[series.scheme]
        self._next = Stretch(self._seeds.start, 1)
        self._skips_unknown, self._has_skipped = skip_unknown, False
        self._skipped: deque[int] = deque()  # those that no deal has reported yet

    def resume_after(self, number: int, seed: int, *, has_skipped: bool) -> None:
        self._next, self._has_skipped = Stretch(seed + 1, number + 1), has_skipped

    def deals(self, *, start: int = 1, count: int | None = None) -> Iterator[Numbered]:
        with_lines = replace(self._job, solutions=True, verify=True)
        size, most = _LEAST_ROUND, _MOST_GRADED if self._series.graded else _MOST_ROUND
        while (left := self._seeds.stop - self._next.first_seed) > 0:
            # A seed gives one deal at most, so no more seeds than deals are wanted wastes nothing.
            if (ahead := start - self._next.first_number) > 0:
                job, seeds = self._job, min(ahead, _MOST_PASSED, left)
            else:
                job, seeds = with_lines, min(size, max(count or size, _LEAST_ROUND), most, left)
            started = monotonic()
            stretch, results = self._next.extended(job, seeds, self._threads, self._settle)
            if job is with_lines and monotonic() - started < _ROUND_SECONDS:
                size = (4 if count else 2) * seeds  # with no count, the last round may be wasted
            for deal in () if results.lines is None else self._chosen(stretch, results.lines):
                yield deal
                if count is not None and not (count := count - 1):
                    return
            if len(stretch.won) < seeds:
                raise UndecidedError(
                    f"seed {stretch.next_seed} is unknown under {self._series.rules} in the "
                    f"{self._series.scheme} scheme, as its search hit a limit, so no deal from "
                    f"number {stretch.next_number:,} on can be numbered; raise the limits"
                )
            self._check_skipped(len(self._skipped))
            self._next = stretch.sequel()

    def _settle(self, before: Stretch) -> bool | None:
        """A seed that is skipped counts as lost."""
        if not self._skips_unknown:
            return None
        self._skipped.append(before.next_seed)
        return False

    def _check_skipped(self, count: int) -> None:
        if count > _MOST_SKIPPED:
            raise UndecidedError(
                f"more than {_MOST_SKIPPED:,} seeds hit a limit before the next deal was found; "
                "raise the limits"
            )

    def _skipped_before(self, seed: int) -> list[int] | None:
        skipped = []
        while self._skipped and self._skipped[0] < seed:
            skipped.append(self._skipped.popleft())
        self._check_skipped(len(skipped))
        self._has_skipped |= bool(skipped)
        return skipped if self._has_skipped else None

    def _chosen(self, stretch: Stretch, lines: NDArray[Any]) -> Iterator[Numbered]:
        seeds = stretch.winnable_seeds()
        deals = self._job.deals(np.array(seeds, np.uint64))
        found = zip(seeds, deals.snapshots(), self._grades(deals), strict=True)
        for number, (seed, start, grade) in enumerate(found, start=stretch.first_number):
            if grade is None or self._series.only in {None, grade.band}:
                line = lines[seed - stretch.first_seed]
                skipped = self._skipped_before(seed) if self._skipped or self._has_skipped else None
                yield Numbered(number, seed, start.row, line, grade, skipped)

    def _grades(self, deals: Deals) -> Sequence[Difficulty | None]:
        if not self._series.graded:
            return [None] * len(deals)
        threads = min(self._threads, len(deals))
        start_pool = partial(make_grader(self._series.rules, GRADING_GAMES).start_pool, threads)
        with closing(Threads(start_pool, threads)) as running:
            blocks = sorted(filter(None, running.run(deals.blocks())))
        return [grade_of(wins) for _, block_wins in blocks for wins in block_wins]
