"""Seeds, ranges and files, as they are named on the command line."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import click

from canfield._cli.options import check_stored_rules, chosen_rules, is_given
from canfield._dealing.schemes import Seed, as_scheme, deal
from canfield._dealing.seeds import WHOLE_NUMBER, SeedRange, parse_range, parse_seed
from canfield._errors import InputError
from canfield._files.deals import MAX_DEALS_FILE_SIZE, DealsFile, deals_in
from canfield._files.opening import name_of, source_named
from canfield._files.reading import MovesFile, moves_in, position_in, read_file, view_in
from canfield._position import Position
from canfield._rules import Rules
from canfield._support.checks import located
from canfield._view import View, filled

Content = TypeVar("Content")

_PYSOLS_OWN_RULES = {"pysol", "rainfall"}
_ANY_NUMBER = re.compile(r"[-+# ]*(?:ms)?[0-9.][-0-9.,_# ]*(?:e[-+]?[0-9]+|L)?", re.IGNORECASE)


def read(name: str, parse: Callable[[str], Content], **limits: Any) -> Content:
    """Parse a file, or standard input if the name is a dash. The limits are `read_file`'s."""
    source = source_named(name)
    with located(name_of(source)):
        return parse(read_file(source, **limits))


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
    is_guess: bool = False  # whether the file was a view, which this position only fits

    @property
    def name(self) -> str | None:
        return None if self.seed is None else f"seed {self.seed} of the {self.scheme} scheme"

    def as_dict(self) -> dict[str, object]:
        return {"seed": self.seed, "scheme": self.scheme}

    def print_name(self) -> None:
        if self.name:
            click.echo(f"Deal: {self.name}")


def start_of(argument: str, scheme: str) -> Start:
    return dealt(argument, scheme) if is_seed(argument) else Start(read(argument, position_in))


def view_start_of(argument: str, scheme: str) -> tuple[Start, View]:
    """Of a seed or a whole position, the view is what a player has seen."""
    if is_seed(argument):
        start = dealt(argument, scheme)
    elif (view := read(argument, view_in)).unseen:
        return Start(filled(view), is_guess=True), view
    else:
        start = Start(filled(view))
    return start, start.position.view()


def dealt(argument: str, scheme: str) -> Start:
    seed = as_scheme(scheme).check_seed(parse_seed(argument, scheme))
    preset = click.get_current_context().params["preset"] or ""
    if preset.lower() in _PYSOLS_OWN_RULES and not is_given("scheme"):
        click.echo(
            f"Note: this is seed {seed} of the {scheme} scheme; "
            "for PySolFC's game of that number, give --scheme pysol",
            err=True,
        )
    return Start(deal(seed, scheme=scheme), seed, scheme)


def game_of(
    source: str, moves_file: str, scheme: str, rule_flags: dict[str, Any]
) -> tuple[Start, MovesFile, Rules]:
    """A position and moves from it, under the rules that the moves name or else the options."""
    start = start_beside(source, moves_file, scheme, rule_flags)
    given = read(moves_file, moves_in)
    return start, given, rules_of(given, rule_flags)


def start_beside(source: str, other_file: str, scheme: str, rule_flags: dict[str, Any]) -> Start:
    if source == other_file == "-":
        raise InputError("only one of the position and the moves can come from standard input")
    chosen_rules(rule_flags)  # a fault in the options is not one in a file
    return start_of(source, scheme)


def rules_of(given: MovesFile, rule_flags: dict[str, Any]) -> Rules:
    if given.rules is not None:
        check_stored_rules(rule_flags, given.rules, "in the moves file")
    return given.rules or chosen_rules(rule_flags)


def deals_of(argument: str, scheme: str) -> SeedRange | DealsFile:
    """Two whole numbers are always a range. What starts like one is too, unless it names a file."""
    first, colon, end = argument.partition(":")
    is_plain_range = WHOLE_NUMBER.fullmatch(first) and WHOLE_NUMBER.fullmatch(end)
    starts_like_range = _ANY_NUMBER.fullmatch(first) or (colon and not first)
    if is_plain_range or (starts_like_range and not os.path.exists(argument)):
        return parse_range(argument, scheme)
    parse = partial(deals_in, name=name_of(source_named(argument)), scheme=as_scheme(scheme))
    return read(argument, parse, limit=MAX_DEALS_FILE_SIZE)
