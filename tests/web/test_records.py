"""Accounts, rankings and the database."""

import shutil
import sqlite3
import sys
from contextlib import closing

import httpx
import pytest

import canfield as cf
from canfield._web.records.database import FILE_NAME, Database
from support import DATA
from support.tables import FIRST, PASSWORD, SECOND, Player, refusal, seed_of_deal, table_process

SCHEMA_1 = DATA / "table-schema-1"

# The second game to be won is written, and the process is killed before it can commit.
DYING_TABLE = """
import os, signal
from canfield._cli import main
from canfield._web.records import saved_games

def save_and_die(db, game, save=saved_games.save, wins=[]):
    save(db, game)
    wins += [game] if game.finished else []
    if len(wins) == 2:
        db.execute("PRAGMA cache_size = 1")  # so that half a transaction reaches the disk
        db.execute("INSERT INTO numbering VALUES ('', 0, 0, 0, 0, zeroblob(1000000))")
        os.kill(os.getpid(), signal.SIGKILL)

saved_games.save = save_and_die
main()
"""


def query(folder, sql):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        return db.execute(sql).fetchall()


def test_leaderboards(new_player, monkeypatch):
    now = [1000.0]
    monkeypatch.setattr("canfield._web.routes.playing.time", lambda: now[0])

    def win(player, deal, seconds):
        first, *rest = deal.moves
        player.deal(number=deal.number)
        now[0] += 500  # the clock waits for the first move
        player.play(first)
        now[0] += seconds
        assert player.play(*rest)["seconds"] == seconds

    steady, quick = new_player(), new_player()
    steady.sign_up("Steady")
    win(steady, FIRST, 90)
    win(steady, SECOND, 80)
    win(quick, FIRST, 60)
    assert quick.leaders(number=FIRST.number) == ["Steady"]
    quick.sign_up("Quick")
    assert quick.leaders(number=FIRST.number) == ["Quick", "Steady"]
    assert quick.leaders(number=SECOND.number) == ["Steady"]
    assert quick.leaders(rules="demon") == quick.leaders(draw=1) == []
    places = quick.read("/leaderboard")["places"]
    assert [(p["name"], p["wins"], p["seconds"]) for p in places] == [
        ("Steady", 2, 80),
        ("Quick", 1, 60),
    ]


def test_statistics_and_streaks(player):
    assert player.get("/api/statistics").status_code == 401
    player.sign_up("Counter")

    def figures():
        found = player.read("/statistics")
        return [found[name] for name in ("played", "won", "streak", "longestStreak", "ranked")]

    assert figures() == [0, 0, 0, 0, 0]
    for _ in range(2):
        player.win()
    player.deal(seed="2")
    player.deal(seed="3")
    player.play("draw")
    assert figures() == [2, 2, 2, 2, 1]
    player.deal(seed="4")
    player.play("draw")
    assert figures() == [3, 2, 0, 2, 1]


def test_a_second_tab_gets_the_same_game(player):
    first = player.deal(number=1)["id"]
    player.play("draw")
    again = player.deal(number=1)
    assert (again["id"], again["moves"], again["unranked"]) == (first, 1, None)
    assert player.read("/me")["game"] == first


@pytest.mark.parametrize("way", ["restart", "other rules", "its seed"])
def test_the_same_cards_again_unrank_both_games(player, way):
    player.deal(number=3)
    first = player.play("draw")
    if way == "restart":
        player.do("restart")
    elif way == "other rules":
        player.deal(seed=str(seed_of_deal(3)), rules="casino")
    else:
        player.deal(seed=str(seed_of_deal(3)))
    assert (player.game["moves"], player.game["unranked"]) == (0, "repeat")
    player.game = first
    assert player.reloaded()["unranked"] == "repeat"


def test_a_mere_look_is_no_repeat_but_a_look_at_the_solution_is(player):
    player.deal(seed="1")
    assert player.deal(seed="1", draw=1)["unranked"] is None
    player.do("light")
    assert player.deal(seed="1")["unranked"] == "repeat"


def test_peeking_as_a_guest_is_noticed_at_sign_in(player):
    player.sign_up("Peeker")
    player.deal(seed="1")
    ranked = player.play("draw")
    player.ask("/sign-out")
    player.deal(seed="1")
    player.do("light")
    player.sign_in("peeker")
    player.game = ranked
    assert player.reloaded()["unranked"] == "repeat"


def test_names_and_passwords(player, new_player):
    player.sign_up("  Zoë   B ")
    assert player.read("/me")["name"] == "Zoë B"
    other = new_player()
    for name, password, status in [
        ("ZOE\u0308 B", PASSWORD, 409),
        ("", PASSWORD, 400),
        ("x" * 33, PASSWORD, 400),
        ("a\u202eb", PASSWORD, 400),
        ("a\0b", PASSWORD, 400),
        (7, PASSWORD, 400),
        ("Short", "1234567", 400),
    ]:
        response = other.post("/api/sign-up", json={"name": name, "password": password})
        assert response.status_code == status
    assert other.read("/me")["name"] is None


def test_guests_can_store_only_so_much(new_player, tmp_path, monkeypatch):
    monkeypatch.setattr("canfield._web.records.players.MAX_GUESTS", 2)
    monkeypatch.setattr("canfield._web.records.saved_games.MAX_GAMES_OF_A_GUEST", 3)
    member, *guests = (new_player() for _ in range(5))
    member.sign_up("Member")
    for player in (member, *guests):
        for seed in range(5):
            player.deal(seed=str(seed))
    counts = query(tmp_path / "records", "SELECT count(*) FROM games GROUP BY player")
    assert counts == [(5,), (3,), (3,)]
    assert [bool(guest.read("/me")["game"]) for guest in guests] == [False, False, True, True]


def test_full_records_refuse_new_games_and_keep_the_old(serve, monkeypatch):
    monkeypatch.setattr("canfield._web.records.database.MAX_BYTES", 2**16)
    with Player(serve().url) as player:
        player.sign_up("Hoarder")
        first = player.deal(seed="0")
        responses = (player.post("/api/games", json={"seed": str(n)}) for n in range(1, 200))
        status, reason = refusal(next(each for each in responses if each.is_error))
        assert status == 507
        assert "nothing has changed" in reason
        assert player.reloaded() == first


@pytest.mark.skipif(sys.platform == "win32", reason="it needs SIGKILL")
def test_a_kill_during_a_write_loses_no_finished_game(tmp_path):
    dying = (sys.executable, "-c", DYING_TABLE)
    with table_process(tmp_path, dying) as (process, url), Player(url) as player:
        player.sign_up("Survivor")
        won = player.win(FIRST)
        with pytest.raises(httpx.TransportError):
            player.win(SECOND)
        assert process.wait() == -9
        last_answered = player.game

    with table_process(tmp_path) as (_, url), Player(url) as player:
        player.sign_in("Survivor")
        assert player.read(f"/games/{won['id']}")["game"] == won
        player.game = last_answered
        assert player.reloaded()["board"] == last_answered["board"]
        player.play(SECOND.moves[-1])
        assert player.read("/leaderboard")["places"][0]["wins"] == 2
    assert query(tmp_path, "PRAGMA integrity_check") == [("ok",)]
    assert query(tmp_path, "SELECT * FROM numbering WHERE preset = ''") == []
    [(hashed,)] = query(tmp_path, "SELECT password_hash FROM players")
    assert hashed.startswith("$argon2id$v=19$m=65536,")


def test_schema_1_still_opens(serve, tmp_path):
    shutil.copytree(SCHEMA_1, tmp_path / "records")
    with Player(serve().url) as player:
        player.sign_in("Fixture")
        assert player.leaders(number=140) == ["Fixture"]
        statistics = player.read("/statistics")
        assert (statistics["played"], statistics["won"], statistics["ranked"]) == (2, 2, 1)
        player.game = {"id": player.read("/me")["game"]}
        game = player.reloaded()
        assert (game["rules"], game["draw"], game["seed"]) == ("demon", 1, "42")
        assert player.do("redo")["game"]["board"]["waste"] == ["JS", "4C"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("PRAGMA user_version = 2", "it has schema 2"),
        ("PRAGMA application_id = 1", "another program's"),
        (None, "not a database"),
    ],
)
def test_other_files_are_refused_and_left_alone(tmp_path, change, reason):
    path = tmp_path / FILE_NAME
    if change:
        Database(tmp_path).close()
        query(tmp_path, change)
    else:
        path.write_text("some notes\n" * 100)
    before = path.read_bytes()
    with pytest.raises(cf.CanfieldError, match=reason):
        Database(tmp_path)
    assert path.read_bytes() == before
