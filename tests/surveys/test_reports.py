"""The statistics of surveys, and the replay of stores."""

import json
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest

import canfield as cf
from canfield._surveys.report import difference_floor
from support.stores import FAST, FAST_FLAGS, change_cell, command, command_json, files, rows, survey

OTHER = cf.Rules.preset("canfield", draw=1)


def width(interval):
    return interval[1] - interval[0]


def test_a_report():
    summary = survey(range(1000, 3000), rules="demon", max_nodes=5000)
    data = command_json("report store", status=3)
    assert summary.to_dict().items() <= data.items()
    assert (data["first_seed"], data["last_seed"], data["consecutive"]) == (1000, 2999, True)

    nodes, cost = np.array(rows()["nodes"]), data["cost"]
    assert (cost["mean"], cost["worst"]) == (nodes.mean(), nodes.max())
    assert nodes[cost["worst_seed"] - 1000] == nodes.max()
    exact = np.quantile(nodes, [0.5, 0.9, 0.99, 0.999], method="inverted_cdf")
    assert [cost[key] for key in ("median", "p90", "p99", "p999")] == pytest.approx(exact, rel=0.01)

    text = command("report store", status=3).stdout
    assert text.startswith(f"{summary}\nSeeds 1,000 to 2,999 of the canfield scheme")
    assert f"Unknown: {data['first_unknown_seeds'][0]}" in text


def test_two_stores_are_compared_on_the_seeds_in_both():
    survey(range(900), out="a", rules=OTHER)
    survey(range(100, 1200), out="b")
    a, b = (cf.solve_many(range(100, 900), rules=rules).won for rules in (OTHER, FAST))
    data = command_json("report a b")
    assert [each["deals"] for each in data["stores"]] == [900, 1100]
    assert (data["deals"], data["only_first"]) == (800, (a & ~b).sum())
    assert data["only_first_seeds"] == (np.flatnonzero(a & ~b)[:10] + 100).tolist()

    differences = a.astype(int) - b
    mean, margin = differences.mean(), 1.96 * differences.std() / 800**0.5
    assert data["difference"] == pytest.approx(mean)
    assert data["interval"] == pytest.approx([mean - margin, mean + margin], abs=0.002)
    assert command_json("report b a")["interval"] == [-end for end in data["interval"][::-1]]
    assert f"a less b, on the 800 deals in both: {mean:+.2%}" in command("report a b").stdout

    survey(range(100, 900), out="open", max_nodes=100)
    widened = command_json("report a open", status=3)
    assert widened["unknown"]
    assert widened["interval"][0] <= data["interval"][0] < data["interval"][1]
    assert data["interval"][1] <= widened["interval"][1]


@pytest.mark.parametrize(("gain", "loss"), [(0.1, 0.0), (0.2, 0.1), (0.01, 0.01)])
def test_the_paired_interval_covers_the_truth(gain, loss):
    draws = np.random.default_rng(3).multinomial(500, [gain, loss, 1 - gain - loss], 4000)
    covered = [
        difference_floor(gains, losses, 500) <= gain - loss <= -difference_floor(losses, gains, 500)
        for gains, losses, _ in draws
    ]
    assert 0.935 < np.mean(covered) < 0.98


@pytest.mark.slow
def test_a_plot():
    survey(range(600), out="a", rules=OTHER)
    survey(range(1), out="b")
    command("report a --plot a.png")
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    command("report a b --plot both.svg")
    assert "b: demon with draw=1" in Path("both.svg").read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("report missing", "missing: can't read the folder"),
        ("report .", "there is no survey here"),
        ("report store --rules canfield", "conflict"),
        ("report store later", "no seed in common"),
        ("report store pysol", "different deals"),
        ("report store --plot missing/a.png", "can't write the plot"),
        ("report store --plot a.doc", "not supported"),
        ("verify store", "without --solutions"),
        ("verify 1", "MOVES_FILE is missing"),
        ("survey", "give a range"),
        ("survey --precision 1", "not a width"),
        ("survey --precision 0%", "not a width"),
    ],
)
def test_bad_input_exits_with_2(line, message):
    survey(range(5))
    survey(range(5, 9), out="later")
    survey(range(1, 5), out="pysol", scheme="pysol")
    result = command(line, status=2)
    assert message in result.stderr
    assert not result.stdout


@pytest.mark.parametrize(
    ("solution", "reason"),
    [
        ("draw redeal", "move 2: the waste can't be"),
        ("draw", "don't show that it is won"),
        (None, "the moves are missing"),
        ("draw fly", "'fly' is not a move"),
    ],
)
def test_verify_finds_a_wrong_solution(store, solution, reason):
    won = survey(range(300), solutions=True).won
    assert f"all {won} solutions in 300 deals" in command("verify store").stdout
    row = rows()["verdict"].index("won", 260) - 256
    change_cell(files(store)[1], "solution", row, solution)
    (failure,) = command_json("verify store", status=1)["first_failures"]
    assert failure["seed"] == 256 + row
    assert reason in failure["reason"]
    assert f"1 of {won} solutions" in command("verify store", status=1).stdout


def test_verify_fails_on_a_damaged_file(store):
    survey(range(300), solutions=True)
    files(store)[0].write_bytes(b"PAR1")
    assert not command_json("verify store", status=1)["verified"]


def test_precision_stops_at_the_same_deal_every_time():
    summary = survey(range(2**64), out=None, precision=0.02, threads=1)
    assert 0.018 < width(summary.interval) <= 0.02
    assert summary == cf.solve_many(range(summary.deals), rules=FAST).summary()

    survey(range(500, 1500))
    data = command_json(f"survey --precision 2% --out store {FAST_FLAGS}")
    assert (data["seeds"], data["precision_reached"]) == ([0, summary.deals], True)
    assert data["solved"] == summary.deals - 1000
    for spelling in "2%", "0.02", "+-1%", "±1%":
        again = command_json(f"survey --precision {spelling} --out store {FAST_FLAGS}")
        assert (again["deals"], again["solved"]) == (summary.deals, 0)


def test_a_precision_that_is_out_of_reach():
    assert "needs more seeds" in command(f"survey 0:500 --precision 1% {FAST_FLAGS}").stdout
    result = command(f"survey --precision 0.01% --max-nodes 30 {FAST_FLAGS}", status=3)
    assert "needs higher limits" in result.stdout


def test_progress_shows_the_time_left(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    result = command(f"survey --precision 2% {FAST_FLAGS}")
    assert "Solving under demon" in result.stderr
    assert "-:--:--" in result.stderr


def test_a_narrow_interval_gets_more_decimals():
    counts = {"won": 712_345_678, "lost": 287_654_322, "unknown": 0}
    summary = cf.Summary(**counts, replayed=False, rules=FAST, scheme="canfield")
    assert "(95% interval 71.232% to 71.237%)" in str(summary)


def test_verify_fails_on_a_file_that_another_program_rewrote(store):
    survey(range(300), solutions=True)
    path = files(store)[1]
    pq.write_table(pq.read_table(path).replace_schema_metadata(), path)
    found = json.loads(command("verify store --json", status=1).stdout)
    assert (found["verified"], found["damaged_files"]) == (False, [path.name])


def test_verify_fails_on_a_solution_for_a_lost_deal(store):
    survey(range(200), solutions=True)
    change_cell(files(store)[0], "solution", rows()["verdict"].index("lost"), "draw")
    assert command_json("verify store", status=1)["failed"] == 1


def test_verify_gives_advice_that_fits_a_store_without_moves():
    survey(range(9))
    assert "again with --verify" in command("verify store", status=2).stderr
    survey(range(9), verify=True)
    assert "--verify" not in command("verify store", status=2).stderr


@pytest.mark.parametrize("option", ["precision", "certify"])
def test_a_huge_number_gets_a_message(option):
    with pytest.raises(cf.InputError, match=option):
        cf.survey(range(9), **{option: 10**400})
