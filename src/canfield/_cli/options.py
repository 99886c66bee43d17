"""Options that several commands share."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from canfield._core.limits import Count, Limits, bytes_in
from canfield._errors import InputError
from canfield._rules import CHOICES, PRESETS, RULE_NAMES, Rules, rule_value
from canfield._terms import SCHEME_NAMES, Terms

Command = TypeVar("Command", bound=Callable[..., Any])


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _gathered(name: str, make: Callable[[dict[str, Any]], object]) -> Callable[[Any], Any]:
    """The command gets one argument, which `make` takes out of the options."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def with_it(**options: Any) -> None:
            value = make(options)
            command(**options, **{name: value})

        return with_it

    return decorate


def _terms(options: dict[str, Any]) -> Terms:
    given = {name: value for name in RULE_NAMES if (value := options.pop(name)) is not None}
    preset, scheme = options.pop("preset"), options.pop("scheme", None)
    changes = {name: rule_value(value) for name, value in given.items()}
    rules = Rules(**changes) if preset is None else Rules.preset(preset, **changes)
    terms = Terms(rules, scheme or "canfield", frozenset(given if preset is None else RULE_NAMES))
    return terms.with_scheme() if scheme and is_given("scheme") else terms


def _limits(options: dict[str, Any]) -> Limits:
    return Limits.checked(*map(options.pop, ("max_nodes", "timeout", "memory")))


def parse_size(text: str) -> int:
    try:
        return int(bytes_in(text))
    except InputError as error:
        raise click.BadParameter(str(error)) from None


def _parse_count(text: str) -> Count:
    """It may be written 1e6."""
    return int(text) if text.isdecimal() else float(text)


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")

scheme_option = click.option(
    "--scheme",
    type=click.Choice(SCHEME_NAMES),
    default="canfield",
    show_default=True,
    help="How a seed becomes a deal.",
)

threads_option = click.option("--threads", type=int, help="Threads to use.  [default: every core]")

# For commands that have no use for them, so that a script can give every command the same options.
_unused = partial(click.option, expose_value=False, hidden=True)
unused_threads_option = _unused("--threads", type=click.IntRange(min=1))
unused_scheme_option = _unused("--scheme", type=click.Choice(SCHEME_NAMES))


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
        "--max-nodes",
        type=_parse_count,
        metavar="N",
        help="Give up on a deal after this many nodes.",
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
