"""Files that hold one position, view or certificate."""

import os
import re
from typing import Any, TypeVar

from canfield._errors import InputError
from canfield._files.opening import Source, opened
from canfield._formats.headings import Heading
from canfield._formats.json_text import looks_like_json, parse_json, record_of
from canfield._position import Position
from canfield._support.checks import quote
from canfield._support.text import Text
from canfield._terms import TERM_KEYS, Terms
from canfield._view import View

Board = TypeVar("Board", Position, View)

MAX_CERTIFICATE_SIZE = 384 * 2**20

_STATES_KEY = re.compile(r'"states"\s*+:')
_MOVES_KEY = re.compile(r'"moves"\s*+:')
_MOST_BRACKETS = 1000  # a certificate has a dozen


def load(path: str | os.PathLike[str]) -> Position:
    """Read a position from a file as text, JSON or Solvitaire's JSON, told apart by content.

    Any rules that the file states become the position's `rules`.
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected the path of a file, not {quote(path)}")
    return load_board(Position, path)


def load_board(kind: type[Board], source: Source) -> Board:
    with opened(source) as text:
        if not looks_like_json(whole := text.whole()):
            return kind.parse(whole)
        heading = Heading()
        record = record_of(parse_json(whole, heading))
        heading.note(record)
        return board_in_record(kind, record, heading.terms)


def board_in_record(kind: type[Board], record: dict[str, Any], terms: Terms = Terms()) -> Board:  # noqa: B008
    """What `--json` prints holds one under a key, with its rules beside it."""
    piles = {key: value for key, value in record.items() if key not in TERM_KEYS}
    data = record.get("view", record.get("position", piles))
    if (rules := terms.stated_rules) and isinstance(data, dict):
        terms.settled(Terms.stated_in(data), "the position")
        data = data | {"rules": rules}
    return kind.from_dict(data)


def is_certificate(start: str) -> bool:
    return bool(_STATES_KEY.search(start)) and not _MOVES_KEY.search(start)


def certificate_in(text: Text) -> Any:
    """So many small values would take minutes and gigabytes to parse, so they are counted first."""
    from canfield._checker import MAX_STATES

    whole = text.whole(MAX_CERTIFICATE_SIZE) if is_certificate(text.held) else text.whole()
    if whole.count(",") > MAX_STATES + _MOST_BRACKETS:
        raise InputError(f"there are more states than the limit of {MAX_STATES:,}")
    if whole.count("[") + whole.count("{") > _MOST_BRACKETS:
        raise InputError("this is no certificate: it has too many lists and objects")
    certificate = parse_json(whole, heading := Heading())
    if heading != Heading():
        raise InputError("a certificate names its own rules and deal; remove the lines above it")
    return certificate
