"""Seeds, ranges and files, as they are named on the command line."""

import os
import re
from dataclasses import dataclass
from typing import Any

import click

from canfield._cli.output import print_json
from canfield._dealing.schemes import Seed, as_scheme, deal
from canfield._dealing.seeds import WHOLE_NUMBER, SeedRange, parse_range, parse_seed
from canfield._errors import InputError
from canfield._files.deals import DealsFile, load_deals
from canfield._files.opening import Source, opened, source_named
from canfield._files.reading import load_board
from canfield._game import start_of_line
from canfield._moves import MOVES, Move, line_of
from canfield._position import Position
from canfield._rules import Rules
from canfield._terms import Terms
from canfield._view import View, filled

_PYSOLS_OWN_RULES = {"pysol", "rainfall"}
_ANY_NUMBER = re.compile(r"[-+# ]*(?:ms)?[0-9.][-0-9.,_# ]*(?:e[-+]?[0-9]+|L)?", re.IGNORECASE)


def is_seed(argument: str) -> bool:
    """A whole number is always a seed. Another number is one too, unless it names a file."""
    return bool(
        WHOLE_NUMBER.fullmatch(argument)
        or (_ANY_NUMBER.fullmatch(argument) and not os.path.exists(argument))
    )


@dataclass(frozen=True)
class Start:
    """A position, with its seed and scheme unless it came from a file."""

    position: Position
    seed: Seed | None = None
    scheme: str | None = None

    @property
    def name(self) -> str | None:
        return None if self.seed is None else f"seed {self.seed} of the {self.scheme} scheme"

    @property
    def source(self) -> Position | Seed:
        """As the functions of the package take it."""
        return self.position if self.seed is None else self.seed

    def print_json(self, facts: dict[str, Any]) -> None:
        print_json(facts | {"seed": self.seed, "scheme": self.scheme})

    def print_name(self, rules: Rules | str | None = None) -> None:
        if self.name:
            click.echo(f"Deal: {self.name}")
        if rules:
            click.echo(f"Rules: {rules}")


def start_of(argument: str, terms: Terms) -> Start:
    if is_seed(argument):
        return dealt(argument, terms)
    return Start(load_board(Position, source_named(argument)))


def view_of(argument: str, terms: Terms) -> tuple[Start, View]:
    """A file's view is just what it names, and a seed's what a player has seen."""
    if is_seed(argument):
        return (start := dealt(argument, terms)), start.position.view()
    view = load_board(View, source_named(argument))
    return Start(filled(view)), view


def dealt(argument: str, terms: Terms) -> Start:
    seed = as_scheme(terms.scheme).check_seed(parse_seed(argument, terms.scheme))
    preset = click.get_current_context().params["preset"] or ""
    if preset.lower() in _PYSOLS_OWN_RULES and "scheme" not in terms.stated:
        click.echo(
            f"Note: this is seed {seed} of the {terms.scheme} scheme; "
            "for PySolFC's game of that number, give --scheme pysol",
            err=True,
        )
    return Start(deal(seed, scheme=terms.scheme), seed, terms.scheme)


def file_beside(argument: str, other: str) -> Source:
    if argument == other == "-":
        raise InputError("only one of the position and the moves can come from standard input")
    return source_named(other)


def game_of(argument: str, moves_file: str, terms: Terms) -> tuple[Start, list[Move], Rules]:
    """Where the moves start, and the rules that they, the position and the options agree on."""
    source, start = file_beside(argument, moves_file), start_of(argument, terms)
    with opened(source) as text:
        line = line_of(text.whole())
    _, rules = start_of_line(start.source, line, terms)
    return start, [MOVES[code] for code in line.codes], rules


def deals_of(argument: str, terms: Terms) -> SeedRange | DealsFile:
    """Two whole numbers are always a range. What starts like one is too, unless it names a file."""
    first, colon, end = argument.partition(":")
    is_plain_range = WHOLE_NUMBER.fullmatch(first) and WHOLE_NUMBER.fullmatch(end)
    starts_like_range = _ANY_NUMBER.fullmatch(first) or (colon and not first)
    if is_plain_range or (starts_like_range and not os.path.exists(argument)):
        return parse_range(argument, terms.scheme)
    return load_deals(source_named(argument), terms)
