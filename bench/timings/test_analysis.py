"""Advice, both from the solver that sees every card and from the players that don't."""

from functools import partial
from statistics import mean

import pytest

import canfield as cf
from bench.timings.timer import Timer, in_cpu_time


@in_cpu_time("analysis")
@pytest.mark.parametrize("stage", ["deal", "midgame"])
def test_analyse(
    timer: Timer, wins: list[cf.WinnableDeal], midgames: list[cf.Position], stage: str
) -> None:
    positions = midgames if stage == "midgame" else [win.position for win in wins[:200]]
    hints = timer.time_each(partial(cf.analyse, rules="demon"), positions)
    timer.note(nodes=sum(hint.nodes for hint in hints))
    assert all(hint.best for hint in hints)


@in_cpu_time("analysis")
def test_review(timer: Timer, wins: list[cf.WinnableDeal]) -> None:
    reviews = timer.time_each(
        lambda win: cf.review(win.position, win.moves[:30], rules="demon"), wins[:200]
    )
    assert all(review.index is None for review in reviews)


@in_cpu_time("analysis")
def test_shortest(timer: Timer) -> None:
    """A cap on nodes makes the work the same each time. The page says what a second buys."""
    batch = cf.solve_many(range(400), rules="demon", scheme="solvitaire", threads=1)
    seeds = batch.won.nonzero()[0][: timer.size(5, full=200)].tolist()
    deals = [cf.deal(seed, scheme="solvitaire") for seed in seeds]
    timeout, cap = (1, None) if timer.is_full else (None, 100_000)
    shortest = partial(cf.shortest, rules="demon", timeout=timeout, max_nodes=cap)
    found = timer.time_each(shortest, deals, full_rounds=1)
    first_wins = [cf.solve(deal, rules="demon").moves for deal in deals]
    first_length = mean(sum(move.card is not None for move in moves) for moves in first_wins)
    length = mean(each.length for each in found)
    timer.note(first_length=first_length, length=length, optimal=sum(f.optimal for f in found))
    assert length < first_length


@in_cpu_time("analysis")
@pytest.mark.parametrize("rules", ["demon", "canfield"])
def test_fewest_moves(timer: Timer, rules: str) -> None:
    """All the moves of a line, turns included, beside those where only card moves count."""
    batch = cf.solve_many(range(400), rules=rules, scheme="solvitaire", threads=1)
    seeds = batch.won.nonzero()[0][: timer.size(3, full=40)].tolist()
    timeout, cap = (1, None) if timer.is_full else (None, 1_000_000)
    shortest = partial(
        cf.shortest, rules=rules, scheme="solvitaire", timeout=timeout, max_nodes=cap
    )
    found = timer.time_each(partial(shortest, count_turns=True), seeds, full_rounds=1)
    moves, bound = mean(each.length for each in found), mean(each.lower_bound for each in found)
    otherwise = mean(len(shortest(seed).moves) for seed in seeds)
    timer.note(moves=moves, lower_bound=bound, moves_otherwise=otherwise)
    assert moves < otherwise


@in_cpu_time("fair play")
@pytest.mark.parametrize("rules", ["demon", "canfield"])
def test_difficulty(timer: Timer, rules: str) -> None:
    grades = timer.time_each(partial(cf.difficulty, rules=rules), timer.seeds(100, full=1000))
    assert {"easy", "expert"} <= {grade.band for grade in grades}


@in_cpu_time("fair play")
@pytest.mark.parametrize("rules", ["demon", "canfield"])
def test_play_fair(timer: Timer, rules: str) -> None:
    games = timer.time_each(partial(cf.play_fair, rules=rules), timer.seeds(20, full=300))
    timer.note(won=sum(game.won for game in games))
    assert any(game.won for game in games)


@in_cpu_time("fair play")
def test_fair_hint(timer: Timer, midgames: list[cf.Position]) -> None:
    views = [position.view() for position in midgames[:50]]
    assert any(hint.best for hint in timer.time_each(partial(cf.fair_hint, rules="demon"), views))


@in_cpu_time("chances")
@pytest.mark.parametrize("moves", [False, True], ids=["alone", "with_moves"])
@pytest.mark.parametrize(
    "rules", ["canfield", "demon", pytest.param(cf.Rules.preset("demon", draw=1), id="demon-draw1")]
)
def test_chances(timer: Timer, rules: cf.Rules | str, moves: bool) -> None:
    views = [cf.deal(seed).view() for seed in timer.seeds(1, full=20)]
    estimates = timer.time_each(partial(cf.chances, rules=rules, moves=moves, threads=1), views)
    assert all(each.samples == 1000 and bool(each.moves) == moves for each in estimates)
