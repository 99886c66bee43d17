"""Games of a position that the player gives, or under rules that no preset has."""

import json

import pytest

import canfield as cf
from support import DATA
from support.positions import arranged, random_play
from support.tables import FIRST, refusal

DEAL = cf.deal(FIRST.seed)


@pytest.mark.parametrize(
    "given",
    [
        DEAL.to_dict(),
        "\ufeff" + json.dumps(DEAL.to_dict(), indent=2),
        "\ufeff" + DEAL.to_text().replace("\n", "\r\n"),
    ],
    ids=["object", "json", "text"],
)
def test_a_position_is_played_off_the_leaderboards(player, given):
    player.sign_up("Owner")
    game = player.deal(position=given)
    assert (game["position"], game["seed"], game["unranked"]) == (DEAL.to_text(), None, "custom")
    assert player.play(*FIRST.moves)["won"]
    assert player.leaders() == []
    assert player.do("restart")["game"]["board"] == game["board"]


def test_solvitaires_file_and_a_game_in_progress_are_dealt_as_they_are(player):
    path = DATA / "solvitaire-input.json"
    assert player.deal(position=path.read_text())["position"] == cf.load(path).to_text()
    rules = cf.Rules.preset("rainfall")
    game = random_play(rules, 3, 90)
    shown = player.deal(position=game.position.to_dict(), rules="rainfall")
    assert shown["legal"] == [*game.legal_moves()]
    assert shown["board"]["redealsLeft"] == 2 - game.position.redeals < 2


@pytest.mark.parametrize(
    ("fields", "changes"),
    [
        ({"passes": 2}, {"passes": 2}),
        ({"rules": "casino", "passes": None}, {"passes": None}),
        ({"rules": "casino", "passes": "unlimited", "draw": "2"}, {"passes": None}),
        ({"runs": "whole", "take_back": "false"}, {"runs": "whole", "take_back": False}),
        ({"base_cards": "foundation-only", "spaces": "waste"}, None),
    ],
)
def test_changed_rules_are_played_by_and_have_an_open_seed(player, fields, changes):
    game = player.deal(winnable=False, **fields)
    assert (game["changes"], game["unranked"]) == (changes or fields, "custom")
    rules = cf.Rules.preset(game["rules"], draw=game["draw"], **game["changes"])
    reference = random_play(rules, 0, 60, cf.deal(int(game["seed"])))
    assert player.play(*reference.moves)["legal"] == [*reference.legal_moves()]


def test_fields_that_change_nothing_leave_a_game_ranked(player):
    fields = cf.Rules.preset("demon").to_dict()
    game = player.deal(rules="demon", number=1, **fields)
    assert (game["changes"], game["unranked"]) == ({}, None)


def test_a_game_is_resumed_only_under_its_own_rules(player):
    player.deal(seed="1", passes=2)
    own = player.play("draw")
    assert player.deal(seed="1", passes=2)["id"] == own["id"]
    for other in (
        {"seed": "1"},
        {"seed": "1", "passes": 3},
        {"position": cf.deal(1).to_dict(), "passes": 2},
    ):
        assert player.deal(**other)["moves"] == 0


def test_a_custom_game_is_called_a_repeat_only_if_it_would_cost_a_rank(player):
    player.deal(seed="1", passes=2)
    player.play("draw")
    assert player.do("restart")["game"]["unranked"] == "custom"
    player.deal(seed="2")
    player.play("draw")
    assert player.deal(seed="2", passes=2)["unranked"] == "repeat"


def test_the_rules_that_a_position_states_are_obeyed(player):
    game = player.deal(position=f"Rules: demon with passes=2\n{DEAL.to_text()}")
    assert (game["rules"], game["changes"]) == ("demon", {"passes": 2})


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"position": f"Rules: demon\n{DEAL.to_text()}", "rules": "pysol"}, "conflict"),
        ({"position": f"Passes: 2\n{DEAL.to_text()}", "passes": 3}, "conflict"),
        ({"position": DEAL.to_dict() | {"stock": []}}, "position: "),
        ({"position": DEAL.to_text().replace("Reserve: ", "Reserve: 1X ")}, "position: line "),
        ({"position": DEAL.view().to_text()}, "position: "),
        ({"position": DEAL.to_dict() | {"redeals": 3}, "passes": 2}, "redeals"),
        ({"position": arranged().to_dict()}, "won already"),
        ({"position": ""}, "no position here"),
        ({"position": 7}, "position must be"),
        ({"position": DEAL.to_dict(), "seed": "1"}, "seed conflicts with position"),
        ({"number": 1, "seed": "1"}, "number conflicts with seed"),
        ({"number": 1, "passes": 3}, "only under a preset's own rules"),
        ({"number": 1, "scheme": "pysol"}, "scheme needs a seed"),
        ({"seed": "36", "winnable": True}, "seed conflicts with winnable"),
        ({"difficulty": "easy", "winnable": False}, "difficulty conflicts with winnable"),
        ({"passes": 0}, "passes must be"),
        ({"take_back": "perhaps"}, "take_back must be"),
        ({"runs": ["any"]}, "runs must be"),
    ],
)
def test_what_could_not_be_dealt_as_asked_is_refused(player, fields, reason):
    status, message = refusal(player.post("/api/games", json=fields))
    assert (status, reason in message) == (400, True), message
