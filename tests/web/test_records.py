"""What counts as a game, which game is the current one, and which are ranked."""

import pytest

from support.tables import FIRST, PASSWORD, SECOND, query, seed_of_deal


def test_leaderboards(new_player, monkeypatch):
    now = [1000.0]
    monkeypatch.setattr("canfield._web.routes.time", lambda: now[0])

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


def test_a_game_is_lost_at_the_first_move_of_another(player):
    assert player.get("/api/statistics").status_code == 401
    player.sign_up("Counter")
    assert player.figures() == [0, 0, 0, 0, 0]
    player.win()
    player.deal(seed="2")
    player.deal(seed="3")
    player.play("draw")
    player.deal(seed="4")
    player.do("light")
    assert player.figures() == [1, 1, 1, 1, 1]
    player.play("draw")
    assert player.figures() == [2, 1, 0, 1, 1]


def test_a_late_win_is_ranked_but_does_not_erase_the_loss(player):
    player.sign_up("Latecomer")
    player.win()
    player.win()
    player.deal(number=SECOND.number)
    abandoned = player.play(SECOND.moves[0])
    player.win()
    assert player.figures() == [4, 3, 1, 2, 1]
    player.game = abandoned
    won = player.play(*SECOND.moves[1:])
    assert (won["won"], won["outcome"]) == (True, "lost")
    assert player.figures() == [4, 3, 1, 2, 2]
    assert player.leaders(number=SECOND.number) == ["Latecomer"]


def test_the_current_game_is_the_one_last_moved_in(player):
    def current():
        return player.read("/me")["game"]

    assert player.deal(seed="1")["id"] == current()
    first = player.play("draw")
    player.deal(seed="2")
    assert current() == first["id"]
    assert player.play("draw")["id"] == current()
    player.game = first
    player.do("undo")
    assert current() == first["id"]
    player.win()
    assert current() is None
    assert player.deal(seed="3")["id"] == current()


def test_a_late_win_leaves_the_game_that_can_still_be_lost_current(player):
    player.deal(number=FIRST.number)
    abandoned = player.play(FIRST.moves[0])
    player.deal(seed="1")
    later = player.play("draw")
    player.game = abandoned
    player.play(*FIRST.moves[1:])
    player.deal(seed="2")
    assert player.read("/me")["game"] == later["id"]


def test_a_guests_loss_breaks_no_past_streak(player, new_player):
    player.sign_up("Streaker")
    player.win()
    guest = new_player()
    for seed in "12":
        guest.deal(seed=seed)
        guest.play("draw")
    player.win(SECOND)
    guest.sign_in("Streaker")
    assert player.figures() == [3, 2, 0, 2, 2]


def test_a_deal_that_ends_after_a_sign_in_signs_nobody_out(player, monkeypatch):
    def sign_up_meanwhile():
        player.sign_up("Quick")
        return 1

    player.deal(seed="1")
    monkeypatch.setattr("canfield._web.dealer.any_seed", sign_up_meanwhile)
    assert player.post("/api/games", json={}).status_code == 401
    assert player.read("/me")["name"] == "Quick"


def test_the_list_has_games_and_no_looks(player, monkeypatch):
    monkeypatch.setattr("canfield._web.routes.GAMES_AT_ONCE", 2)
    assert player.read("/games") == {"games": [], "more": False}
    begun = []
    for seed in "123":
        player.deal(seed=f"1{seed}")
        player.deal(seed=seed)
        begun.insert(0, player.play("draw")["id"])
    pages = [player.read("/games", skip=skip) for skip in (0, 2)]
    assert [game["id"] for page in pages for game in page["games"]] == begun
    assert [page["more"] for page in pages] == [True, False]


def test_watching_ones_own_game_tells_no_secret_and_costs_no_rank(player):
    start = player.deal()["board"]
    player.play("draw", "draw")
    game = player.do("undo")["game"]
    replay = player.read(f"/games/{game['id']}/replay")["replay"]
    assert [replay["start"], *(step["board"] for step in replay["steps"])] == [start, game["board"]]
    [listed] = player.read("/games")["games"]
    assert (listed["seed"], listed["unranked"]) == (None, None)


def test_an_unfinished_deal_is_resumed_and_says_so(player):
    first = player.ask("/games", number=1)
    assert not player.ask("/games", number=1)["resumed"]
    player.play("draw")
    assert player.ask("/games", number=1)["resumed"]
    again = player.game
    assert (again["id"], again["moves"], again["unranked"]) == (first["game"]["id"], 1, None)


@pytest.mark.parametrize("way", ["restart", "other rules", "its seed"])
def test_a_move_with_the_same_cards_unranks_both_games_and_a_look_does_not(player, way):
    def first_is_unranked():
        return player.read(f"/games/{first['id']}")["game"]["unranked"]

    player.deal(number=3)
    first = player.play("draw")
    if way == "restart":
        player.do("restart")
    elif way == "other rules":
        player.deal(seed=str(seed_of_deal(3)), rules="casino")
    else:
        player.deal(seed=str(seed_of_deal(3)))
    assert (player.game["moves"], player.game["unranked"]) == (0, "repeat")
    assert first_is_unranked() is None
    player.play("draw")
    assert first_is_unranked() == "repeat"


def test_a_look_at_a_restart_keeps_the_seed_of_a_ranked_game_secret(player):
    player.deal()
    player.play("draw")
    assert player.do("restart")["game"]["seed"] is None
    assert player.play("draw")["seed"]


def test_signing_out_during_a_restart_hands_the_deal_to_no_guest(player, table, tmp_path):
    async def run_and_sign_out(*work, run=table.services.database.run):
        answer = await run(*work)
        query(tmp_path / "records", "DELETE FROM sessions")
        return answer

    player.sign_up("Racer")
    player.deal()
    table.services.database.run = run_and_sign_out
    player.do("restart")
    assert query(tmp_path / "records", "SELECT name FROM players") == [("Racer",)]


def test_a_mere_look_is_no_repeat_but_a_look_at_the_solution_is(player):
    player.deal(seed="1")
    assert player.deal(seed="1", draw=1)["unranked"] is None
    player.do("light")
    assert player.deal(seed="1")["unranked"] == "repeat"


def test_signing_in_takes_no_win_and_nor_does_dealing_it_again(new_player):
    desktop, phone = new_player(), new_player()
    phone.deal(number=FIRST.number)
    copy = phone.play("draw")
    desktop.sign_up("Winner")
    won = desktop.win()
    answer = phone.ask("/sign-in", name="Winner", password=PASSWORD)
    assert answer == {"name": "Winner", "unranked": 1}
    assert (phone.reloaded()["id"], phone.game["unranked"]) == (copy["id"], "repeat")
    assert phone.read("/me")["game"] is None
    desktop.win(SECOND)
    assert desktop.figures() == [2, 2, 2, 2, 2]
    desktop.game = won
    phone.play("draw")
    phone.do("restart")
    phone.play("draw")
    assert desktop.reloaded() == won
    assert phone.leaders(number=FIRST.number) == ["Winner"]


@pytest.mark.parametrize("guest_plays", [FIRST, SECOND])
def test_signing_in_brings_up_the_accounts_game_as_it_was(new_player, guest_plays):
    desktop, phone = new_player(), new_player()
    desktop.sign_up("Player")
    desktop.deal(number=FIRST.number)
    own = desktop.play(*FIRST.moves[:3])
    phone.deal(number=guest_plays.number)
    guests = phone.play("draw")
    phone.sign_in("Player")
    assert phone.reloaded()["unranked"] == ("repeat" if guest_plays is FIRST else None)
    assert phone.read("/me")["game"] == phone.deal(number=FIRST.number)["id"] == own["id"]
    assert phone.game | {"seconds": 0} == own | {"seconds": 0}

    phone.game = guests
    phone.play("draw")
    assert phone.read("/me")["game"] == guests["id"]
    desktop.play(*FIRST.moves[3:])
    assert desktop.leaders(number=FIRST.number) == ["Player"]


def test_a_deal_that_the_account_has_open_stays_ranked(new_player):
    desktop, phone = new_player(), new_player()
    desktop.sign_up("Looker")
    for player in desktop, phone:
        player.deal(number=FIRST.number)
    phone.play("draw")
    phone.sign_in("Looker")
    assert desktop.play(*FIRST.moves)["unranked"] is None
    assert phone.reloaded()["unranked"] == "repeat"


def test_a_guests_game_keeps_its_rank_where_the_account_only_looked(new_player):
    desktop, phone = new_player(), new_player()
    desktop.sign_up("Looker")
    desktop.deal(number=FIRST.number)
    phone.win()
    phone.sign_in("Looker")
    assert phone.leaders(number=FIRST.number) == ["Looker"]
    assert desktop.play("draw")["unranked"] == "repeat"


@pytest.mark.parametrize("looks_first", [False, True])
def test_a_look_as_a_guest_takes_no_win_back(new_player, looks_first):
    desktop, phone = new_player(), new_player()
    desktop.sign_up("Winner")
    if looks_first:
        phone.deal(number=FIRST.number)
    desktop.deal(number=FIRST.number)
    desktop.play(FIRST.moves[0])
    phone.deal(number=FIRST.number)
    desktop.play(*FIRST.moves[1:])
    phone.sign_in("Winner")
    assert phone.play("draw")["unranked"] == "repeat"
    assert phone.leaders(number=FIRST.number) == ["Winner"]


def test_nothing_but_wins_pushes_out_a_guests_wins(player, tmp_path, monkeypatch):
    monkeypatch.setattr("canfield._web.records.MAX_GAMES_OF_A_GUEST", 2)
    monkeypatch.setattr("canfield._web.records.MAX_LOOKS", 3)
    won, unfinished = player.win()["id"], []
    for seed in range(5):
        player.deal(seed=str(seed))
        unfinished.insert(0, player.play("draw")["id"])
    for seed in range(5, 10):
        player.deal(seed=str(seed))
    assert player.games() == [*unfinished[:2], won]
    assert query(tmp_path / "records", "SELECT count(*) FROM games") == [(6,)]
    player.sign_up("Guest no more")
    assert player.leaders() == ["Guest no more"]


def test_guests_who_only_look_push_out_none_who_played(new_player, monkeypatch):
    monkeypatch.setattr("canfield._web.players.MAX_GUESTS", 2)
    member, *guests = (new_player() for _ in range(7))
    member.sign_up("Member")
    for player in (member, *guests[:3]):
        player.deal(seed="1")
        player.play("draw")
    for player in guests[3:]:
        player.deal(seed="1")
    assert member.games()
    assert [bool(guest.read("/me")["game"]) for guest in guests] == [False, True, True] * 2
