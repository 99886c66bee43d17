"""The fair players' targets. Costs are in CPU time, as multiples of a solve in the same run."""

import time
from collections import Counter
from functools import cache
from itertools import islice

import pytest
from click.testing import CliRunner

import canfield as cf
from canfield._cli import main
from canfield._fair.difficulty import BANDS

GAMES = 2000
SOLVES = 50_000


def cpu_seconds_each(work, count):
    started = time.process_time()
    work(range(count))
    return (time.process_time() - started) / count


@cache
def mean_solve(rules):
    return cpu_seconds_each(lambda seeds: cf.solve_many(seeds, rules=rules, threads=1), SOLVES)


@pytest.mark.parametrize("rules", ["demon", "canfield"])
@pytest.mark.parametrize(
    ("function", "count", "target"), [(cf.difficulty, 1000, 100), (cf.play_fair, 300, 10_000)]
)
def test_cost(rules, function, count, target, report):
    seconds = cpu_seconds_each(lambda seeds: [function(s, rules=rules) for s in seeds], count)
    solves = seconds / mean_solve(rules)
    report(f"{function.__name__}, {rules}: {1000 * seconds:.1f} ms, {solves:,.0f} mean solves")
    assert solves <= target


def test_the_strong_player_wins_half_of_demon(report):
    summary = cf.survey(range(GAMES), rules="demon", player="strong", verify=True)
    report(str(summary))
    assert summary.interval[0] >= 0.5


@pytest.mark.parametrize("rules", ["demon", "canfield"])
def test_the_bands_predict(rules, report):
    deals, wins = Counter(), Counter()
    for deal in islice(cf.winnable_deals(rules=rules), GAMES):
        band = cf.difficulty(deal.position, rules=rules).band
        deals[band] += 1
        wins[band] += cf.play_fair(deal.position, rules=rules).won
    report(f"strong wins, {rules}: " + ", ".join(f"{b} {wins[b]} of {deals[b]}" for b in BANDS))
    easy, medium, hard, expert = (wins[band] / deals[band] for band in BANDS)
    assert easy > medium > hard > expert


def test_a_library_of_100_000(tmp_path, report):
    path = str(tmp_path / "deals.jsonl")
    make = ["library", "--count", "100000", "--threads", "1", "--out", path]
    for arguments in (make, ["verify", path]):
        started = time.process_time()
        result = CliRunner().invoke(main, arguments)
        report(f"{arguments[0]}: {time.process_time() - started:.1f} CPU-seconds")
        assert result.exit_code == 0, result.output
        assert "100,000 deals" in result.output
