"""How many of the deals that fit a view can be won."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.job import Job
from canfield._bulk.pool import thread_count
from canfield._bulk.solving import Report, solve_blocks
from canfield._cards import CARD_NUMBERS
from canfield._core.engines import BLOCK_SIZE, LOST, WON, Block
from canfield._core.limits import Count, Limits, Size
from canfield._dealing.schemes import playable_view
from canfield._formats.rows import HEADER_SIZE
from canfield._game import Game
from canfield._moves import Move
from canfield._position import Position, to_row
from canfield._rules import Rules
from canfield._summary import interval_text
from canfield._support.checks import random_seed, whole_number
from canfield._support.progress import progress_bar
from canfield._support.statistics import rate_interval
from canfield._terms import DEFAULT, Terms
from canfield._view import View, filled, random_orders

MAX_SAMPLES = 10**6


@dataclass(frozen=True, kw_only=True, slots=True)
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
        rules: The rules that they were solved under.
        view: The view that they fit.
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

    Args:
        view: A view, or a position or a seed of `scheme`, of which it takes the view.
        rules: Rules, or the name of a preset.
        samples: How many arrangements of the unseen cards to try, up to a million. If there are no
            more than this, each is tried once.
        seed: For the choice of samples. It has no bearing on the deal.
        moves: Also find the share after each legal move of a known card, and after a turn.
        scheme: How a seed given as `view` becomes a deal.
        threads: How many to use. The default is one for each core.
        progress: Show a progress bar, in a terminal or a notebook.
        max_nodes: Give up on a sample after this many nodes. None is no limit.
        timeout: Give up on a sample after this many seconds.
        memory: Give up on a sample that needs more than this, in bytes or such as "500M".
    """
    view, rules = playable_view(view, Terms.of(rules, scheme))
    job = Job(rules=rules, limits=Limits.checked(max_nodes, timeout, memory))
    threads = thread_count(threads)
    unseen = np.array([CARD_NUMBERS[card] for card in view.unseen], np.uint8)
    samples, seed = whole_number(samples, "samples", 1, MAX_SAMPLES), random_seed(seed)
    if exact := math.factorial(len(unseen)) <= samples:
        arrangements = np.array([*permutations(unseen.tolist())], np.uint8)
    else:
        arrangements = unseen[random_orders(len(unseen), samples, seed)]

    start = filled(view)
    after = dict(_after_each_move(start, view, rules)) if moves else {}
    size = len(arrangements)
    with progress_bar(f"Solving under {rules}", size * (1 + len(after)), shown=progress) as show:
        verdicts = _solved([start], unseen, arrangements, job, threads, show)
        # No move wins a lost sample, and those are the dear ones.
        alive = verdicts[0] != LOST
        total = size + len(after) * int(alive.sum())
        later = np.full((len(after), size), LOST, np.uint8)
        if after:
            later[:, alive] = _solved(
                [*after.values()],
                unseen,
                arrangements[alive],
                job,
                threads,
                lambda done: show(size + done, total),
            )
    verdicts[:, (later == WON).any(axis=0)] = WON
    verdicts = np.concatenate([verdicts, later])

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
        unknown=int(((verdicts != WON) & (verdicts != LOST)).any(axis=0).sum()),
        rules=rules,
        view=view,
    )


def _after_each_move(start: Position, view: View, rules: Rules) -> Iterator[tuple[Move, Position]]:
    """A move of a card that has been seen is legal wherever the others lie."""
    game, unseen = Game(start, rules=rules), view.unseen
    for move in game.legal_moves():
        if move.card not in unseen:
            game.push(move)
            yield move, game.position
            game.pop()


def _solved(
    positions: list[Position],
    unseen: NDArray[np.uint8],
    arrangements: NDArray[np.uint8],
    job: Job,
    threads: int,
    report: Report,
) -> NDArray[np.uint8]:
    """A row of verdicts for each position, with each arrangement in the places of `unseen`."""

    def blocks() -> Iterator[tuple[tuple[int, int], Block]]:
        for number, position in enumerate(positions):
            row = to_row(position)
            places = [row.index(card, HEADER_SIZE) for card in unseen.tolist()]
            for first in range(0, len(arrangements), BLOCK_SIZE):
                some = arrangements[first : first + BLOCK_SIZE]
                rows = np.tile(np.frombuffer(row, np.uint8), (len(some), 1))
                rows[:, places] = some
                redeals = [position.redeals] * len(some) if position.redeals else ()
                yield (number, first), Block("rows", rows.tobytes(), redeals)

    verdicts = np.empty((len(positions), len(arrangements)), np.uint8)
    with closing(solve_blocks(job, blocks(), threads, report)) as finished:
        for (number, first), _, results in finished:
            verdicts[number, first : first + len(results)] = results.verdicts
    return verdicts
