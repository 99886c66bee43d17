"""`canfield deal`."""

from typing import Any

import click

from canfield._cli.options import (
    chosen_rules,
    json_option,
    rules_options,
    scheme_option,
    unused_threads_option,
)
from canfield._cli.output import print_json
from canfield._dealing import schemes
from canfield._dealing.seeds import parse_seed
from canfield._errors import InputError
from canfield._formats.solvitaire import write_solvitaire


@click.command()
@click.argument("seed")
@scheme_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "solvitaire"]),
    help="Text, our JSON, or the JSON that Solvitaire reads.  [default: text]",
)
@json_option
@rules_options
@unused_threads_option
def deal(seed: str, scheme: str, form: str | None, as_json: bool, **rule_flags: Any) -> None:
    """Print the deal of a seed, in a form that solve reads back.

    A deal is the same under all rules.

    \b
    Examples:
      canfield deal 42
      canfield deal 7 --scheme solvitaire --json > deal.json
      canfield deal ms123 --scheme pysol --format solvitaire
    """
    chosen_rules(rule_flags)  # only to refuse bad ones
    if as_json and form == "text":
        raise InputError("--json conflicts with --format text")
    position = schemes.deal(parse_seed(seed, scheme), scheme=scheme)
    if form == "solvitaire":
        print_json(write_solvitaire(position.to_dict()))
    elif as_json or form == "json":
        print_json(position.to_dict())
    else:
        click.echo(position.to_text(), nl=False)
