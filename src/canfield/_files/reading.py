"""Reading users' files, whatever saved them."""

import io
import marshal
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from canfield._errors import InputError
from canfield._files.opening import Source, as_text, open_bytes, read_errors_explained
from canfield._formats.json_text import looks_like_json, parse_json
from canfield._moves import MOVES, Move, move_codes
from canfield._position import Position
from canfield._rules import Rules, rules_named
from canfield._support.checks import located, quote
from canfield._support.text import MAX_TEXT_SIZE, meaningful_lines
from canfield._view import View

# Around what was copied from a page or a chat. It starts a line, which is quicker to check second.
_CODE_FENCE = re.compile(r"```(?<!.```)\w*")
_START_SIZE = 2**16


@dataclass(frozen=True)
class MovesFile:
    """Moves, with the rules and position that they were found for if the file says."""

    moves: list[Move]
    rules: Rules | None = None
    position: Position | None = None


def load(path: str | os.PathLike[str]) -> Position:
    """Read a position from a file as text, JSON or Solvitaire's JSON, told apart by content."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected the path of a file, not {quote(path)}")
    with located(os.fsdecode(path)):
        return position_in(read_file(path))


def read_file(
    source: Source, limit: int = MAX_TEXT_SIZE, limit_for: Callable[[str], int] = lambda _: 0
) -> str:
    """`limit_for` sees the start of a file that is over the limit, and may give a higher one."""
    with open_bytes(source) as stream, read_errors_explained():
        data = stream.read(limit + 1)
        if len(data) > limit and (higher := limit_for(_decoded(data[:_START_SIZE]))) > limit:
            data += stream.read(higher - limit)
            limit = higher
    if len(data) > limit:
        raise InputError(f"the file is larger than the limit of {limit // 2**20} MiB")
    text = _decoded(data)
    if "\0" in text:
        raise InputError("this is not a text file; save a workbook or a Parquet file as CSV first")
    text = _CODE_FENCE.sub("", text.lstrip("\ufeff"))
    if not text or text.isspace():
        raise InputError("the file is empty")
    return text


def _decoded(data: bytes) -> str:
    return as_text(io.BufferedReader(io.BytesIO(data))).read()


def position_in(text: str) -> Position:
    return position_in_json(parse_json(text)) if looks_like_json(text) else Position.parse(text)


def view_in(text: str) -> View:
    if not looks_like_json(text):
        return View.parse(text)
    data = parse_json(text)
    holder = data if isinstance(data, dict) else {}
    return View.from_dict(holder.get("view", holder.get("position", data)))


def position_in_json(data: Any) -> Position:
    # What `solve --json` prints holds a position too.
    return Position.from_dict(data.get("position", data) if isinstance(data, dict) else data)


def moves_in(text: str) -> MovesFile:
    if not looks_like_json(text):
        return MovesFile([MOVES[code] for code in move_codes(text)], _rules_heading(text))
    data = parse_json(text)
    if not isinstance(data, dict):
        data = {"moves": data}
    if "moves" not in data:
        raise InputError('the JSON has no "moves", nor the "states" of a certificate')
    rules, position = rules_in_json(data.get("rules")), data.get("position")
    if position is not None:
        with located("position"):
            position = Position.from_dict(position)
    return MovesFile([MOVES[code] for code in move_codes(data["moves"])], rules, position)


def rules_in_json(value: Any) -> Rules | None:
    """Rules by their name or their fields. Every line of a large file may repeat them."""
    return None if value is None else _rules_spelt(marshal.dumps(value))


@lru_cache(maxsize=8)
def _rules_spelt(spelling: bytes) -> Rules:
    value = marshal.loads(spelling)
    with located("rules"):
        return rules_named(value) if isinstance(value, str) else Rules.from_dict(value)


def _rules_heading(text: str) -> Rules | None:
    """The rules in a line such as "Rules: demon", which `solve` prints above its moves."""
    rules = None
    for number, line in meaningful_lines(text):
        label, colon, name = line.partition(":")
        if colon and label.strip().lower() == "rules":
            with located(f"line {number}"):
                earlier, rules = rules, rules_named(name.strip())
                if earlier not in {None, rules}:
                    raise InputError(f"the rules ({rules}) differ from those above ({earlier})")
    return rules
