"""`canfield deal` and `rules`, which only show things."""

import sys

import click

import canfield as cf
from canfield._cli.options import json_option, rules_options, scheme_option, start_of_seed
from canfield._cli.output import print_json
from canfield._model.notation import write_solvitaire
from canfield._model.rules import PRESETS, RULE_NAMES
from canfield._model.terms import Terms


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
def deal(seed: str, form: str | None, as_json: bool, terms: Terms) -> None:
    """Print the deal of a seed, in a form that solve reads back.

    A deal is the same under all rules.

    \b
    Examples:
      canfield deal 42
      canfield deal 7 --scheme solvitaire --json > deal.json
      canfield deal ms123 --scheme pysol --format solvitaire
    """
    if as_json and form == "text":
        raise cf.InputError("--json conflicts with --format text")
    start = start_of_seed(seed, terms)
    heading = f"# Deal: {start.name}"
    if not as_json and form in {None, "text"}:
        click.echo(f"{heading}\n{start.position.to_text()}", nl=False)
        return
    if sys.stderr and sys.stderr.isatty():  # the readers of these forms refuse any other key
        click.echo(heading, err=True)
    data = start.position.to_dict()
    print_json(write_solvitaire(data) if form == "solvitaire" else data)


@click.command()
@json_option
@rules_options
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

    rows = [["rules", *RULE_NAMES]]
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
