"""Opening users' files, and reading those that hold one position, view or certificate."""

import io
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeAlias

from canfield._checker import MAX_STATES
from canfield._errors import InputError, located, quote, reason_for
from canfield._input.json_text import looks_like_json, parse_json, record_of
from canfield._model.position import Position, SomeBoard
from canfield._model.terms import TERM_KEYS, Heading, Terms
from canfield._support.text import Text

Source: TypeAlias = str | os.PathLike[str] | None  # None is standard input

MAX_CERTIFICATE_SIZE = 384 * 2**20
_MOST_BRACKETS = 1000  # a certificate has a dozen


def source_named(name: str) -> Source:
    return None if name == "-" else name


def name_of(source: Source) -> str:
    return "standard input" if source is None else os.fsdecode(source)


@contextmanager
def opened(source: Source) -> Iterator[Text]:
    """Any `InputError` that is raised meanwhile gets the name of the file."""
    with located(name_of(source)), decoded(source) as stream:
        has_ended = False  # a terminal that was asked again would wait for a second Ctrl-D

        def read(size: int) -> str:
            nonlocal has_ended
            with _read_errors_explained():
                more = "" if has_ended else stream.read(size)
            has_ended = len(more) < size
            return more

        text = Text(read=read)
        if "\0" in text.held[:4096]:
            raise InputError("this is not a text file; save a workbook or a Parquet file as CSV")
        if has_ended and not text.held.strip():
            raise InputError("the file is empty")
        yield text


@contextmanager
def decoded(source: Source) -> Iterator[io.TextIOWrapper]:
    """What can't be decoded is no card, move or digit, so it can't pass for one."""
    with ExitStack() as stack:
        with _read_errors_explained():
            if source is None and sys.stdin is None:
                raise OSError("it is closed")
            raw = sys.stdin.buffer if source is None else stack.enter_context(open(source, "rb"))
            stream: Any = raw if hasattr(raw, "peek") else io.BufferedReader(raw)
            encoding = json.detect_encoding(stream.peek(4)[:4])
        yield stack.enter_context(io.TextIOWrapper(stream, encoding, errors="replace"))


@contextmanager
def _read_errors_explained() -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:  # ValueError is for a path that no file can have
        raise InputError(f"can't read the file: {reason_for(error)}") from None


def load(path: str | os.PathLike[str]) -> Position:
    """Read a position from a file as text, JSON or Solvitaire's JSON, told apart by content.

    Any rules that the file states become the position's `rules`.
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected the path of a file, not {quote(path)}")
    return load_board(Position, path)


def load_board(kind: type[SomeBoard], source: Source) -> SomeBoard:
    with opened(source) as text:
        return board_in_text(kind, text.whole())


def board_in_text(kind: type[SomeBoard], text: str) -> SomeBoard:
    if not looks_like_json(text):
        return kind.parse(text)
    record = record_of(parse_json(text, heading := Heading()))
    heading.note(record)
    return board_in_record(kind, record, heading.terms)


def board_in_record(kind: type[SomeBoard], record: dict[str, Any], terms: Terms) -> SomeBoard:
    """What `--json` prints holds one under a key, with its rules beside it."""
    piles = {key: value for key, value in record.items() if key not in TERM_KEYS}
    data = record.get("view", record.get("position", piles))
    if (rules := terms.stated_rules) and isinstance(data, dict):
        terms.settled(Terms.stated_in(data), "the position")
        data = data | {"rules": rules}
    return kind.from_dict(data)


def is_certificate(start: str) -> bool:
    return bool(re.search(r'"states"\s*+:', start)) and not re.search(r'"moves"\s*+:', start)


def certificate_in(text: Text) -> Any:
    """So many small values would take minutes and gigabytes to parse, so they are counted first."""
    whole = text.whole(MAX_CERTIFICATE_SIZE) if is_certificate(text.held) else text.whole()
    if whole.count(",") > MAX_STATES + _MOST_BRACKETS:
        raise InputError(f"there are more states than the limit of {MAX_STATES:,}")
    if whole.count("[") + whole.count("{") > _MOST_BRACKETS:
        raise InputError("this is no certificate: it has too many lists and objects")
    certificate = parse_json(whole, heading := Heading())
    if heading != Heading():
        raise InputError("a certificate names its own rules and deal; remove the lines above it")
    return certificate
