"""`canfield hint`."""

import sys
from dataclasses import asdict

import click

from canfield._analysis.analyse import Analysis, analyse
from canfield._cards import NEEDS_EVERY_CARD
from canfield._cli.arguments import Start, game_of, start_of, view_of
from canfield._cli.options import search_options, unused_threads_option
from canfield._cli.output import Status, attributes, print_verdict, print_wrapped
from canfield._core.limits import DEFAULT_LIMITS, Limits
from canfield._dealing.schemes import playable, playable_view
from canfield._errors import InputError
from canfield._fair.hint import fair_hint
from canfield._game import positions_after
from canfield._position import Position
from canfield._rules import Rules
from canfield._solve import Verdict
from canfield._terms import Terms

_KEYS = "verdict best reason verdicts line nodes rules position"
_FOR_A_VIEW = "moves may turn up unseen cards; leave them out, and give the view as it is now"
_HEADINGS = {Verdict.WON: "Keep the win", Verdict.LOST: "Lose", Verdict.UNKNOWN: "Undecided"}


@click.command()
@click.argument("source", metavar="SEED|FILE")
@click.argument("moves_file", required=False)
@click.option("--fair", is_flag=True, help="Go only by the cards that a player has seen.")
@search_options
@unused_threads_option
def hint(
    source: str, moves_file: str | None, fair: bool, as_json: bool, limits: Limits, terms: Terms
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
        if limits != DEFAULT_LIMITS:
            raise InputError("a fair player takes no limits, as its games always end")
        _print_fair_hint(source, moves_file, terms, as_json=as_json)
        return
    start, position, rules = _position_reached(source, moves_file, terms)
    found = analyse(position, rules=rules, **asdict(limits))
    if as_json:
        start.print_json({"format": 1} | attributes(found, _KEYS))
    else:
        _print_analysis(start, found)
    lacks_a_move = found.line and found.best is None
    if lacks_a_move or Verdict.UNKNOWN in {found.verdict, *found.verdicts.values()}:
        sys.exit(Status.UNKNOWN)


def _position_reached(
    source: str, moves_file: str | None, terms: Terms
) -> tuple[Start, Position, Rules]:
    if moves_file is None:
        return (start := start_of(source, terms)), *playable(start.position, terms)
    start, moves, rules = game_of(source, moves_file, terms)
    position, rules = playable(start.position, Terms.of(rules))
    return start, [position, *positions_after(position, moves, rules)][-1], rules


def _print_fair_hint(source: str, moves_file: str | None, terms: Terms, *, as_json: bool) -> None:
    if moves_file is None:
        start, typed = view_of(source, terms)
        view, rules = playable_view(typed if typed.unseen else start.position, terms)
    else:
        try:
            start, position, rules = _position_reached(source, moves_file, terms)
        except InputError as error:
            raise InputError(str(error).replace(NEEDS_EVERY_CARD, _FOR_A_VIEW)) from None
        view = position.view()
    found = fair_hint(view, rules=rules)
    if as_json:
        start.print_json({"format": 1} | attributes(found))
        return
    click.echo(f"Hint: {found.best or 'none'}\nWhy: {found.reason}")
    if len(found.line) > 1:
        print_wrapped(["Then:", *found.line[1:]])
    start.print_name(rules)
    if moves_file is None and view != typed:
        click.echo("The face-down cards were taken as unseen; leave out --fair to use them.")


def _print_analysis(start: Start, found: Analysis) -> None:
    click.echo(f"Hint: {found.best or 'none'}")
    click.echo(f"Why: {found.reason}")
    print_verdict(found.verdict)
    start.print_name(found.rules)
    if found.verdict is Verdict.WON and found.line:
        for verdict, heading in _HEADINGS.items():
            if moves := [move for move in found.verdicts if found.verdicts[move] is verdict]:
                print_wrapped([f"{heading}:", *moves])
