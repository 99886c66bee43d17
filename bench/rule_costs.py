"""Print what every kind of rules costs, as the Markdown table in docs/results/performance.md."""

import itertools

import numpy as np

import canfield as cf

DEALS = 200
MAX_NODES = 200_000
RUNS = ("any", "top-or-whole", "whole")


def cell(**fields: object) -> str:
    """The mean cost and the share left open, over the four settings of the other two rules."""
    batches = [
        cf.solve_many(
            range(DEALS),
            rules=cf.Rules.preset("canfield", take_back=take_back, spaces=spaces, **fields),
            scheme="solvitaire",
            max_nodes=MAX_NODES,
        )
        for take_back, spaces in itertools.product((False, True), ("any", "waste"))
    ]
    nodes = np.mean([batch.nodes for batch in batches])
    shares = [batch.unknown.mean() for batch in batches]
    left_open = f"{np.mean(shares):.1%} ({max(shares):.1%})" if any(shares) else "0"
    return f"{float(f'{nodes:.2g}'):,.0f} | {left_open}"


def main() -> None:
    print("| `passes` | `draw` | `base_cards` |", *(f"`{runs}` nodes | open |" for runs in RUNS))
    print("|---|---:|---|" + "---:|" * 2 * len(RUNS))
    for passes, draw, base_cards in itertools.product(
        (None, 3, 1), (3, 2, 1), ("foundation-only", "free")
    ):
        cells = [cell(passes=passes, draw=draw, base_cards=base_cards, runs=runs) for runs in RUNS]
        print(f"| {passes or 'unlimited'} | {draw} | {base_cards} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
