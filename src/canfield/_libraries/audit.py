"""Checking a library: each deal is that of its seed, its moves win, and the numbers follow on."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Any

from canfield._bulk.checking import check_all
from canfield._bulk.deals import Deals
from canfield._dealing.schemes import as_scheme
from canfield._errors import InputError
from canfield._formats.json_text import parse_json
from canfield._libraries.numbering import Series
from canfield._libraries.records import Record, deal_as_json
from canfield._position import Position
from canfield._replay import Snapshot
from canfield._support.checks import located

_EXAMPLES = 20
_CHECKED_AT_ONCE = 256


@dataclass
class Audit:
    first: Record
    last: Record
    deals: int = 0
    failed: int = 0
    first_failures: list[dict[str, Any]] = field(default_factory=list)
    skipped_seeds: list[int] = field(default_factory=list)

    @property
    def series(self) -> Series:
        return self.first.series

    @property
    def lacks_its_start(self) -> bool:
        """As far as the lines show. A library of one band may start at any number."""
        has_skipped_before = self.first.skipped == []
        return has_skipped_before or (self.first.number > 1 and not self.series.only)


def audit(records: Iterable[Record]) -> Audit:
    """There must be at least one record."""
    remaining = iter(records)
    block = [next(remaining)]
    found = Audit(block[0], block[0])
    while block:
        _check_block(block, found)
        block = list(islice(remaining, _CHECKED_AT_ONCE))
    return found


def _check_block(block: list[Record], found: Audit) -> None:
    series = found.series
    for record in block:
        if record.series != series:
            raise InputError(
                f"line {record.line}: its rules, scheme or grading differ from those of line "
                f"{found.first.line}; keep each library in a file of its own"
            )
    deals = Deals([record.seed for record in block], series.rules, series.scheme)
    replayed = check_all(
        deals,
        [record.moves for record in block],
        series.rules,
        threads=1,
        refuse_at=lambda row: f"line {block[row].line}",
    )
    for row, (record, start) in enumerate(zip(block, deals.snapshots(), strict=True)):
        previous = found.last if found.deals else None
        reason = _deal_fault(record, start) or replayed.reason(row)
        if reason := reason or _order_fault(record, previous):
            found.failed += 1
            if found.failed <= _EXAMPLES:
                place = {"line": record.line, "number": record.number, "seed": record.seed}
                found.first_failures.append(place | {"reason": reason})
        found.skipped_seeds += record.skipped or ()
        found.last = record
        found.deals += 1


def _deal_fault(record: Record, start: Snapshot) -> str | None:
    if record.position != deal_as_json(start.row):  # it may be the same, spelt another way
        with located(f"line {record.line}: position"):
            given = parse_json(record.position)
        try:
            if Position.from_dict(given) != start.position():
                scheme = record.series.scheme
                return f"the position is not the deal of this seed in the {scheme} scheme"
        except InputError as error:
            return f"position: {error}"
    return None


def _order_fault(record: Record, previous: Record | None) -> str | None:
    first_seed = as_scheme(record.series.scheme).plain_seeds.start
    number, seed = (previous.number, previous.seed) if previous else (0, first_seed - 1)
    if record.number <= number or record.seed <= seed:
        return f"it is out of order, after deal {number} (seed {seed})"
    if previous and not record.series.only and record.number != number + 1:
        return f"deal {number + 1} should come here"
    if record.skipped is None and previous and previous.skipped is not None:
        return 'seeds were skipped above, so it should have "skipped" too'
    skipped = record.skipped or ()
    if skipped and any(low >= high for low, high in pairwise([seed, *skipped, record.seed])):
        return "its skipped seeds don't lie in order between the last deal's and its own"
    if record.number - number > record.seed - seed - len(skipped):
        return "its number is too high for its seed"
    return None
