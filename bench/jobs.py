"""The jobs around the search, timed on request. Any release's Python can run this.

Each line of input names a job and a round. The answer is its CPU seconds for one item.
"""

import functools
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

from click.testing import CliRunner

import canfield as cf
from canfield._cli import main

FIRST_SEED = 10**7
LIBRARY_DEALS = 20_000
FOLDER = tempfile.TemporaryDirectory()
LIBRARY = Path(FOLDER.name, "deals.jsonl")

Work = Callable[[], object]


def seeds_for(round_number: int, count: int) -> range:
    return range(FIRST_SEED + round_number * count, FIRST_SEED + (round_number + 1) * count)


@functools.cache
def wins() -> dict[int, tuple[cf.Move, ...]]:
    batch = cf.solve_many(range(2000), solutions=True, max_nodes=100_000)
    return {seed: batch.moves(seed) for seed in range(len(batch)) if batch.won[seed]}


def replayed_batch(preset: str, round_number: int) -> tuple[int, Work]:
    seeds, rules = seeds_for(round_number, 50_000), cf.Rules.preset(preset, draw=1)
    return len(seeds), lambda: cf.solve_many(seeds, rules=rules, threads=1, verify=True)


def verified_lines(form: Callable[[tuple[str, ...]], object], _round: int) -> tuple[int, Work]:
    seeds, lines = list(wins()), list(map(form, wins().values()))
    return len(seeds), lambda: cf.verify_many(seeds, lines)


def single_calls(call: Callable[[int], object], round_number: int) -> tuple[int, Work]:
    seeds = seeds_for(round_number, 3000)
    return len(seeds), lambda: deque(map(call, seeds), maxlen=0)


def legal_moves(_round: int) -> tuple[int, Work]:
    games = [cf.Game(cf.deal(seed)) for seed in wins()]
    for game, line in zip(games, wins().values(), strict=True):
        for move in line[: len(line) // 2]:
            game.push(move)
    return len(games), lambda: [game.legal_moves() for game in games]


def command(*arguments: object) -> None:
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == 0, result.output


def making_a_library(_round: int) -> tuple[int, Work]:
    LIBRARY.unlink(missing_ok=True)
    options = "--count", LIBRARY_DEALS, "--draw", 1, "--threads", 1, "--out", LIBRARY
    return LIBRARY_DEALS, lambda: command("library", *options)


def verifying_a_library(round_number: int) -> tuple[int, Work]:
    if not LIBRARY.exists():
        making_a_library(round_number)[1]()
    return LIBRARY_DEALS, lambda: command("verify", LIBRARY)


JOBS: dict[str, Callable[[int], tuple[int, Work]]] = {
    "demon, draw 1, replayed": functools.partial(replayed_batch, "demon"),
    "canfield, draw 1, replayed": functools.partial(replayed_batch, "canfield"),
    "verify_many on text": functools.partial(verified_lines, " ".join),
    "verify_many on lists": functools.partial(verified_lines, list),
    "solve, demon": functools.partial(single_calls, functools.partial(cf.solve, rules="demon")),
    "solve, canfield": functools.partial(single_calls, cf.solve),
    "deal": functools.partial(single_calls, cf.deal),
    "legal_moves": legal_moves,
    "making a draw-1 library": making_a_library,
    "verifying a draw-1 library": verifying_a_library,
}

if __name__ == "__main__":
    for request in sys.stdin:
        name, _, round_number = request.rpartition(" ")
        items, work = JOBS[name](int(round_number))
        started = time.process_time()
        work()
        print((time.process_time() - started) / items, flush=True)
