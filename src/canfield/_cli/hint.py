"""`canfield hint`."""

import sys
from dataclasses import asdict
from typing import Any

import click

from canfield._analysis.analyse import Analysis, analyse
from canfield._cards import NEEDS_EVERY_CARD
from canfield._cli.arguments import Start, game_of, start_of, view_start_of
from canfield._cli.options import (
    chosen_rules,
    json_option,
    limit_options,
    rules_options,
    scheme_option,
    unused_threads_option,
)
from canfield._cli.output import Status, print_json, print_verdict, print_wrapped
from canfield._core.limits import Count
from canfield._errors import InputError
from canfield._fair.hint import fair_hint
from canfield._game import Game
from canfield._position import Position
from canfield._rules import Rules
from canfield._solve import Verdict

_HEADINGS = {Verdict.WON: "Keep the win", Verdict.LOST: "Lose", Verdict.UNKNOWN: "Undecided"}


@click.command()
@click.argument("source", metavar="SEED|FILE")
@click.argument("moves_file", required=False)
@click.option("--fair", is_flag=True, help="Go only by the cards that a player has seen.")
@scheme_option
@json_option
@rules_options
@limit_options
@unused_threads_option
def hint(
    source: str,
    moves_file: str | None,
    fair: bool,
    scheme: str,
    as_json: bool,
    max_nodes: Count | None,
    timeout: float | None,
    memory: int | None,
    **rule_flags: Any,
) -> None:
    """Print the move to play and why, and which moves keep the win.

    FILE holds a position, and MOVES_FILE any moves that have been made since. - is standard
    input. With --fair, FILE may have ?? for each unseen card, or ??x12 for twelve.

    \b
    Examples:
      canfield hint 1
      canfield hint position.txt --rules demon --json
      canfield hint position.txt --fair
      echo draw draw | canfield hint 1 -
    """
    if fair:
        if (max_nodes, timeout, memory) != (None, None, None):
            raise InputError("a fair player takes no limits, as its games always end")
        _print_fair_hint(source, moves_file, scheme, rule_flags, as_json=as_json)
        return
    start, position, rules = _position_reached(source, moves_file, scheme, rule_flags)
    found = analyse(position, rules=rules, max_nodes=max_nodes, timeout=timeout, memory=memory)
    if as_json:
        print_json(_as_dict(found) | start.as_dict())
    else:
        _print_analysis(start, found)
    lacks_a_move = found.line and found.best is None
    if lacks_a_move or Verdict.UNKNOWN in {found.verdict, *found.verdicts.values()}:
        sys.exit(Status.UNKNOWN)


def _position_reached(
    source: str, moves_file: str | None, scheme: str, rule_flags: dict[str, Any]
) -> tuple[Start, Position, Rules]:
    if moves_file is None:
        rules, start = chosen_rules(rule_flags), start_of(source, scheme)
        return start, start.position, rules
    start, given, rules = game_of(source, moves_file, scheme, rule_flags)
    game = Game(start.position, rules=rules)
    for move in given.moves:
        game.push(move)
    return start, game.position, rules


def _print_fair_hint(
    source: str, moves_file: str | None, scheme: str, rule_flags: dict[str, Any], *, as_json: bool
) -> None:
    if moves_file is None:
        rules, (start, view) = chosen_rules(rule_flags), view_start_of(source, scheme)
    else:
        try:
            start, position, rules = _position_reached(source, moves_file, scheme, rule_flags)
        except InputError as error:
            advice = (
                "moves may turn up unseen cards; leave them out, and give the view as it is now"
            )
            raise InputError(str(error).replace(NEEDS_EVERY_CARD, advice)) from None
        view = position.view()
    found = fair_hint(view, rules=rules)
    if as_json:
        print_json({"format": 1, **asdict(found), **start.as_dict()})
        return
    click.echo(f"Hint: {found.best or 'none'}\nWhy: {found.reason}")
    if len(found.line) > 1:
        print_wrapped(["Then:", *found.line[1:]])
    start.print_name()
    click.echo(f"Rules: {rules}")


def _as_dict(found: Analysis) -> dict[str, Any]:
    return {
        "format": 1,
        "verdict": found.verdict,
        "best": found.best,
        "reason": found.reason,
        "verdicts": found.verdicts,
        "line": found.line,
        "nodes": found.nodes,
        "rules": found.rules.to_dict(),
        "position": found.position.to_dict(),
    }


def _print_analysis(start: Start, found: Analysis) -> None:
    click.echo(f"Hint: {found.best or 'none'}")
    click.echo(f"Why: {found.reason}")
    print_verdict(found.verdict)
    start.print_name()
    click.echo(f"Rules: {found.rules}")
    if found.verdict is Verdict.WON and found.line:
        for verdict, heading in _HEADINGS.items():
            if moves := [move for move in found.verdicts if found.verdicts[move] is verdict]:
                print_wrapped([f"{heading}:", *moves])
