"""Seeds, ranges and files, as they are named on the command line."""

import os
import re
import sys
from collections.abc import Callable
from typing import TypeVar

from canfield._dealing import deal
from canfield._errors import InputError, located, quote
from canfield._files import position_in, read_file, read_stream
from canfield._position import Position

Content = TypeVar("Content")

_WHOLE_NUMBER = re.compile(r"-?[0-9]+(?:[_,][0-9]{3})*")
_ANY_NUMBER = re.compile(r"[-+]?[0-9.][0-9.,_]*(?:e[-+]?[0-9]+)?", re.IGNORECASE)


def parse_seed(text: str) -> int:
    if len(text) > 100:
        raise InputError(f"the seed {quote(text)} is too long")
    if not _WHOLE_NUMBER.fullmatch(text.strip()):
        raise InputError(f"a seed must be a whole number, not {quote(text)}")
    return int(text.replace(",", ""))


def parse_range(text: str) -> range:
    first, colon, end = text.partition(":")
    if not colon:
        raise InputError(f"expected a range of seeds, such as 0:1000, not {quote(text)}")
    seeds = range(parse_seed(first), parse_seed(end))
    if not seeds:
        raise InputError(f"the range {text} is empty; its end is excluded")
    return seeds


def read(name: str, parse: Callable[[str], Content]) -> Content:
    """Parse a file, or standard input if the name is a dash."""
    with located("standard input" if name == "-" else name):
        return parse(read_stream(sys.stdin.buffer) if name == "-" else read_file(name))


def is_seed(argument: str) -> bool:
    """A whole number is always a seed. Another number is a bad seed, unless it names a file."""
    return bool(
        _WHOLE_NUMBER.fullmatch(argument)
        or (_ANY_NUMBER.fullmatch(argument) and not os.path.exists(argument))
    )


def position_of(argument: str, scheme: str) -> Position:
    if is_seed(argument):
        return deal(parse_seed(argument), scheme=scheme)
    return read(argument, position_in)
