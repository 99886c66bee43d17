"""Reading a library's records, as JSON Lines or CSV."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from canfield._errors import InputError
from canfield._files.lines import MAX_TITLE_LINES, TOO_LONG, is_too_long
from canfield._formats.tables import Header
from canfield._libraries.records import Record, record_in_cells, record_in_json
from canfield._support.text import NumberedLine

Row = TypeVar("Row")


class Reader:
    """Gives each record once."""

    def __init__(self, lines: Iterator[NumberedLine]) -> None:
        lines = _whole_lines(lines)
        first_lines = list(islice(lines, MAX_TITLE_LINES))
        self.header = Header.among(first_lines)  # of a CSV file
        self.has_decimal_commas = False  # so far
        if self.header:
            starts = [self.header.last_line + 1]
        else:
            starts = [number for number, line in first_lines if "{" in line or "}" in line]
        if not starts:
            raise InputError(
                'there is no library here, nor any game with "moves"; canfield library makes one'
            )
        self._lines = chain((each for each in first_lines if each[0] >= starts[0]), lines)

    def __iter__(self) -> Iterator[Record]:
        if not (header := self.header):
            return _records(self._lines, record_in_json)

        def record_in_row(row: list[str], line: int) -> Record:
            cells = dict(zip(header.names, row, strict=False))
            self.has_decimal_commas |= "," in cells.get("score", "")
            return record_in_cells(cells, line, header.delimiter)

        return _records(header.rows_in(self._lines), record_in_row)


def _records(
    rows: Iterable[tuple[int, Row]], parse: Callable[[Row, int], Record]
) -> Iterator[Record]:
    is_empty = True
    for number, row in rows:
        try:
            record = parse(row, number)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
        is_empty = False
        yield record
    if is_empty:
        raise InputError("this library has no deals")


def _whole_lines(lines: Iterator[NumberedLine]) -> Iterator[NumberedLine]:
    for number, line in lines:
        if is_too_long(line):
            raise InputError(f"line {number} {TOO_LONG}")
        yield number, line
