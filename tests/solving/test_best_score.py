import pickle

import pytest

import canfield as cf
from canfield._core import native
from support.commands import run, run_json
from support.positions import arranged


def cards_up(position):
    piles = (position.reserve, *position.columns, position.waste, position.stock)
    return 52 - sum(map(len, piles))


def test_the_line_reaches_the_score():
    score = cf.best_score(0, rules="casino", scheme="solvitaire")
    assert (score.cards, score.optimal, score.verdict) == (8, True, "lost")
    check = cf.verify(score.position, score.moves, rules="casino")
    assert check.legal
    assert cards_up(check.position) == 8
    assert pickle.loads(pickle.dumps(score)) == score


def test_a_win_scores_the_pack():
    score = cf.best_score(1)
    assert (score.cards, score.optimal, score.verdict) == (52, True, "won")
    assert cf.verify(score.position, score.moves)
    assert cf.best_score(arranged()).cards == 52


def test_cards_that_are_up_already_count():
    stuck = arranged(columns=["KC", "QC", "JC", "TC"], reserve="8C 9C KD")
    score = cf.best_score(stuck, rules="demon")
    assert (cards_up(stuck), score.cards, score.moves) == (45, 46, ("KD-F",))


def test_a_limit_leaves_the_best_line_so_far():
    best = cf.best_score(6, rules="casino", scheme="solvitaire")
    for max_nodes in (1, 30, best.nodes - 1):
        score = cf.best_score(best.position, rules="casino", max_nodes=max_nodes)
        assert not score.optimal
        assert score.nodes == max_nodes
        assert (
            cards_up(cf.verify(best.position, score.moves, rules="casino").position) == score.cards
        )
    assert (score.cards, score.verdict) == (13, "lost")
    assert "at least 13 of 52" in repr(score)


def test_a_score_that_fails_its_replay_is_never_returned(monkeypatch):
    def wrong_solver(rules, limits, **options):
        return native.make_solver(cf.Rules(draw=1, passes=1), limits, **options)

    monkeypatch.setattr("canfield._solver.solve.make_solver", wrong_solver)
    with pytest.raises(RuntimeError, match="replay"):
        cf.best_score(0, rules="strict", scheme="solvitaire")


def test_a_batch_gives_the_same_scores_and_lines():
    batch = cf.solve_many(range(20), rules="strict", best_score=True, solutions=True, verify=True)
    alone = [cf.best_score(seed, rules="strict") for seed in range(20)]
    assert batch.cards.tolist() == [score.cards for score in alone]
    assert list(map(batch.moves, range(20))) == [score.moves for score in alone]
    assert batch.won.tolist() == (batch.cards == 52).tolist()
    assert batch.summary().mean_score == pytest.approx(batch.cards.mean())
    assert cf.solve_many(range(20)).cards is None


def test_the_command_prints_the_payout_under_casino_only():
    command = "solve 0 --scheme solvitaire --best-score --rules"
    printed = run(f"{command} casino")
    assert "Best score: 8 of 52 cards (proved best" in printed
    assert "Payout: -12 " in printed
    data = run_json(f"{command} casino")
    assert (data["cards"], data["optimal"], data["payout"]) == (8, True, -12)
    assert "Payout" not in run(f"{command} strict")

    checked = run("verify 0 - --scheme solvitaire", printed, status=1)
    assert "with 8 of 52 cards" in checked


def test_an_unproved_score_exits_as_unknown():
    printed = run(
        "solve 0 --scheme solvitaire --best-score --rules casino --max-nodes 30", status=3
    )
    assert "Best score: at least" in printed
