"""Draw the cost per deal, as the figure in docs/results/performance.md."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

import canfield as cf

SEEDS = range(100_000)
FIGURE = Path(__file__).parent.parent / "docs" / "results" / "cost-per-deal.png"


def main() -> None:
    figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
    for preset, colour in (("demon", "#0072b2"), ("canfield", "#d55e00")):
        for draw, style in ((3, "-"), (1, "--")):
            rules = cf.Rules.preset(preset, draw=draw)
            nodes = np.sort(cf.solve_many(SEEDS, rules=rules, scheme="solvitaire").nodes)
            share = np.arange(len(nodes), 0, -1) / len(nodes)
            axes.loglog(nodes, share, style, color=colour, label=f"{preset}, draw {draw}")
    axes.set(
        title=f"The cost of a verdict, over {len(SEEDS):,} deals",
        xlabel="nodes",
        ylabel="share of deals that cost at least this",
    )
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(FIGURE, dpi=110)


if __name__ == "__main__":
    main()
