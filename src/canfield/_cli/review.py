"""`canfield review`."""

import sys
from typing import Any

import click

from canfield._analysis.review import Review
from canfield._analysis.review import review as review_game
from canfield._cli.arguments import Start, game_of
from canfield._cli.options import (
    json_option,
    limit_options,
    rules_options,
    scheme_option,
    unused_threads_option,
)
from canfield._cli.output import LIMIT_HIT, Status, print_json, print_wrapped
from canfield._core.limits import Count


@click.command()
@click.argument("source", metavar="SEED|FILE")
@click.argument("moves_file")
@scheme_option
@json_option
@rules_options
@limit_options
@unused_threads_option
def review(
    source: str,
    moves_file: str,
    scheme: str,
    as_json: bool,
    max_nodes: Count | None,
    timeout: float | None,
    memory: int | None,
    **rule_flags: Any,
) -> None:
    """Find the move that lost a game, and what would have won.

    MOVES_FILE holds the moves that were played, in any form that verify takes. - is standard
    input.

    \b
    Examples:
      canfield review 42 moves.txt --rules demon
      canfield review position.txt moves.txt --timeout 5 --json
    """
    start, given, rules = game_of(source, moves_file, scheme, rule_flags)
    found = review_game(
        start.position,
        given.moves,
        rules=rules,
        max_nodes=max_nodes,
        timeout=timeout,
        memory=memory,
    )
    if as_json:
        print_json(_as_dict(found) | start.as_dict())
    else:
        _print_review(start, found)
    if not found.complete:
        sys.exit(Status.UNKNOWN)


def _as_dict(found: Review) -> dict[str, Any]:
    return {
        "format": 1,
        "index": found.index,
        "move": found.move,
        "alternatives": found.alternatives,
        "line": found.line,
        "start": found.start,
        "end": found.end,
        "complete": found.complete,
        "reason": found.reason,
        "nodes": found.nodes,
        "rules": found.rules.to_dict(),
        "position": found.position.to_dict(),
    }


def _print_review(start: Start, found: Review) -> None:
    click.echo(f"Review: {found.reason}")
    start.print_name()
    click.echo(f"Rules: {found.rules} (with every card known)")
    if not found.complete:
        click.echo(f"Incomplete: {LIMIT_HIT}")
    if found.alternatives:
        print_wrapped(["Would have kept the win:", *found.alternatives])
    if found.line:
        where = "Last known to be winnable" if found.move is None else f"Before {found.move}"
        click.echo(f"\n{where}:\n{found.position}\n\nA winning line from there:")
        print_wrapped(found.line)
