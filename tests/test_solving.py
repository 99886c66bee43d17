import ast
import contextlib
import importlib.metadata
import inspect
import itertools
import math
import pickle
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest
from positions import arranged

import canfield as cf
from canfield import _engine, _replay, _solve
from canfield._batch import run_batch
from canfield._core import engines
from canfield._formats.rows import to_row

DEMON = {"rules": "demon", "scheme": "solvitaire"}
HARD_LOSS = 254008
# With these off, the hard loss takes far longer than any test waits.
SLOWLY = {"without": ["relaxations", "safe_moves", "pointer_dominance"], "memory": 2**32}


def test_a_win_comes_with_its_moves():
    result = cf.solve(0, **DEMON)
    assert result.verdict == "won"
    assert cf.verify(cf.deal(0, scheme="solvitaire"), result.moves, rules="demon")
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_loss_has_no_moves():
    result = cf.solve(499, **DEMON)
    assert (result.verdict, result.moves) == (cf.Verdict.LOST, ())


def test_a_finished_game_is_won_without_a_move():
    result = cf.solve(arranged())
    assert (result.verdict, result.moves) == ("won", ())


@pytest.mark.parametrize(
    "limit", [{"max_nodes": 5000}, {"timeout": 1e-4}, {"memory": 300_000}, {"memory": 1}]
)
def test_a_spent_limit_gives_unknown(limit):
    assert cf.solve(HARD_LOSS, **DEMON, **limit).verdict == "unknown"
    assert cf.solve_many([HARD_LOSS], **DEMON, **limit).unknown.all()


def test_max_nodes_counts_what_nodes_reports():
    for seed in range(30):
        result = cf.solve(seed)
        assert cf.solve(seed, max_nodes=result.nodes) == result
        cut_short = cf.solve(seed, max_nodes=result.nodes - 1)
        assert (cut_short.verdict, cut_short.nodes) == ("unknown", result.nodes - 1)


def test_huge_limits_are_no_limits():
    assert cf.solve(1, max_nodes=10**30, timeout=math.inf, memory=10**30) == cf.solve(1)


@pytest.mark.parametrize("name", ["max_nodes", "timeout", "memory", "threads"])
@pytest.mark.parametrize("value", [0, -1, math.nan, "5", True])
def test_bad_limits(name, value):
    with pytest.raises(cf.InputError, match=name):
        cf.solve_many([1], **{name: value})


def test_the_redeals_already_made_count():
    rules = cf.Rules(draw=1, passes=3, take_back=False, base_cards="foundation-only")
    piles = {"columns": ["TD 9C", "8C", "JS TH", "9H"], "reserve": "TS TC 7C JC JD"}
    positions = [arranged(base="Q", **piles, waste="5C JH 6C", redeals=n) for n in (0, 1, 2)]
    assert [cf.solve(each, rules=rules).verdict for each in positions] == ["won", "won", "lost"]
    assert cf.solve_many(positions, rules=rules, verify=True).won.tolist() == [True, True, False]


def test_a_win_that_fails_its_replay_is_never_returned(monkeypatch):
    def wrong_solver(rules, **limits):
        return engines.make_solver(cf.Rules(draw=1), **limits)

    monkeypatch.setattr(_solve, "make_solver", wrong_solver)
    with pytest.raises(RuntimeError, match="failed its replay"):
        cf.solve(1)
    for engine in (_replay.Table, _engine.Table):
        monkeypatch.setattr(_replay, "Table", engine)
        with pytest.raises(RuntimeError, match="failed its replay"):
            run_batch(wrong_solver(None), [1], rules=cf.Rules(), scheme="canfield", verify=True)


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


@pytest.mark.parametrize("in_batch", [False, True])
def test_ctrl_c_stops_a_search_that_has_released_the_gil(in_batch):
    rules = cf.Rules.preset("demon")
    solver = engines.make_solver(rules, **SLOWLY)
    position = cf.deal(HARD_LOSS, scheme="solvitaire")

    def search():
        if in_batch:
            run_batch(solver, [position] * 10_000, rules=rules, scheme="canfield")
        else:
            solver.solve(to_row(position), 0)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            search()
    finally:
        signal.signal(signal.SIGINT, previous)
    assert cf.solve_many([1]).won.all()


def test_the_core_refuses_a_row_with_any_byte_changed():
    row = to_row(cf.deal(1))
    solver = engines.make_solver(cf.Rules(), max_nodes=100)
    assert solver.solve(row, 0)[0] == engines.UNKNOWN
    for wrong_size in row[:-1], row + b"\0":
        with pytest.raises(ValueError, match="wrong size"):
            solver.solve(wrong_size, 0)
    accepted = []
    for place, value in itertools.product(range(len(row)), range(256)):
        with contextlib.suppress(ValueError):
            solver.solve(row[:place] + bytes([value]) + row[place + 1 :], 0)
            accepted.append((place, value))
    assert accepted == list(enumerate(row))


def test_a_bad_row_in_a_pool_is_raised_to_the_caller():
    with contextlib.closing(engines.make_solver(cf.Rules()).start_pool(2, False)) as pool:
        pool.submit(0, bytes(60), [])
        with pytest.raises(ValueError, match="doubled"):
            pool.take(60)


def test_an_unknown_build_is_refused(monkeypatch):
    monkeypatch.setenv("CANFIELD_BUILD", "turbo")
    with pytest.raises(cf.InputError, match="CANFIELD_BUILD"):
        cf.solve(1)


def test_import_and_solve_need_no_heavy_library():
    code = "import sys, canfield; canfield.solve(1); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"canfield", "numpy", "click", "rich"}.intersection(loaded) == {"canfield"}


@pytest.mark.parametrize("name", cf.__all__)
def test_each_public_name_has_a_docstring_in_its_source(name):
    (definition,) = ast.parse(inspect.getsource(getattr(cf, name))).body
    assert ast.get_docstring(definition)


def test_the_version_is_that_of_the_package():
    assert cf.__version__ == importlib.metadata.version("canfield")
