"""`canfield rules`."""

import click

from canfield._cli.options import (
    json_option,
    rules_options,
    unused_scheme_option,
    unused_threads_option,
)
from canfield._cli.output import print_json
from canfield._rules import PRESETS, Rules
from canfield._terms import Terms


@click.command()
@json_option
@rules_options
@unused_scheme_option
@unused_threads_option
def rules(as_json: bool, terms: Terms) -> None:
    """List the presets, or show the rules that some options add up to.

    \b
    Examples:
      canfield rules
      canfield rules --rules demon --draw 1 --json
    """
    shown = {str(terms.rules): terms.rules} if terms.stated_rules else PRESETS
    if as_json:
        print_json({name: each.to_dict() for name, each in shown.items()})
        return

    rows = [["rules", *Rules().to_dict()]]
    rows += [[name, *map(_cell, each.to_dict().values())] for name, each in shown.items()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())
    click.echo(
        "\nThe rules matter: with every card known, about 89% of deals can be won under canfield"
        "\nbut 71% under demon, nearly all because of base_cards."
    )


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "unlimited" if value is None else str(value)
