"""`canfield verify`."""

import os
import sys
from dataclasses import asdict
from typing import Any

import click

from canfield import _game
from canfield._cli.arguments import Start, is_seed, read, rules_of, start_beside
from canfield._cli.certificates import verify_certificate
from canfield._cli.library import report_audit
from canfield._cli.options import (
    check_stored_rules,
    chosen_rules,
    json_option,
    rules_options,
    scheme_option,
    unused_threads_option,
)
from canfield._cli.output import Status, print_json, warn
from canfield._errors import InputError
from canfield._files.certificates import limit_for, moves_or_certificate_in
from canfield._files.games import told_apart
from canfield._files.lines import opened
from canfield._files.opening import source_named
from canfield._files.reading import MovesFile
from canfield._rules import Rules
from canfield._support.extras import require_extra

_NO_MOVES = (
    "The file holds no moves. Was the deal won? "
    "To check a loss, write its proof with solve --certificate FILE, and verify that."
)


@click.command()
@click.argument("source", metavar="SEED|FILE|DIR")
@click.argument("moves_file", required=False)
@click.option(
    "--supply-turns",
    is_flag=True,
    help="If the moves include no draw or redeal, make those that they need.",
)
@scheme_option
@json_option
@rules_options
@unused_threads_option
def verify(
    source: str,
    moves_file: str | None,
    supply_turns: bool,
    scheme: str,
    as_json: bool,
    **rule_flags: Any,
) -> None:
    """Check that a list of moves is legal and wins, a certificate of a loss, or many games.

    MOVES_FILE holds moves as text, or what solve printed, which is checked under its own
    rules. Or it is a certificate from solve --certificate. - is standard input.

    Without MOVES_FILE, DIR is a store, and FILE is a library or has a game on each line, as
    {"seed": 1, "moves": ["2C-3", ...]} or with a "position". Every game that fails is listed.

    \b
    Examples:
      canfield verify 42 moves.txt --rules casino
      canfield solve 1 --json | canfield verify 1 -
      canfield verify 17 lost.json
      canfield verify games.jsonl --rules demon --supply-turns
      canfield verify deals.jsonl
      canfield verify study
    """
    if moves_file is None:
        if os.path.isdir(source):
            _refuse_to_supply_turns(supply_turns, "store")
            _verify_store(source, rule_flags, as_json=as_json)
        elif source == "-" or (os.path.exists(source) and not is_seed(source)):
            _verify_lines(source, scheme, rule_flags, supply_turns=supply_turns, as_json=as_json)
        else:
            raise InputError(
                f"{source} is not a file of games, a library or a store, and MOVES_FILE is missing"
            )
        return
    start = start_beside(source, moves_file, scheme, rule_flags)
    given = read(moves_file, moves_or_certificate_in, limit_for=limit_for)
    if isinstance(given, MovesFile):
        rules = rules_of(given, rule_flags)
        _verify_moves(start, given, rules, supply_turns=supply_turns, as_json=as_json)
    else:
        verify_certificate(start, given, moves_file, rule_flags, as_json=as_json)


def _verify_moves(
    start: Start, given: MovesFile, rules: Rules, *, supply_turns: bool, as_json: bool
) -> None:
    check = _game.verify(start.position, given.moves, rules=rules, supply_turns=supply_turns)
    if as_json:
        print_json(
            {
                "won": bool(check),
                "legal": check.legal,
                "index": check.index,
                "reason": check.reason,
                "rules": rules.to_dict(),
                "position": check.position.to_dict(),
                **start.as_dict(),
                **({} if check or given.moves else {"note": _NO_MOVES}),
            }
        )
    elif check:
        click.echo(f"Verified under {rules}: all {len(given.moves)} moves are legal, and they win.")
        start.print_name()
    else:
        click.echo(f"Failed under {rules}: {check.reason}")
        start.print_name()
        click.echo(f"\n{check.position}")
        if not given.moves:
            click.echo(f"\n{_NO_MOVES}")
        elif given.position not in {None, start.position}:
            click.echo("\nThese moves were found for another position. Is --scheme right?")
        elif not (check.legal or supply_turns) and all(move.card for move in given.moves):
            click.echo("\nThese moves include no draw. If they were left out, give --supply-turns.")
    if not check:
        sys.exit(Status.FAILED)


def _verify_lines(
    name: str, scheme: str, rule_flags: dict[str, Any], *, supply_turns: bool, as_json: bool
) -> None:
    from canfield._cli.verify_games import verify_games
    from canfield._libraries.audit import audit
    from canfield._libraries.reading import Reader

    chosen_rules(rule_flags)  # a fault in the options is not one in the file
    with opened(source_named(name)) as all_lines:
        are_games, lines = told_apart(all_lines)
        if are_games:
            verify_games(lines, scheme, rule_flags, supply_turns=supply_turns, as_json=as_json)
            return
        records = iter(Reader(lines))
        _refuse_to_supply_turns(supply_turns, "library")
        found = audit(records)
    report_audit(found, scheme, rule_flags, as_json=as_json)


def _refuse_to_supply_turns(supply_turns: bool, kind: str) -> None:
    if supply_turns:
        raise InputError(f"a {kind} must have every turn in it, so leave out --supply-turns")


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
            seed = f"Seed {failure['seed']} of the {layout.scheme} scheme"
            click.echo(f"{seed}, in {failure['file']}: {failure['reason']}")
    if not is_verified:
        sys.exit(Status.FAILED)
