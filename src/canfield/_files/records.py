"""Files with a record for each deal, as JSON or CSV, which are read as the work goes on."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from canfield._core.engines import read_list
from canfield._errors import InputError
from canfield._formats.headings import MAX_TITLE_LINES, Heading
from canfield._formats.json_text import DECODER, json_values, looks_like_json, record_of
from canfield._formats.seed_lists import check_is_no_seed
from canfield._formats.tables import Header
from canfield._support.checks import located
from canfield._support.text import Text, numbered_lines
from canfield._terms import TERM_KEYS, Terms

Record = dict[str, Any]

_START_SIZE = 2**17
# Above a header, a number among words is no seed unless they say so.
_LIKE_A_ROW = re.compile(r"(?i)(?:^|[,;\t]|\b(?:seed|deal|game) )\W*+\d++\W*+(?:$|(?<=[,;\t]))")


class Records:
    """Gives each once, with its line. One that can't be read is an `InputError`, not raised."""

    def __init__(self, text: Text) -> None:
        self.heading, self._text = Heading(), text
        self._start = [*islice(numbered_lines(text.held[:_START_SIZE]), MAX_TITLE_LINES)]
        self.header = Header.among(self._start)
        self.exist = bool(self.header) or ("{" in text.held and looks_like_json(text.held))
        self._each = self._read() if self.exist else iter(())
        self._last: tuple[list[Any], Terms, Terms] | None = None

    def __iter__(self) -> Iterator[tuple[int, Record | InputError]]:
        return self._each

    def first(self) -> Record:
        """The first that can be read, which is still to be given. Empty if none is near."""
        seen = [*islice(self._each, MAX_TITLE_LINES)]
        self._each = chain(seen, self._each)
        return next((record for _, record in seen if isinstance(record, dict)), {})

    def _read(self) -> Iterator[tuple[int, Record | InputError]]:
        if self.header:
            for number, line in self._start:
                if number < self.header.first_line:
                    with located(f"line {number}"):
                        check_is_no_seed(line, self.heading, _LIKE_A_ROW)
            values = self.header.records_in(self._text.lines())
        else:
            values = json_values(self._text, self.heading, many=True, shortcut=_as_we_write_it)
        for number, value in values:
            try:
                yield number, value if self.header else record_of(value)
            except InputError as error:
                yield number, error

    def terms_of(self, record: Record, given: Terms) -> Terms:
        """Those that hold for one record. The next is likely to state the same."""
        stated = [*map(record.get, TERM_KEYS)]
        if not (self._last and self._last[0] == stated and self._last[1] == given):
            if self.heading.seed is not None:
                raise InputError("a seed is stated above the deals; give each its own")
            terms = given.settled(self.heading.terms, "the file")
            self._last = stated, given, terms.settled(Terms.stated_in(record), "this line")
        return self._last[2]


def _as_we_write_it(line: str) -> tuple[Record, int] | None:
    """Moves that end the line, and a position before them, are most of it and need no parsing."""
    head, _, listed = line.rpartition("[")
    if not (listed.endswith("]}") and (moves := read_list(listed[:-2]))):
        return None
    read = {"moves": moves}
    start, _, piles = head.partition(',"position":{')
    if piles.endswith('},"moves":') and piles.count("}") == 1:
        head = f'{start},"position":null,"moves":'
        read["position"] = "{" + piles.removesuffix(',"moves":')
    with suppress(ValueError):  # the whole line will show where it is malformed
        data, size = DECODER.raw_decode(head + "[]}")
        if size == len(head) + 3 and next(reversed(data)) == "moves":
            return data | read, len(line)
    return None
