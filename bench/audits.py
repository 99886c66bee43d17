"""Checks that take too long to be tests."""

from collections import defaultdict
from itertools import islice, pairwise
from statistics import mean

import click

import canfield as cf

PRESETS = "demon", "canfield"
BANDS = "easy", "medium", "hard", "expert"
HARDEST = 100


@click.command()
@click.option("--deals", type=click.IntRange(1), default=100_000, show_default=True)
def certify(deals: int) -> None:
    """Certify and check many losses. It takes over a CPU-hour.

    They are all the losses among so many deals of demon and of canfield, and the 100 hardest
    among ten times as many of demon.
    """
    batch = cf.solve_many(range(10 * deals), rules="demon", scheme="solvitaire")
    losses = batch.lost.nonzero()[0]
    hardest = losses[batch.nodes[losses].argsort(kind="stable")[-HARDEST:]].tolist()
    for rules, seeds in ("demon", hardest), *((preset, range(deals)) for preset in PRESETS):
        summary = cf.survey(seeds, rules=rules, scheme="solvitaire", certify=1, progress=True)
        print(summary, end="\n\n", flush=True)
        if summary.certified != summary.lost:
            raise click.ClickException("some losses have no certificate")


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
