import pickle

import numpy as np
import pytest

import canfield as cf

DEMON = {"rules": "demon", "scheme": "solvitaire"}


def test_a_batch_equals_single_solves(build):
    batch = cf.solve_many(range(60), solutions=True)
    for seed in range(60):
        result = cf.solve(seed)
        assert batch.won[seed] == (result.verdict == "won")
        assert (batch.nodes[seed], batch.moves(seed)) == (result.nodes, result.moves)


def test_results_depend_on_neither_threads_nor_order():
    seeds = np.arange(9000)
    options = {"rules": cf.Rules(draw=1), "solutions": True}
    forward = cf.solve_many(seeds, threads=1, **options)
    backward = pickle.loads(pickle.dumps(cf.solve_many(seeds[::-1], threads=5, **options)))
    assert np.array_equal(forward.won, backward.won[::-1])
    assert np.array_equal(forward.nodes, backward.nodes[::-1])
    assert all(forward.moves(index) == backward.moves(-1 - index) for index in seeds[::97])


@pytest.mark.parametrize(
    "seeds",
    [
        range(2**64 - 1, 2**64 - 9, -3),
        [2**64 - 1, np.int8(3), 0],
        np.array([5, 1, 5], np.int16),
        np.array([5, 2**63], object),
        [],
        range(-1, -5),
    ],
    ids=range(6),
)
def test_seeds_in_any_container(seeds):
    batch = cf.solve_many(seeds)
    assert batch.seeds.dtype == np.uint64
    assert batch.seeds.tolist() == [int(seed) for seed in seeds]
    of_positions = cf.solve_many(cf.deal(seed) for seed in seeds)
    assert np.array_equal(batch.nodes, of_positions.nodes)
    assert of_positions.seeds is None or not len(seeds)


@pytest.mark.parametrize(
    ("seeds", "message"),
    [
        (range(-1, 5), "not -1"),
        (range(10**30), "limit of 1,000,000,000"),
        ([1, 2.5], "index 1: .*2.5"),
        ([2**64], "index 0"),
        (np.array([3, -1]), "index 1: .*-1"),
        (np.array([1.0]), "index 0"),
        (np.array([True]), "index 0"),
        (np.zeros((2, 2), int), "one dimension"),
        ([cf.deal(1), 2], "index 1: expected a Position"),
        (5, "range"),
        ("123", "range"),
    ],
    ids=range(11),
)
def test_bad_batches(seeds, message):
    with pytest.raises(cf.InputError, match=message):
        cf.solve_many(seeds)


def test_moves_need_solutions_and_a_good_index():
    with pytest.raises(cf.InputError, match="solutions=True"):
        cf.solve_many([1], verify=True).moves(0)
    with pytest.raises(cf.InputError, match="index"):
        cf.solve_many([1], solutions=True).moves(1)


def test_summary():
    batch = cf.solve_many(range(100), **DEMON, max_nodes=500, verify=True)
    summary = batch.summary()
    counts = [int(mask.sum()) for mask in (batch.won, batch.lost, batch.unknown)]
    assert [summary.won, summary.lost, summary.unknown] == counts
    assert min(counts) > 0
    assert (summary.deals, summary.rate, summary.replayed) == (100, counts[0] / 100, True)
    assert "demon" in str(summary)
    assert "At least" in str(summary)
    assert not cf.solve_many([1]).summary().replayed
    assert str(cf.survey([])) == "0 deals under canfield, so there is no rate"


def test_the_interval_is_wilsons_and_unknowns_widen_it():
    def interval(won, lost, unknown):
        counts = {"won": won, "lost": lost, "unknown": unknown}
        return cf.Summary(**counts, replayed=False, rules=cf.Rules(), scheme=None).interval

    assert interval(81, 182, 0) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(70, 20, 10) == (interval(70, 30, 0)[0], interval(80, 20, 0)[1])
    assert interval(0, 0, 0) == (0, 1)


def test_progress_goes_to_a_terminal_only(capsys, monkeypatch):
    cf.solve_many(range(50), progress=True)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    cf.solve_many(range(50), progress=True)
    assert "Solving under canfield" in capsys.readouterr().err
