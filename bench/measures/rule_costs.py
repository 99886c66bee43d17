"""What every kind of rules costs."""

import itertools
from statistics import mean

import canfield as cf
from bench.figures import Row, Section, count, spread

DEALS = 200
MAX_NODES = 200_000
RUNS = ("any", "top-or-whole", "whole")


def cells(runs: str, **fields: object) -> Row:
    """The mean cost and the share left open, over the four settings of the other two rules."""
    batches = [
        cf.solve_many(
            range(DEALS),
            rules=cf.Rules.preset(
                "canfield", runs=runs, take_back=take_back, spaces=spaces, **fields
            ),
            scheme="solvitaire",
            max_nodes=MAX_NODES,
        )
        for take_back, spaces in itertools.product((False, True), ("any", "waste"))
    ]
    return {
        f"{runs} nodes": count(mean(float(batch.nodes.mean()) for batch in batches)),
        f"{runs} open": spread((batch.unknown.mean() for batch in batches), mean),
    }


def measure() -> Section:
    return {
        f"{passes or 'unlimited'}, {draw}, {base_cards}": {
            column: figure
            for runs in RUNS
            for column, figure in cells(
                runs, passes=passes, draw=draw, base_cards=base_cards
            ).items()
        }
        for passes, draw, base_cards in itertools.product(
            (None, 3, 1), (3, 2, 1), ("foundation-only", "free")
        )
    }
