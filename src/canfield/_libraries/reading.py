"""Reading a library a line at a time, since a million deals take over a gigabyte."""

from __future__ import annotations

import csv
import io
import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from typing import TextIO, cast

from canfield._errors import InputError
from canfield._libraries.records import Record, record_in_cells, record_in_json
from canfield._support.checks import located, reason_for

MAX_LINE_LENGTH = 2**17

_MAX_TITLE_LINES = 20
_NOTHING = re.compile(r"[\s,;]*+(?:(?:#|//|```).*+\s*+)?")
_CSV_HEADER = re.compile(
    r'([,;\t])[" ]*+seed[" ]*+(?:\1|$)|^[" ]*+seed[" ]*+([,;\t])', re.IGNORECASE
)
_LIKE_A_DEAL = re.compile(r"[{}]")


class Reader:
    """Gives each record once. `copy` is told of the text of each, and of any header."""

    def __init__(self, text: TextIO, copy: Callable[[str], object] = lambda _: None) -> None:
        self._text, self._copy = text, copy
        self.header = ""  # of a CSV file, once reading has begun

    def __iter__(self) -> Iterator[Record]:
        lines = self._lines()
        for number, line in islice(lines, _MAX_TITLE_LINES):
            if _LIKE_A_DEAL.search(line):
                return self._records(chain([(number, line)], lines), record_in_json)
            if header := _CSV_HEADER.search(line):
                self.header = line
                self._copy(line)
                with located(f"line {number}"):
                    return self._records(lines, _cell_reader(line, header[1] or header[2]))
        raise InputError("there is no library here; make one with canfield library")

    def _records(
        self, lines: Iterator[tuple[int, str]], parse: Callable[[str, int], Record]
    ) -> Iterator[Record]:
        is_empty = True
        for number, line in lines:
            with located(f"line {number}"):
                record = parse(line, number)
            self._copy(line)
            is_empty = False
            yield record
        if is_empty:
            raise InputError("this library has no deals")

    def _lines(self) -> Iterator[tuple[int, str]]:
        for number, line in enumerate(iter(self._read_line, ""), start=1):
            if len(line) > MAX_LINE_LENGTH:
                raise InputError(
                    f"line {number} is longer than the limit of {MAX_LINE_LENGTH:,} characters"
                )
            if not _NOTHING.fullmatch(content := line.lstrip("\ufeff")):
                yield number, content.removesuffix("\n") + "\n"

    def _read_line(self) -> str:
        with _read_errors_explained():
            return self._text.readline(MAX_LINE_LENGTH + 1)


@contextmanager
def opened(name: str) -> Iterator[TextIO]:
    """The text of a file, or of standard input if the name is a dash."""
    with located("standard input" if name == "-" else name), ExitStack() as stack:
        with _read_errors_explained():
            if name == "-" and sys.stdin is None:
                raise OSError("it is closed")
            source = sys.stdin.buffer if name == "-" else stack.enter_context(open(name, "rb"))
            stream = io.BufferedReader(cast("io.RawIOBase", source))
            encoding = json.detect_encoding(stream.peek(4)[:4])
        # Whatever can't be decoded is no card or move, so it can't pass unnoticed.
        with io.TextIOWrapper(stream, encoding, errors="replace") as text:
            yield text


def _cell_reader(header: str, delimiter: str) -> Callable[[str, int], Record]:
    def cells(line: str) -> list[str]:
        try:
            return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"the CSV is malformed ({error})") from None

    names = [name.strip().lower() for name in cells(header)]
    return lambda line, number: record_in_cells(dict(zip(names, cells(line), strict=False)), number)


@contextmanager
def _read_errors_explained() -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:  # ValueError is for a path that no file can have
        raise InputError(f"can't read the file: {reason_for(error)}") from None
