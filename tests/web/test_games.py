"""Dealing and playing, through the server."""

import re

import pytest

import canfield as cf
from canfield._model.rules import PRESETS
from canfield._solver.fair import BANDS
from canfield._web import dealer
from canfield._web.accounts import ACCOUNT_ROUTES
from canfield._web.games import certain_finish
from canfield._web.routes import GAME_ROUTES
from support.tables import FIRST, refusal


def seed_of(player):
    """The secret of a shuffled deal, which is told once the game is unranked."""
    assert player.game["seed"] is None
    return int(player.do("light")["game"]["seed"])


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("draw", [1, 3])
def test_the_board_follows_the_engine(player, preset, draw):
    game = cf.Game(cf.deal(7), rules=cf.Rules.preset(preset, draw=draw))
    shown = player.deal(seed="7", rules=preset, draw=draw)
    for turn in range(10):
        assert shown["legal"] == game.legal_moves()
        game.push(move := shown["legal"][turn % len(shown["legal"])])
        shown, position = player.play(move), game.position.to_dict()
        board = shown["board"]
        assert (board["columns"], board["waste"]) == (position["columns"], position["waste"])
        assert board["reserveTop"] == position["reserve"][-1]
        assert board["reserve"] == len(position["reserve"])
    cards = sum(map(len, board["foundations"]))
    assert board["score"] == (5 * cards - 52 if preset == "casino" else cards)


def test_no_face_down_card_is_sent(player):
    game = cf.Game(cf.deal(FIRST.seed))
    answer = {"game": player.deal(number=FIRST.number)}
    for move in FIRST.moves:
        position = game.position
        sent = set(re.findall(r"\b[2-9ATJQK][CDHS]\b", str(answer).replace(player.game["id"], "")))
        assert position.reserve[-1] in sent
        assert not sent & {*position.stock, *position.reserve[:-1]}
        game.push(move)
        answer = player.do("moves", move=move)


def test_a_refusal_does_not_tell_where_a_card_is_hidden(player):
    player.deal(seed="1")
    position = cf.deal(1)
    for card in (position.stock[0], position.reserve[0]):
        status, reason = refusal(player.attempt("moves", move=f"{card}-F"))
        assert status == 422
        assert re.fullmatch(r"the \w+ of \w+ isn't face up", reason)


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        ({"move": "9D-F"}, 422, "the 9 of diamonds can't go up yet"),
        ({"move": "redeal"}, 422, "until the stock is empty"),
        ({"move": "win"}, 400, "is not a move"),
        ({"move": ["draw"]}, 400, "move must be text"),
        ({}, 400, "move must be text"),
        ({"move": "draw", "after": 5}, 409, "another window"),
        ({"move": "draw", "after": None}, 400, "after must be"),
    ],
)
def test_a_bad_move_changes_nothing(player, body, status, reason):
    before = player.deal(seed="42")
    found = refusal(player.attempt("moves", **body))
    assert found[0] == status
    assert reason in found[1]
    assert player.reloaded() == before


def test_every_route_refuses_a_field_that_it_does_not_know(player):
    game = player.deal(seed="1")
    for route in (*GAME_ROUTES, *ACCOUNT_ROUTES):
        path = route.path.replace("{game}", game["id"])
        answers = [player.request(max(route.methods - {"HEAD"}), path, params={"won": 1})]
        if "POST" in route.methods:
            answers.append(player.post(path, json={"won": None}))
        for status, reason in map(refusal, answers):
            assert (status, "'won'" in reason) == (400, True), path
    assert player.reloaded() == game


def test_a_won_game_gets_no_advice_but_that(player):
    player.win()
    for question, fields in ("hint", {}), ("hint", {"fair": True}), ("light", {}), ("rewind", {}):
        assert player.do(question, **fields)["words"] == "you have won this game"
    assert player.game["unranked"] is None


def test_an_unknown_address_links_to_the_table(player):
    for path in "/nowhere", "/deal/", "/page/nothing.js":
        answer = player.get(path, follow_redirects=True)
        assert (answer.status_code, '<a href="/">' in answer.text) == (404, True)
    assert player.get("/api/nowhere").headers["content-type"].startswith("text/plain")


def test_undo_and_redo_restore_a_draw_and_count_as_moves(player):
    player.deal(seed="1")
    assert refusal(player.attempt("undo")) == (422, "there is no move to undo")
    boards = [player.game["board"], *(player.play("draw")["board"] for _ in range(12))]
    boards.append(player.play("redeal")["board"])
    assert [player.do("undo")["game"]["board"] for _ in range(13)] == boards[-2::-1]
    assert [player.do("redo")["game"]["board"] for _ in range(13)] == boards[1:]
    assert (player.game["moves"], player.game["unranked"]) == (39, None)
    player.do("undo")
    player.do("undo")
    assert not player.play("draw")["canRedo"]


def test_a_won_game_is_closed(player):
    won = player.win()
    assert won["board"]["score"] == 52
    assert refusal(player.attempt("undo")) == (422, "this game is already won")
    assert player.attempt("moves", move="draw").status_code == 422
    assert player.reloaded() == won


def test_a_game_has_a_length_limit(player, monkeypatch):
    monkeypatch.setattr("canfield._web.games.MAX_GAME_LENGTH", 2)
    player.deal(seed="1")
    player.play("draw", "draw")
    assert refusal(player.attempt("moves", move="draw")) == (422, "a game can have at most 2 moves")


@pytest.mark.parametrize("rules", ["canfield", "demon", "strict"])
def test_a_finish_wins_and_needs_no_unseen_card(rules):
    early = 0
    for seed in range(5):
        game = cf.Game(cf.deal(seed), rules=rules)
        for move in cf.solve(seed, rules=rules).moves:
            position = game.position
            if finish := certain_finish(position, game.rules):
                assert cf.verify(position, finish, rules=rules)
                assert len(position.reserve) <= 1
                assert position.redeals or not position.stock
                early += len(finish) > 5
                break
            game.push(move)
    assert early


def test_there_is_no_finish_while_it_takes_thought():
    text = "Base: A\nFoundations: KC KD KH 9S\nReserve:\nWaste: TS JS QS KS\nStock:\n"
    position = cf.Position.parse(text + "".join(f"Column {n}:\n" for n in range(1, 5)))
    assert certain_finish(position, cf.Rules.preset("casino")) == []
    assert certain_finish(position, cf.Rules(draw=3)) == []
    assert certain_finish(position, cf.Rules(draw=1))[:3] == ["redeal", "draw", "TS-F"]


def test_deals_are_winnable_by_default(player, monkeypatch):
    lost, won = (
        next(seed for seed in range(99) if cf.solve(seed).verdict == verdict)
        for verdict in ("lost", "won")
    )
    monkeypatch.setattr(dealer, "any_seed", iter([lost, won, lost]).__next__)
    player.deal()
    assert seed_of(player) == won
    player.deal(winnable=False)
    assert seed_of(player) == lost


@pytest.mark.parametrize("band", BANDS)
def test_difficulty(player, band, monkeypatch):
    monkeypatch.setattr(dealer, "any_seed", iter(range(1000)).__next__)
    assert player.deal(rules="demon", difficulty=band)["difficulty"] == band
    assert seed_of(player) == next(cf.winnable_deals(rules="demon", difficulty=band)).seed


def test_the_search_for_a_rare_deal_ends(player, monkeypatch):
    monkeypatch.setattr(dealer, "SHUFFLING_SECONDS", 0)
    status, reason = refusal(player.post("/api/games", json={"rules": "casino"}))
    assert status == 503
    assert "no winnable deal turned up" in reason


@pytest.mark.parametrize(("scheme", "seed"), [("canfield", 2**64 - 1), ("pysol", "ms123")])
def test_any_seed(player, scheme, seed):
    game = player.deal(seed=str(seed), scheme=scheme)
    assert game["seed"] == str(seed)
    assert game["board"]["columns"] == cf.deal(seed, scheme=scheme).to_dict()["columns"]


def test_bad_wishes(player):
    for wish, reason in [
        ({"rules": "klondike"}, "unknown rules"),
        ({"draw": 4}, "draw must be"),
        ({"number": 0}, "number must be"),
        ({"number": 10**30}, "number must be"),
        ({"seed": "-1"}, "a seed of the canfield scheme"),
        ({"seed": "x"}, "a seed must be"),
        ({"seed": "1", "scheme": "other"}, "scheme must be"),
        ({"difficulty": "odd"}, "difficulty must be"),
        ({"winnable": "no"}, "winnable must be"),
    ]:
        status, found = refusal(player.post("/api/games", json=wish))
        assert status == 400
        assert reason in found
