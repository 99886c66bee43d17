"""Reading a library's records, as JSON Lines or CSV."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice

from canfield._errors import InputError
from canfield._files.lines import (
    MAX_TITLE_LINES,
    TOO_LONG,
    NumberedLine,
    is_too_long,
)
from canfield._libraries.records import Record, record_in_cells, record_in_json
from canfield._support.checks import located

_CSV_HEADER = re.compile(
    r'([,;\t])[" ]*+seed[" ]*+(?:\1|$)|^[" ]*+seed[" ]*+([,;\t])', re.IGNORECASE
)


class Reader:
    """Gives each record once. `copy` is told of the text of each, and of any header."""

    def __init__(
        self, lines: Iterator[NumberedLine], copy: Callable[[str], object] = lambda _: None
    ) -> None:
        self._lines, self._copy = _whole_lines(lines), copy
        self.header = ""  # of a CSV file, once reading has begun

    def __iter__(self) -> Iterator[Record]:
        lines = self._lines
        for number, line in islice(lines, MAX_TITLE_LINES):
            if "{" in line or "}" in line:
                return self._records(chain([(number, line)], lines), record_in_json)
            if header := _CSV_HEADER.search(line):
                self.header = line
                self._copy(line)
                with located(f"line {number}"):
                    return self._records(lines, _cell_reader(line, header[1] or header[2]))
        raise InputError(
            'there is no library here, nor any game with "moves"; canfield library makes one'
        )

    def _records(
        self, lines: Iterator[NumberedLine], parse: Callable[[str, int], Record]
    ) -> Iterator[Record]:
        is_empty = True
        for number, line in lines:
            try:
                record = parse(line, number)
            except InputError as error:
                raise InputError(f"line {number}: {error}") from None
            self._copy(line)
            is_empty = False
            yield record
        if is_empty:
            raise InputError("this library has no deals")


def _whole_lines(lines: Iterator[NumberedLine]) -> Iterator[NumberedLine]:
    for number, line in lines:
        if is_too_long(line):
            raise InputError(f"line {number} {TOO_LONG}")
        yield number, line if line.endswith("\n") else line + "\n"


def _cell_reader(header: str, delimiter: str) -> Callable[[str, int], Record]:
    def cells(line: str) -> list[str]:
        try:
            return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"the CSV is malformed ({error})") from None

    names = [name.strip().lower() for name in cells(header)]
    return lambda line, number: record_in_cells(dict(zip(names, cells(line), strict=False)), number)
