"""Files of many deals: a list of seeds, or a record for each deal as CSV or JSON."""

import csv
import re
from array import array
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from canfield._core.native import dealt, first_core
from canfield._errors import InputError, located
from canfield._input import json_text
from canfield._input.files import Source, board_in_record, name_of, opened
from canfield._input.json_text import looks_like_json, or_raise, parsed_if_text, record_of
from canfield._input.seeds import COMMENT, DIGITS, check_is_no_seed, seed_in, seeds_in_list
from canfield._model.cards import MAX_MOVES, PACK_SIZE
from canfield._model.position import Position
from canfield._model.rows import may_be_a_pack
from canfield._model.terms import MAX_TITLE_LINES, TERM_KEYS, Heading, Terms, plain_key
from canfield._support.text import NumberedLine, Text, numbered_lines

Record = dict[str, Any]

_COMMENT_MARKS = ("# ", "//")  # these leave no doubt
_OUR_START = re.compile(r'\{(?:"number":([1-9][0-9]{0,19}),)?"seed": ?(0|[1-9][0-9]{0,19}),')
_JSON_OBJECT = re.compile(r'\{\s*+(?:"|$)')
_MOST_HEADER_LINES = 8
_START_SIZE = 2**17
# Above a header, a number among words is no seed unless they say so.
_LIKE_A_ROW = re.compile(r"(?i)(?:^|[,;\t]|\b(?:seed|deal|game) )\W*+\d++\W*+(?:$|(?<=[,;\t]))")
MAX_DEALS_FILE_SIZE = 256 * 2**20


class Header(NamedTuple):
    names: list[str]  # as `plain_key` has them
    cells: list[str]
    delimiter: str
    first_line: int
    last_line: int

    @classmethod
    def among(cls, lines: list[NumberedLine]) -> "Header | None":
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
        if any(map(DIGITS.fullmatch, self.names[self.names.index("seed") + 1 :][:1])):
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
            yield from self.header.records_in(self._text.lines())
        else:
            yield from json_text.json_values(self._text, self.heading, many=_as_we_write_it)

    def terms_of(self, record: Record, given: Terms) -> Terms:
        """Those that hold for one record. The next is likely to state the same."""
        stated = [*map(record.get, TERM_KEYS)]
        if not (self._last and self._last[0] == stated and self._last[1] == given):
            if self.heading.seed is not None:
                raise InputError("a seed is stated above the deals; give each its own")
            terms = given.settled(self.heading.terms, "the file")
            self._last = stated, given, terms.settled(Terms.stated_in(record), "this line")
        return self._last[2]


def _as_we_write_it(line: str) -> Record | None:
    """A line is mostly its moves, its position and what the last line had, so none is parsed."""
    head, _, listed = line.rpartition("[")
    middle, has_position, piles = head.partition('"position":{')
    if has_position and not (piles.endswith('},"moves":') and piles.count("}") == 1):
        return None
    ours = listed.endswith("]}") and _OUR_START.match(middle)
    shared = ours and _shared_by_lines(middle[ours.end() :], has_position, bool(ours[1]))
    if not (ours and shared and (moves := first_core().read_list(listed[:-2], MAX_MOVES))):
        return None
    record = {**shared, "seed": int(ours[2]), "moves": moves}
    if ours[1]:
        record["number"] = int(ours[1])
    if has_position:
        record["position"] = "{" + piles.removesuffix(',"moves":')
    return record


@lru_cache(maxsize=1024)
def _shared_by_lines(middle: str, position: str, has_number: bool) -> Record | None:
    start, end = '"number":0,' * has_number, '"position":null,"moves":' * bool(position)
    with suppress(ValueError, RecursionError):  # the whole line will show where it is malformed
        record = record_of(json_text.DECODER.decode(f'{{{start}"seed":0,{middle}{end}null}}'))
        return record if next(reversed(record)) == "moves" else None
    return None


@dataclass
class DealsFile:
    """The seeds or the positions in a file, with the line of each. The seeds are not checked."""

    name: str
    terms: Terms
    deals: list[Any] = field(default_factory=list, repr=False)
    lines: "array[int]" = field(default_factory=lambda: array("I"), repr=False)

    def place(self, index: int) -> str:
        return f"{self.name}: line {self.lines[index]}"

    def doubt(self, words: str) -> InputError:
        return InputError(f"line {self.lines[0]}: {words}; for seeds, head a column of them seed")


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
            if found.deals[:1] == [0] and found.name.lower().endswith((".csv", ".tsv")):
                raise found.doubt("0 may be a seed, or the name that pandas gives a column")
            if may_be_a_pack(found.deals):
                raise found.doubt("these numbers may be seeds, or the cards of one pack")
        found.terms = found.terms.settled(records.heading.terms, "the file")
        if not found.deals:
            raise InputError("there are no deals here; expected seeds, or positions as JSON")
    return found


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
                holder = {"position": data} if data else record
                position = board_in_record(Position, holder, Terms())
                if seed is not None and dealt(seed, found.terms.scheme) != position:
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
