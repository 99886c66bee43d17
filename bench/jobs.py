"""Jobs that are timed on request. Any release's Python can run this file.

A line of input is the JSON of a job's name, its first seed, its number of seeds and its options.
The answer has the CPU seconds and the number of items, and for a batch its verdicts and nodes.
"""

import json
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

from click.testing import CliRunner

import canfield as cf
from canfield._cli import main

FOLDER = tempfile.TemporaryDirectory()
LIBRARY = Path(FOLDER.name, "deals.jsonl")

Prepared = tuple[int, Callable[[], object]]  # the number of items, and the work to time


def solve_many(seeds: range, rules: dict[str, Any], **options: Any) -> Prepared:
    chosen = cf.Rules.from_dict(rules)
    return len(seeds), lambda: cf.solve_many(seeds, rules=chosen, threads=1, **options)


def deal_many(seeds: range, scheme: str) -> Prepared:
    return len(seeds), lambda: cf.deal_many(seeds, scheme=scheme)


def call_for_each(seeds: range, function: str, **options: Any) -> Prepared:
    call = getattr(cf, function)
    return len(seeds), lambda: deque((call(seed, **options) for seed in seeds), maxlen=0)


def _wins(seeds: range) -> dict[int, tuple[cf.Move, ...]]:
    batch = cf.solve_many(seeds, rules="demon", solutions=True)
    return {seed: batch.moves(row) for row, seed in enumerate(seeds) if batch.won[row]}


def verify_many(seeds: range, form: str) -> Prepared:
    forms: dict[str, Callable[[tuple[cf.Move, ...]], str | list[cf.Move]]] = {
        "text": " ".join,
        "list": list,
        "typed": lambda line: ", ".join(line).replace("T", "10").lower(),
    }
    wins = _wins(seeds)
    lines = [*map(forms[form], wins.values())]
    return len(wins), lambda: cf.verify_many(list(wins), lines, rules="demon")


def legal_moves(seeds: range) -> Prepared:
    games = []
    for seed, line in _wins(seeds).items():
        games.append(cf.Game(cf.deal(seed)))
        for move in line[: len(line) // 2]:
            games[-1].push(move)
    return len(games), lambda: [game.legal_moves() for game in games]


def _command(*arguments: object) -> None:
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == 0, result.output


def make_library(seeds: range, draw: int) -> Prepared:
    LIBRARY.unlink(missing_ok=True)
    options = "--count", len(seeds), "--draw", draw, "--threads", 1, "--out", LIBRARY
    return len(seeds), lambda: _command("library", *options)


def verify_library(seeds: range, draw: int) -> Prepared:
    make_library(seeds, draw)[1]()
    return len(seeds), lambda: _command("verify", LIBRARY)


def answer(name: str, first_seed: int, size: int, options: dict[str, Any]) -> dict[str, float]:
    items, work = globals()[name](range(first_seed, first_seed + size), **options)
    started = time.process_time()
    result = work()
    totals = {"seconds": time.process_time() - started, "items": items}
    if isinstance(result, cf.Batch):
        totals |= {key: int(getattr(result, key).sum()) for key in ("nodes", "won", "unknown")}
    return totals


if __name__ == "__main__":
    for request in sys.stdin:
        print(json.dumps(answer(*json.loads(request))), flush=True)
