"""The picture of the cost per deal, on the performance page."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

import canfield as cf

DEALS = 100_000


def draw(path: Path, shrink: int) -> None:
    seeds = range(DEALS // shrink)
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for preset, colour in (("demon", "#0072b2"), ("canfield", "#d55e00")):
        for cards, style in ((3, "-"), (1, "--")):
            rules = cf.Rules.preset(preset, draw=cards)
            nodes = np.sort(cf.solve_many(seeds, rules=rules, scheme="solvitaire").nodes)
            share = np.arange(len(nodes), 0, -1) / len(nodes)
            axes.loglog(nodes, share, style, color=colour, label=f"{preset}, draw {cards}")
    axes.set(
        title=f"The cost of a verdict, over {len(seeds):,} deals",
        xlabel="nodes",
        ylabel="share of deals that cost at least this",
    )
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=110)
