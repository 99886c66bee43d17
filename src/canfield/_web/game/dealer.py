"""Finding winnable deals. Each call blocks, but only for a few seconds."""

import secrets
from concurrent.futures import Future, wait
from functools import lru_cache
from http import HTTPStatus
from threading import Lock, Thread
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
HARD_SEED_NODES = 50_000_000  # not a time, so that every server numbers as far as any other
HARD_SEED_WAIT_SECONDS = 1.0
_BATCH = 200
_ONE_HARD_SEED = Lock()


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
            HTTPStatus.SERVICE_UNAVAILABLE,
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
