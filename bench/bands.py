"""A check of the difficulty bands, which takes too long to be a test."""

from collections import defaultdict
from itertools import islice, pairwise
from statistics import mean

import click

import canfield as cf

PRESETS = "demon", "canfield"
BANDS = "easy", "medium", "hard", "expert"


@click.command()
@click.option("--deals", type=click.IntRange(100), default=2000, show_default=True)
def bands(deals: int) -> None:
    """Check that harder bands are won less often.

    It prints the rows for demon and canfield in docs/results/win-rates.md.
    """
    for rules in PRESETS:
        wins = defaultdict(list)
        for deal in islice(cf.winnable_deals(rules=rules), deals):
            band = cf.difficulty(deal.position, rules=rules).band
            wins[band].append(cf.play_fair(deal.position, rules=rules).won)
        cells = [f"{len(wins[band]) / deals:.0%} ({mean(wins[band]):.1%})" for band in BANDS]
        print(f"| `{rules}` | {deals:,} | {' | '.join(cells)} |", flush=True)
        if any(mean(wins[easier]) <= mean(wins[harder]) for easier, harder in pairwise(BANDS)):
            raise click.ClickException("a band is won at least as often as an easier one")
