"""Checking a library: each deal is that of its seed, its moves win, and its number is right."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, pairwise
from typing import Any

import numpy as np

from canfield._batches.checks import check_all
from canfield._batches.solving import Job, solve_all
from canfield._core.limits import Limits, thread_count
from canfield._core.native import UNKNOWN, WON, Snapshot
from canfield._errors import InputError, located, quote
from canfield._input.json_text import parsed_if_text
from canfield._libraries.records import Entry, deal_as_json
from canfield._model.position import Position
from canfield._model.terms import SCHEMES
from canfield._solver.fair import GRADING_GAMES, grade_of
from canfield._support.extras import progress_bar

OTHER_POSITION = "the position is not the deal of this seed in the {} scheme"

_CHECKED_AT_ONCE = 1024
_TOO_HIGH = "its number is too high for its seed"


class Audit:
    """Its attributes are whole once `failures` has given them all."""

    def __init__(self, entries: Iterator[Entry]) -> None:
        self.first = self.last = next(entries)
        self.series, self._remaining = self.first.series, chain([self.first], entries)
        # As far as the lines show. A library of one band may start at any number.
        is_late = self.first.number > 1 and not self.series.only
        self.lacks_its_start = is_late or self.first.skipped == []
        self.deals, self.has_decimal_commas = 0, False
        self.skipped_seeds: list[int] = []
        self.unknown_seeds: list[int] = []  # between its deals

    def failures(self, limits: Limits, threads: int | None) -> Iterator[dict[str, Any]]:
        """The limits are for the seeds between its deals."""
        job, threads = Job(self.series.rules, self.series.scheme, limits), thread_count(threads)
        with progress_bar("Checking", None, shown=True) as show:
            while block := list(islice(self._remaining, _CHECKED_AT_ONCE)):
                for entry, reason in zip(block, self._faults_of(block, job, threads), strict=True):
                    if reason:
                        place = {"line": entry.line, "number": entry.number, "seed": entry.seed}
                        yield place | {"reason": reason}
                    self.skipped_seeds += entry.skipped or ()
                    self.has_decimal_commas |= isinstance(entry.score, str) and "," in entry.score
                self.last, self.deals = block[-1], self.deals + len(block)
                show(self.deals)

    def _faults_of(self, block: list[Entry], job: Job, threads: int) -> list[str | None]:
        for entry in (entry for entry in block if entry.series != self.series):
            raise InputError(
                f"line {entry.line}: its rules, scheme or grading differ from those of line "
                f"{self.first.line}; keep each library in a file of its own"
            )
        deals = job.deals(np.array([entry.seed for entry in block], np.uint64))
        moves = [entry.moves for entry in block]
        replayed = check_all(deals, moves, 1, refuse_at=lambda row: f"line {block[row].line}")
        before_all = block[0]._replace(number=0, seed=SCHEMES[job.scheme].start - 1, skipped=None)
        steps = [*pairwise([self.last if self.deals else before_all, *block])]
        won = replayed.won.tolist()
        faults = [
            _deal_fault(entry, dealt)
            or (None if won[row] else replayed.reason(row))
            or _grade_fault(entry)
            or _order_fault(*steps[row])
            for row, (entry, dealt) in enumerate(zip(block, deals.snapshots(), strict=True))
        ]
        in_order = {row: step for row, step in enumerate(steps) if not faults[row]}
        if not self.deals and self.lacks_its_start and self.first.skipped is not None:
            in_order.pop(0, None)  # the lost lines had skipped seeds
        for row, fault in _number_faults(in_order, self.unknown_seeds, job, threads).items():
            faults[row] = fault
        return faults


def _deal_fault(entry: Entry, dealt: Snapshot) -> str | None:
    if (given := entry.position) == deal_as_json(dealt.row):
        return None
    with located(f"line {entry.line}: position"):  # it may be the same, spelt another way
        given = parsed_if_text(given)
    try:
        if Position.from_dict(given) == dealt.position():
            return None
    except InputError as error:
        return f"position: {error}"
    return OTHER_POSITION.format(entry.series.scheme)


def _grade_fault(entry: Entry) -> str | None:
    """Another version may grade a deal otherwise, so this is only whether it is a grade."""
    if not (entry.series.graded or entry.series.only):
        return None
    with suppress(ValueError, OverflowError):
        score = float(str(entry.score).replace(",", "."))
        grade = grade_of(min(max(round(GRADING_GAMES * (1 - score)), 0), GRADING_GAMES))
        if (grade.band, grade.score) == (entry.band, score):
            only = entry.series.only
            return None if only in {None, grade.band} else f"it is {grade.band}, not {only}"
    return f"{quote(entry.band)} with a score of {quote(entry.score)} is not a grade"


def _order_fault(previous: Entry, entry: Entry) -> str | None:
    number, seed = previous.number, previous.seed
    if entry.number <= number or entry.seed <= seed:
        return f"it is out of order, after deal {number} (seed {seed})"
    if number and not entry.series.only and entry.number != number + 1:
        return f"deal {number + 1} should come here"
    if entry.skipped is None and previous.skipped is not None:
        return 'seeds were skipped above, so it should have "skipped" too'
    skipped = entry.skipped or ()
    if skipped and any(low >= high for low, high in pairwise([seed, *skipped, entry.seed])):
        return "its skipped seeds don't lie in order between the last deal's and its own"
    if entry.number - number > entry.seed - seed - len(skipped):
        return _TOO_HIGH
    return None


def _number_faults(
    steps: dict[int, tuple[Entry, Entry]], unknown_seeds: list[int], job: Job, threads: int
) -> dict[int, str]:
    """The seeds between two deals must have just as many wins as their numbers leave room for."""
    steps = {row: step for row, step in steps.items() if step[1].seed > step[0].seed + 1}
    room = {row: entry.number - last.number - 1 for row, (last, entry) in steps.items()}
    faults: dict[int, str] = {}
    undecided: set[int] = set()

    def seeds_between() -> Iterator[tuple[int, int]]:
        for row, (last, entry) in steps.items():
            skipped = {*(entry.skipped or ())}
            for seed in range(last.seed + 1, entry.seed):
                if row in faults or row in undecided:  # a false seed may leave a vast gap
                    break
                if seed not in skipped:
                    yield row, seed

    remaining = seeds_between()
    while some := list(islice(remaining, _CHECKED_AT_ONCE)):
        deals = job.deals(np.array([seed for _, seed in some], np.uint64))
        verdicts = solve_all(job, deals, threads).verdicts
        for (row, seed), verdict in zip(some, verdicts.tolist(), strict=True):
            room[row] -= verdict == WON
            if room[row] < 0:
                faults.setdefault(row, f"its number is too low, as seed {seed} can be won too")
            elif verdict == UNKNOWN:
                undecided.add(row)
                unknown_seeds.append(seed)
    too_high = (row for row in steps if room[row] > 0 and row not in undecided)
    return faults | dict.fromkeys(too_high, _TOO_HIGH)
