"""`canfield verify`."""

import os
import sys
from dataclasses import asdict
from typing import Any

import click

from canfield import _game
from canfield._cli.arguments import game_of, is_seed
from canfield._cli.library import verify_library
from canfield._cli.options import (
    check_stored_rules,
    json_option,
    rules_options,
    scheme_option,
    unused_threads_option,
)
from canfield._cli.output import Status, print_json, warn
from canfield._errors import InputError
from canfield._support.extras import require_extra


@click.command()
@click.argument("source", metavar="SEED|FILE|DIR")
@click.argument("moves_file", required=False)
@scheme_option
@json_option
@rules_options
@unused_threads_option
def verify(
    source: str, moves_file: str | None, scheme: str, as_json: bool, **rule_flags: Any
) -> None:
    """Check that a list of moves is legal and wins, or replay a whole library or store.

    MOVES_FILE holds moves as text, or what solve printed, which is checked under its own
    rules. - is standard input.

    \b
    Examples:
      canfield verify 42 moves.txt --rules casino
      canfield solve 1 --json | canfield verify 1 -
      canfield verify deals.jsonl
      canfield verify study
    """
    if moves_file is None:
        if os.path.isdir(source):
            _verify_store(source, rule_flags, as_json=as_json)
        elif source == "-" or (os.path.exists(source) and not is_seed(source)):
            verify_library(source, scheme, rule_flags, as_json=as_json)
        else:
            raise InputError(f"{source} is not a library or a store, and MOVES_FILE is missing")
        return
    position, given, rules = game_of(source, moves_file, scheme, rule_flags)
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


def _verify_store(folder: str, rule_flags: dict[str, Any], *, as_json: bool) -> None:
    require_extra("parquet")
    from canfield._surveys.store.audit import audit
    from canfield._surveys.store.folder import Store

    store, layout = Store.for_reading(folder, warn, solutions=True)
    check_stored_rules(rule_flags, layout.rules, "of the store")
    if not layout.solutions:
        raise InputError(
            f"{folder}: this store was made without --solutions; "
            "to replay its wins, run the survey again with --verify"
        )
    found = audit(store)
    is_verified = not (found.failed or store.damaged)
    if as_json:
        print_json(
            {
                "verified": is_verified,
                **asdict(found),
                "damaged_files": [path.name for path in store.damaged],
                "rules": layout.rules.to_dict(),
                "scheme": layout.scheme,
            }
        )
    elif is_verified:
        claim = "reach their scores" if layout.best_score else "win"
        click.echo(
            f"Verified under {layout.rules}: all {found.solutions:,} solutions "
            f"in {found.deals:,} deals are legal, and they {claim}."
        )
    else:
        click.echo(
            f"Failed under {layout.rules}: {found.failed:,} of {found.solutions:,} solutions "
            f"are wrong; damaged files: {len(store.damaged):,}"
        )
        for failure in found.first_failures:
            click.echo("Seed {seed} in {file}: {reason}".format(**failure))
    if not is_verified:
        sys.exit(Status.FAILED)
