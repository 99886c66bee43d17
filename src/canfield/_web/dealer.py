"""Finding winnable deals, by shuffling or by number. No call blocks for more than a few seconds."""

import json
import secrets
from concurrent.futures import Future, wait
from functools import cache, lru_cache, partial
from pathlib import Path
from sqlite3 import Connection
from threading import Lock, Thread
from time import monotonic
from typing import NamedTuple

import numpy as np

import canfield as cf
from canfield._batches.solving import Job
from canfield._core.limits import Limits
from canfield._core.native import dealt
from canfield._libraries.winnable import Stretch
from canfield._model.rules import PRESETS
from canfield._solver.fair import BANDS
from canfield._web import Json, RefusalError
from canfield._web.games import RuleChoice

MAX_NUMBER = 1_000_000

SHUFFLING_SECONDS = 5.0
COUNTING_SECONDS = 1.0
GLANCE_NODES = 100_000  # nearly every deal takes fewer
HARD_SEED_NODES = 50_000_000  # not a time, so that every server numbers as far as any other
HARD_SEED_WAIT_SECONDS = 1.0
_BATCH = 200
_ONE_HARD_SEED = Lock()

# Where counting is slow, tools/number_deals.py has done it. A released file never changes.
FOLDER = Path(__file__).parent / "numbered"
DRAWS = (3, 1)
QUICK_TO_COUNT = ("canfield", "demon")
# Shuffling takes more than a second to find one of these, on average.
_TOO_RARE = {
    RuleChoice("rainfall", 3): ("easy", "medium", "hard"),
    RuleChoice("casino", 1): ("easy", "medium", "hard"),
    RuleChoice("casino", 3): ("winnable", *BANDS),
}

any_seed = partial(secrets.randbits, 64)


def winnable_seed(rules: cf.Rules, difficulty: str | None) -> int:
    deadline = monotonic() + SHUFFLING_SECONDS
    while monotonic() < deadline:
        position = dealt(seed := any_seed(), "canfield")
        if cf.solve(position, rules=rules, max_nodes=GLANCE_NODES) and (
            difficulty is None or cf.difficulty(position, rules=rules).band == difficulty
        ):
            return seed
    raise RefusalError(
        503,
        f"no {difficulty or 'winnable'} deal turned up in time, as they are rare under these "
        "rules; try again, or choose another kind",
    )


def count_towards(number: int, rules: cf.Rules, last: Stretch) -> Stretch:
    """The seeds after `last`, until they hold this deal or the time is up. There may be none."""
    deadline = monotonic() + COUNTING_SECONDS
    glance = Job(rules=rules, limits=Limits(max_nodes=GLANCE_NODES))

    def is_enough(stretch: Stretch) -> bool:
        return stretch.next_number > number or (len(stretch.won) > 0 and monotonic() > deadline)

    def settle(stretch: Stretch) -> bool | None:
        if is_enough(stretch):
            return None
        search = _hard_search(rules, stretch.next_seed, HARD_SEED_NODES)
        if not wait([search], HARD_SEED_WAIT_SECONDS).done:
            return None
        if search.result() is not cf.Verdict.UNKNOWN:
            return search.result() is cf.Verdict.WON
        if len(stretch.won):
            return None
        raise RefusalError(
            503,
            f"the solver couldn't decide seed {stretch.next_seed:,} within its limits, "
            f"so under these rules the numbers end at {stretch.next_number - 1:,}",
        )

    stretch, asked = last.sequel(), 0
    while len(stretch.won) == asked and not is_enough(stretch):
        stretch, _ = stretch.extended(glance, _BATCH, 1, settle)
        asked += _BATCH
    return stretch


@lru_cache
def _hard_search(rules: cf.Rules, seed: int, max_nodes: int) -> Future[cf.Verdict]:
    """Requests share it. It runs behind them, so it holds up neither hints nor the table's exit."""
    verdict: Future[cf.Verdict] = Future()

    def search() -> None:
        with _ONE_HARD_SEED:
            try:
                verdict.set_result(cf.solve(seed, rules=rules, max_nodes=max_nodes).verdict)
            except Exception as error:
                verdict.set_exception(error)

    Thread(target=search, daemon=True).start()
    return verdict


class ShippedDeals(NamedTuple):
    seeds: list[int]  # of deals 1, 2 and so on
    sequel: Stretch  # where counting goes on from


def file_of(rule_choice: RuleChoice) -> Path:
    return FOLDER / f"{rule_choice.preset}-draw-{rule_choice.draw}.json"


@cache
def shipped_deals(rule_choice: RuleChoice) -> ShippedDeals:
    """A file lists the undecided seeds below "below" as "open", and the won or the lost ones."""
    if not (path := file_of(rule_choice)).exists():
        return ShippedDeals([], Stretch(0, 1))
    listed = json.loads(path.read_text(encoding="utf-8"))
    others = {*listed.get("lost", ()), *listed["open"]}
    won = listed.get("won") or sorted({*range(listed["below"])} - others)
    return ShippedDeals(won, Stretch(listed["below"], len(won) + 1))


@cache
def offers() -> Json:
    """The page offers only the deals that are sure to be found."""
    return {name: {draw: _offer(RuleChoice(name, draw)) for draw in DRAWS} for name in PRESETS}


def _offer(rule_choice: RuleChoice) -> Json:
    too_rare = _TOO_RARE.get(rule_choice, ())
    is_quick = rule_choice.preset in QUICK_TO_COUNT
    return {
        "numbers": MAX_NUMBER if is_quick else len(shipped_deals(rule_choice).seeds),
        "winnable": "winnable" not in too_rare,
        "difficulties": [band for band in BANDS if band not in too_rare],
    }


def nearest_stretch(db: Connection, rule_choice: RuleChoice, number: int) -> Stretch:
    """The stretch that holds a deal beyond those that are shipped, or else the last one."""
    start = shipped_deals(rule_choice).sequel
    row = db.execute(
        "SELECT * FROM numbering WHERE preset = ? AND draw = ? AND first_number <= ?"
        " ORDER BY first_seed DESC LIMIT 1",
        (rule_choice.preset, rule_choice.draw, number),
    ).fetchone()
    if not row:
        return start
    won = np.unpackbits(np.frombuffer(row["won"], np.uint8), count=row["seeds"])
    stretch = Stretch(row["first_seed"], row["first_number"], won.astype(np.bool_))
    return stretch if stretch.next_seed > start.first_seed else start


def add_stretch(db: Connection, rule_choice: RuleChoice, stretch: Stretch) -> None:
    """If two players have counted from the same seed, the first to finish stands."""
    bits = np.packbits(stretch.won).tobytes()
    place = rule_choice.preset, rule_choice.draw, stretch.first_seed, stretch.first_number
    sql = "INSERT OR IGNORE INTO numbering VALUES (?, ?, ?, ?, ?, ?)"
    db.execute(sql, (*place, len(stretch.won), bits))
