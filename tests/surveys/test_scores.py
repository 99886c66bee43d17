"""Surveys of the best score."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import canfield as cf
from support import DATA
from support.stores import change_cell, command, command_json, files, rows, survey

SEEDS = range(1, 31)
CASINO = f"survey {SEEDS.start}:{SEEDS.stop} --rules casino --best-score"


@pytest.fixture(scope="module")
def batch():
    return cf.solve_many(SEEDS, rules="casino", best_score=True, solutions=True)


def test_the_mean_and_the_payout(batch):
    mean, margin = batch.cards.mean(), 1.96 * batch.cards.std(ddof=1) / len(SEEDS) ** 0.5
    for line in CASINO, f"{CASINO} --out store", "report store":
        data = command_json(line)
        assert data["mean_score"] == pytest.approx(mean)
        assert data["score_interval"] == pytest.approx([mean - margin, mean + margin], abs=1e-3)
        assert data["mean_payout"] == pytest.approx(5 * mean - 52)
        text = command(line).stdout
        assert f"Mean best score: {mean:.3f} cards" in text
        assert f"Mean payout: {5 * mean - 52:+.2f}" in text
    assert "payout" not in command("survey 0:5 --best-score --rules demon --draw 1").stdout


def test_the_columns(batch):
    with ThreadPoolExecutor(2) as executor:
        options = {"solutions": True, "verify": True, "executor": executor}
        assert survey(SEEDS, rules="casino", best_score=True, **options).replayed
    stored = rows()
    assert stored["best_score"] == batch.cards.tolist()
    assert all(stored["optimal"])
    assert stored["solution"] == [" ".join(batch.moves(i)) for i in range(len(SEEDS))]


def test_unproved_scores_widen_the_interval_and_are_retried(batch):
    limited = f"{CASINO} --out store --max-nodes {int(np.median(batch.nodes))}"
    data = command_json(limited, status=3)
    assert data["unproved_scores"] == rows()["optimal"].count(False) > 0
    assert data["mean_score"] <= batch.cards.mean() < data["score_interval"][1]
    assert command_json(limited, status=3)["solved"] == 0
    assert command_json(f"{CASINO} --out store")["solved"] == data["unproved_scores"]
    assert rows()["best_score"] == batch.cards.tolist()


def test_verify_checks_that_a_line_reaches_its_score(store, batch):
    command(f"{CASINO} --out store --solutions")
    assert command_json("verify store")["solutions"] == len(SEEDS)
    short, illegal = np.flatnonzero(batch.cards < 50)[:2].tolist()
    change_cell(files(store)[0], "best_score", short, int(batch.cards[short]) + 1)
    line = " ".join([*batch.moves(illegal), "redeal"])
    change_cell(files(store)[0], "solution", illegal, line)
    failures = command_json("verify store", status=1)["first_failures"]
    assert [failure["seed"] for failure in failures] == [SEEDS[short], SEEDS[illegal]]


def test_a_store_without_scores_is_refused():
    survey(range(5), rules="casino")
    assert "without best scores" in command(f"{CASINO} --out store", status=2).stderr


def test_format_1_opens_and_resumes(store):
    shutil.copytree(DATA / "store-format-1-scores", store)
    data = command_json("report store", status=3)
    assert (data["deals"], data["mean_score"], data["unproved_scores"]) == (12, 9.5, 7)
    assert command_json("verify store")["solutions"] == 12

    resume = "survey 1:13 --rules casino --scheme pysol --best-score --solutions --out store"
    assert command_json(resume)["solved"] == 7
    assert sum(rows()["best_score"]) == 151
