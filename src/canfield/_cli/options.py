"""The options and arguments that several commands share."""

import os
import re
from collections.abc import Callable
from functools import reduce, wraps
from typing import Any, NamedTuple, TypeAlias

import click
from click.core import ParameterSource

import canfield as cf
from canfield._cli.output import print_json
from canfield._core.limits import Limits, bytes_in
from canfield._input.files import Source, load_board, opened, source_named
from canfield._input.moves import line_of
from canfield._input.records import DealsFile, load_deals
from canfield._input.seeds import WHOLE_NUMBER, SeedRange, parse_range, parse_seed
from canfield._model.dealing import Seed, check_seed
from canfield._model.position import filled
from canfield._model.rules import CHOICES, PRESETS, RULE_NAMES, rule_value
from canfield._model.terms import SCHEMES, Terms
from canfield._solver.game import start_of_line

Decorator: TypeAlias = Callable[[Callable[..., None]], Callable[..., None]]

_PYSOLS_OWN_RULES = {"pysol", "rainfall"}
_ANY_NUMBER = re.compile(r"[-+# ]*(?:ms)?[0-9.][-0-9.,_# ]*(?:e[-+]?[0-9]+|L)?", re.IGNORECASE)


class Given(NamedTuple):
    """The shared options, which a command gets as its first argument."""

    terms: Terms
    limits: Limits
    as_json: bool

    @classmethod
    def taken_from(cls, options: dict[str, Any]) -> "Given":
        fields = {name: options.pop(name) for name in RULE_NAMES}
        changes = {name: rule_value(value) for name, value in fields.items() if value is not None}
        preset, scheme = options.pop("preset"), options.pop("scheme", None)
        rules = cf.Rules(**changes) if preset is None else cf.Rules.preset(preset, **changes)
        stated = frozenset(changes if preset is None else RULE_NAMES)
        terms = Terms(rules, scheme or "canfield", stated)
        terms = terms.with_scheme() if scheme and is_given("scheme") else terms
        limits = (options.pop(name, None) for name in ("max_nodes", "timeout", "memory"))
        return cls(terms, Limits.checked(*limits), options.pop("as_json", False))


def parse_size(text: str) -> int:
    try:
        return int(bytes_in(text))
    except cf.InputError as error:
        raise click.BadParameter(str(error)) from None


def _parse_count(text: str) -> int | float:
    return int(text) if text.isdecimal() else float(text)  # it may be written 1e6


def is_given(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) is not ParameterSource.DEFAULT


threads_option = click.option("--threads", type=int, help="Threads to use.  [default: every core]")
_JSON_OPTION = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
_LIMIT_OPTIONS = [
    click.option("--max-nodes", type=_parse_count, metavar="N", help="Give up on a deal after N."),
    click.option("--timeout", type=float, metavar="SECONDS", help="Give up on a deal after this."),
    click.option("--memory", type=parse_size, metavar="SIZE", help="For each deal.  [default: 1G]"),
]


def shared_options(
    *,
    rules: str = "canfield",
    scheme: str | None = "canfield",
    limits: bool = True,
    as_json: bool = True,
) -> Decorator:
    """`rules` and `scheme` are the defaults. With no scheme, there is no such option."""
    option, choices = click.option, {name: click.Choice(CHOICES[name]) for name in CHOICES}
    presets = f"A preset: {', '.join(PRESETS)}. The options below change it.  [default: {rules}]"
    schemes: Any = {"type": click.Choice([*SCHEMES]), "default": scheme, "show_default": True}
    options = [
        *([option("--scheme", **schemes, help="How a seed becomes a deal.")] if scheme else []),
        *([_JSON_OPTION] if as_json else []),
        option("--rules", "preset", metavar="NAME", help=presets),
        option("--draw", type=int, metavar="1|2|3", help="Cards per turn of the stock."),
        option("--passes", metavar="N|unlimited", help="Times through the stock."),
        option("--runs", type=choices["runs"], help="What may move between columns."),
        option("--take-back/--no-take-back", default=None, help="May a card leave its foundation?"),
        option("--base-cards", type=choices["base_cards"], help="May base cards be built with?"),
        option("--spaces", type=choices["spaces"], help="What may fill an empty column."),
        *(_LIMIT_OPTIONS if limits else []),
    ]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        with_given = wraps(command)(lambda **each: command(Given.taken_from(each), **each))
        return reduce(lambda so_far, add: add(so_far), options[::-1], with_given)

    return decorate


def is_seed(argument: str) -> bool:
    """A whole number is always a seed. Another number is one too, unless it names a file."""
    is_a_number = bool(_ANY_NUMBER.fullmatch(argument)) and not os.path.exists(argument)
    return is_a_number or bool(WHOLE_NUMBER.fullmatch(argument))


class Start:
    """The deal of a seed, or what a file holds. `kind` says whether that may have unseen cards."""

    def __init__(
        self, argument: str, terms: Terms, kind: type[cf.Position | cf.View] = cf.Position
    ) -> None:
        self._argument, self._terms = argument, terms
        self.seed = self.scheme = self.name = None
        if is_seed(argument):
            self.seed, self.scheme = seed_of(argument, terms), terms.scheme
            self.name = f"seed {self.seed} of the {self.scheme} scheme"
            self.position = cf.deal(self.seed, scheme=self.scheme)
            self.view = self.position.view()
        elif isinstance(board := load_board(kind, source_named(argument)), cf.View):
            self.position, self.view = filled(board), board  # it is just what the file names
        else:
            self.position = board
        self.source = self.position if self.seed is None else self.seed  # as functions take it

    def moves_in(self, name: str) -> tuple[list[cf.Move], cf.Rules]:
        """Those of a file, and the rules that they, the position and the options agree on."""
        with opened(file_beside(self._argument, name)) as text:
            line = line_of(text.whole())
        return line.moves(), start_of_line(self.source, line, self._terms)[1]

    def print_json(self, facts: dict[str, Any]) -> None:
        print_json(facts | {"seed": self.seed, "scheme": self.scheme})

    def print_name(self, rules: cf.Rules | str | None = None) -> None:
        if self.name:
            click.echo(f"Deal: {self.name}")
        if rules:
            click.echo(f"Rules: {rules}")


def seed_of(argument: str, terms: Terms) -> Seed:
    seed = check_seed(parse_seed(argument, terms.scheme), terms.scheme)
    preset = click.get_current_context().params["preset"] or ""
    if preset.lower() in _PYSOLS_OWN_RULES and "scheme" not in terms.stated:
        advice = "for PySolFC's game of that number, give --scheme pysol"
        click.echo(f"Note: this is seed {seed} of the {terms.scheme} scheme; {advice}", err=True)
    return seed


def file_beside(argument: str, other: str) -> Source:
    if argument == other == "-":
        raise cf.InputError("only one of the position and the moves can come from standard input")
    return source_named(other)


def deals_of(argument: str, terms: Terms) -> SeedRange | DealsFile:
    """Two whole numbers are always a range. What starts like one is too, unless it names a file."""
    first, colon, end = argument.partition(":")
    is_plain_range = WHOLE_NUMBER.fullmatch(first) and WHOLE_NUMBER.fullmatch(end)
    starts_like_range = _ANY_NUMBER.fullmatch(first) or (colon and not first)
    if is_plain_range or (starts_like_range and not os.path.exists(argument)):
        return parse_range(argument, terms.scheme)
    return load_deals(source_named(argument), terms)
