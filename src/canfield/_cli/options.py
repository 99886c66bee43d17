"""Options that several commands share."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from canfield._core.limits import Count, bytes_in
from canfield._dealing.schemes import SCHEMES
from canfield._errors import InputError
from canfield._rules import CHOICES, PRESETS, Rules
from canfield._support.checks import quote

Command = TypeVar("Command", bound=Callable[..., Any])


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def parse_size(_context: click.Context, _option: click.Parameter, text: str | None) -> int | None:
    try:
        return None if text is None else int(bytes_in(text))
    except InputError as error:
        raise click.BadParameter(str(error)) from None


def _parse_count(text: str) -> Count:
    """It may be written 1e6."""
    return int(text) if text.isdecimal() else float(text)


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")

scheme_option = click.option(
    "--scheme",
    type=click.Choice(list(SCHEMES)),
    default="canfield",
    show_default=True,
    help="How a seed becomes a deal.",
)

threads_option = click.option("--threads", type=int, help="Threads to use.  [default: every core]")

# For commands that have no use for them, so that a script can give every command the same options.
_unused = partial(click.option, expose_value=False, hidden=True)
unused_threads_option = _unused("--threads", type=click.IntRange(min=1))
unused_scheme_option = _unused("--scheme", type=click.Choice(list(SCHEMES)))


def rules_options_from(default: str) -> Callable[[Command], Command]:
    """A command takes these as **rule_flags and hands them to `chosen_rules`."""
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
        callback=parse_size,
        help="Give up on a deal that needs more, such as 500M.  [default: 1G]",
    ),
)


def is_given(option: str) -> bool:
    source = click.get_current_context().get_parameter_source(option)
    return source is not ParameterSource.DEFAULT


def chosen_rules(flags: dict[str, Any], default: Rules = PRESETS["canfield"]) -> Rules:
    changes = {name: value for name, value in flags.items() if value is not None}
    start = Rules.preset(changes.pop("preset")) if "preset" in changes else default
    if "passes" in changes:
        changes["passes"] = _parse_passes(changes["passes"])
    return Rules.from_dict(start.to_dict() | changes)


def check_stored_rules(flags: dict[str, Any], stored: Rules, where: str) -> None:
    """Options that are left out take the stored values."""
    if (rules := chosen_rules(flags, default=stored)) != stored:
        raise InputError(f"the options ({rules}) conflict with the rules {where} ({stored})")


def _parse_passes(text: str) -> int | None:
    if text.lower() in {"unlimited", "none"}:
        return None
    if not re.fullmatch(r"-?[0-9]{1,18}", text):
        raise InputError(f"passes must be a whole number or unlimited, not {quote(text)}")
    return int(text)
