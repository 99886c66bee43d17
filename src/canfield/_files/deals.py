"""Files of many deals: seeds as a list or a table, or positions as JSON."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from canfield._dealing.schemes import deal
from canfield._errors import InputError
from canfield._files.opening import Source, name_of, opened
from canfield._files.reading import board_in_record
from canfield._files.records import Records
from canfield._formats.json_text import or_raise, parsed_if_text
from canfield._formats.packs import may_be_a_pack
from canfield._formats.seed_lists import seeds_in_list
from canfield._formats.tables import seed_in
from canfield._position import Position
from canfield._support.text import numbered_lines
from canfield._terms import Terms

MAX_DEALS_FILE_SIZE = 256 * 2**20


@dataclass
class DealsFile:
    """The seeds or the positions in a file, with the line of each. The seeds are not checked."""

    name: str
    terms: Terms
    deals: list[Any] = field(default_factory=list, repr=False)
    lines: "array[int]" = field(default_factory=lambda: array("I"), repr=False)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.deals)

    def place(self, index: int) -> str:
        return f"{self.name}: line {self.lines[index]}"


def load_deals(source: Source, terms: Terms) -> DealsFile:
    found = DealsFile(name_of(source), terms)
    with opened(source) as text:
        whole, records = text.whole(MAX_DEALS_FILE_SIZE), Records(text)
        if records.exist:
            _read_records(records, found)
        else:
            for line, seed in seeds_in_list(numbered_lines(whole), records.heading):
                found.lines.append(line)
                found.deals.append(seed)
            _check_are_seeds(found)
        found.terms = found.terms.settled(records.heading.terms, "the file")
        if not found.deals:
            raise InputError("there are no deals here; expected seeds, or positions as JSON")
    return found


def _check_are_seeds(found: DealsFile) -> None:
    if found.deals[:1] == [0] and found.name.lower().endswith((".csv", ".tsv")):
        doubt = "0 may be a seed, or the name that pandas gives a column"
    elif may_be_a_pack(found.deals):
        doubt = "these numbers may be seeds, or the cards of one pack"
    else:
        return
    raise InputError(f"line {found.lines[0]}: {doubt}; for seeds, head a column of them seed")


def _read_records(records: Records, found: DealsFile) -> None:
    """They are seeds if every one has a seed that deals its position, if any."""
    positions: list[Position | None] = []
    given, first = found.terms, None
    for line, record in records:
        try:
            found.terms = first = records.terms_of(record := or_raise(record), given).like(first)
            seed, position = seed_in(record.get("seed", "" if records.header else None)), None
            if seed is None or record.get("position") is not None:
                data = parsed_if_text(record.get("position"))
                position = Position.from_dict(data) if data else board_in_record(Position, record)
                if seed is not None and deal(seed, scheme=found.terms.scheme) != position:
                    seed = None  # it is only where the game began
        except InputError as error:
            raise InputError(f"line {line}: {error}") from None
        found.lines.append(line)
        found.deals.append(seed)
        positions.append(position)
    if None in found.deals:
        if None in positions:
            line = found.lines[positions.index(None)]
            raise InputError(f"line {line}: this has only a seed, but others only a position")
        found.deals = positions
