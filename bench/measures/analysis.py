"""The lengths of lines, and the speed of hints."""

from statistics import mean, median

import canfield as cf
from bench.figures import Section, cost, count, noted
from bench.machine import timed
from bench.turns import ROUNDS
from canfield._analysis.shortest import length_of
from canfield._core.engines import decode_line, make_solver
from canfield._position import to_row

DEALS = 200
DEMON = cf.Rules.preset("demon")


def measure() -> Section:
    batch = cf.solve_many(range(2 * DEALS), rules=DEMON, scheme="solvitaire")
    seeds = batch.won.nonzero()[0][:DEALS].tolist()
    deals = [cf.deal(seed, scheme="solvitaire") for seed in seeds]
    lines = [cf.solve(deal, rules=DEMON).moves for deal in deals]
    untidy = make_solver(DEMON, tidy=False)
    untidied = (decode_line(untidy.solve(to_row(deal), 0).line) for deal in deals)
    shortest = [cf.shortest(deal, rules=DEMON, timeout=1) for deal in deals]
    later = [
        cf.verify(deal, line[:30], rules=DEMON).position
        for deal, line in zip(deals, lines, strict=True)
    ]

    def median_hint(positions: list[cf.Position]) -> float:
        return median(timed(cf.analyse, each, rules=DEMON).all_threads for each in positions)

    return {
        "solve": {
            "length": count(mean(map(length_of, lines))),
            "untidied": noted(mean(map(length_of, untidied))),
        },
        "shortest": {
            "length": noted(mean(each.length for each in shortest)),
            "lower_bound": noted(mean(each.lower_bound for each in shortest)),
            "optimal": noted(sum(each.optimal for each in shortest)),
        },
        "analyse": {
            "at_the_deal": cost(median_hint(deals) for _ in range(ROUNDS)),
            "later": cost(median_hint(later) for _ in range(ROUNDS)),
        },
    }
