"""The file of records: what it outlasts, and which files open."""

import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from unicodedata import normalize

import httpx
import pytest

import canfield as cf
from canfield._web import records
from canfield._web.database import FILE_NAME, Database
from support import DATA
from support.tables import FIRST, SECOND, Player, query, refusal, table_process

# The second game to be won is written, and the process is killed before it can commit.
DYING_TABLE = """
import os, signal
from canfield._cli import main
from canfield._web import records

def save_and_die(db, game, save=records.save, wins=[]):
    save(db, game)
    wins += [game] if game.finished else []
    if len(wins) == 2:
        db.execute("PRAGMA cache_size = 1")  # so that half a transaction reaches the disk
        db.execute("INSERT INTO numbering VALUES ('', 0, 0, 0, 0, zeroblob(1000000))")
        os.kill(os.getpid(), signal.SIGKILL)

records.save = save_and_die
main()
"""


def test_full_records_refuse_new_games_and_keep_the_old(serve, monkeypatch):
    monkeypatch.setattr("canfield._web.database.MAX_BYTES", 2**16)
    monkeypatch.setattr("canfield._web.records.MAX_LOOKS", 200)
    with Player(serve().url) as player:
        player.sign_up("Hoarder")
        first = player.deal(seed="0")
        responses = (player.post("/api/games", json={"seed": str(n)}) for n in range(1, 200))
        status, reason = refusal(next(each for each in responses if each.is_error))
        assert status == 507
        assert "nothing has changed" in reason
        assert player.reloaded() == first


@pytest.mark.unix
@pytest.mark.slow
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


@pytest.mark.unix
@pytest.mark.slow
def test_after_sigterm_the_file_alone_holds_everything(tmp_path):
    with table_process(tmp_path / "records") as (process, url), Player(url) as player:
        player.deal(seed="1")
        player.play("draw")
        # While another program has the file open, closing it doesn't empty the log.
        with closing(sqlite3.connect(tmp_path / "records" / FILE_NAME)) as other:
            other.execute("SELECT * FROM games").fetchall()
            process.terminate()
            assert process.wait(30) == 0
            shutil.copy(tmp_path / "records" / FILE_NAME, tmp_path)
    assert query(tmp_path, "SELECT line FROM games") == [("draw",)]


def test_a_damaged_page_gets_a_message(serve, tmp_path):
    folder = shutil.copytree(DATA / "table-schema-3", tmp_path / "records")
    [(page,)] = query(folder, "SELECT rootpage FROM sqlite_master WHERE name = 'games'")
    [(size,)] = query(folder, "PRAGMA page_size")
    with open(folder / FILE_NAME, "r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    with Player(serve().url) as player:
        status, reason = refusal(player.post("/api/games", json={"seed": "1"}))
        assert (status, "damaged" in reason, "backup" in reason) == (507, True, True)


def test_no_statement_has_syntax_that_old_sqlites_lack():
    newer = r"RETURNING|ON CONFLICT|\b(OVER|FILTER|IIF) ?\(|NULLS|STRICT|UPDATE \w+ AS|DROP COLUMN"
    for path in Path(records.__file__).parent.glob("*.[ps][yq]*"):
        assert not re.findall(newer, path.read_text(encoding="utf-8")), path.name


def test_too_old_a_sqlite_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 7, 17))
    with pytest.raises(cf.CanfieldError, match=r"needs SQLite 3\.8"):
        Database(tmp_path)


@pytest.fixture
def schema_1(tmp_path):
    return shutil.copytree(DATA / "table-schema-1", tmp_path / "records")


@pytest.mark.parametrize("schema", [1, 2, 3])
def test_released_records_still_open(serve, tmp_path, schema):
    shutil.copytree(DATA / f"table-schema-{schema}", tmp_path / "records")
    with Player(serve().url) as player:
        player.sign_in("Fixture")
        assert player.leaders(number=140) == ["Fixture"]
        assert player.figures() == [2, 2, 2, 2, 1]
        assert len(player.games()) == 3
        player.game = {"id": player.read("/me")["game"]}
        game = player.reloaded()
        assert (game["rules"], game["draw"], game["seed"]) == ("demon", 1, "42")
        assert player.do("redo")["game"]["board"]["waste"] == ["JS", "4C"]


@pytest.mark.parametrize("schema", [1, 2])
def test_an_upgrade_keeps_every_value_and_gives_the_new_schema(schema, tmp_path):
    def layout(folder):
        parts = query(folder, "SELECT type, name FROM sqlite_master ORDER BY name")
        return {name: query(folder, f"PRAGMA {kind}_xinfo({name})") for kind, name in parts}

    old = shutil.copytree(DATA / f"table-schema-{schema}", tmp_path / "records")
    tables = ["players", "sessions", "games", "numbering"]
    before = {table: query(old, f"SELECT * FROM {table}") for table in tables}
    for folder in (old, tmp_path / "fresh"):
        Database(folder).close()
    assert layout(old) == layout(tmp_path / "fresh")
    assert (old / f"records-schema-{schema}.sqlite3").exists()
    for table, rows in before.items():
        after = query(old, f"SELECT * FROM {table}")
        assert [new[: len(row)] for row, new in zip(rows, after, strict=True)] == rows


def test_an_upgrade_keeps_a_loss_and_finds_a_game_that_a_look_had_stranded(schema_1, serve):
    [(latest,)] = query(schema_1, "SELECT id FROM games WHERE finished IS NULL")
    copy = (
        "INSERT INTO games (id, player, preset, draw, scheme, seed, shuffled, cards, created,"
        " started) SELECT ?, player, preset, draw, scheme, '7', 0, x'07', created + ?, started + ?"
        " FROM games WHERE finished IS NULL LIMIT 1"
    )
    query(schema_1, copy, "look", 1000, None)
    query(schema_1, copy, "abandoned", -1000, -1000)
    with Player(serve().url) as player:
        player.sign_in("Fixture")
        assert player.read("/me")["game"] == latest
        assert player.figures() == [3, 2, 2, 2, 1]
        assert "look" not in player.games()


def test_names_from_before_the_profile_still_sign_in(schema_1, serve):
    names = ["\u3164", "Fixture\ufe0f", "\u2800"]
    for name in names:
        query(
            schema_1,
            "INSERT INTO players (name, folded_name, password_hash, last_deal)"
            " SELECT ?, ?, password_hash, 0 FROM players WHERE name = 'Fixture'",
            name,
            normalize("NFKC", name).casefold(),
        )
    with Player(serve().url) as player:
        for name in ("Fixture", *names):
            player.sign_in(name)
            assert player.read("/me")["name"] == name


@pytest.mark.slow
def test_an_upgrade_keeps_a_copy_and_says_so(schema_1):
    games, taken = query(schema_1, "SELECT * FROM games"), schema_1 / "records-schema-1.sqlite3"
    taken.write_text("an earlier copy")
    command = [sys.executable, "-m", "canfield", "play", "--no-browser", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    warnings = []
    for _ in range(2):
        with subprocess.Popen([*command, "--data", schema_1], **pipes) as table:
            table.stdout.readline()
            table.terminate()
            warnings.append(table.communicate()[1])
    (copy,) = {*schema_1.glob("records-*")} - {taken}
    assert [str(copy) in each for each in warnings] == [True, False]
    assert (taken.read_text(), copy.stat().st_mode & 0o777) == ("an earlier copy", 0o600)
    copy.replace(schema_1 / FILE_NAME)
    assert query(schema_1, "PRAGMA user_version") == [(1,)]
    assert query(schema_1, "SELECT * FROM games") == games


def test_a_failed_upgrade_changes_nothing(schema_1):
    query(schema_1, "CREATE INDEX likenesses ON players (name)")  # the name of its last step
    before = query(schema_1, "SELECT * FROM games")
    with pytest.raises(cf.CanfieldError, match="likenesses"):
        Database(schema_1)
    assert query(schema_1, "SELECT * FROM games") == before
    assert query(schema_1, "PRAGMA user_version") == [(1,)]
    assert not [*schema_1.glob("*schema*")]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("PRAGMA user_version = 4", "it has schema 4"),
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
