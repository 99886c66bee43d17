"""`canfield deal`."""

import sys

import click

from canfield._cli.arguments import dealt
from canfield._cli.options import json_option, rules_options, scheme_option, unused_threads_option
from canfield._cli.output import print_json
from canfield._errors import InputError
from canfield._formats.solvitaire import write_solvitaire
from canfield._terms import Terms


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
        raise InputError("--json conflicts with --format text")
    start = dealt(seed, terms)
    heading = f"# Deal: {start.name}"
    if not as_json and form in {None, "text"}:
        click.echo(f"{heading}\n{start.position.to_text()}", nl=False)
        return
    if sys.stderr and sys.stderr.isatty():  # the readers of these forms refuse any other key
        click.echo(heading, err=True)
    data = start.position.to_dict()
    print_json(write_solvitaire(data) if form == "solvitaire" else data)
