"""Reading a file a line at a time, since a million games take over a gigabyte."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, TextIO

from canfield._core.lines import read_list
from canfield._errors import InputError
from canfield._files.opening import Source, as_text, name_of, open_bytes, read_errors_explained
from canfield._formats.json_text import DECODER
from canfield._formats.tables import COMMENT
from canfield._support.checks import located, quote
from canfield._support.text import NumberedLine

MAX_LINE_LENGTH = 2**20
MAX_TITLE_LINES = 20
TOO_LONG = f"is longer than the limit of {MAX_LINE_LENGTH:,} characters"

_NOTHING = re.compile(rf"[\s,;]*+(?:[\[\]]\s*+)?(?:(?:{COMMENT.pattern}|```.*+)\s*+)?")


@contextmanager
def opened(source: Source) -> Iterator[Iterator[NumberedLine]]:
    """The lines that hold anything. Of one that is too long, only enough is given to show that."""
    with located(name_of(source)), open_bytes(source) as stream:
        with read_errors_explained():
            text = as_text(stream)
        yield _lines_in(text)


def holds_nothing(line: str) -> bool:
    return bool(_NOTHING.fullmatch(line))


def is_too_long(line: str) -> bool:
    return len(line) > MAX_LINE_LENGTH


def object_in(line: str) -> dict[str, Any]:
    """The JSON object that fills a line."""
    line = line.rstrip().removesuffix(",")
    try:
        data = _with_clean_moves(line) or DECODER.decode(line)
    except json.JSONDecodeError as error:
        raise InputError(
            f"column {error.colno}: the JSON is malformed ({error.msg}); "
            "each line must hold one whole deal"
        ) from None
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise InputError("the JSON is nested too deeply, or holds too long a number") from None
    if not isinstance(data, dict):
        raise InputError(f"expected an object for one deal, not {quote(data)}")
    return data


def _with_clean_moves(line: str) -> dict[str, Any] | None:
    """Moves that end the line are most of it. If they are spelt as we do, the core reads them."""
    head, _, listed = line.rpartition("[")
    if listed.endswith("]}") and (moves := read_list(listed[:-2])):
        data: dict[str, Any] = DECODER.decode(head + "[]}")
        if next(reversed(data)) == "moves":
            return data | {"moves": moves}
    return None


def _lines_in(text: TextIO) -> Iterator[NumberedLine]:
    with read_errors_explained():
        for number in count(1):
            if not (line := text.readline(MAX_LINE_LENGTH + 1)):
                return
            if is_too_long(line):
                yield number, line
                while line and not line.endswith("\n"):
                    line = text.readline(MAX_LINE_LENGTH)
            elif not holds_nothing(content := line.lstrip("\ufeff")):
                yield number, content
