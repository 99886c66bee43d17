"""`canfield deal` and `rules`, which only show things."""

import sys

import click

import canfield as cf
from canfield._cli.options import Given, seed_of, shared_options
from canfield._cli.output import print_json
from canfield._model.notation import write_solvitaire
from canfield._model.rules import PRESETS, RULE_NAMES

_FORMS = click.Choice(["text", "json", "solvitaire"])


@click.command()
@click.argument("seed")
@click.option("--format", "form", type=_FORMS, help="The last is Solvitaire's.  [default: text]")
@shared_options(limits=False)
def deal(given: Given, seed: str, form: str | None) -> None:
    """Print the deal of a seed, in a form that solve reads back.

    A deal is the same under all rules.

    \b
    Examples:
      canfield deal 42
      canfield deal 7 --scheme solvitaire --json > deal.json
      canfield deal ms123 --scheme pysol --format solvitaire
    """
    if given.as_json and form == "text":
        raise cf.InputError("--json conflicts with --format text")
    number, scheme = seed_of(seed, given.terms), given.terms.scheme
    position = cf.deal(number, scheme=scheme)
    heading = f"# Deal: seed {number} of the {scheme} scheme"
    if not given.as_json and form in {None, "text"}:
        click.echo(f"{heading}\n{position.to_text()}", nl=False)
        return
    if sys.stderr and sys.stderr.isatty():  # the readers of these forms refuse any other key
        click.echo(heading, err=True)
    print_json(write_solvitaire(position.to_dict()) if form == "solvitaire" else position)


@click.command()
@shared_options(scheme=None, limits=False)
def rules(given: Given) -> None:
    """List the presets, or show the rules that some options add up to.

    \b
    Examples:
      canfield rules
      canfield rules --rules demon --draw 1 --json
    """
    terms = given.terms
    shown = {str(terms.rules): terms.rules} if terms.stated_rules else PRESETS
    if given.as_json:
        print_json(shown)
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
