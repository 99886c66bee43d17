"""The small calls around the search, each made in a loop."""

import pytest

import canfield as cf
from bench.timings.timer import Timer, in_cpu_time

pytestmark = in_cpu_time("single calls")


def test_deal(timer: Timer) -> None:
    deals = timer.time_each(cf.deal, timer.seeds(1000))
    assert len(set(deals)) == len(deals)


@pytest.mark.parametrize("rules", ["demon", "canfield"])
def test_solve(timer: Timer, rules: str) -> None:
    results = timer.time_each(lambda seed: cf.solve(seed, rules=rules), timer.seeds(1000))
    timer.note(nodes=sum(result.nodes for result in results))
    assert {result.verdict for result in results} == {"won", "lost"}


def test_verify(timer: Timer, wins: list[cf.WinnableDeal]) -> None:
    checks = timer.time_each(lambda win: cf.verify(win.seed, win.moves, rules="demon"), wins[:200])
    assert all(checks)


def test_legal_moves(timer: Timer, midgames: list[cf.Position]) -> None:
    games = [cf.Game(position, rules="demon") for position in midgames]
    assert all(timer.time_each(cf.Game.legal_moves, games))


def test_view(timer: Timer, midgames: list[cf.Position]) -> None:
    views = timer.time_each(cf.Position.view, midgames)
    assert [view.columns for view in views] == [position.columns for position in midgames]
