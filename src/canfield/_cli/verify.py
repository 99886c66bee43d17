"""`canfield verify`."""

import os
import sys
from typing import Any

import click

import canfield as cf
from canfield._cli.options import Given, Start, file_beside, is_seed, shared_options, threads_option
from canfield._cli.output import Status, attributes
from canfield._input.files import certificate_in, is_certificate, opened, source_named
from canfield._input.moves import Line, line_of
from canfield._input.records import Records
from canfield._model.cards import REDEAL_CODE
from canfield._solver.certificates import judged
from canfield._solver.game import check_line
from canfield._support.extras import progress_bar

_NO_WIN = "this is a certificate of a loss, not a win; give --loss to check it"
_NO_CERTIFICATE = 'this is no certificate, as it has no "states"; for moves, leave out --loss'
_HAS_EVERY_TURN = "a {} must have every turn in it, so leave out --supply-turns"
_NO_MOVES = (
    "The file holds no moves. Was the deal won? "
    "To check a loss, write its proof with solve --certificate FILE, and verify that with --loss."
)


@click.command()
@click.argument("source", metavar="SEED|FILE|DIR")
@click.argument("moves_file", required=False)
@click.option("--supply-turns", is_flag=True, help="Make the turns that the moves leave out.")
@click.option("--loss", is_flag=True, help="Check a certificate of a loss, instead of a win.")
@threads_option
@shared_options()
def verify(
    given: Given,
    source: str,
    moves_file: str | None,
    supply_turns: bool,
    loss: bool,
    threads: int | None,
) -> None:
    """Check that a list of moves is legal and wins, a certificate of a loss, or many games.

    MOVES_FILE holds moves as text, or what solve printed, which is checked under its own
    rules. With --loss it is a certificate from solve --certificate. - is standard input.

    Without MOVES_FILE, DIR is a store, and FILE is a library or has a game on each line, as
    {"seed": 1, "moves": ["2C-3", ...]} or with a "position". Every game that fails is listed.
    The limits are for the seeds between a library's deals, which are solved again.

    \b
    Examples:
      canfield verify 42 moves.txt --rules casino
      canfield solve 1 --json | canfield verify 1 -
      canfield verify 17 lost.json --loss
      canfield verify games.jsonl --rules demon --supply-turns
      canfield verify deals.jsonl
      canfield verify study
    """
    if moves_file is not None:
        other, start = file_beside(source, moves_file), Start(source, given.terms)
        with opened(other) as text:
            if loss != is_certificate(text.held):
                raise cf.InputError(_NO_CERTIFICATE if loss else _NO_WIN)
            if loss:
                sys.exit(_verify_loss(start, certificate_in(text), given))
            line = line_of(text.whole())
        sys.exit(_verify_moves(start, line, given, supply_turns))

    from canfield._cli import verify_many

    is_a_file = source == "-" or (os.path.exists(source) and not is_seed(source))
    if loss:
        raise cf.InputError(f"--loss needs a deal and then its certificate, not just {source}")
    if not (is_a_file or os.path.isdir(source)):
        what = "games, a library or a store"
        raise cf.InputError(f"MOVES_FILE is missing, and {source} alone is not {what}")
    if os.path.isdir(source):
        if supply_turns:
            raise cf.InputError(_HAS_EVERY_TURN.format("store"))
        sys.exit(verify_many.verify_store(source, given, threads))
    with opened(source_named(source)) as text:
        if is_certificate(text.held):
            raise cf.InputError(
                "this is a certificate; give its seed or position first, and --loss"
            )
        if verify_many.are_games(records := Records(text)):
            sys.exit(verify_many.verify_games(records, given, supply_turns))
        if supply_turns:
            raise cf.InputError(_HAS_EVERY_TURN.format("library"))
        sys.exit(verify_many.verify_library(records, given, threads))


def _verify_loss(start: Start, certificate: Any, given: Given) -> int:
    terms = given.terms.with_those_of(start.position)
    with progress_bar("Checking", None, shown=True) as show:
        rules, reason = judged(certificate, start.position, terms, show)
    size = len(certificate["states"])
    if given.as_json:
        found = {"lost": not reason, "reason": reason, "states": size}
        start.print_json(found | {"rules": rules, "position": start.position})
    else:
        proof = f"it is lost, by a certificate of {size:,} state{'s' * (size != 1)}."
        click.echo(f"{'Failed' if reason else 'Verified'} under {rules}: {reason or proof}")
        start.print_name()
    return Status.FAILED if reason else 0


def _verify_moves(start: Start, line: Line, given: Given, supply_turns: bool) -> int:
    check, moves = check_line(start.source, line, given.terms, supply_turns), line.codes
    if given.as_json:
        note = {} if check or moves else {"note": _NO_MOVES}
        start.print_json({"won": bool(check)} | attributes(check) | note)
    elif check:
        click.echo(f"Verified under {check.rules}: all {len(moves)} moves are legal, and they win.")
        start.print_name()
    else:
        click.echo(f"Failed under {check.rules}: {check.reason}")
        start.print_name()
        click.echo(f"\n{check.position}")
        if not moves:
            click.echo(f"\n{_NO_MOVES}")
        elif not (check.legal or supply_turns) and REDEAL_CODE not in moves:
            click.echo("\nIf these moves leave out draws or redeals, give --supply-turns.")
    return 0 if check else Status.FAILED
