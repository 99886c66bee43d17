"""Names, passwords and the end of an account."""

import pytest

from support.tables import PASSWORD, Player, query, refusal

PERSIAN = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"
SINHALA = "\u0dc1\u0dca\u200d\u0dbb\u0dd3"


def sign_up(player, name, password=PASSWORD):
    return player.post("/api/sign-up", json={"name": name, "password": password})


def test_names_are_kept_as_they_are_written(new_player):
    for name in (PERSIAN, SINHALA, "Zoë B", "李 明", "O'Neil-2"):
        assert sign_up(new_player(), f"  {name} ").json() == {"name": name}
        assert new_player().ask("/sign-in", name=name.upper(), password=PASSWORD) == {"name": name}


def test_blank_and_unprintable_names_are_refused(player):
    blank = ["", " \u00a0", "\u3164", "\u2800", "\u200d", "\u115f\u1160", "\ufe0f", "\u0301"]
    for name in (*blank, "x" * 33, "a\u202eb", "a\0b", 7):
        assert refusal(sign_up(player, name))[0] == 400, ascii(name)
    assert "U+202E as its character 2" in refusal(sign_up(player, "a\u202eb"))[1]
    assert refusal(sign_up(player, "Short", "1234567"))[0] == 400
    assert player.read("/me")["name"] is None


def test_a_name_that_looks_like_a_taken_one_is_refused(new_player):
    for name in ("Zoë B", SINHALA):
        new_player().sign_up(name)
    other = new_player()
    unseen = ["\u200b", "\u200d", "\u034f", "\ufe0f", "\u00ad", "\u2800", "\u3164", "\U000e0100"]
    for name in ("ZOE\u0308  B", "\uff3aoë B", SINHALA.replace("\u200d", "")):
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
    body = {"password": "a wrong one", "newPassword": "long enough"}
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
