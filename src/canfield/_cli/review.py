"""`canfield review`."""

import sys
from dataclasses import asdict

import click

from canfield._analysis.review import Review
from canfield._analysis.review import review as review_game
from canfield._cli.arguments import Start, game_of
from canfield._cli.options import search_options, unused_threads_option
from canfield._cli.output import LIMIT_HIT, Status, attributes, print_wrapped
from canfield._core.limits import Limits
from canfield._terms import Terms


@click.command()
@click.argument("source", metavar="SEED|FILE")
@click.argument("moves_file")
@search_options
@unused_threads_option
def review(source: str, moves_file: str, as_json: bool, limits: Limits, terms: Terms) -> None:
    """Find the move that lost a game, and what would have won.

    MOVES_FILE holds the moves that were played, in any form that verify takes. - is standard
    input.

    \b
    Examples:
      canfield review 42 moves.txt --rules demon
      canfield review position.txt moves.txt --timeout 5 --json
    """
    start, moves, rules = game_of(source, moves_file, terms)
    found = review_game(start.position, moves, rules=rules, **asdict(limits))
    if as_json:
        start.print_json({"format": 1} | attributes(found))
    else:
        _print_review(start, found)
    if not found.complete:
        sys.exit(Status.UNKNOWN)


def _print_review(start: Start, found: Review) -> None:
    click.echo(f"Review: {found.reason}")
    start.print_name(f"{found.rules} (with every card known)")
    if not found.complete:
        click.echo(f"Incomplete: {LIMIT_HIT}")
    if found.alternatives:
        print_wrapped(["Would have kept the win:", *found.alternatives])
    if found.line:
        where = "Last known to be winnable" if found.move is None else f"Before {found.move}"
        click.echo(f"\n{where}:\n{found.position}\n\nA winning line from there:")
        print_wrapped(found.line)
