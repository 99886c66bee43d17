"""Names, passwords and the end of an account."""

import sqlite3
from contextlib import closing
from time import time
from unittest.mock import Mock

import pytest
from argon2.exceptions import HashingError, VerificationError

from canfield._web import accounts
from support.tables import PASSWORD, Player, query, refusal

PERSIAN = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"
EMOJI = [
    "Ann \u2764\ufe0f",
    "\U0001f469\U0001f3fd\u200d\U0001f4bb Bo",
    "\U0001f3f3\ufe0f\u200d\U0001f308",
    "No. 1\ufe0f\u20e3",
    "Cy\u2122\ufe0f \U0001fae9",
    "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
]
SINHALA = "\u0dc1\u0dca\u200d\u0dbb\u0dd3"


def sign_up(player, name, password=PASSWORD):
    return player.post("/api/sign-up", json={"name": name, "password": password})


def test_names_are_kept_as_they_are_written(new_player):
    for name in (PERSIAN, SINHALA, "Zoë B", "李 明", "O'Neil-2", *EMOJI):
        assert sign_up(new_player(), f"  {name} ").json() == {"name": name}
        assert new_player().ask("/sign-in", name=name.upper(), password=PASSWORD) == {"name": name}


def test_blank_and_unprintable_names_are_refused(player):
    blank = ["", " \u00a0", "\u3164", "\u2800", "\u200d", "\u115f\u1160", "\ufe0f", "\u0301"]
    for name in (*blank, "x" * 33, "a\u202eb", "a\0b", 7):
        assert refusal(sign_up(player, name))[0] == 400, ascii(name)
    assert "right-to-left override after 'a'" in refusal(sign_up(player, "a\u202eb"))[1]
    assert refusal(sign_up(player, "Short", "1234567"))[0] == 400
    assert player.read("/me")["name"] is None


def test_a_name_that_looks_like_a_taken_one_is_refused(new_player):
    for name in ("Zoë B", SINHALA, EMOJI[0]):
        new_player().sign_up(name)
    other = new_player()
    unseen = ["\u200b", "\u200d", "\u034f", "\ufe0f", "\u00ad", "\u2800", "\u3164", "\U000e0100"]
    for name in ("ZOE\u0308  B", "\uff3aoë B", SINHALA.replace("\u200d", ""), "Ann \u2764"):
        assert refusal(sign_up(other, name)) == (409, "that name is taken")
    for mark in unseen:
        assert sign_up(other, f"Zoë B{mark}").status_code in (400, 409), ascii(mark)


def test_a_new_password_ends_the_other_sessions(new_player):
    here, there = new_player(), new_player()
    here.sign_up("Changer")
    there.sign_in("Changer")
    for old, new, status in [("a wrong one", "long enough", 401), (PASSWORD, "short", 400)]:
        body = {"password": old, "newPassword": new}
        assert here.post("/api/change-password", json=body).status_code == status
    assert there.read("/me")["name"] == "Changer"

    here.ask("/change-password", password=PASSWORD, newPassword="long enough")
    assert [each.read("/me")["name"] for each in (here, there)] == ["Changer", None]
    assert there.post("/api/sign-in", json={"name": "Changer", "password": PASSWORD}).is_error
    there.ask("/sign-in", name="Changer", password="long enough")


def test_a_deleted_account_leaves_nothing_and_frees_its_name(player, tmp_path):
    player.sign_up("Leaver")
    player.win()
    wrong = player.post("/api/delete-account", json={"password": "a wrong one"})
    assert refusal(wrong) == (401, "the password is wrong")
    assert player.leaders() == ["Leaver"]

    assert player.ask("/delete-account", password=PASSWORD) == {"name": None}
    for table in ("players", "sessions", "games"):
        assert query(tmp_path / "records", f"SELECT * FROM {table}") == []
    player.sign_up("Leaver")
    assert player.figures() == [0, 0, 0, 0, 0]


@pytest.mark.parametrize("path", ["/api/change-password", "/api/delete-account"])
def test_a_session_gives_no_way_to_guess_its_password(player, path):
    body = {"password": "a wrong one"} | (
        {"newPassword": "long enough"} if "change" in path else {}
    )
    assert refusal(player.post(path, json=body)) == (401, "you are signed out")
    player.sign_up("Owner")
    assert [player.post(path, json=body).status_code for _ in range(6)] == [401] * 5 + [429]


def test_two_tables_on_one_host_share_the_cookie(player, serve):
    with Player(serve(folder="others").url) as same:
        same.cookies = player.cookies.jar
        player.sign_up("Here")
        same.sign_up("There")
        assert [each.read("/me")["name"] for each in (player, same)] == ["Here", "There"]
        player.ask("/sign-out")
        assert [each.read("/me")["name"] for each in (player, same)] == [None, "There"]


@pytest.mark.parametrize("is_being_read", [False, True])
def test_no_file_keeps_a_deleted_accounts_name_or_hash(player, tmp_path, is_being_read):
    folder = tmp_path / "records"
    player.sign_up("Forgetful Fern")
    player.deal(seed="1")
    [(hashed,)] = query(folder, "SELECT password_hash FROM players")

    def traces():
        stored = b"".join(path.read_bytes() for path in folder.iterdir()).lower()
        return [text for text in ("Forgetful Fern", hashed) if text.lower().encode() in stored]

    assert len(traces()) == 2
    with closing(sqlite3.connect(folder / "records.sqlite3")) as backup:
        if is_being_read:
            backup.executescript("BEGIN; SELECT * FROM players;")
        player.ask("/delete-account", password=PASSWORD)
        assert bool(traces()) == is_being_read
    player.read("/me")
    assert not traces()


def test_a_lack_of_memory_is_no_wrong_password(player, monkeypatch):
    player.sign_up("Patient")
    player.ask("/sign-out")
    starved = Mock()
    starved.verify.side_effect = VerificationError("Memory allocation error")
    starved.hash.side_effect = HashingError("Memory allocation error")
    with monkeypatch.context() as patch:
        patch.setattr(accounts, "_HASHER", starved)
        for path in ["/api/sign-in"] * 7 + ["/api/sign-up"]:
            status, reason = refusal(
                player.post(path, json={"name": "Patient", "password": PASSWORD})
            )
            assert (status, "memory" in reason) == (503, True)
    player.sign_in("Patient")


def test_a_session_ends_only_after_90_days_without_use(player, monkeypatch):
    days = [0]
    monkeypatch.setattr("canfield._web.players.time", lambda: time() + 86_400 * sum(days))
    player.sign_up("Regular")
    assert "set-cookie" not in player.get("/api/me").headers
    for _ in range(3):
        days.append(80)
        answer = player.get("/api/me")
        assert answer.json()["name"] == "Regular"
        assert f"Max-Age={90 * 86_400}" in answer.headers["set-cookie"]
    days.append(91)
    assert player.read("/me")["name"] is None
