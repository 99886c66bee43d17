"""`canfield play` and `canfield solve --html`."""

import json
import signal
import subprocess
import sys
from threading import Thread

import pytest

import canfield as cf
from canfield._web.app import listen
from support.commands import invoke
from support.tables import Player, table_process


def run(*arguments, status=0):
    return invoke(arguments, status=status)


@pytest.mark.unix
def test_it_serves_on_loopback_and_stops_at_ctrl_c(tmp_path):
    with table_process(tmp_path / "new" / "folder") as (process, url), Player(url) as player:
        assert url.startswith("http://127.0.0.1:")
        assert "<title>Canfield</title>" in player.get("/deal/1").text
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
    [records] = (tmp_path / "new" / "folder").iterdir()
    assert records.stat().st_mode & 0o777 == 0o600


class _UnthreadedCall(Thread):
    start = Thread.run


@pytest.mark.parametrize(
    ("flags", "opens"),
    [([], True), (["--no-browser"], False), (["--origin", "https://cards.example.org"], True)],
)
def test_it_opens_the_page_that_it_names(tmp_path, monkeypatch, flags, opens):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("canfield._cli.play.Thread", _UnthreadedCall)
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    url = run("play", "--port", 0, "--data", tmp_path, *flags).stdout.split()[4]
    assert opened == [url] * opens


@pytest.mark.parametrize(
    ("arguments", "address"),
    [
        ("5 --scheme pysol --rules pysol", "/seed/5?rules=pysol&draw=3&scheme=pysol"),
        ("--rules casino --passes unlimited --draw 2", "/?rules=pysol&draw=2"),
        ("--no-take-back --passes 4", "/?rules=canfield&draw=3&passes=4&take_back=false"),
    ],
)
def test_it_opens_the_deal_and_the_rules_that_it_is_given(
    tmp_path, monkeypatch, arguments, address
):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("canfield._cli.play.Thread", _UnthreadedCall)
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    url = run("play", *arguments.split(), "--port", 0, "--data", tmp_path).stdout.split()[4]
    assert opened == [url.rstrip("/") + address]


def test_bad_options(tmp_path):
    (tmp_path / "file").touch()
    with listen("127.0.0.1", 0) as taken:
        for options, reason in [
            (["--port", taken.getsockname()[1]], "address already in use"),
            ([tmp_path / "file"], "the file is empty"),
            (["--scheme", "pysol"], "needs a seed"),
            (["--origin", "cards.example.org"], "the origin must be"),
            (["--port", 0, "--data", tmp_path / "file" / "below"], "can't keep records in"),
        ]:
            result = run("play", "--no-browser", "--data", tmp_path, *options, status=2)
            assert reason in result.stderr


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "argon2", None)
    result = run("play", status=2)
    assert "canfield[play]" in result.stderr


def test_other_commands_load_nothing_of_the_server(tmp_path):
    script = """
import sys, canfield
assert not [name for name in sys.modules if "_web" in name]
from canfield._cli import main
main(["solve", "1", "--html", sys.argv[1]], standalone_mode=False)
assert not {"starlette", "uvicorn", "argon2", "sqlite3"} & set(sys.modules)
"""
    subprocess.run(
        [sys.executable, "-c", script, tmp_path / "a.html"], check=True, stdout=subprocess.DEVNULL
    )
    assert (tmp_path / "a.html").exists()


def test_a_lost_deal_has_a_page_only_for_its_best_score(tmp_path):
    lost, page = cf.solve_many(range(99)).lost.argmax(), tmp_path / "replay.html"
    result = run("solve", lost, "--html", page)
    assert not page.exists()
    assert "no line to replay" in result.stderr
    run("solve", lost, "--best-score", "--html", page)
    assert f"{cf.best_score(lost).cards} of 52 cards" in page.read_text(encoding="utf-8")


def test_the_page_and_the_printed_line_are_short_in_all_moves(tmp_path):
    page = tmp_path / "replay.html"
    moves = json.loads(run("solve", 20, "--rules", "demon", "--html", page, "--json").stdout)[
        "moves"
    ]
    assert cf.verify(20, moves, rules="demon")
    assert page.read_text(encoding="utf-8").count('"move":"') == len(moves)
    assert 1.3 * len(moves) < len(cf.solve(20, rules="demon").moves)


def test_the_search_for_a_pages_line_keeps_to_max_nodes(tmp_path):
    first = cf.solve(20, rules="demon")
    options = "--max-nodes", first.nodes, "--html", tmp_path / "replay.html", "--json"
    assert json.loads(run("solve", 20, "--rules", "demon", *options).stdout)["moves"] == [
        *first.moves
    ]


def test_a_page_that_cannot_be_written(tmp_path):
    result = run("solve", 1, "--html", tmp_path / "missing" / "replay.html", status=2)
    assert "can't write" in result.stderr
    assert "Verdict: won" in result.stdout
