"""Checking a library: each deal is that of its seed, its moves win, and its number is right."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise
from typing import Any

from canfield._bulk.job import Job
from canfield._bulk.pool import thread_count
from canfield._bulk.solving import solve_all
from canfield._bulk.tally import EXAMPLES
from canfield._checks import check_all
from canfield._core.engines import UNKNOWN, WON
from canfield._core.limits import Limits
from canfield._dealing.schemes import as_scheme
from canfield._errors import InputError
from canfield._fair.difficulty import GAMES, grade_of
from canfield._formats.json_text import parsed_if_text
from canfield._libraries.numbering import Series
from canfield._libraries.records import Record, deal_as_json
from canfield._position import Position
from canfield._replay import Snapshot
from canfield._support.checks import located, quote
from canfield._support.progress import progress_bar

_CHECKED_AT_ONCE = 1024
_TOO_HIGH = "its number is too high for its seed"


@dataclass
class Audit:
    first: Record
    last: Record
    deals: int = 0
    failed: int = 0
    first_failures: list[dict[str, Any]] = field(default_factory=list)
    skipped_seeds: list[int] = field(default_factory=list)
    unknown_seeds: list[int] = field(default_factory=list)  # between its deals
    has_decimal_commas: bool = False

    @property
    def series(self) -> Series:
        return self.first.series

    @property
    def lacks_its_start(self) -> bool:
        """As far as the lines show. A library of one band may start at any number."""
        has_skipped_before = self.first.skipped == []
        return has_skipped_before or (self.first.number > 1 and not self.series.only)


def audit(first: Record, rest: Iterator[Record], limits: Limits, threads: int | None) -> Audit:
    """The limits are for the seeds between its deals."""
    found = Audit(first, first)
    job = Job(rules=first.series.rules, scheme=first.series.scheme, limits=limits)
    remaining, threads = chain([first], rest), thread_count(threads)
    with progress_bar("Checking", None, shown=True) as show:
        while block := list(islice(remaining, _CHECKED_AT_ONCE)):
            _check_block(block, found, job, threads)
            show(found.deals)
    return found


def _check_block(block: list[Record], found: Audit, job: Job, threads: int) -> None:
    for record in block:
        if record.series != found.series:
            raise InputError(
                f"line {record.line}: its rules, scheme or grading differ from those of line "
                f"{found.first.line}; keep each library in a file of its own"
            )
    deals, moves = job.deals(record.seed for record in block), [each.moves for each in block]
    replayed = check_all(deals, moves, 1, refuse_at=lambda row: f"line {block[row].line}")
    won = replayed.won.tolist()
    start = as_scheme(job.scheme).plain_seeds.start
    before_all = block[0]._replace(number=0, seed=start - 1, skipped=None)
    steps = [*pairwise([found.last if found.deals else before_all, *block])]
    faults = [
        _deal_fault(record, dealt)
        or (None if won[row] else replayed.reason(row))
        or _grade_fault(record)
        or _order_fault(*steps[row])
        for row, (record, dealt) in enumerate(zip(block, deals.snapshots(), strict=True))
    ]
    in_order = {row: step for row, step in enumerate(steps) if not faults[row]}
    if not found.deals and found.lacks_its_start and found.first.skipped is not None:
        in_order.pop(0, None)  # the lost lines had skipped seeds
    misnumbered = _number_faults(in_order, found, job, threads)
    for row, record in enumerate(block):
        if reason := faults[row] or misnumbered.get(row):
            found.failed += 1
            if found.failed <= EXAMPLES:
                place = {"line": record.line, "number": record.number, "seed": record.seed}
                found.first_failures.append(place | {"reason": reason})
        found.skipped_seeds += record.skipped or ()
        found.has_decimal_commas |= isinstance(record.score, str) and "," in record.score
    found.last, found.deals = block[-1], found.deals + len(block)


def _deal_fault(record: Record, dealt: Snapshot) -> str | None:
    if (given := record.position) == deal_as_json(dealt.row):
        return None
    with located(f"line {record.line}: position"):  # it may be the same, spelt another way
        given = parsed_if_text(given)
    try:
        if Position.from_dict(given) == dealt.position():
            return None
    except InputError as error:
        return f"position: {error}"
    return f"the position is not the deal of this seed in the {record.series.scheme} scheme"


def _grade_fault(record: Record) -> str | None:
    """Another version may grade a deal otherwise, so this is only whether it is a grade."""
    if not (record.series.graded or record.series.only):
        return None
    with suppress(ValueError, OverflowError):
        score = float(str(record.score).replace(",", "."))
        grade = grade_of(min(max(round(GAMES * (1 - score)), 0), GAMES))
        if (grade.band, grade.score) == (record.band, score):
            only = record.series.only
            return None if only in {None, grade.band} else f"it is {grade.band}, not {only}"
    return f"{quote(record.band)} with a score of {quote(record.score)} is not a grade"


def _order_fault(previous: Record, record: Record) -> str | None:
    number, seed = previous.number, previous.seed
    if record.number <= number or record.seed <= seed:
        return f"it is out of order, after deal {number} (seed {seed})"
    if number and not record.series.only and record.number != number + 1:
        return f"deal {number + 1} should come here"
    if record.skipped is None and previous.skipped is not None:
        return 'seeds were skipped above, so it should have "skipped" too'
    skipped = record.skipped or ()
    if skipped and any(low >= high for low, high in pairwise([seed, *skipped, record.seed])):
        return "its skipped seeds don't lie in order between the last deal's and its own"
    if record.number - number > record.seed - seed - len(skipped):
        return _TOO_HIGH
    return None


def _number_faults(
    steps: dict[int, tuple[Record, Record]], found: Audit, job: Job, threads: int
) -> dict[int, str]:
    """The seeds between two deals must have just as many wins as their numbers leave room for."""
    steps = {row: step for row, step in steps.items() if step[1].seed > step[0].seed + 1}
    room = {row: record.number - last.number - 1 for row, (last, record) in steps.items()}
    faults: dict[int, str] = {}
    undecided: set[int] = set()

    def seeds_between() -> Iterator[tuple[int, int]]:
        for row, (last, record) in steps.items():
            skipped = {*(record.skipped or ())}
            for seed in range(last.seed + 1, record.seed):
                if row in faults or row in undecided:  # a false seed may leave a vast gap
                    break
                if seed not in skipped:
                    yield row, seed

    remaining = seeds_between()
    while some := list(islice(remaining, _CHECKED_AT_ONCE)):
        verdicts = solve_all(job, job.deals(seed for _, seed in some), threads).verdicts
        for (row, seed), verdict in zip(some, verdicts.tolist(), strict=True):
            room[row] -= verdict == WON
            if room[row] < 0:
                faults.setdefault(row, f"its number is too low, as seed {seed} can be won too")
            elif verdict == UNKNOWN:
                undecided.add(row)
                found.unknown_seeds.append(seed)
    too_high = (row for row in steps if room[row] > 0 and row not in undecided)
    return faults | dict.fromkeys(too_high, _TOO_HIGH)
