"""Finding winnable deals. Each call blocks, but only for a few seconds."""

import secrets
from http import HTTPStatus
from time import monotonic

import canfield as cf
from canfield._bulk.counting import Stretch
from canfield._bulk.job import Job
from canfield._core.limits import Limits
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


def count_towards(number: int, rules: cf.Rules, last: Stretch) -> Stretch:
    """The seeds after `last`, until they hold this deal or the time is up."""
    deadline = monotonic() + COUNTING_SECONDS
    glance = Job(rules=rules, limits=Limits(max_nodes=GLANCE_NODES))

    def is_enough(stretch: Stretch) -> bool:
        return stretch.next_number > number or (len(stretch.won) > 0 and monotonic() > deadline)

    def settle(stretch: Stretch) -> bool | None:
        return None if is_enough(stretch) else _decide_hard_seed(rules, stretch.next_seed)

    stretch, asked = last.sequel(), 0
    while len(stretch.won) == asked and not is_enough(stretch):
        stretch, _ = stretch.extended(glance, _BATCH, 1, settle)
        asked += _BATCH
    if not len(stretch.won):
        raise RefusalError(
            HTTPStatus.SERVICE_UNAVAILABLE,
            f"the solver couldn't decide seed {stretch.next_seed:,} in time, "
            "so it can't number the deals from there on",
        )
    return stretch


def _decide_hard_seed(rules: cf.Rules, seed: int) -> bool | None:
    verdict = cf.solve(seed, rules=rules, timeout=HARD_SEED_SECONDS).verdict
    return None if verdict is cf.Verdict.UNKNOWN else verdict is cf.Verdict.WON
