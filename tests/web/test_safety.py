"""What the server refuses. Every request here goes to a table of the test's own, on loopback."""

import pytest

from canfield._web.guard import Allowance
from support.tables import PASSWORD, Player, refusal

JSON = {"Content-Type": "application/json"}
PUBLIC = "https://cards.example.org"


def sign_in(player, name, password, **headers):
    return player.post("/api/sign-in", json={"name": name, "password": password}, headers=headers)


@pytest.mark.parametrize("kind", ["stranger", "guest", "account"])
def test_another_players_game_is_out_of_reach(new_player, kind):
    owner, other = new_player(), new_player()
    owner.deal(seed="1")
    before = owner.play("draw")
    if kind == "guest":
        other.deal(seed="1")
    elif kind == "account":
        other.sign_up("Other")
    other.game = before
    missing = refusal(other.get("/api/games/nothing"))
    assert missing[0] == 404
    for part in ("", "/replay"):
        assert refusal(other.get(f"/api/games/{before['id']}{part}")) == missing
    assert before["id"] not in other.games()
    for action in ("moves", "undo", "redo", "restart", "hint", "light", "rewind", "solution"):
        assert (
            refusal(other.attempt(action, **{"move": "draw"} if action == "moves" else {}))
            == missing
        )
    assert owner.reloaded() | {"seconds": 0} == before | {"seconds": 0}


def test_a_foreign_host_is_refused(player):
    foreign = ["evil.example", "localhost.evil.example", "evil.example@localhost", "192.0.2.1", "["]
    for path in ("/", "/page/main.js", "/api/me"):
        for host in foreign:
            assert player.get(path, headers={"Host": host}).status_code == 400
        for host in ("localhost:8052", "127.0.0.1", "[::1]:9"):
            assert player.get(path, headers={"Host": host}).status_code == 200


def test_a_table_on_every_interface_takes_addresses_but_not_names(serve):
    with Player(serve(host="0.0.0.0").url) as player:
        assert player.get("/", headers={"Host": "192.0.2.1:8052"}).status_code == 200
        assert player.get("/", headers={"Host": "evil.example:8052"}).status_code == 400


def test_a_foreign_origin_is_refused(player, table):
    def status(origin):
        return player.post("/api/games", json={"seed": "1"}, headers={"Origin": origin}).status_code

    for origin in ("http://evil.example", "null", "http://127.0.0.1:1", f"{table.url}.example"):
        assert status(origin) == 403
    assert not player.cookies
    assert status(table.url) == 200


def test_behind_a_proxy(serve):
    with Player(serve(origin=PUBLIC).url) as player:
        player.headers.update({"Host": "cards.example.org", "Origin": PUBLIC})
        cookie = player.post("/api/games", json={"seed": "1"}).headers["set-cookie"]
        assert cookie.startswith("__Host-canfield=")
        assert "Secure" in cookie
        assert player.get("/", headers={"Origin": "http://cards.example.org"}).status_code == 403

        def status(address):
            return sign_in(player, "Nobody", PASSWORD, **{"X-Forwarded-For": address}).status_code

        assert [status(f"2001:db8::{n}") for n in range(6)] == [401] * 5 + [429]
        assert status("192.0.2.7") == 401


def test_cookies_and_headers(player):
    response = player.post("/api/games", json={"seed": "1"})
    assert {"HttpOnly", "SameSite=strict"} <= set(response.headers["set-cookie"].split("; "))
    assert response.headers["cache-control"] == "no-store"
    for each in (response, player.get("/"), player.get("/api/games/nothing")):
        policy = each.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy


def test_an_old_session_is_useless(player, new_player, tmp_path):
    player.deal(seed="1")
    tokens = [player.cookies["canfield"]]
    player.sign_up("Owner")
    tokens.append(player.cookies["canfield"])
    stored = b"".join(path.read_bytes() for path in (tmp_path / "records").iterdir())
    assert b"Owner" in stored
    assert not any(secret.encode() in stored for secret in (*tokens, PASSWORD))
    player.ask("/sign-out")
    assert not player.cookies
    for token in tokens:
        me = new_player().get("/api/me", headers={"Cookie": f"canfield={token}"}).json()
        assert (me["name"], me["game"]) == (None, None)


def test_bad_bodies(player):
    for content, headers, status in [
        (b" " * 5000 + b"{}", JSON, 413),
        (iter([b" " * 1000] * 5 + [b"{}"]), JSON, 413),  # in chunks, with no length given
        (b"{}", {"Content-Type": "text/plain"}, 415),
        (b"{", JSON, 400),
        (b"[]", JSON, 400),
        (b"\xff\xfe\xfd", JSON, 400),
        (b"[" * 4000, JSON, 400),
        (rb'{"seed": "\ud800"}', JSON, 400),
        (rb'{"draw": "\ud800"}', JSON, 400),
        (b'{"draw": NaN}', JSON, 400),
    ]:
        assert refusal(player.post("/api/games", content=content, headers=headers))[0] == status


def test_only_the_page_is_served(player):
    assert player.get("/page/%2e%2e/games.py").status_code == 404
    assert player.get("/page/main.js").headers["content-type"].startswith("text/javascript")


def test_failed_sign_ins_are_slowed(player, new_player, monkeypatch):
    now = [0]
    monkeypatch.setattr("canfield._web.guard.monotonic", lambda: now[0])
    new_player().sign_up("Target")
    # With no proxy declared, a forwarded address is only the client's word.
    guesses = [
        sign_in(player, "Target", "wrong", **{"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(6)
    ]
    assert [guess.status_code for guess in guesses] == [401] * 5 + [429]
    assert guesses[-1].headers["retry-after"] == "60"
    assert sign_in(player, "TARGET", PASSWORD).status_code == 429
    now[0] += 61
    assert sign_in(player, "Target", PASSWORD).status_code == 200


@pytest.mark.parametrize("limit", ["requests", "session_requests", "deals", "sign_ups"])
def test_rates_are_limited(player, table, limit):
    player.deal(seed="1")
    setattr(table.rate_limits, limit, Allowance("of these", burst=3, per_second=0.001))
    path, bodies = "/api/games", [{"seed": "1"}] * 4
    if limit == "sign_ups":
        path, bodies = "/api/sign-up", [{"name": name, "password": PASSWORD} for name in "ABCD"]
    assert [player.post(path, json=body).status_code for body in bodies] == [200, 200, 200, 429]
