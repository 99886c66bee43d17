"""Files of games: on each line, a JSON object with moves and their seed or position."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NamedTuple

from canfield._dealing.schemes import Seed, as_scheme, deal
from canfield._dealing.seeds import parse_seed
from canfield._errors import InputError
from canfield._files.certificates import is_certificate
from canfield._files.lines import MAX_TITLE_LINES, TOO_LONG, is_too_long, object_in
from canfield._files.reading import rules_in_json
from canfield._formats.move_text import is_title
from canfield._position import Position, check_reachable
from canfield._rules import Rules
from canfield._support.checks import located
from canfield._support.text import NumberedLine

_LINES_LOOKED_AT = 100
_LIBRARY_KEYS = {"number", "format"}
_LIKE_DATA = re.compile(r'[][{}]|^\s*(?:null|NaN|[-0-9.]+|".*")\s*$')


class Entry(NamedTuple):
    rules: Rules
    scheme: str | None  # None for a position
    start: Seed | Position
    moves: Any  # as they were given


@dataclass(frozen=True)
class Options:
    """Each is given what a line states, or None, and answers with what holds for that line."""

    rules: Callable[[Rules | None], Rules]
    scheme: Callable[[str | None], str]


def told_apart(lines: Iterator[NumberedLine]) -> tuple[bool, Iterator[NumberedLine]]:
    """Whether these are games and not a library, and the lines from the first that matters."""
    seen: list[NumberedLine] = []
    for number, line in islice(lines, _LINES_LOOKED_AT):
        seen.append((number, line))
        if is_certificate(line):
            raise InputError("this is a certificate; give its seed or position too, before it")
        keys = _keys_in(line)
        if keys >= _LIBRARY_KEYS or (is_too_long(line) and not line.startswith("{")):
            break
        if keys & {"moves", "seed", "position"} or is_too_long(line):
            first = next(at for at, (_, each) in enumerate(seen) if not _is_title(each))
            return True, chain(seen[min(first, MAX_TITLE_LINES) :], lines)
    return False, chain(seen, lines)


def _keys_in(line: str) -> set[str]:
    with suppress(InputError):
        return set(object_in(line))
    return set()


def _is_title(line: str) -> bool:
    return not _LIKE_DATA.search(line) and is_title(line.strip())


def entry_in(line: str, options: Options) -> Entry:
    if is_too_long(line):
        raise InputError(f"it {TOO_LONG}")
    data = object_in(line)
    if data.keys() >= _LIBRARY_KEYS:
        raise InputError("this is a library's line, but the file doesn't start with one")
    rules = options.rules(rules_in_json(data.get("rules")))
    seed, position, scheme = data.get("seed"), data.get("position"), data.get("scheme")
    if seed is not None:
        scheme = options.scheme(None if scheme is None else as_scheme(scheme).name)
        seed = parse_seed(seed, scheme) if isinstance(seed, str) else seed
        seed = as_scheme(scheme).check_seed(seed)
        if position is None:
            return Entry(rules, scheme, seed, data.get("moves"))
    if position is None:
        raise InputError('it has no "seed" or "position"')
    with located("position"):
        position = Position.from_dict(position)
        check_reachable(position, rules)
    if seed is not None and position != deal(seed, scheme=str(scheme)):
        raise InputError(f"the position is not the deal of this seed in the {scheme} scheme")
    return Entry(rules, None, position, data.get("moves"))
