"""The surveys behind docs/results/win-rates.md."""

import re
from pathlib import Path

import click

import canfield as cf
from bench.private import percent_style

MILLION = 1_000_000
MEMORY = 8 * 2**30


class Row:
    def __init__(
        self, preset: str, *, deals: int = MILLION, max_nodes: int | None = None, **change: object
    ) -> None:
        self.rules = cf.Rules.preset(preset, **change)
        self.name = ", ".join([f"`{preset}`", *(f"`{key}={to}`" for key, to in change.items())])
        self.plain_name = self.name.replace("`", "").replace(" ", "")
        self.deals = deals
        self.max_nodes = max_nodes
        self.best_score = preset == "casino"


ROWS = [
    Row("canfield"),
    Row("demon"),
    Row("strict"),
    Row("classic"),
    Row("pysol", max_nodes=10 * MILLION),
    Row("rainfall", deals=20_000, max_nodes=MILLION),
    Row("casino", deals=100_000),
    Row("canfield", draw=1),
    Row("canfield", draw=2),
    Row("demon", draw=1),
    Row("demon", draw=2),
    Row("demon", passes=1),
    Row("demon", passes=2),
    Row("canfield", passes=3, deals=200_000),
    Row("demon", passes=3, deals=200_000),
    Row("classic", passes=3, deals=200_000),
    Row("demon", runs="whole", deals=100_000),
    Row("demon", runs="top-or-whole", deals=100_000),
    Row("demon", take_back=True),
    Row("demon", base_cards="free"),
    Row("demon", spaces="waste"),
]


def store_name(rules: cf.Rules) -> str:
    return re.sub(r"\W+", "-", str(rules)).strip("-")


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--deals", type=click.IntRange(1), help="How many for every row, instead of its own number."
)
@click.option(
    "--only",
    type=click.Choice([row.plain_name for row in ROWS if "," not in row.name]),
    multiple=True,
    help="Make only the row of this unchanged preset.",
)
def win_rates(folder: Path, deals: int | None, only: tuple[str, ...]) -> None:
    """Print the table of win rates. Run it again to resume."""
    folder.mkdir(parents=True, exist_ok=True)
    print("| Rules | Deals | Won | Unknown | Winnable | 95% interval |")
    print("|---|---:|---:|---:|---:|---|")
    scored = []
    for row in ROWS:
        if only and row.plain_name not in only:
            continue
        summary = cf.survey(
            range(deals or row.deals),
            rules=row.rules,
            scheme="solvitaire",
            out=folder / store_name(row.rules),
            best_score=row.best_score,
            verify=True,
            progress=True,
            max_nodes=row.max_nodes,
            memory=MEMORY,
        )
        low, high = summary.interval
        style = percent_style(summary.interval)
        print(
            f"| {row.name} | {summary.deals:,} | {summary.won:,} | {summary.unknown:,} "
            f"| {summary.rate:{style}} | {low:{style}} to {high:{style}} |",
            flush=True,
        )
        if row.best_score:
            scored.append(summary)
    for summary in scored:
        print(f"\n{summary}")
