"""Certifying and checking the losses behind the win rates."""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from statistics import median
from typing import NamedTuple

import click

import canfield as cf
from bench.page import rounded
from bench.win_rates import MILLION, Row

# Each with how many of its losses are taken.
ROWS = {
    **dict.fromkeys(map(Row, ("canfield", "demon", "strict", "classic", "pysol", "casino")), 2100),
    Row("rainfall"): 250,
    Row("canfield", passes=3): 2100,
    Row("demon", passes=3): 2100,
}
NODES_FOR_THE_HARDEST = 5 * MILLION
SEEDS_AT_A_TIME = 500


class Checked(NamedTuple):
    states: int
    seconds_to_make: float
    seconds_to_check: float


def first_losses(rules: cf.Rules, wanted: int) -> dict[int, int]:
    """The nodes that each seed took."""
    losses: dict[int, int] = {}
    start = 0
    while len(losses) < wanted:
        seeds = range(start, start := start + min(wanted, SEEDS_AT_A_TIME))
        batch = cf.solve_many(seeds, rules=rules, scheme="solvitaire", max_nodes=MILLION)
        losses |= {seeds[at]: batch.nodes.item(at) for at in batch.lost.nonzero()[0]}
    return dict(islice(losses.items(), wanted))


def checked(rules: cf.Rules, max_nodes: int, seed: int) -> Checked | None:
    """None if the proof is too large."""
    position, started = cf.deal(seed, scheme="solvitaire"), time.process_time()
    try:
        certificate = cf.certify(position, rules=rules, max_nodes=max_nodes)
    except cf.NoCertificateError as error:
        if error.limit:
            return None
        raise click.ClickException(f"seed {seed} was lost, but {error}") from None
    made = time.process_time()
    if not (check := cf.check_certificate(certificate, position=position, rules=rules)):
        raise click.ClickException(f"seed {seed} under {rules}: {check.reason}")
    return Checked(len(certificate["states"]), made - started, time.process_time() - made)


def hardest_that_fit(rules: cf.Rules, seeds: list[int], wanted: int) -> list[Checked]:
    tried = (checked(rules, NODES_FOR_THE_HARDEST, seed) for seed in seeds)
    return [*islice(filter(None, tried), wanted)]


@click.command()
@click.option("--losses", type=click.IntRange(1), help="How many for every row.")
@click.option("--hardest", type=click.IntRange(0), default=2, show_default=True)
@click.option("--only", type=click.Choice([row.plain_name for row in ROWS]), multiple=True)
def certify(losses: int | None, hardest: int, only: tuple[str, ...]) -> None:
    """Print the table of certificates in docs/results/win-rates.md. It takes two CPU-hours.

    Each loss is given a million nodes. Of those that need more, the hardest few that fit in five
    million are then certified too.
    """
    columns = (
        "Losses",
        "Certified",
        "Checked",
        "Median states",
        "Most states",
        "To make",
        "To check",
    )
    print(f"| Rules | {' | '.join(columns)} |")
    print("|---|" + "---:|" * len(columns))
    with ProcessPoolExecutor() as workers:
        for row in (row for row in ROWS if not only or row.plain_name in only):
            nodes = first_losses(row.rules, losses or ROWS[row])
            seeds = sorted(nodes, key=nodes.__getitem__, reverse=True)
            outcomes = [*workers.map(partial(checked, row.rules, MILLION), seeds)]
            left = [seed for seed, outcome in zip(seeds, outcomes, strict=True) if not outcome]
            found = [*filter(None, outcomes)]
            every = found + hardest_that_fit(row.rules, left, hardest)
            states, making, checking = (median(figures) for figures in zip(*found, strict=True))
            print(
                f"| {row.name} | {len(seeds):,} | {len(found) / len(seeds):.1%} | {len(every):,} "
                f"| {states:,.0f} | {max(every).states:,} | {rounded(1000 * making, 2)} ms "
                f"| {rounded(1000 * checking, 2)} ms |",
                flush=True,
            )
