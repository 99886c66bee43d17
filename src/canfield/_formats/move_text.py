"""Finding the moves in a text, among its title, headings, numbers and boards."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from canfield._cards import is_card
from canfield._formats.headings import MAX_TITLE_LINES, Heading, is_title
from canfield._support.checks import located
from canfield._support.text import content_of, lines_within_limit, words

_TURNS = ("draw", "redeal")

_DASH = "[-\u2010-\u2015\u2212]"
_ARROW = re.compile(
    rf" ?(?:(?:{_DASH}{{1,2}}|=)?>|{_DASH}|[→⇒⇨⟶⟹➔➜➝➞➡⮕]\ufe0f?) ?| to (?=[1-4f]\b)", re.IGNORECASE
)
_MOVE_NUMBER = re.compile(r"(?<!\S)(?:move )?\(?\d{1,6}[.):](?=.)", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"(\d{1,6})[ -]")
# A numbered line, a move in some other notation, or the number of a deal.
_NO_TITLE = re.compile(
    r"^\(?\d{1,3}[.):]? |^\w-\w\b|^\w{2,3}to\w$|\b(?:reserve|waste|foundation|(?:seed|deal) \d)",
    re.IGNORECASE,
)
# What `canfield solve` prints beside the moves, and with --steps between them.
_REMARK = re.compile(
    r"(?:verdict|why|nodes|length|shortest|best score|payout|certificate) ?:.*|moves ?:",
    re.IGNORECASE,
)
_BOARD_START = re.compile(r"foundations(?: \S{2,3}){4} base \w+(?: redeals \d+)?", re.IGNORECASE)
_BOARD = re.compile(
    r"(?:columns|reserve|waste|stock)(?: (?:\[?\w{1,2}\b\]?|--))++",
    re.IGNORECASE,
)


def with_plain_arrows(text: str) -> str:
    return _ARROW.sub("-", text)


def move_words(text: str, heading: Heading) -> Iterator[tuple[int, str]]:
    """Each word that should be a move, with the number of its line."""
    count = 0
    for line_number, line in _lines_of_moves(text, heading):
        # Without its dot, a number that is out of step may mean "so many times".
        number = _BARE_NUMBER.match(line)
        start = number.end() if number and int(number[1]) == count + 1 else 0
        for word in words(_MOVE_NUMBER.sub(" ", line[start:])):
            count += 1
            yield line_number, word


def _lines_of_moves(text: str, heading: Heading) -> Iterator[tuple[int, str]]:
    titles: list[tuple[int, str]] = []
    has_remarks = has_moves = in_board = False
    for number, line in lines_within_limit(text):
        if not (content := content_of(line)):
            continue
        is_of_board = in_board and (_BOARD.fullmatch(content) or all(map(is_card, words(content))))
        in_board = bool(is_of_board or _BOARD_START.fullmatch(content))
        with located(f"line {number}"):
            if in_board or heading.takes(content):
                continue
        remark = _REMARK.match(content)
        has_remarks = has_remarks or bool(remark)
        if not (rest := with_plain_arrows(content[remark.end() if remark else 0 :].strip())):
            continue
        if not (has_moves or remark) and len(titles) < MAX_TITLE_LINES and _is_title(rest):
            titles.append((number, rest))
        else:
            has_moves = True
            yield number, rest
    if not (has_moves or has_remarks):
        yield from titles  # with nothing else there, they were meant as moves


def _is_title(line: str) -> bool:
    may_be_a_turn = " " not in line and get_close_matches(line[:20].lower(), _TURNS, cutoff=0.7)
    return is_title(line) and not (may_be_a_turn or _NO_TITLE.search(line))
