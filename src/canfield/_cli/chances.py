"""`canfield chances`."""

import sys
from dataclasses import asdict
from typing import Any

import click

from canfield._cards import UNSEEN
from canfield._cli.arguments import view_start_of
from canfield._cli.options import (
    chosen_rules,
    json_option,
    limit_options,
    rules_options,
    scheme_option,
    threads_option,
)
from canfield._cli.output import LIMIT_HIT, Status, print_json, warn

_WHOLE_POSITION = (
    "Note: the file names every card, but the face-down ones were taken as unseen; "
    "canfield solve and hint use them all"
)


@click.command()
@click.argument("source", metavar="FILE|SEED")
@click.option("--samples", default=1000, show_default=True, help="Arrangements to try.")
@click.option("--seed", default=0, show_default=True, help="For the choice of samples.")
@click.option("--moves/--no-moves", default=True, help="Give the share after each move too?")
@scheme_option
@threads_option
@json_option
@rules_options
@limit_options
def chances(source: str, scheme: str, as_json: bool, **flags: Any) -> None:
    """Find how many of the deals that fit what you can see are winnable.

    FILE holds a position with ?? for each unseen card, or ??x12 for twelve; - is standard input.
    Of a whole position or a seed, only what a player has seen is used. --max-nodes is 1000000
    unless it is given.

    \b
    Examples:
      canfield chances game.txt
      canfield chances game.txt --rules classic --samples 10000 --json
      canfield chances 42
    """
    from canfield._fair.chances import chances, share_text

    names = "samples", "seed", "moves", "threads", "max_nodes", "timeout", "memory"
    options = {name: value for name in names if (value := flags.pop(name)) is not None}
    rules = chosen_rules(flags)
    start, view = view_start_of(source, scheme)
    if UNSEEN in (*view.reserve[-1:], *view.waste[-1:]):
        warn(f"a pile ends in {UNSEEN}, but its top card is face up; piles go from the bottom up")
    found = chances(view, rules=rules, progress=True, **options)
    if as_json:
        print_json({"format": 1, **asdict(found), **start.as_dict()})
    else:
        which = f"all {found.samples:,}" if found.exact else f"{found.samples:,} random"
        click.echo(
            f"Winnable: {share_text(found, None)}\n"
            "That is for a player who would now see every card, so it is an upper bound on yours.\n"
            f"Tried: {which} arrangements; unseen cards: {len(view.unseen)}"
        )
        if view.unseen and not (start.is_guess or start.name):
            click.echo(_WHOLE_POSITION)
        if found.unknown:
            click.echo(f"Unknown: {found.unknown:,} of those, in part or whole ({LIMIT_HIT})")
        start.print_name()
        click.echo(f"Rules: {rules}")
        if found.moves:
            click.echo("After each move:")
        for move in sorted(found.moves, key=found.moves.__getitem__, reverse=True):
            click.echo(f"  {move:<6} {share_text(found, move)}")
    if found.unknown:
        sys.exit(Status.UNKNOWN)
