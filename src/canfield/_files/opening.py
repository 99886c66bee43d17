"""Opening users' files. Bytes become text here and nowhere else."""

import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeAlias, cast

from canfield._errors import InputError
from canfield._support.checks import reason_for

# None is standard input.
Source: TypeAlias = str | os.PathLike[str] | None


def source_named(name: str) -> Source:
    return None if name == "-" else name


def name_of(source: Source) -> str:
    return "standard input" if source is None else os.fsdecode(source)


@contextmanager
def open_bytes(source: Source) -> Iterator[io.BufferedReader]:
    with ExitStack() as stack:
        with read_errors_explained():
            if source is None and sys.stdin is None:
                raise OSError("it is closed")
            stream = sys.stdin.buffer if source is None else stack.enter_context(open(source, "rb"))
        # A second buffer would make a terminal wait for Ctrl-D twice.
        is_buffered = isinstance(stream, io.BufferedReader)
        yield cast("io.BufferedReader", stream if is_buffered else io.BufferedReader(stream))


def as_text(stream: io.BufferedReader) -> io.TextIOWrapper:
    """What can't be decoded is no card, move or digit, so it can't pass for one."""
    return io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)[:4]), errors="replace")


@contextmanager
def read_errors_explained() -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:  # ValueError is for a path that no file can have
        raise InputError(f"can't read the file: {reason_for(error)}") from None
