"""Solvitaire and this solver, in turns on one core."""

from pathlib import Path
from statistics import mean

import canfield as cf
from bench.figures import Row, Section, cost, noted, require, spread
from bench.machine import on_one_core, timed
from canfield._bench.peer import Peer
from canfield._bench.work import Work
from canfield._dealing.seeds import SeedRange

TURNS = 5
OUR_DEALS = 100_000
THEIR_DEALS = {"demon": 500, "strict": 200}


def measure(binary: Path | None) -> Section:
    return {preset: _row(binary, preset) for preset in THEIR_DEALS} if binary else {}


def _row(binary: Path, preset: str) -> Row:
    def share(deals: int, turn: int) -> range:
        return range(turn * deals // TURNS, (turn + 1) * deals // TURNS)

    def solve(seeds: range | list[int]) -> cf.Batch:
        return cf.solve_many(seeds, rules=preset, scheme="solvitaire", threads=1)

    ours, theirs = [], []
    won: dict[int, bool] = {}
    with on_one_core():
        for turn in range(TURNS):
            seeds = share(OUR_DEALS, turn)
            ours.append(timed(solve, seeds).clock / len(seeds))
            seeds = share(THEIR_DEALS[preset], turn)
            work = Work(cf.Rules.preset(preset), "solvitaire", SeedRange(seeds))
            run = Peer(binary, len(seeds)).run(work)
            theirs.append(run.seconds / run.deals)
            won |= run.won
    require(solve(list(won)).won.tolist() == list(won.values()), "Solvitaire's verdicts are ours")
    ratios = [slow / fast for slow, fast in zip(theirs, ours, strict=True)]
    return {
        "seconds": cost(ours, mean),
        "their_seconds": spread(theirs, mean),
        "ratio": spread(ratios, lambda _: mean(theirs) / mean(ours)),
        "their_deals": noted(THEIR_DEALS[preset]),
        "their_unknown": noted(THEIR_DEALS[preset] - len(won)),
    }
