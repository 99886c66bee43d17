"""Finding winnable deals. Each call blocks, but only for a few seconds."""

import secrets
from http import HTTPStatus
from time import monotonic

import numpy as np
from numpy.typing import NDArray

import canfield as cf
from canfield._web.refusal import RefusalError

MAX_NUMBER = 1_000_000

SHUFFLING_SECONDS = 5.0
COUNTING_SECONDS = 1.0
GLANCE_NODES = 100_000  # nearly every deal takes fewer
HARD_SEED_SECONDS = 20.0
_BATCH = 200


def any_seed() -> int:
    return secrets.randbits(64)


def winnable_seed(rules: cf.Rules, difficulty: str | None) -> int:
    deadline = monotonic() + SHUFFLING_SECONDS
    while monotonic() < deadline:
        position = cf.deal(seed := any_seed())
        result = cf.solve(position, rules=rules, max_nodes=GLANCE_NODES)
        if result.verdict is cf.Verdict.WON and (
            difficulty is None or cf.difficulty(position, rules=rules).band == difficulty
        ):
            return seed
    raise RefusalError(
        HTTPStatus.SERVICE_UNAVAILABLE,
        f"no {difficulty or 'winnable'} deal turned up in time, as they are rare under these "
        "rules; try again, or choose another kind",
    )


def decide_seeds(rules: cf.Rules, first: int, wins_wanted: int) -> NDArray[np.bool_]:
    """Which seeds are winnable, from `first` until there are enough or the time is up.

    No seed is ever skipped, since that would change the number of every later deal.
    """
    deadline = monotonic() + COUNTING_SECONDS
    won: list[bool] = []
    while wins_wanted > 0 and not (won and monotonic() > deadline):
        seeds = range(first + len(won), first + len(won) + _BATCH)
        batch = cf.solve_many(seeds, rules=rules, threads=1, max_nodes=GLANCE_NODES)
        for seed, is_won, is_hard in zip(seeds, batch.won, batch.unknown, strict=True):
            if is_hard and won and (wins_wanted <= 0 or monotonic() > deadline):
                break
            verdict = _decide_hard_seed(rules, seed) if is_hard else bool(is_won)
            if verdict is None and won:
                return np.array(won)
            if verdict is None:
                raise RefusalError(
                    HTTPStatus.SERVICE_UNAVAILABLE,
                    f"the solver couldn't decide seed {seed:,} in time, "
                    "so it can't number the deals from there on",
                )
            won.append(verdict)
            wins_wanted -= verdict
    return np.array(won)


def _decide_hard_seed(rules: cf.Rules, seed: int) -> bool | None:
    verdict = cf.solve(seed, rules=rules, timeout=HARD_SEED_SECONDS).verdict
    return None if verdict is cf.Verdict.UNKNOWN else verdict is cf.Verdict.WON
