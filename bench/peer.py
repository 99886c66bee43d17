"""Solvitaire and this solver, in turns on one core, so that a machine's drift hits both alike."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean
from typing import Any

from bench.command import command
from bench.page import spread

TURNS = 5
OUR_DEALS = 100_000
THEIR_DEALS = {"demon": 500, "strict": 200}


def measure(binary: Path, shrink: int) -> dict[str, Any]:
    with _on_one_core():
        return {preset: _take_turns(binary, preset, shrink) for preset in THEIR_DEALS}


@contextmanager
def _on_one_core() -> Iterator[None]:
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def _take_turns(binary: Path, preset: str, shrink: int) -> dict[str, Any]:
    def bench(turn: int, deals: int, *options: object) -> dict[str, Any]:
        seeds = f"{turn * deals}:{(turn + 1) * deals}"
        return command("bench", "--rules", preset, "--seeds", seeds, *options)

    our_share = OUR_DEALS // TURNS // shrink
    their_share = max(1, THEIR_DEALS[preset] // TURNS // shrink)
    ours, theirs, their_unknown = [], [], 0
    for turn in range(TURNS):
        run = bench(turn, our_share)
        assert not run["unknown"], f"a deal of {preset} was left undecided"
        ours.append(run["seconds"] / our_share)
        # The command fails if a verdict of Solvitaire's differs from ours.
        run = bench(turn, their_share, "--against", binary, "--against-deals", their_share)
        theirs.append(run["against"]["seconds"] / their_share)
        their_unknown += run["against"]["unknown"]
    ratios = [slow / fast for slow, fast in zip(theirs, ours, strict=True)]
    return {
        "seconds": spread(mean(ours), ours),
        "ratio": spread(mean(theirs) / mean(ours), ratios),
        "their_deals": TURNS * their_share,
        "their_unknown": their_unknown,
    }
