"""Reading the board that `pictures.board_text` prints, whose columns run down the page."""

import re
from collections.abc import Iterator

from canfield._cards import is_card
from canfield._errors import InputError
from canfield._support.text import NumberedLine, content_of, lines_within_limit, words

_FOUNDATIONS = re.compile(r"(foundations [^:]{1,30}?) (base \w+)(?: (redeals \S+))?", re.IGNORECASE)
_HEADING = "columns 1 2 3 4"
_WORD = re.compile(r"\S+")


def lines_of_piles(text: str) -> Iterator[NumberedLine]:
    """The meaningful lines of a position, with a line for each part of a printed board."""
    grid: _Grid | None = None
    for number, line in lines_within_limit(text):
        if not (content := content_of(line)):
            continue
        if grid and all(map(is_card, cards := words(content))):
            grid.add(cards, line, number)
            continue
        yield from grid.lines() if grid else ()
        grid = _Grid(line, number) if content.lower() == _HEADING else None
        if match := _FOUNDATIONS.fullmatch(content):
            yield from ((number, part) for part in match.groups() if part)
        elif not grid:
            yield number, content
    yield from grid.lines() if grid else ()


class _Grid:
    def __init__(self, heading: str, number: int) -> None:
        self._number, self._depth = number, 0
        self._columns: list[list[str]] = [[], [], [], []]
        self._offsets = _offsets(heading)[1:5]

    def add(self, cards: list[str], line: str, number: int) -> None:
        """A full row needs no alignment. In any other, each card must be under its number."""
        columns = self._columns
        if len(cards) != len(columns):
            starts = _offsets(line)[: len(cards)]
            under = zip(columns, self._offsets, strict=False)
            columns = [column for column, at in under if {at - 1, at, at + 1}.intersection(starts)]
        if len(columns) != len(cards) or any(len(column) != self._depth for column in columns):
            raise InputError(
                f"line {number}: it isn't clear which column each card is in; "
                "put each under its column's number"
            )
        for column, card in zip(columns, cards, strict=True):
            column.append(card)
        self._depth += 1

    def lines(self) -> Iterator[NumberedLine]:
        for place, column in enumerate(self._columns, start=1):
            yield self._number, " ".join([f"Column {place}:", *column])


def _offsets(line: str) -> list[int]:
    return [word.start() for word in _WORD.finditer(line.expandtabs())]
