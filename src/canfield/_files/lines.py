"""Reading a file a line at a time, since a million games take over a gigabyte."""

import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from typing import Any, TextIO, TypeAlias, cast

from canfield._core.lines import read_list
from canfield._errors import InputError
from canfield._formats.json_text import DECODER
from canfield._support.checks import located, quote, reason_for

MAX_LINE_LENGTH = 2**20
MAX_TITLE_LINES = 20
TOO_LONG = f"is longer than the limit of {MAX_LINE_LENGTH:,} characters"

NumberedLine: TypeAlias = tuple[int, str]

_NOTHING = re.compile(r"[\s,;]*+(?:[\[\]]\s*+)?(?:(?:#|//|```).*+\s*+)?")


@contextmanager
def opened(name: str) -> Iterator[Iterator[NumberedLine]]:
    """The lines that hold anything, of a file or of standard input if the name is a dash.

    Of a line that is too long, only enough is given to show that.
    """
    with located("standard input" if name == "-" else name), ExitStack() as stack:
        with _read_errors_explained():
            if name == "-" and sys.stdin is None:
                raise OSError("it is closed")
            source = sys.stdin.buffer if name == "-" else stack.enter_context(open(name, "rb"))
            stream = io.BufferedReader(cast("io.RawIOBase", source))
            encoding = json.detect_encoding(stream.peek(4)[:4])
        # Whatever can't be decoded is no card or move, so it can't pass unnoticed.
        with io.TextIOWrapper(stream, encoding, errors="replace") as text:
            yield _lines_in(text)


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
    with _read_errors_explained():
        for number in count(1):
            if not (line := text.readline(MAX_LINE_LENGTH + 1)):
                return
            if is_too_long(line):
                yield number, line
                while line and not line.endswith("\n"):
                    line = text.readline(MAX_LINE_LENGTH)
            elif not _NOTHING.fullmatch(content := line.lstrip("\ufeff")):
                yield number, content


@contextmanager
def _read_errors_explained() -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:  # ValueError is for a path that no file can have
        raise InputError(f"can't read the file: {reason_for(error)}") from None
