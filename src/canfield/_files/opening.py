"""Opening users' files. Bytes become text here and nowhere else."""

import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeAlias

from canfield._errors import InputError
from canfield._support.checks import located, reason_for
from canfield._support.text import Text

# None is standard input.
Source: TypeAlias = str | os.PathLike[str] | None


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
