"""The solver's help, and what it does to a game's ranking."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event, Semaphore

import pytest

import canfield as cf
from canfield._model.rules import PRESETS
from canfield._web import advice
from canfield._web.games import Deal, RuleChoice, SavedGame
from canfield._web.guard import Allowance
from support.tables import FIRST, refusal, thrown_game

QUESTIONS = [
    ("hint", {}),
    ("hint", {"fair": True}),
    ("light", {}),
    ("rewind", {}),
    ("solution", {}),
]


@pytest.fixture(autouse=True)
def _quick_solutions(monkeypatch):
    monkeypatch.setattr(advice, "SHORTENING_SECONDS", 0.02)


def moves_of(answer):
    return [step["move"] for step in answer["replay"]["steps"]]


@pytest.mark.parametrize(("question", "body"), QUESTIONS)
def test_any_help_unranks(player, question, body):
    assert player.deal(seed="1")["unranked"] is None
    assert player.do(question, **body)["game"]["unranked"] == "solver"
    assert player.reloaded()["unranked"] == "solver"


@pytest.mark.slow
def test_following_the_hints_wins_but_is_not_ranked(player):
    player.sign_up("Follower")
    player.deal(number=FIRST.number)
    while not player.game["won"]:
        player.play(player.do("hint")["move"])
    assert player.leaders() == []
    assert player.read("/statistics")["won"] == 1


def test_a_fair_hint_is_the_fair_players_move_and_has_no_verdict(player):
    player.deal(seed="42")
    answer = player.do("hint", fair=True)
    assert answer["move"] == cf.play_fair(42).moves[0]
    assert "verdict" not in answer


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.quick_cases(2)
def test_fair_hints_lead_to_the_end_of_the_fair_players_game(preset, draw):
    for seed in (100, 101):
        game = SavedGame(id="", deal=Deal(rule_choice=RuleChoice(preset, draw), seed=str(seed)))
        while game.finished is None:
            game.fair_line = advice.fair_line(game)
            if not (move := advice.next_fair_move(game.fair_line, game).get("move")):
                break
            game.play(move, now=1)
        fair = cf.play_fair(seed, rules=game.rules)
        assert game.finished if fair.won else game.moves == list(fair.moves)


@pytest.mark.slow
def test_the_table_keeps_the_fair_line_between_requests(player, table):
    table.rate_limits.session_requests = Allowance("requests", burst=5000, per_second=1)
    player.deal(seed="101", rules="pysol")
    line = list(cf.play_fair(101, rules="pysol").moves)
    while not player.game["won"] and (move := player.do("hint", fair=True).get("move")):
        assert move == line.pop(0)
        player.play(move)
    assert player.game["won"] or not line


def test_a_fair_hint_is_worked_out_afresh_off_its_line(player):
    player.deal(seed="42")
    first = cf.play_fair(42).moves[0]
    other = next(move for move in player.game["legal"] if move != first)
    player.do("hint", fair=True)
    player.play(other)
    position = cf.verify(cf.deal(42), [other]).position
    assert player.do("hint", fair=True)["move"] == cf.play_fair(position).moves[0]
    player.do("undo")
    assert player.do("hint", fair=True)["move"] == first


def test_the_light_and_the_way_back(player):
    seed, moves = thrown_game()
    player.deal(seed=str(seed), rules="demon")
    winnable = player.play(*moves[:-1])["board"]
    assert player.do("light")["verdict"] == "won"
    assert "backTo" not in player.do("rewind")
    assert cf.verify(cf.deal(seed), [*moves[:-1], *moves_of(player.do("solution"))], rules="demon")

    player.play(moves[-1], "draw", "draw")
    assert player.do("light")["verdict"] == "lost"
    assert "can't be won" in player.do("hint")["words"]
    assert cf.verify(cf.deal(seed), moves_of(player.do("solution")), rules="demon")
    assert player.do("rewind")["backTo"] == len(moves) - 1
    assert player.reloaded()["board"] == winnable
    assert player.game["canRedo"]


def test_a_deal_that_was_always_lost(player):
    player.deal(seed=str(cf.solve_many(range(99)).lost.argmax()))
    player.play("draw")
    assert "could never be won" in player.do("rewind")["words"]
    assert player.do("solution")["words"] == "this deal has no solution"


@pytest.mark.parametrize("question", ["hint", "light", "rewind", "solution"])
def test_a_spent_limit_is_unknown_and_never_lost(player, question, monkeypatch):
    monkeypatch.setattr(advice, "SECONDS", 1e-6)
    player.deal(seed="78", rules="rainfall")
    answer = player.do(question)
    assert answer["verdict"] == "unknown"
    assert "can't tell" in answer["words"]


def test_a_solution_after_the_win_costs_nothing(player):
    player.win()
    assert cf.verify(cf.deal(FIRST.seed), moves_of(player.do("solution")))
    assert player.reloaded()["unranked"] is None


def test_a_busy_solver_holds_up_no_move_and_costs_no_rank(new_player, table, monkeypatch):
    started, may_end = Semaphore(0), Event()

    def slow(_game):
        started.release()
        may_end.wait(30)
        return {}

    monkeypatch.setattr(advice, "all_seeing_hint", slow)
    monkeypatch.setattr("canfield._web.calls.PATIENCE_SECONDS", 0.05)
    player, *others = (new_player() for _ in range(1 + table.services.solvers.count))
    for each in (player, *others):
        each.deal(seed="1")
    with ThreadPoolExecutor(len(others)) as pool:
        try:
            for other in others:
                pool.submit(other.do, "hint")
                assert started.acquire(timeout=30)
            assert player.attempt("hint").status_code == 503
            assert player.play("draw")["unranked"] is None
        finally:
            may_end.set()


def test_solver_time_is_charged_and_limited(player, table, monkeypatch):
    player.deal(seed="1")
    clock = iter([0, 1000])
    monkeypatch.setattr("canfield._web.calls.monotonic", clock.__next__)
    player.do("light")
    player.deal(seed="2")
    status, reason = refusal(player.attempt("hint"))
    assert status == 429
    assert "too many questions for the solver" in reason
    assert player.play("draw")["unranked"] is None
