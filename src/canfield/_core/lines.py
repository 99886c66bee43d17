"""The core's encoded lines, as moves and as text, and the quick way back from JSON."""

from collections.abc import Sequence

from canfield._core.engines import first_core
from canfield._moves import MAX_MOVES, MOVES, Move


def decode_line(line: Sequence[int]) -> tuple[Move, ...]:
    """`line` is a buffer of 16-bit records, as the core gives it."""
    moves: tuple[Move, ...] = first_core().moves_of(line, MOVES)
    return moves


def text_of_line(line: Sequence[int], gap: str = " ") -> str:
    text: str = first_core().text_of(line, gap)
    return text


def read_list(listed: str) -> object | None:
    """The inside of a JSON list, in a form for `check_all`, if its moves are spelt as we do."""
    line: object = first_core().read_list(listed, MAX_MOVES)
    return line
