"""The winnable seeds of a scheme, in order. Deal number n is the n-th of them."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from time import monotonic
from typing import NamedTuple

from canfield._bulk.counting import Stretch
from canfield._bulk.deals import MAX_DEALS, Deals
from canfield._bulk.job import Job
from canfield._bulk.pool import run_pool, thread_count
from canfield._bulk.results import Lines, line_at
from canfield._core.engines import decode_line, make_grader
from canfield._core.limits import Count, Limits, Size
from canfield._dealing.schemes import as_scheme
from canfield._errors import UndecidedError
from canfield._fair.difficulty import GAMES, Difficulty, as_band, grade_of
from canfield._moves import Move
from canfield._position import Position, from_row
from canfield._rules import Rules, as_rules
from canfield._support.checks import whole_number

# Seeds are solved a round at a time, so no thread runs on while the caller is away.
_LEAST_ROUND = 4
_MOST_ROUND = 2**14
_ROUND_SECONDS = 4  # longer rounds stop growing, as Ctrl-C loses the one in hand
_MOST_GRADED = 2**10
_MOST_PASSED = 2**18  # on the way to `start`
# Between two deals. They must fit on a line, and limits that decide nothing must end the run.
_MOST_SKIPPED = 10_000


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
    max_nodes: Count | None = None,
    timeout: float | None = None,
    memory: Size | None = None,
) -> Iterator[WinnableDeal]:
    """Yield the deals that can be won with every card known, lazily and in the order of seeds.

    A seed that hits a limit can't be passed over without changing every later number, so it raises
    `UndecidedError` once the deals before it have been yielded. The limits are those of `solve`.

    Args:
        rules: Rules, or the name of a preset.
        scheme: How a seed becomes a deal.
        start: Skip the deals whose numbers are below this. It is not a seed. Every earlier seed is
            still solved, as quickly as by `solve_many`.
        difficulty: Yield only "easy", "medium", "hard" or "expert" deals. Each keeps its number.
        threads: How many to use. The default is one for each core.
    """
    rules = as_rules(rules)
    start = whole_number(start, "start", 0, MAX_DEALS)
    band = None if difficulty is None else as_band(difficulty)
    series = Series(rules, as_scheme(scheme).name, graded=band is not None, only=band)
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
    line: Sequence[int]
    difficulty: Difficulty | None
    skipped: list[int] | None  # the open seeds since the last deal; None until there has been one


class Series(NamedTuple):
    """What the deals of a library share."""

    rules: Rules
    scheme: str
    graded: bool = False
    only: str | None = None  # a band


class Numbering:
    def __init__(
        self, series: Series, limits: Limits, threads: int | None, *, skip_unknown: bool = False
    ) -> None:
        self._series, self._threads = series, thread_count(threads)
        self._job = Job(rules=series.rules, scheme=series.scheme, limits=limits)
        self._seeds = as_scheme(series.scheme).plain_seeds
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
                size = 2 * seeds
            for deal in self._chosen(stretch, results.lines) if results.lines else ():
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

    def _chosen(self, stretch: Stretch, lines: dict[int, Lines]) -> Iterator[Numbered]:
        seeds = stretch.winnable_seeds()
        deals = self._job.deals(seeds)
        found = zip(seeds, deals.snapshots(), self._grades(deals), strict=True)
        for number, (seed, start, grade) in enumerate(found, start=stretch.first_number):
            if grade is None or self._series.only in {None, grade.band}:
                line = line_at(lines, seed - stretch.first_seed)
                yield Numbered(number, seed, start.row, line, grade, self._skipped_before(seed))

    def _grades(self, deals: Deals) -> Sequence[Difficulty | None]:
        if not self._series.graded:
            return [None] * len(deals)
        start_pool = make_grader(self._series.rules, GAMES).start_pool
        blocks = sorted(run_pool(start_pool, deals.blocks(), min(self._threads, len(deals))))
        return [grade_of(wins) for _, block_wins in blocks for wins in block_wins]
