"""Tables of deals, and the numbers in them."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from canfield._cards import PACK_SIZE
from canfield._errors import InputError
from canfield._support.checks import quote
from canfield._support.text import UNREADABLE, NumberedLine
from canfield._terms import TERM_KEYS, plain_key

# Neither #12345 nor a spreadsheet's error, such as #N/A, #NV, #VALUE! or #WERT!, is a comment.
COMMENT = re.compile(r"#(?![0-9]|(?i:ms)[0-9]|\w/\w\b|NV\b|[^\s#!?a-z]{3,12}[!?]).*+|//.*+")

_COMMENT_MARKS = ("# ", "//")  # these leave no doubt
_DIGITS = re.compile(r"#?([0-9]{1,1000})")
# As a program writes a float. With three decimals, the point could be a mark between thousands.
_FLOAT = re.compile(r"[0-9]{1,20}\.00?|[0-9](?:\.[0-9]{1,20})?e\+?[0-9]{1,2}", re.IGNORECASE)
_JSON_OBJECT = re.compile(r'\{\s*+(?:"|$)')
_MOST_HEADER_LINES = 8


@dataclass(frozen=True)
class Header:
    names: list[str]  # as `plain_key` has them
    cells: list[str]
    delimiter: str
    first_line: int
    last_line: int

    @classmethod
    def among(cls, lines: list[NumberedLine]) -> Header | None:
        """The first row that has a cell named seed, unless JSON starts before it."""
        for start, (_, line) in enumerate(lines):
            if _JSON_OBJECT.search(line):
                break
            span, headers = lines[start : start + _MOST_HEADER_LINES], []
            for delimiter in ",;\t":
                with suppress(InputError, StopIteration):  # a title need not be CSV
                    first, last, cells = next(_rows_in(span, delimiter))
                    is_a_label = "".join(cells).lower() == "seeds"  # of a list
                    if "seed" in (names := [*map(plain_key, cells)]) and not is_a_label:
                        headers.append(cls(names, cells, delimiter, first, last))
            if headers:
                return max(headers, key=lambda header: len(header.names))
        return None

    def records_in(self, lines: Iterable[NumberedLine]) -> Iterator[tuple[int, Any]]:
        """The cells of each row below, by their names, or an `InputError` for a row in doubt."""
        for name in "seed", "moves", *TERM_KEYS:
            if self.names.count(name) > 1:
                raise InputError(f"line {self.first_line}: two columns are headed {name}")
        if any(map(_DIGITS.fullmatch, self.names[self.names.index("seed") + 1 :][:1])):
            raise InputError(f"line {self.first_line}: the seeds must be below their heading")
        width, below = len(self.names), (each for each in lines if each[0] > self.last_line)
        for number, _, cells in _rows_in(below, self.delimiter):
            record = {name: cell for name, cell in zip(self.names, cells, strict=False) if cell}
            if len(record.get("position", "")) < PACK_SIZE:  # a place in a ranking, say
                record.pop("position", None)
            if not any(cells) or cells == self.cells:  # as where two files were joined
                continue
            if COMMENT.match(cells[0]) and not cells[0].startswith(_COMMENT_MARKS):
                if len(cells) > 1 or not cells[0].strip("#"):  # a number too wide for its column
                    yield number, InputError("this may be a row or a comment; start one with '# '")
            elif any(cells[width:]) and " # " not in cells[width - 1]:
                yield number, InputError("this row has more cells than the header")
            else:
                yield number, record


def _rows_in(lines: Iterable[NumberedLine], delimiter: str) -> Iterator[tuple[int, int, list[str]]]:
    """The first line, last line and cells of each row. A quoted cell may hold line breaks."""
    numbers: list[int] = []

    def texts() -> Iterator[str]:
        for number, line in lines:
            if numbers or not line.lstrip().startswith(_COMMENT_MARKS):
                numbers.append(number)
                yield line.rstrip(" ") + "\n"

    try:
        for cells in csv.reader(texts(), delimiter=delimiter, skipinitialspace=True, strict=True):
            yield numbers[0], numbers[-1], [cell.strip() for cell in cells]
            numbers.clear()
    except csv.Error as error:
        raise InputError(f"line {numbers[0]}: the CSV is malformed ({error})") from None


def number_in(cell: Any) -> Any:
    """The whole number that a cell shows in full. Any other is left as it is."""
    if not isinstance(cell, str):
        return cell
    if digits := _DIGITS.fullmatch(cell := cell.partition(" # ")[0].strip()):
        return int(digits[1])
    if not _FLOAT.fullmatch(cell) or (number := Decimal(cell)) != int(number):
        return cell
    if number >= 2**53 or number.as_tuple().exponent > 0:  # type: ignore[operator]
        raise InputError(f"{quote(cell)} may have been rounded; save it with all its digits")
    return int(number)


def seed_in(cell: Any) -> Any:
    """Its scheme has yet to check it."""
    if isinstance(seed := number_in(cell), str) and seed.startswith(("ms", "#ms")):
        return seed.removeprefix("#")
    if isinstance(seed, str):
        advice = "save it as UTF-8" if UNREADABLE in seed else "write only its digits, as in 12345"
        raise InputError(f"{quote(seed)} is not a seed; {advice}")
    return seed
