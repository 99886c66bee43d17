"""The options and arguments that several commands share."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce, wraps
from typing import Any, TypeVar

import click
from click.core import ParameterSource

import canfield as cf
from canfield._cli.output import print_json
from canfield._core.limits import Count, Limits, bytes_in
from canfield._input.files import Source, load_board, opened, source_named
from canfield._input.moves import line_of
from canfield._input.records import DealsFile, load_deals
from canfield._input.seeds import WHOLE_NUMBER, SeedRange, parse_range, parse_seed
from canfield._model.dealing import Seed, check_seed
from canfield._model.position import filled
from canfield._model.rules import CHOICES, PRESETS, RULE_NAMES, rule_value
from canfield._model.terms import SCHEMES, Terms
from canfield._solver.game import start_of_line

Command = TypeVar("Command", bound=Callable[..., Any])

_PYSOLS_OWN_RULES = {"pysol", "rainfall"}
_ANY_NUMBER = re.compile(r"[-+# ]*(?:ms)?[0-9.][-0-9.,_# ]*(?:e[-+]?[0-9]+|L)?", re.IGNORECASE)


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    return lambda command: reduce(lambda so_far, option: option(so_far), options[::-1], command)


def _gathered(name: str, make: Callable[[dict[str, Any]], object]) -> Callable[[Any], Any]:
    """The command gets one argument, which `make` takes out of the options."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        return wraps(command)(lambda **options: command(**{name: make(options)}, **options))

    return decorate


def _terms(options: dict[str, Any]) -> Terms:
    given = {name: value for name in RULE_NAMES if (value := options.pop(name)) is not None}
    preset, scheme = options.pop("preset"), options.pop("scheme", None)
    changes = {name: rule_value(value) for name, value in given.items()}
    rules = cf.Rules(**changes) if preset is None else cf.Rules.preset(preset, **changes)
    terms = Terms(rules, scheme or "canfield", frozenset(given if preset is None else RULE_NAMES))
    return terms.with_scheme() if scheme and is_given("scheme") else terms


def _limits(options: dict[str, Any]) -> Limits:
    return Limits.checked(*map(options.pop, ("max_nodes", "timeout", "memory")))


def parse_size(text: str) -> int:
    try:
        return int(bytes_in(text))
    except cf.InputError as error:
        raise click.BadParameter(str(error)) from None


def _parse_count(text: str) -> Count:
    """It may be written 1e6."""
    return int(text) if text.isdecimal() else float(text)


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")

scheme_option = click.option(
    "--scheme",
    type=click.Choice([*SCHEMES]),
    default="canfield",
    show_default=True,
    help="How a seed becomes a deal.",
)

threads_option = click.option("--threads", type=int, help="Threads to use.  [default: every core]")


def rules_options_from(default: str) -> Callable[[Command], Command]:
    """A command gets these, with any --scheme, as `terms`."""
    return _together(
        click.option(
            "--rules",
            "preset",
            metavar="NAME",
            help=f"A preset: {', '.join(PRESETS)}. The options below change it.  "
            f"[default: {default}]",
        ),
        click.option("--draw", type=int, metavar="1|2|3", help="Cards per turn of the stock."),
        click.option("--passes", metavar="N|unlimited", help="Times through the stock."),
        click.option(
            "--runs", type=click.Choice(CHOICES["runs"]), help="What may move between columns."
        ),
        click.option(
            "--take-back/--no-take-back", default=None, help="May a card leave its foundation?"
        ),
        click.option(
            "--base-cards",
            type=click.Choice(CHOICES["base_cards"]),
            help="May base-rank cards be built with?",
        ),
        click.option(
            "--spaces", type=click.Choice(CHOICES["spaces"]), help="What may fill an empty column."
        ),
        _gathered("terms", _terms),
    )


rules_options = rules_options_from("canfield")

limit_options = _together(
    click.option(
        "--max-nodes", type=_parse_count, metavar="N", help="Give up on a deal at N nodes."
    ),
    click.option("--timeout", type=float, metavar="SECONDS", help="Give up on a deal after this."),
    click.option(
        "--memory",
        metavar="SIZE",
        type=parse_size,
        help="Give up on a deal that needs more, such as 500M.  [default: 1G]",
    ),
    _gathered("limits", _limits),
)


def is_given(option: str) -> bool:
    source = click.get_current_context().get_parameter_source(option)
    return source is not ParameterSource.DEFAULT


search_options = _together(scheme_option, json_option, rules_options, limit_options)


def is_seed(argument: str) -> bool:
    """A whole number is always a seed. Another number is one too, unless it names a file."""
    return bool(
        WHOLE_NUMBER.fullmatch(argument)
        or (_ANY_NUMBER.fullmatch(argument) and not os.path.exists(argument))
    )


@dataclass(frozen=True)
class Start:
    """A position, with its seed and scheme unless it came from a file."""

    position: cf.Position
    seed: Seed | None = None
    scheme: str | None = None

    @property
    def name(self) -> str | None:
        return None if self.seed is None else f"seed {self.seed} of the {self.scheme} scheme"

    @property
    def source(self) -> cf.Position | Seed:
        """As the functions of the package take it."""
        return self.position if self.seed is None else self.seed

    def print_json(self, facts: dict[str, Any]) -> None:
        print_json(facts | {"seed": self.seed, "scheme": self.scheme})

    def print_name(self, rules: cf.Rules | str | None = None) -> None:
        if self.name:
            click.echo(f"Deal: {self.name}")
        if rules:
            click.echo(f"Rules: {rules}")


def start_of(argument: str, terms: Terms) -> Start:
    if is_seed(argument):
        return start_of_seed(argument, terms)
    return Start(load_board(cf.Position, source_named(argument)))


def view_of(argument: str, terms: Terms) -> tuple[Start, cf.View]:
    """A file's view is just what it names, and a seed's what a player has seen."""
    if is_seed(argument):
        return (start := start_of_seed(argument, terms)), start.position.view()
    view = load_board(cf.View, source_named(argument))
    return Start(filled(view)), view


def start_of_seed(argument: str, terms: Terms) -> Start:
    seed = check_seed(parse_seed(argument, terms.scheme), terms.scheme)
    preset = click.get_current_context().params["preset"] or ""
    if preset.lower() in _PYSOLS_OWN_RULES and "scheme" not in terms.stated:
        click.echo(
            f"Note: this is seed {seed} of the {terms.scheme} scheme; "
            "for PySolFC's game of that number, give --scheme pysol",
            err=True,
        )
    return Start(cf.deal(seed, scheme=terms.scheme), seed, terms.scheme)


def file_beside(argument: str, other: str) -> Source:
    if argument == other == "-":
        raise cf.InputError("only one of the position and the moves can come from standard input")
    return source_named(other)


def moves_from(
    start: Start, argument: str, name: str, terms: Terms
) -> tuple[list[cf.Move], cf.Rules]:
    """Those in a file, and the rules that they, the position and the options agree on."""
    with opened(file_beside(argument, name)) as text:
        line = line_of(text.whole())
    return line.moves(), start_of_line(start.source, line, terms)[1]


def deals_of(argument: str, terms: Terms) -> SeedRange | DealsFile:
    """Two whole numbers are always a range. What starts like one is too, unless it names a file."""
    first, colon, end = argument.partition(":")
    is_plain_range = WHOLE_NUMBER.fullmatch(first) and WHOLE_NUMBER.fullmatch(end)
    starts_like_range = _ANY_NUMBER.fullmatch(first) or (colon and not first)
    if is_plain_range or (starts_like_range and not os.path.exists(argument)):
        return parse_range(argument, terms.scheme)
    return load_deals(source_named(argument), terms)
