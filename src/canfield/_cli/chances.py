"""`canfield chances`."""

import sys
from dataclasses import asdict
from typing import Any

import click

from canfield._cards import UNSEEN
from canfield._cli.arguments import view_of
from canfield._cli.options import search_options, threads_option
from canfield._cli.output import LIMIT_HIT, Status, attributes, warn
from canfield._core.limits import Limits
from canfield._dealing.schemes import playable_view
from canfield._terms import Terms

_NO_BOUND = "and may be anywhere in that range, since some arrangements are unknown"


@click.command()
@click.argument("source", metavar="FILE|SEED")
@click.option("--samples", default=1000, show_default=True, help="Arrangements to try.")
@click.option("--seed", default=0, show_default=True, help="For the choice of samples.")
@click.option("--moves/--no-moves", default=True, help="Give the share after each move too?")
@threads_option
@search_options
def chances(source: str, as_json: bool, terms: Terms, limits: Limits, **options: Any) -> None:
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
    from canfield._fair.chances import chances, share_text

    options |= {name: value for name, value in asdict(limits).items() if value is not None}
    start, view = view_of(source, terms)
    view, rules = playable_view(view, terms)
    if UNSEEN in (*view.reserve[-1:], *view.waste[-1:]):
        warn(f"a pile ends in {UNSEEN}, but its top card is face up; piles go from the bottom up")
    found = chances(view, rules=rules, progress=True, **options)
    if as_json:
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
