"""`hint --fair` and `survey --player`."""

import dataclasses
import json
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import canfield as cf
from support import DATA
from support.commands import run, run_json

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_a_fair_hint_follows_the_strong_player():
    game = cf.Game(cf.deal(0), rules="demon")
    while not game.is_won:
        hint = run_json("hint 0 - --fair --rules demon", json.dumps({"moves": game.moves}))
        line = hint["line"]
        assert line == list(cf.play_fair(game.position, rules="demon").moves[: len(line)])
        assert hint["best"] == line[0]
        assert hint["reason"]
        assert not any(card in json.dumps(hint) for card in game.position.reserve[:-1])
        for move in line:
            game.push(move)


def test_a_fair_hint_gives_nothing_away():
    for seed in range(6):
        position = dataclasses.replace(cf.deal(seed), redeals=seed % 2)
        *hidden, top = position.reserve
        other = dataclasses.replace(position, reserve=[*hidden[::-1], top])
        if not position.redeals:
            other = dataclasses.replace(other, stock=position.stock[::-1])
        for command in ("hint - --fair", "hint - --fair --json"):
            assert run(command, position.to_text()) == run(command, other.to_text())


def test_a_fair_hint_when_the_player_gives_up():
    seed = int(cf.solve_many(range(50), rules="demon").lost.argmax())
    moves = json.dumps({"moves": cf.play_fair(seed, rules="demon").moves})
    assert run(f"hint {seed} - --fair --rules demon", moves).startswith("Hint: none\n")


def test_a_fair_player_takes_no_limits():
    assert "takes no limits" in run("hint 1 --fair --timeout 1", status=2)
    assert "takes no limits" in run("survey 0:5 --player quick --max-nodes 5", status=2)
    assert "every card known" in run("survey 0:5 --player quick --best-score", status=2)


def test_a_survey_never_calls_a_players_result_a_verdict():
    wins = sum(cf.play_fair(seed, strength="quick").won for seed in range(40))
    text = run("survey 0:40 --player quick --verify")
    assert f"{wins} won by the quick player, {40 - wins} not won; every win replayed" in text
    assert "winnable" not in text
    data = run_json("survey 0:40 --player quick")
    assert (data["player"], data["won"], data["unknown"]) == ("quick", wins, 0)


def test_a_players_store():
    run("survey 0:20 --player quick --solutions --out games")
    data = run_json("survey 0:40 --player quick --solutions --out games")
    assert (data["solved"], data["deals"]) == (20, 40)
    games = [cf.play_fair(seed, strength="quick") for seed in range(40)]
    rows = pq.read_table("games").to_pydict()
    assert rows["verdict"] == ["won" if game.won else "not won" for game in games]
    assert rows["solution"] == [" ".join(game.moves) for game in games]
    assert rows["cards"] == [game.cards for game in games]
    assert "won by the quick player" in run("report games")
    assert run_json("verify games")["solutions"] == 40


def test_a_players_scores_are_summed_up_and_compared():
    seeds, casino = range(60), "--rules casino"
    cards = [cf.play_fair(seed, rules="casino", strength="quick").cards for seed in seeds]
    best = cf.solve_many(seeds, rules="casino", best_score=True, max_nodes=20_000)
    data = run_json(f"survey 0:60 {casino} --player quick --verify --out games")
    assert data["mean_payout"] == pytest.approx(5 * sum(cards) / 60 - 52)
    assert f"Mean score: {sum(cards) / 60:.3f} cards" in run("report games")

    run(f"survey 0:60 {casino} --best-score --max-nodes 20000 --out best", status=3)
    both = run_json("report best games", status=3)
    gain = (int(best.cards.sum()) - sum(cards)) / 60
    assert both["score_difference"] == pytest.approx(gain)
    low, high = both["score_interval"]
    assert 0 < gain - low < high - gain  # the unproved scores may be higher
    assert f"Difference in score: {-gain:+.3f} cards a deal" in run("report games best", status=3)

    run(f"survey 0:60 {casino} --out verdicts")
    assert run_json("report games verdicts")["score_difference"] is None


def test_a_players_store_without_scores_goes_on_without():
    shutil.copytree(DATA / "store-format-1-player", "games")
    data = run_json("survey 0:30 --player quick --solutions --out games")
    assert (data["solved"], data["deals"], "mean_score" in data) == (10, 30, False)
    assert pq.read_table("games").column_names == ["seed", "verdict", "nodes", "solution"]
    assert run_json("verify games")["solutions"] == data["won"]


def test_a_store_holds_one_kind_of_result():
    run("survey 0:10 --player quick --out games")
    run("survey 10:20 --out verdicts")
    for command, message in {
        "survey 0:20 --out games": "quick player's games, not the solver's verdicts",
        "survey 0:20 --out games --player strong": "not the strong player's games",
        "survey 0:20 --out verdicts --player quick": "holds the solver's verdicts",
    }.items():
        assert message in run(command, status=2)
    for path in Path("games").glob("*.parquet"):
        path.rename(Path("verdicts", path.name))
    assert "in their player" in run("report verdicts", status=2)


def test_a_player_proves_no_loss():
    games = [cf.play_fair(seed, strength="quick") for seed in range(40)]
    wins = sum(map(bool, games))
    assert 0 < wins == sum(game.won for game in games) < 40
    summary = cf.survey(range(40), player="quick", out="games")
    assert (summary.won, summary.lost, summary.not_won, summary.deals) == (wins, 0, 40 - wins, 40)
    assert summary.interval[1] < 0.8
    for data in run_json("survey 0:40 --player quick"), run_json("report games"):
        assert (data["lost"], data["not_won"], data["deals"]) == (0, 40 - wins, 40)


def test_a_share_with_unknown_samples_is_no_upper_bound():
    text = run("chances 1 --samples 50 --no-moves --max-nodes 10", status=3)
    assert text.startswith("Winnable: at least 0.0% (95% interval 0.0% to 100.0%)")
    assert "upper bound" not in text
