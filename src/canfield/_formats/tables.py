"""Tables with a column of seeds, as spreadsheets in any locale save them."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

from canfield._errors import InputError
from canfield._support.checks import quote
from canfield._support.text import NumberedLine

# Neither #12345 nor a spreadsheet's error, such as #N/A, #NV, #VALUE! or #WERT!, is a comment.
COMMENT = re.compile(r"#(?![0-9]|(?i:ms)[0-9]|\w/\w\b|NV\b|[^\s#!?a-z]{3,12}[!?]).*+|//.*+")
COMMENT_MARKS = ("# ", "//")  # these leave no doubt
# A number of at most 64 bits, with a mark between its thousands. India's commas part lakhs too.
WITH_SPACES = r"[1-9][0-9]{0,2}(?: [0-9]{3}){1,6}"
WITH_COMMAS = r"[1-9][0-9]{0,2}(?:,[0-9]{3}){1,6}|[1-9][0-9]?(?:,[0-9]{2}){1,8},[0-9]{3}"

_WITH_OTHER_MARKS = r"[1-9][0-9]{0,2}([.'\u2019])[0-9]{3}(?:\1[0-9]{3})*"
_GROUPED_NUMBER = re.compile(f"{WITH_SPACES}|{WITH_COMMAS}|{_WITH_OTHER_MARKS}")
_TWO_WAYS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_ZERO_DECIMALS = re.compile(r"(.*[0-9])([.,])0+")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]+)?e\+?[0-9]{1,2}", re.IGNORECASE)
_JSON_OBJECT = re.compile(r'\{\s*+(?:"|$)')
_LONGEST_NUMBER = 60
_LONGEST_HEADER = 2**16
_MOST_HEADER_LINES = 8
_EXACT_IN_A_FLOAT = 2**53
SEED_NAMES = ("seed", "seeds")


@dataclass(frozen=True)
class Header:
    names: list[str]  # in lower case
    delimiter: str
    seed_column: int
    first_line: int
    last_line: int

    @classmethod
    def among(cls, lines: list[NumberedLine]) -> Header | None:
        """The first row that has a cell named seed, unless JSON starts before it."""
        lines = [(number, line[:_LONGEST_HEADER]) for number, line in lines]
        for start, (_, line) in enumerate(lines):
            if _JSON_OBJECT.search(line):
                break
            span, headers = lines[start : start + _MOST_HEADER_LINES], []
            for delimiter in ",;\t" if any("seed" in text.lower() for _, text in span) else "":
                with suppress(InputError, StopIteration):  # a title need not be CSV
                    first, last, cells = next(_rows_in(span, delimiter))
                    names = [cell.lower() for cell in cells]
                    column = next(at for at, name in enumerate(names) if name in SEED_NAMES)
                    headers.append(cls(names, delimiter, column, first, last))
            if headers:
                return max(headers, key=lambda header: len(header.names))
        return None

    def rows_in(self, lines: Iterable[NumberedLine]) -> Iterator[tuple[int, list[str]]]:
        """The rows below this header, each with the number of its line."""
        if sum(name in SEED_NAMES for name in self.names) > 1:
            raise InputError(f"line {self.first_line}: two columns are headed seed; rename one")
        for number, _, cells in _rows_in(lines, self.delimiter):
            if any(cells):
                yield number, cells


def _rows_in(lines: Iterable[NumberedLine], delimiter: str) -> Iterator[tuple[int, int, list[str]]]:
    """The first line, last line and cells of each row. A quoted cell may hold line breaks."""
    numbers: list[int] = []

    def texts() -> Iterator[str]:
        for number, line in lines:
            if numbers or not line.lstrip().startswith(COMMENT_MARKS):
                numbers.append(number)
                yield line.removesuffix("\n").rstrip(" ") + "\n"

    try:
        for cells in csv.reader(texts(), delimiter=delimiter, skipinitialspace=True, strict=True):
            yield numbers[0], numbers[-1], [cell.strip() for cell in cells]
            numbers.clear()
    except csv.Error as error:
        raise InputError(f"line {numbers[0]}: the CSV is malformed ({error})") from None


def plain_number(cell: str, delimiter: str = ",") -> str:
    """The digits of a whole number, however it is shown. Any other cell is left as it is."""
    if cell.isdigit() or len(cell) > _LONGEST_NUMBER:
        return cell
    if (match := _TWO_WAYS.fullmatch(cell)) and (
        # Semicolons go with decimal commas, and tabs with either kind.
        match[1] == "." or delimiter == ";" or (delimiter == "\t" and cell.endswith("000"))
    ):
        raise InputError(f"{quote(cell)} may show thousands or decimals; write only its digits")
    if digits := _ungrouped(cell):
        return digits
    match = _ZERO_DECIMALS.fullmatch(cell)
    if match and match[2] not in match[1] and (digits := _ungrouped(match[1])):
        number = Decimal(digits)
    elif _SCIENTIFIC.fullmatch(cell):
        number = Decimal(cell.replace(",", "."))
    else:
        return cell
    if number >= _EXACT_IN_A_FLOAT or number.as_tuple().exponent > 0:  # type: ignore[operator]
        raise InputError(f"{quote(cell)} may have been rounded; save it with all its digits")
    return str(int(number)) if number == int(number) else cell


def _ungrouped(text: str) -> str | None:
    if text.isdecimal() or _GROUPED_NUMBER.fullmatch(text):
        return "".join(filter(str.isdecimal, text))
    return None
