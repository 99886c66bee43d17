"""Seeds, ranges and files, as they are named on the command line."""

import os
import re
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from canfield._cli.options import check_stored_rules, chosen_rules
from canfield._dealing.schemes import as_scheme, deal
from canfield._dealing.seeds import WHOLE_NUMBER, SeedRange, parse_range, parse_seed
from canfield._errors import InputError
from canfield._files.deals import MAX_DEALS_FILE_SIZE, DealsFile, deals_in
from canfield._files.reading import MovesFile, moves_in, position_in, read_file, read_stream
from canfield._formats.text import MAX_TEXT_SIZE
from canfield._position import Position
from canfield._rules import Rules
from canfield._support.checks import located

Content = TypeVar("Content")

_ANY_NUMBER = re.compile(r"[-+# ]*(?:ms)?[0-9.][-0-9.,_# ]*(?:e[-+]?[0-9]+|L)?", re.IGNORECASE)


def read(name: str, parse: Callable[[str], Content], limit: int = MAX_TEXT_SIZE) -> Content:
    """Parse a file, or standard input if the name is a dash."""
    with located(_shown(name)):
        if name != "-":
            return parse(read_file(name, limit))
        if sys.stdin is None:
            raise InputError("it is closed")
        return parse(read_stream(sys.stdin.buffer, limit))


def is_seed(argument: str) -> bool:
    """A whole number is always a seed. Another number is one too, unless it names a file."""
    return bool(
        WHOLE_NUMBER.fullmatch(argument)
        or (_ANY_NUMBER.fullmatch(argument) and not os.path.exists(argument))
    )


def position_of(argument: str, scheme: str) -> Position:
    if is_seed(argument):
        return deal(parse_seed(argument, scheme), scheme=scheme)
    return read(argument, position_in)


def game_of(
    source: str, moves_file: str, scheme: str, rule_flags: dict[str, Any]
) -> tuple[Position, MovesFile, Rules]:
    """A position and moves from it, under the rules that the moves name or else the options."""
    if source == moves_file == "-":
        raise InputError("only one of the position and the moves can come from standard input")
    rules = chosen_rules(rule_flags)
    position = position_of(source, scheme)
    given = read(moves_file, moves_in)
    if given.rules is not None:
        check_stored_rules(rule_flags, given.rules, "in the moves file")
    return position, given, given.rules or rules


def deals_of(argument: str, scheme: str) -> SeedRange | DealsFile:
    """Two whole numbers are always a range. What starts like one is too, unless it names a file."""
    first, colon, end = argument.partition(":")
    is_plain_range = WHOLE_NUMBER.fullmatch(first) and WHOLE_NUMBER.fullmatch(end)
    starts_like_range = _ANY_NUMBER.fullmatch(first) or (colon and not first)
    if is_plain_range or (starts_like_range and not os.path.exists(argument)):
        return parse_range(argument, scheme)
    parse = partial(deals_in, name=_shown(argument), scheme=as_scheme(scheme))
    return read(argument, parse, MAX_DEALS_FILE_SIZE)


def _shown(name: str) -> str:
    return "standard input" if name == "-" else name
