"""Files of many deals: positions as JSON Lines, or seeds."""

import os
import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from canfield._dealing.schemes import Scheme
from canfield._errors import InputError
from canfield._files.reading import position_in_json, read_file
from canfield._files.seeds import check_above, seeds_in_list, seeds_in_table
from canfield._formats.json_text import json_values
from canfield._formats.tables import Header
from canfield._position import Position
from canfield._support.checks import located
from canfield._support.text import numbered_lines

MAX_DEALS_FILE_SIZE = 256 * 2**20

_MOST_TITLE_LINES = 100
_OBJECT = re.compile(r"""\{\s*+["']""")


@dataclass(frozen=True)
class DealsFile:
    """The seeds or the positions in a file, with the line of each."""

    name: str
    deals: list[Any] = field(repr=False)
    lines: "array[int]" = field(repr=False)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.deals)

    def place(self, index: int) -> str:
        return f"{self.name}: line {self.lines[index]}"


def load_deals(path: str | os.PathLike[str], scheme: Scheme) -> DealsFile:
    name = os.fsdecode(path)
    with located(name):
        return deals_in(read_file(path, MAX_DEALS_FILE_SIZE), name, scheme)


def deals_in(text: str, name: str, scheme: Scheme) -> DealsFile:
    found = DealsFile(name, [], array("I"))
    for line, deal in _numbered_deals(text, scheme):
        found.lines.append(line)
        found.deals.append(deal)
    if not found.deals:
        raise InputError("there are no deals here; expected seeds, or a JSON position on each line")
    return found


def _numbered_deals(text: str, scheme: Scheme) -> Iterator[tuple[int, Any]]:
    lines = numbered_lines(text)
    first_lines = list(islice(lines, _MOST_TITLE_LINES))
    if not (header := Header.among(first_lines)):
        if _OBJECT.search(text):
            return _positions(text)
        return seeds_in_list(chain(first_lines, lines), scheme)
    check_above(header, (each for each in first_lines if each[0] < header.first_line))
    below = chain((each for each in first_lines if each[0] > header.last_line), lines)
    if header.names == ["seed"] or (header.names[0] == "seeds" and not any(header.names[1:])):
        return seeds_in_list(below, scheme, heading=header.names[0])
    return seeds_in_table(below, header, scheme)


def _positions(text: str) -> Iterator[tuple[int, Position]]:
    for line, value in json_values(text):
        with located(f"line {line}"):
            if not isinstance(value, list):
                yield line, position_in_json(value)
                continue
            for number, item in enumerate(value, start=1):
                with located(f"item {number}"):
                    yield line, position_in_json(item)
