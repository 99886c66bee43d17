"""The performance page, and the way that it is renewed. No time is judged here."""

import json
import os
import subprocess
import sys

import pytest

from bench import page, techniques
from bench.private import techniques as techniques_of

ROOT = page.FOLDER.parent


# It gives up on every deal, in the form that Solvitaire does.
MOCK_PEER = '#!/bin/sh\necho "$9, timed-out, 1, 1, timed-out"\n'


def python(*arguments, cwd=ROOT, status=0):
    command = [sys.executable, "-m", *arguments]
    # pytest-benchmark would take itself for a worker of this run, and time nothing.
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    ended = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, check=False)
    assert ended.returncode == status, ended.stdout + ended.stderr
    return ended.stderr


def shape_of(figures):
    if not isinstance(figures, dict):
        return None
    return {key: shape_of(each) for key, each in figures.items()}


def test_a_rate_is_shown_with_its_spread():
    seconds = page.spread(1 / 11111, [1 / 12345, 1 / 11111, 1 / 9999])
    assert page.rate(seconds) == "11,100 (10,000 to 12,300)"


def test_the_page_is_made_from_the_stored_figures():
    assert page.PAGE.read_text(encoding="utf-8") == page.render(page.stored_figures())


def test_the_headline_is_the_stored_one():
    stored = page.stored_figures()
    readme = " ".join((ROOT / "README.md").read_text("utf-8").split())
    peer = stored["peer"]["demon"]
    assert stored["machine"]["processor"].replace("(R)", "") in readme
    assert f"about {page.rounded(1 / peer['seconds']['value'], 2)} deals a second" in readme
    assert f"{page.rounded(peer['ratio']['value'], 2)} times as many" in readme
    assert f"{page.rounded(stored['ten_million']['cpu_seconds'] / 60, 2)} CPU-minutes" in readme


def test_a_renewal_has_not_changed_the_wins_in_ten_million_deals():
    assert page.stored_figures()["ten_million"]["won"] == 7_124_241


def test_every_technique_of_restricted_rules_has_a_game_to_be_measured_on():
    assert sorted(techniques.LEANED_ON_BY) == techniques_of("restricted")


@pytest.mark.slow
def test_a_saved_run_compares_at_another_clock_rate_but_not_at_another_size(tmp_path):
    run = "pytest", ROOT / "bench", "-k", "test_legal_moves"
    python(*run, "--benchmark-autosave", cwd=tmp_path)
    (saved,) = tmp_path.rglob("0001_*.json")
    saved.write_text(saved.read_text().replace("GHz", "Hz"))
    python(*run, "--benchmark-compare", cwd=tmp_path)
    assert "has --full" in python(*run, "--full", "--benchmark-compare", cwd=tmp_path, status=4)


@pytest.mark.linux
@pytest.mark.slow
def test_the_page_can_be_renewed(tmp_path):
    timings, peer = tmp_path / "timings.json", tmp_path / "peer"
    peer.write_text(MOCK_PEER)
    peer.chmod(0o755)
    one_round = "--benchmark-min-rounds=1", "--benchmark-max-time=0"
    python("pytest", "bench", *one_round, f"--benchmark-json={timings}")

    assert "not from pytest bench --full" in python("bench", "renew", timings, peer, status=2)
    python("bench", "renew", timings, peer, "--trial", tmp_path)
    renewed = json.loads((tmp_path / page.STORED.name).read_bytes())
    assert shape_of(renewed) == shape_of(page.stored_figures())
    assert (tmp_path / page.PAGE.name).read_text(encoding="utf-8") == page.render(renewed)
    assert (tmp_path / page.PICTURE.name).exists()

    timings.write_text(json.dumps(json.loads(timings.read_bytes()) | {"commit_info": {"id": "0"}}))
    refusal = python("bench", "renew", timings, peer, "--trial", tmp_path, status=2)
    assert "another machine or commit" in refusal
