import math
import pickle
import signal
import threading
from types import SimpleNamespace

import numpy as np
import pytest

import canfield as cf
from canfield._batches.solving import Job, _checked_results
from canfield._core import native
from canfield._core.native import LOST, WON, Snapshot
from canfield._model.position import to_row
from canfield._model.rules import PRESETS
from canfield._solver.game import replayed
from support.jobs import run_batch
from support.positions import arranged
from support.slow import HARD_LOSS, SLOWLY, expecting_ctrl_c

DEMON = {"rules": "demon", "scheme": "solvitaire"}


def test_a_win_comes_with_its_moves():
    result = cf.solve(0, **DEMON)
    assert result.verdict == "won"
    assert cf.verify(cf.deal(0, scheme="solvitaire"), result.moves, rules="demon")
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_loss_has_no_moves():
    result = cf.solve(499, **DEMON)
    assert (result.verdict, result.moves) == (cf.Verdict.LOST, ())


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("limit", [{}, {"max_nodes": 1}, {"timeout": 1e-9}, {"memory": 1}])
def test_a_finished_game_is_won_without_a_move(rules, limit):
    for search in cf.solve, cf.best_score:
        result = search(arranged(), rules=rules, **limit)
        assert (result.verdict, result.moves, result.limit) == ("won", (), None)
    assert cf.shortest(arranged(), rules=rules, **limit).optimal
    assert cf.analyse(arranged(), rules=rules, **limit).reason == "the game is won"
    assert cf.review(arranged(), [], rules=rules, **limit).index is None
    assert cf.solve_many([arranged()], rules=rules, verify=True, **limit).won.all()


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
@pytest.mark.parametrize("value", [0, -1, math.nan, "five", True])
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
    def wrong_solver(_rules, *settings, make=native.make_solver, **options):
        return make(cf.Rules(draw=1), *settings, **options)

    monkeypatch.setattr("canfield._solver.solve.make_solver", wrong_solver)
    monkeypatch.setattr(native, "make_solver", wrong_solver)
    with pytest.raises(RuntimeError, match="failed its replay"):
        cf.solve(1)
    with pytest.raises(RuntimeError, match="failed its replay"):
        cf.solve_many([1], verify=True)
    with pytest.raises(RuntimeError, match="failed its replay"):
        cf.solve_many([1], verify=True, best_score=True, solutions=True)


@pytest.mark.parametrize(
    "claim", [{"verdict": "lost"}, {"cards": 51}, {"verdict": "lost", "cards": 51}]
)
def test_a_replay_bears_out_the_whole_claim(claim):
    start = Snapshot.of(cf.deal(1))
    found = native.make_solver(cf.Rules()).solve(*start)
    assert replayed(found, start, cf.Rules()) == cf.solve(1).moves
    with pytest.raises(RuntimeError, match="failed its replay"):
        replayed(SimpleNamespace(**vars(found) | claim), start, cf.Rules())


@pytest.mark.parametrize(
    ("verdict", "claimed", "counted"), [(WON, 52, 0), (WON, 51, 51), (LOST, 52, 52), (LOST, 9, 8)]
)
def test_a_replay_on_a_thread_bears_out_the_whole_claim(verdict, claimed, counted):
    found = SimpleNamespace(
        verdicts=bytes([WON, verdict]),
        cards=bytes([52, claimed]),
        replayed_cards=bytes([52, counted]),
        lines=[b"", b""],
        **dict.fromkeys(["nodes", "limits", "optimal"], b""),
    )
    job = Job(rules=cf.Rules(), best_score=True, verify=True)
    with pytest.raises(RuntimeError, match=cf.deal(2).to_text()):
        _checked_results(found, job.deals([1, 2]), job)


@pytest.mark.parametrize("in_batch", [False, True])
def test_ctrl_c_stops_a_search_that_has_released_the_gil(in_batch):
    position = cf.deal(HARD_LOSS, scheme="solvitaire")

    def search():
        if in_batch:
            run_batch(SLOWLY, [position] * 10_000)
        else:
            SLOWLY.engine().solve(to_row(position), 0)

    with expecting_ctrl_c():
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        search()
    assert cf.solve_many([1]).won.all()


def test_limits_and_rules_as_people_write_them():
    assert cf.solve(1, max_nodes=1e1).nodes == cf.solve(1, max_nodes=np.float32(10)).nodes == 10
    assert cf.solve(1, memory="1 KiB").limit == cf.solve(1, memory=1e3).limit == "memory"
    assert cf.solve(1, memory="500M").verdict == "won"
    assert cf.Rules(take_back=np.False_).take_back is False
    for bad in {"max_nodes": 1.5}, {"max_nodes": math.inf}, {"max_nodes": True}, {"memory": "lots"}:
        with pytest.raises(cf.InputError, match=r"max_nodes|memory"):
            cf.solve(1, **bad)


@pytest.mark.parametrize("search", [cf.solve, cf.best_score, cf.shortest, cf.analyse])
def test_only_a_win_is_true(search):
    assert search(3, max_nodes=10**5)
    assert not search(36)
    assert not search(3, max_nodes=1)
