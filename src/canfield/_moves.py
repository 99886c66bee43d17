"""Moves, and lists of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, MutableSequence
from contextlib import suppress
from itertools import count, islice
from typing import NamedTuple

from canfield._cards import PACK, PACK_SIZE, Card, plain_spelling
from canfield._errors import InputError
from canfield._formats.headings import AS_A_COMMENT, Heading
from canfield._formats.json_text import looks_like_json, parse_json, record_of
from canfield._formats.move_text import move_words, with_plain_arrows
from canfield._support.checks import located, quote
from canfield._support.text import MAX_TEXT_SIZE

MAX_MOVES = 100_000

# A move's code is TARGETS * card + target, where the target is the foundation (0) or a column.
TARGETS = 5
DRAW_CODE = TARGETS * PACK_SIZE
REDEAL_CODE = DRAW_CODE + 1
# In an encoded line, the bits from here up count the draws that come before the move.
DRAWS_SHIFT = 9


class Move(str):
    """A move, which is also its own notation: ``draw``, ``redeal``, ``8H-F`` or ``6H-3``."""

    __slots__ = ()

    def __new__(cls, text: str) -> Move:  # noqa: PYI034 (there is one shared instance of each)
        if isinstance(text, str):
            move = _BY_SPELLING.get(plain_spelling(with_plain_arrows(text)))
            if move is not None:
                return move
        raise InputError(
            f"{quote(text)} is not a move; write draw, redeal, "
            "or a card and F or a column from 1 to 4, such as 8H-F or 6H-3"
        )

    @property
    def card(self) -> Card | None:
        """The card that moves, or None for a draw or a redeal."""
        code = MOVE_CODES[self]
        return PACK[code // TARGETS] if code < DRAW_CODE else None

    @property
    def column(self) -> int | None:
        """The column that the card goes to, from 1 to 4, or None for any other move."""
        return int(self[-1]) if self[-1].isdigit() else None


MOVES = tuple(
    str.__new__(Move, text)
    for text in (*(f"{card}-{target}" for card in PACK for target in "F1234"), "draw", "redeal")
)
MOVE_CODES: dict[str, int] = {move: code for code, move in enumerate(MOVES)}
_BY_SPELLING = {move.upper(): move for move in MOVES}


class Line(NamedTuple):
    """The codes of some moves, and what their text says that they are for."""

    codes: list[int]
    heading: Heading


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
    elif isinstance(moves, Iterable) and not _is_no_list(moves):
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


def _is_no_list(moves: object) -> bool:
    return isinstance(moves, bytes | Mapping | set) or getattr(moves, "ndim", 1) == 0


def _nth_move(text: str, number: int) -> Move:
    with located(f"move {number}"):
        return Move(text)


def _moves_in_text(text: str, heading: Heading) -> Iterator[Move]:
    if text.startswith("[") and text.endswith("]"):  # a list that has been through a CSV file
        text = text[1:-1]
    for number, (line, word) in enumerate(move_words(text, heading), start=1):
        try:
            yield _nth_move(word, number)
        except InputError as error:
            advice = f", or {AS_A_COMMENT}" if number == 1 else ""
            raise InputError(f"line {line}: {error}{advice}") from None
