"""`canfield hint`, `chances` and `review`, which advise a player."""

import sys
from typing import Any

import click

import canfield as cf
from canfield._cli.options import Given, Start, shared_options, threads_option
from canfield._cli.output import LIMIT_HIT, Status, attributes, print_verdict, print_wrapped, warn
from canfield._core.limits import DEFAULT_LIMITS
from canfield._input.files import name_of, source_named
from canfield._model.cards import UNSEEN
from canfield._model.terms import Terms
from canfield._solver.fair import NO_LIMITS_FOR_A_PLAYER
from canfield._solver.game import playable, playable_view, positions_after

_FOR_A_VIEW = "moves may turn up unseen cards; leave them out, and give the view as it is now"
_NO_BOUND = "and may be anywhere in that range, since some arrangements are unknown"
_HEADINGS = {"won": "Keep the win", "lost": "Lose", "unknown": "Undecided"}


@click.command()
@click.argument("source", metavar="SEED|FILE")
@click.argument("moves_file", required=False)
@click.option("--fair", is_flag=True, help="Go only by the cards that a player has seen.")
@shared_options()
def hint(given: Given, source: str, moves_file: str | None, fair: bool) -> None:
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
    if fair and given.limits != DEFAULT_LIMITS:
        raise cf.InputError(NO_LIMITS_FOR_A_PLAYER)
    start = Start(source, given.terms, cf.View if fair else cf.Position)
    is_partial = fair and start.seed is None and bool(start.view.unseen)
    if is_partial and moves_file is not None:
        raise cf.InputError(f"{name_of(source_named(source))}: {_FOR_A_VIEW}")
    moves, rules = ([], None) if moves_file is None else start.moves_in(moves_file)
    first, rules = playable(start.position, Terms.of(rules) if rules else given.terms)
    position = [first, *positions_after(first, moves, rules)][-1]
    if not fair:
        _print_analysis(start, cf.analyse(position, rules=rules, **vars(given.limits)), given)
        return
    found = cf.fair_hint(view := start.view if is_partial else position.view(), rules=rules)
    if given.as_json:
        start.print_json({"format": 1} | attributes(found))
        return
    click.echo(f"Hint: {found.best or 'none'}\nWhy: {found.reason}")
    if len(found.line) > 1:
        print_wrapped(["Then:", *found.line[1:]])
    start.print_name(rules)
    if moves_file is None and view != start.view:
        click.echo("The face-down cards were taken as unseen; leave out --fair to use them.")


def _print_analysis(start: Start, found: cf.Analysis, given: Given) -> None:
    if given.as_json:
        keys = "verdict best reason verdicts line nodes rules position"
        start.print_json({"format": 1} | attributes(found, keys))
    else:
        click.echo(f"Hint: {found.best or 'none'}\nWhy: {found.reason}")
        print_verdict(found.verdict)
        start.print_name(found.rules)
        for verdict, heading in _HEADINGS.items() if found.line else ():
            if moves := [move for move in found.verdicts if found.verdicts[move] == verdict]:
                print_wrapped([f"{heading}:", *moves])
    lacks_a_move = found.line and found.best is None
    if lacks_a_move or cf.Verdict.UNKNOWN in {found.verdict, *found.verdicts.values()}:
        sys.exit(Status.UNKNOWN)


@click.command()
@click.argument("source", metavar="FILE|SEED")
@click.option("--samples", default=1000, show_default=True, help="Arrangements to try.")
@click.option("--seed", default=0, show_default=True, help="For the choice of samples.")
@click.option("--moves/--no-moves", default=True, help="Give the share after each move too?")
@threads_option
@shared_options()
def chances(given: Given, source: str, **options: Any) -> None:
    """Find how many of the deals that fit what you can see are winnable.

    FILE holds a position with ?? for each unseen card, or ??x12 for twelve; - is standard input.
    Every card that it names counts as known. Of a seed, only what a player has seen is used.
    --max-nodes is 1000000 unless it is given.

    \b
    Examples:
      canfield chances game.txt
      canfield chances game.txt --rules classic --samples 10000 --json
      canfield chances 42
    """
    from canfield._batches.chances import share_text

    options |= {name: value for name, value in vars(given.limits).items() if value is not None}
    start = Start(source, given.terms, cf.View)
    view, rules = playable_view(start.view, given.terms)
    if UNSEEN in (*view.reserve[-1:], *view.waste[-1:]):
        warn(f"a pile ends in {UNSEEN}, but its top card is face up; piles go from the bottom up")
    found = cf.chances(view, rules=rules, progress=True, **options)
    if given.as_json:
        start.print_json({"format": 1} | attributes(found))
    else:
        which = f"all {found.samples:,}" if found.exact else f"{found.samples:,} random"
        click.echo(
            f"Winnable: {share_text(found, None)}\n"
            "That is for a player who would now see every card, "
            f"{_NO_BOUND if found.unknown else 'so it is an upper bound on yours'}.\n"
            f"Tried: {which} arrangements; unseen cards: {len(view.unseen)}"
        )
        if found.unknown:
            click.echo(f"Unknown: {found.unknown:,} of those, in part or whole ({LIMIT_HIT})")
        start.print_name(rules)
        if found.moves:
            click.echo("After each move:")
        for move in sorted(found.moves, key=found.moves.__getitem__, reverse=True):
            click.echo(f"  {move:<6} {share_text(found, move)}")
    if found.unknown:
        sys.exit(Status.UNKNOWN)


@click.command()
@click.argument("source", metavar="SEED|FILE")
@click.argument("moves_file")
@shared_options()
def review(given: Given, source: str, moves_file: str) -> None:
    """Find the move that lost a game, and what would have won.

    MOVES_FILE holds the moves that were played, in any form that verify takes. - is standard
    input.

    \b
    Examples:
      canfield review 42 moves.txt --rules demon
      canfield review position.txt moves.txt --timeout 5 --json
    """
    moves, rules = (start := Start(source, given.terms)).moves_in(moves_file)
    found = cf.review(start.position, moves, rules=rules, **vars(given.limits))
    if given.as_json:
        start.print_json({"format": 1} | attributes(found))
    else:
        _print_review(start, found)
    if not found.complete:
        sys.exit(Status.UNKNOWN)


def _print_review(start: Start, found: cf.Review) -> None:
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
