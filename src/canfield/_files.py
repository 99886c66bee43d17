"""Reading users' files, whatever saved them."""

import codecs
import json
import os
import re
from dataclasses import dataclass
from typing import Any, BinaryIO

from canfield._errors import InputError, located, quote
from canfield._lines import MAX_TEXT_SIZE, meaningful_lines
from canfield._moves import MOVES, Move, move_codes
from canfield._position import Position
from canfield._rules import Rules, rules_named

_CODE_FENCE = re.compile(r"^```\w*", re.MULTILINE)  # around what was copied from a page or a chat
_JSON_OBJECT = re.compile(r'^\{\s*"', re.MULTILINE)


@dataclass(frozen=True)
class MovesFile:
    """Moves, with the rules and position that they were found for if the file says."""

    moves: list[Move]
    rules: Rules | None = None
    position: Position | None = None


def load(path: str | os.PathLike[str]) -> Position:
    """Read a position from a file in the JSON or the text form, told apart by content."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected the path of a file, not {quote(path)}")
    with located(os.fsdecode(path)):
        return position_in(read_file(path))


def read_file(path: str | os.PathLike[str]) -> str:
    try:
        with open(path, "rb") as stream:
            return read_stream(stream)
    except InputError:
        raise
    except (OSError, ValueError) as error:  # ValueError is for a path that no file can have
        reason = getattr(error, "strerror", None) or str(error)
        raise InputError(f"can't read the file: {reason.lower()}") from None


def read_stream(stream: BinaryIO) -> str:
    data = stream.read(MAX_TEXT_SIZE + 1)
    if len(data) > MAX_TEXT_SIZE:
        raise InputError(f"the file is larger than the limit of {MAX_TEXT_SIZE // 2**20} MiB")
    text = _CODE_FENCE.sub("", _decode(data))
    if not text.strip():
        raise InputError("the file is empty")
    return text


def position_in(text: str) -> Position:
    if not looks_like_json(text):
        return Position.parse(text)
    data = parse_json(text)
    # What `solve --json` prints holds a position too.
    return Position.from_dict(data.get("position", data) if isinstance(data, dict) else data)


def moves_in(text: str) -> MovesFile:
    data: Any = parse_json(text) if looks_like_json(text) else _headings_in(text) | {"moves": text}
    if not isinstance(data, dict):
        data = {"moves": data}
    if "moves" not in data:
        raise InputError('the JSON has no "moves"')
    rules, position = data.get("rules"), data.get("position")
    if rules is not None:
        with located("rules"):
            rules = rules_named(rules) if isinstance(rules, str) else Rules.from_dict(rules)
    if position is not None:
        with located("position"):
            position = Position.from_dict(position)
    return MovesFile([MOVES[code] for code in move_codes(data["moves"])], rules, position)


def looks_like_json(text: str) -> bool:
    return text.lstrip().startswith(("{", "[")) or bool(_JSON_OBJECT.search(text))


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{place}: the JSON is malformed ({error.msg})") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("the JSON holds a number that is too long") from None


def _headings_in(text: str) -> dict[str, str]:
    """Lines such as "Rules: demon", which `solve` prints above its moves."""
    parts = (line.partition(":") for _, line in meaningful_lines(text))
    return {label.lower(): value.strip() for label, colon, value in parts if colon}


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise InputError(f"the JSON gives {quote(key)} twice")
        data[key] = value
    return data


def _decode(data: bytes) -> str:
    # The standard library's test for JSON files tells UTF-8, -16 and -32 apart in any text.
    encoding = json.detect_encoding(data)
    try:
        return codecs.decode(data, encoding).lstrip("\ufeff")
    except UnicodeDecodeError:
        # Older Windows programs. Whatever this misreads is no card, so it can't pass unnoticed.
        return data.decode("cp1252", errors="replace")
