"""The parts of a batch, each timed alone."""

import numpy as np
import pytest

import canfield as cf
from canfield._core.engines import available_builds, make_solver
from canfield._dealing.schemes import SCHEMES
from canfield._position import to_row

PRESETS = ["demon", "canfield"]


@pytest.fixture(scope="module")
def wins():
    batch = cf.solve_many(range(500), solutions=True)
    return {seed: batch.moves(seed) for seed in np.flatnonzero(batch.won).tolist()}


@pytest.mark.parametrize("scheme", SCHEMES)
def test_dealing_10_000(benchmark, scheme):
    assert len(benchmark(cf.deal_many, range(40_000, 50_000), scheme=scheme)) == 10_000


@pytest.mark.parametrize("scheme", SCHEMES)
def test_dealing_one(benchmark, scheme):
    assert len(benchmark(cf.deal, 1, scheme=scheme).stock) == 34


@pytest.mark.parametrize("preset", PRESETS)
def test_move_generation(benchmark, preset):
    solver = make_solver(cf.Rules.preset(preset))
    rows = [to_row(cf.deal(seed)) for seed in range(20)]
    benchmark.extra_info["lines"] = benchmark(lambda: sum(solver.perft(row, 6) for row in rows))
    assert benchmark.extra_info["lines"] > 0


@pytest.mark.parametrize("build", available_builds())
@pytest.mark.parametrize("preset", PRESETS)
def test_solving_2000_deals(benchmark, preset, build, monkeypatch):
    monkeypatch.setenv("CANFIELD_BUILD", build)
    assert not benchmark(cf.solve_many, range(2000), rules=preset, threads=1).unknown.any()


def test_replay_in_the_plain_engine(benchmark, wins):
    games = [(cf.deal(seed), moves) for seed, moves in wins.items()]
    assert benchmark(lambda: all(cf.verify(position, moves) for position, moves in games))
