"""`canfield deal`."""

from typing import Any

import click

from canfield import _dealing
from canfield._cli.arguments import parse_seed
from canfield._cli.options import (
    chosen_rules,
    json_option,
    print_json,
    rules_options,
    scheme_option,
    unused_threads_option,
)


@click.command()
@click.argument("seed")
@scheme_option
@json_option
@rules_options
@unused_threads_option
def deal(seed: str, scheme: str, as_json: bool, **rule_flags: Any) -> None:
    """Print the deal of a seed, in a form that solve reads back.

    A deal is the same under all rules.

    \b
    Examples:
      canfield deal 42
      canfield deal 7 --scheme solvitaire --json > deal.json
    """
    chosen_rules(rule_flags)  # only to refuse bad ones
    position = _dealing.deal(parse_seed(seed), scheme=scheme)
    if as_json:
        print_json(position.to_dict())
    else:
        click.echo(position.to_text(), nl=False)
