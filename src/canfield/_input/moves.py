"""Lists of moves, which a text may hold among its title, headings, numbers and boards."""

import re
from collections.abc import Iterable, Iterator, MutableSequence
from contextlib import suppress
from difflib import get_close_matches
from itertools import count, islice
from typing import NamedTuple

from canfield._errors import InputError, located, quote
from canfield._input.json_text import looks_like_json, parse_json, record_of
from canfield._model.cards import MAX_MOVES, MOVE_CODES, MOVES, Move, is_card, with_plain_arrows
from canfield._model.terms import AS_A_COMMENT, MAX_TITLE_LINES, Heading, is_title
from canfield._support.text import MAX_TEXT_SIZE, content_of, lines_within_limit, words
from canfield._support.values import is_ordered

_TURNS = ("draw", "redeal")
_MOVE_NUMBER = re.compile(r"(?<!\S)(?:move )?\(?\d{1,6}[.):](?=.)", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"(\d{1,6})[ -]")
# A numbered line, a move in some other notation, or the number of a deal.
_NO_TITLE = re.compile(
    r"(?i)^\(?\d{1,3}[.):]? |^\w-\w\b|^\w{2,3}to\w$|\b(?:reserve|waste|foundation|(?:seed|deal) \d)"
)
# What `canfield solve` prints beside the moves, and with --steps between them.
_REMARK = re.compile(
    r"(?i)(?:verdict|why|nodes|length|shortest|best score|payout|certificate) ?:.*|moves ?:"
)
_BOARD_START = re.compile(r"foundations(?: \S{2,3}){4} base \w+(?: redeals \d+)?", re.IGNORECASE)
_BOARD = re.compile(r"(?i)(?:columns|reserve|waste|stock)(?: (?:\[?\w{1,2}\b\]?|--))++")


class Line(NamedTuple):
    """The codes of some moves, and what their text says that they are for."""

    codes: list[int]
    heading: Heading

    def moves(self) -> list[Move]:
        return [MOVES[code] for code in self.codes]


def line_of(moves: Iterable[str] | str) -> Line:
    """Moves given as `Move` objects, strings or one text, which may be JSON."""
    line = Line([], Heading())
    read_codes(moves, *line)
    return line


def read_codes(moves: Iterable[str] | str, codes: MutableSequence[int], heading: Heading) -> None:
    """Append the codes. If a move is malformed, those before it are there when that is raised."""
    if isinstance(moves, str) and len(moves) <= MAX_TEXT_SIZE and looks_like_json(moves):
        data = parse_json(moves, heading)
        heading.note(record := record_of(data if isinstance(data, dict) else {"moves": data}))
        if "moves" not in record:
            raise InputError('the JSON has no "moves"')
        moves, heading.position = record["moves"], record.get("position")
    if isinstance(moves, str):
        words = moves.split(maxsplit=MAX_MOVES) if len(moves) <= MAX_TEXT_SIZE else [moves]
        each: Iterable[Move] = _moves_in_text(moves, heading)
    elif is_ordered(moves):
        words = list(islice(moves, MAX_MOVES + 1))
        each = map(_nth_move, words, count(1))
    else:
        raise InputError(f"moves must be a list of moves or one text, not {quote(moves)}")
    with suppress(KeyError, TypeError):  # only moves that are spelt some other way need reading
        codes.extend([MOVE_CODES[word] for word in words])
        each = ()
    for move in islice(each, MAX_MOVES + 1):
        codes.append(MOVE_CODES[move])
    if len(codes) > MAX_MOVES:
        codes.pop()
        raise InputError(f"there are more moves than the limit of {MAX_MOVES:,}")


def _nth_move(text: str, number: int) -> Move:
    with located(f"move {number}"):
        return Move(text)


def _moves_in_text(text: str, heading: Heading) -> Iterator[Move]:
    if text.startswith("[") and text.endswith("]"):  # a list that has been through a CSV file
        text = text[1:-1]
    number = 1
    for line_number, line in _lines_of_moves(text, heading):
        # Without its dot, a number that is out of step may mean "so many times".
        bare = _BARE_NUMBER.match(line)
        start = bare.end() if bare and int(bare[1]) == number else 0
        for word in words(_MOVE_NUMBER.sub(" ", line[start:])):
            try:
                yield _nth_move(word, number)
            except InputError as error:
                advice = f", or {AS_A_COMMENT}" if number == 1 else ""
                raise InputError(f"line {line_number}: {error}{advice}") from None
            number += 1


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
