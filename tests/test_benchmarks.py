"""The benchmarks' logic and their page. Nothing here is timed."""

import json
import subprocess
import sys

import pytest

from bench import page
from bench.figures import cost, count, exact, noted, spread
from bench.regressions import regressions

ROOT = page.FOLDER.parent


def run_of(figure):
    return {"search": {"demon": {"figure": figure}}} if figure else {}


def in_turns(*speeds):
    return cost([1]) | {"times_baseline": spread(speeds)}


@pytest.mark.parametrize(
    ("now", "stored", "earlier", "message"),
    [
        (exact(99), exact(100), None, "is 99, but 100 is stored"),
        (exact(100), exact(100), None, None),
        (count(1020), count(1000), None, "is 1,020, but 1,000 is stored"),
        (count(1005), count(1000), None, None),
        (count(500), count(1000), None, None),
        (count(1), count(0), None, "is 1, but 0 is stored"),
        (count(5), None, None, None),
        (noted(9), noted(1), noted(1), None),
        (cost([9]), cost([1]), None, None),
        (cost([2, 3, 4]), None, cost([0.9, 1, 1.5]), "is 3.00 times that of the earlier run"),
        (cost([1.9, 3, 4]), None, cost([0.9, 1, 1.5]), None),
        (in_turns(0.4, 0.5, 0.8), None, None, "is 2.00 times that of the baseline"),
        (in_turns(0.4, 0.5, 0.9), None, None, None),
    ],
)
def test_what_counts_as_a_regression(now, stored, earlier, message):
    found = list(regressions(run_of(now), run_of(stored), run_of(earlier)))
    assert found == ([f"search: demon: figure {message}"] if message else [])


def test_figures_are_shown_with_their_spread():
    assert page.duration(cost([0.00091, 0.001234, 0.0021])) == "1.23 ms (0.910 to 2.10)"
    assert (
        page.FILTERS["rate"](cost([1 / 12345, 1 / 11111, 1 / 9999])) == "11,100 (10,000 to 12,300)"
    )
    assert page.FILTERS["megabytes"](cost([176.4e6])) == "176 MB"


def test_the_page_is_made_from_the_stored_result():
    assert page.PAGE.read_text(encoding="utf-8") == page.render(page.stored_result())


def test_the_headline_is_the_stored_one():
    stored, readme = page.stored_result(), " ".join((ROOT / "README.md").read_text("utf-8").split())
    peer, ten = stored["sections"]["peer"]["demon"], stored["sections"]["ten_million"]["demon"]
    assert stored["hardware"]["processor"].replace("(R)", "") in readme
    assert f"about {page.rounded(1 / peer['seconds']['value'], 2)} deals a second" in readme
    assert f"{page.rounded(peer['ratio']['value'], 2)} times as many" in readme
    assert f"{page.rounded(ten['seconds']['value'] / 6, 2)} CPU-minutes" in readme


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need Linux")
def test_timings_from_other_hardware_are_refused(tmp_path):
    other = page.stored_result() | {"hardware": {"processor": "an abacus"}}
    (tmp_path / "other").write_text(json.dumps(other))
    command = [sys.executable, "-m", "bench", "run", "--earlier", tmp_path / "other"]
    ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert ended.returncode == 2
    assert "is from other hardware" in ended.stderr
