"""`canfield verify`."""

import sys
from typing import Any

import click

from canfield import _game
from canfield._cli.arguments import position_of, read
from canfield._cli.options import (
    Status,
    chosen_rules,
    json_option,
    print_json,
    rules_options,
    scheme_option,
    unused_threads_option,
)
from canfield._errors import InputError
from canfield._files import moves_in


@click.command()
@click.argument("source", metavar="SEED|FILE")
@click.argument("moves_file")
@scheme_option
@json_option
@rules_options
@unused_threads_option
def verify(source: str, moves_file: str, scheme: str, as_json: bool, **rule_flags: Any) -> None:
    """Check that a list of moves is legal and wins.

    MOVES_FILE holds moves as text, or what solve printed, which is checked under its own
    rules. - is standard input.

    \b
    Examples:
      canfield verify 42 moves.txt --rules casino
      canfield solve 1 --json | canfield verify 1 -
    """
    if source == moves_file == "-":
        raise InputError("only one of the position and the moves can come from standard input")
    rules = chosen_rules(rule_flags)
    position = position_of(source, scheme)
    given = read(moves_file, moves_in)
    if given.rules is not None:
        rules = chosen_rules(rule_flags, default=given.rules)
        if rules != given.rules:
            raise InputError(
                f"the options ({rules}) conflict with the rules in the moves file ({given.rules})"
            )

    check = _game.verify(position, given.moves, rules=rules)
    if as_json:
        print_json(
            {
                "won": bool(check),
                "legal": check.legal,
                "index": check.index,
                "reason": check.reason,
                "rules": rules.to_dict(),
                "position": check.position.to_dict(),
            }
        )
    elif check:
        click.echo(f"Verified under {rules}: all {len(given.moves)} moves are legal, and they win.")
    else:
        click.echo(f"Failed under {rules}: {check.reason}\n\n{check.position}")
        if not given.moves:
            click.echo("\nThe file holds no moves. Was the deal won?")
        elif given.position not in {None, position}:
            click.echo("\nThese moves were found for another position. Is --scheme right?")
    if not check:
        sys.exit(Status.FAILED)
