"""Finding the moves in a text, among its title, headings, numbers and boards."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from canfield._cards import is_card
from canfield._support.text import meaningful_lines, words

_MAX_TITLE_LINES = 100
_TURNS = ("draw", "redeal")

_DASH = "[-\u2010-\u2015\u2212]"
_ARROW = re.compile(
    rf" ?(?:(?:{_DASH}{{1,2}}|=)?>|{_DASH}|[→⇒⇨⟶⟹➔➜➝➞➡⮕]\ufe0f?) ?| to (?=[1-4f]\b)", re.IGNORECASE
)
_MOVE_NUMBER = re.compile(r"(?<!\S)(?:move )?\(?\d{1,6}[.):]", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"(\d{1,6})[ -]")
_NUMBERED_LINE = re.compile(r"\(?\d{1,3}[.):]? ")
_LIKE_A_CARD_MOVE = re.compile(r"(?<!\w)\w{1,2}[CDHS♠-♧]-\w\b|^\w{2,3}-\w\b", re.IGNORECASE)
# What `canfield solve` prints above the moves, and with --steps between them.
_HEADING = re.compile(
    r"(?:deal|rules|verdict|nodes|length|best score|payout) ?:.*|moves ?:", re.IGNORECASE
)
_BOARD = re.compile(
    r"(?:foundations|columns|reserve|waste|stock)(?: (?:\[?\w{1,2}\b\]?|--|base|redeals \d+))++",
    re.IGNORECASE,
)


def with_plain_arrows(text: str) -> str:
    return _ARROW.sub("-", text)


def move_words(text: str) -> Iterator[tuple[int, str]]:
    """Each word that should be a move, with the number of its line."""
    count = 0
    for line_number, line in _lines_of_moves(text):
        # Without its dot, a number that is out of step may mean "so many times".
        number = _BARE_NUMBER.match(line)
        start = number.end() if number and int(number[1]) == count + 1 else 0
        for word in words(_MOVE_NUMBER.sub(" ", line[start:])):
            count += 1
            yield line_number, word


def _lines_of_moves(text: str) -> Iterator[tuple[int, str]]:
    skipped: list[tuple[int, str]] = []
    has_heading = has_moves = in_board = False
    for number, line in meaningful_lines(text):
        in_board = bool(_BOARD.fullmatch(line)) or (in_board and all(map(is_card, words(line))))
        heading = _HEADING.match(line)
        has_heading = has_heading or bool(heading)
        rest = with_plain_arrows(line[heading.end() if heading else 0 :].strip())
        may_be_title = rest and not has_moves and len(skipped) < _MAX_TITLE_LINES
        if in_board or (may_be_title and is_title(rest)):
            skipped.append((number, rest))
        elif rest:
            has_moves = True
            yield number, rest
    if not (has_moves or has_heading):
        yield from skipped  # with nothing else there, it was meant as moves


def is_title(line: str) -> bool:
    """Whether nothing in a line looks like a move, even a mistyped one."""
    if _NUMBERED_LINE.match(line) or _LIKE_A_CARD_MOVE.search(line):
        return False
    items = words(_MOVE_NUMBER.sub(" ", line).lower())
    if not items or is_card(items[0]) or 2 * sum(item in _TURNS for item in items) >= len(items):
        return False
    return len(items) > 1 or not get_close_matches(items[0][:20], _TURNS, cutoff=0.7)
