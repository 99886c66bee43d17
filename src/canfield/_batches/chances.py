"""How many of the deals that fit a view can be won."""

import math
from contextlib import closing
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from canfield._batches.deals import rearranged
from canfield._batches.solving import Job, solve_tasks, tasks_of
from canfield._batches.summary import interval_text, rate_interval
from canfield._core.limits import Count, Limits, Size, thread_count
from canfield._core.native import LOST, UNKNOWN, WON, Snapshot
from canfield._model.cards import CARD_NUMBERS, Move
from canfield._model.position import Position, View, filled, random_orders
from canfield._model.rules import Rules
from canfield._model.terms import DEFAULT, Terms
from canfield._pickles import public_record
from canfield._solver.game import after_each_move, playable_view
from canfield._support.extras import ShowProgress, progress_bar
from canfield._support.values import random_seed, whole_number

MAX_SAMPLES = 10**6


@public_record
class Chances:
    """What `chances` found: the chance for a player who would from now on see every card.

    Nobody who has to turn the cards up can do better, so each share is an upper bound, unless some
    samples are `unknown`. Then only the top of its interval is one.

    Attributes:
        winnable: The share of the samples that are proved winnable.
        interval: Its 95% interval, widened to hold however the unknown samples turn out. If every
            arrangement was tried, it is only as wide as they make it.
        moves: Each legal move, with the share of the same samples that are winnable after it.
        intervals: Each legal move, with the interval of that share.
        samples: How many arrangements of the unseen cards were tried.
        exact: Whether those are all that there are.
        unknown: How many of them hit a limit, as they are or after some move.
        view: The view that they fit, which was solved under `rules`.
    """

    winnable: float
    interval: tuple[float, float]
    moves: dict[Move, float]
    intervals: dict[Move, tuple[float, float]]
    samples: int
    exact: bool
    unknown: int
    rules: Rules
    view: View

    def __repr__(self) -> str:
        return f"<Chances: {share_text(self, None)} winnable under {self.rules}>"


def share_text(found: Chances, move: Move | None) -> str:
    share = found.moves[move] if move else found.winnable
    low, high = found.intervals[move] if move else found.interval
    if not found.exact:
        return f"{'at least ' * bool(found.unknown)}{share:.1%} {interval_text((low, high), '.1%')}"
    if low < high:
        return f"{low:.1%} to {high:.1%}"
    return f"{share:.1%} (exact: {share * found.samples:,.0f} of {found.samples:,})"


def chances(
    view: View | Position | int | str,
    *,
    rules: Rules | str = DEFAULT,
    samples: int = 1000,
    seed: int = 0,
    moves: bool = True,
    scheme: str = DEFAULT,
    threads: int | None = None,
    progress: bool = False,
    max_nodes: Count | None = 1_000_000,
    timeout: float | None = None,
    memory: Size | None = None,
) -> Chances:
    """The share of the deals that fit a view that can be won with every card known.

    Unless a timeout is hit, the same arguments give the same result on any number of threads.
    Those that aren't listed here are as for `solve_many`.

    Args:
        view: A view, or a position or a seed of `scheme`, of which it takes the view.
        samples: How many arrangements of the unseen cards to try, up to a million. If there are no
            more than this, each is tried once.
        seed: For the choice of samples. It has no bearing on the deal.
        moves: Also find the share after each legal move of a known card, and after a turn.
        max_nodes: Give up on a sample after this many nodes. None is no limit.
    """
    view, rules = playable_view(view, Terms.of(rules, scheme))
    job = Job(rules, limits=Limits.checked(max_nodes, timeout, memory))
    unseen = np.array([CARD_NUMBERS[card] for card in view.unseen], np.uint8)
    samples, seed = whole_number(samples, "samples", 1, MAX_SAMPLES), random_seed(seed)
    if exact := math.factorial(len(unseen)) <= samples:
        arrangements = np.array([*permutations(unseen.tolist())], np.uint8)
    else:
        arrangements = unseen[random_orders(len(unseen), samples, seed)]

    def solved(starts: list[Snapshot], some: NDArray[Any], report: ShowProgress) -> NDArray[Any]:
        """A row of verdicts for each position, with the unseen cards in each arrangement."""
        verdicts = np.empty((len(starts), len(some)), np.uint8)
        tasks = (
            task
            for number, start in enumerate(starts)
            for task in tasks_of(rearranged(start, unseen, some, job.rules), number * len(some))
        )
        with closing(solve_tasks(job, tasks, thread_count(threads), report)) as finished:
            for task, results in finished:
                verdicts.flat[task.places] = results.verdicts
        return verdicts

    start, size = Snapshot.of(filled(view)), len(arrangements)
    # A move of a card that has been seen is legal wherever the others lie.
    legal, hidden = after_each_move(start, rules) if moves else {}, view.unseen
    after = {move: position for move, position in legal.items() if move.card not in hidden}
    with progress_bar(f"Solving under {rules}", size * (1 + len(after)), shown=progress) as show:
        verdicts = np.full((1 + len(after), size), LOST, np.uint8)
        verdicts[:1] = solved([start], arrangements, show)
        alive = verdicts[0] != LOST  # no move wins a lost sample, and those are the slow ones
        total, later = size + len(after) * int(alive.sum()), [*after.values()]
        verdicts[1:, alive] = solved(later, arrangements[alive], lambda n: show(size + n, total))
    verdicts[0, (verdicts == WON).any(axis=0)] = WON

    won, lost = ((verdicts == verdict).sum(axis=1).tolist() for verdict in (WON, LOST))
    intervals = [
        (wins / size, (size - losses) / size) if exact else rate_interval(wins, losses, size)
        for wins, losses in zip(won, lost, strict=True)
    ]
    return Chances(
        winnable=won[0] / size,
        interval=intervals[0],
        moves={move: wins / size for move, wins in zip(after, won[1:], strict=True)},
        intervals=dict(zip(after, intervals[1:], strict=True)),
        samples=size,
        exact=exact,
        unknown=int((verdicts == UNKNOWN).any(axis=0).sum()),
        rules=rules,
        view=view,
    )
