"""A player with several tabs and browsers, who must lose no game and no rank."""

import pytest
from playwright.sync_api import expect

import canfield as cf
from support.tables import FIRST, PASSWORD, query

pytestmark = pytest.mark.slow

DRAW = [cf.Move("draw")]


def test_a_game_follows_its_player_to_another_browser(visit):
    desktop = visit("/")
    desktop.enter("Sign up", "Roamer")
    desktop.play(DRAW * 4)
    cards = desktop.labels()
    desktop.open("/deal/1")

    phone = visit("/", "phone")
    phone.enter("Sign in", "Roamer")
    phone.expect_moves(4)
    assert phone.labels() == cards
    expect(phone.page.locator("#ranking")).to_have_text("Ranked")


def test_the_list_resumes_watches_and_restarts_a_game(visit):
    visitor = visit("/seed/1")
    page = visitor.page
    visitor.play(DRAW * 2)
    cards = visitor.labels()
    visitor.open("/seed/2")
    visitor.play(DRAW)
    visitor.press("Games")
    expect(page.get_by_role("listitem")).to_contain_text(["Seed 2", "counted as lost"])
    visitor.press("Watch")
    visitor.press("Last")
    assert visitor.labels("#replay") == cards
    visitor.press("Back to my game")
    visitor.press("Resume")
    visitor.expect_moves(2)
    assert visitor.labels() == cards
    visitor.press("Games")
    expect(page.get_by_role("listitem")).to_have_count(2)
    visitor.press("Play again")
    visitor.expect_moves(0)
    expect(page.locator("#ranking")).to_have_text("Unranked")


def test_signing_in_where_a_deal_was_looked_at_keeps_its_win(visit, player):
    player.sign_up("Winner")
    player.deal(number=FIRST.number)
    player.play(FIRST.moves[0])
    phone = visit(f"/deal/{FIRST.number}", "phone")
    player.play(*FIRST.moves[1:])
    phone.enter("Sign in", "Winner")
    phone.press("Records")
    expect(phone.page.get_by_role("table", name=f"Deal {FIRST.number}")).to_contain_text("Winner")


def test_help_on_a_restart_asks_before_it_unranks_the_first_game(visit):
    visitor = visit("/seed/1")
    visitor.enter("Sign up", "Careful")
    visitor.play(DRAW)
    for name in ("New", "Restart this deal"):
        visitor.press(name)
    visitor.expect_moves(0)
    for name in ("Fair hint", "Stay ranked", "Games", "Resume"):
        visitor.press(name)
    visitor.expect_moves(1)
    expect(visitor.page.locator("#ranking")).to_have_text("Ranked")


def expect_signed_out_and_back_in(visitor, name):
    page = visitor.page
    expect(page.locator("#ranking")).to_have_text("Signed out")
    expect(page.locator("#account-words")).to_contain_text("You are signed out")
    expect(page.locator("#player")).to_be_hidden()
    visitor.fill_in(name)
    page.keyboard.press("Enter")
    expect(page.locator("#ranking")).to_have_text("Ranked")
    visitor.press("Close")
    visitor.play(DRAW)
    visitor.expect_moves(2)


def test_signing_out_in_another_tab(visit):
    visitor = visit("/seed/1")
    visitor.enter("Sign up", "Twice")
    visitor.play(DRAW)
    other = visitor.in_new_tab("/")
    other.press("Records")
    with other.page.expect_response("**/api/games"):
        other.press("Sign out")
    expect_signed_out_and_back_in(visitor, "Twice")


def test_a_session_that_runs_out(visit, tmp_path):
    visitor = visit("/seed/1")
    visitor.enter("Sign up", "Sleeper")
    visitor.play(DRAW)
    query(tmp_path / "records", "UPDATE sessions SET created = 0")
    visitor.tap(visitor.pile("stock"))
    expect_signed_out_and_back_in(visitor, "Sleeper")


def test_enter_only_signs_in_and_each_button_does_only_what_it_says(visit, player, tmp_path):
    player.sign_up("Taken")
    visitor = visit("/seed/1")
    page, notice = visitor.page, visitor.page.locator("#records-message")
    visitor.press("Records")
    for name, password in ("Takn", PASSWORD), ("Taken", "a wrong one"):
        visitor.fill_in(name, password)
        with page.expect_response("**/api/sign-in"):
            page.keyboard.press("Enter")
        expect(notice).to_have_text("The name or the password is wrong.")
    visitor.fill_in("Taken")
    visitor.press("Sign up")
    expect(notice).to_have_text("That name is taken.")
    assert query(tmp_path / "records", "SELECT name FROM players WHERE name NOTNULL") == [
        ("Taken",)
    ]

    visitor.fill_in("Ann \u2764\ufe0f")
    page.dblclick("#sign-up", delay=60)
    expect(page.locator("#player")).to_have_text("Ann \u2764\ufe0f")
    expect(page.locator("#statistics")).to_contain_text("Played")
    expect(notice).to_be_empty()


def test_signing_in_brings_up_the_accounts_game_and_tells_of_the_guests_copy(visit, player):
    player.sign_up("Roamer")
    player.deal(number=4)
    player.play("draw", "draw", "draw")
    phone = visit("/deal/4", "phone")
    phone.play(DRAW)
    phone.press("Records")
    phone.fill_in("Roamer")
    phone.press("Sign in")
    expect(phone.page.locator("#records-message")).to_contain_text(
        "1 guest game came over unranked"
    )
    for _ in range(2):
        phone.expect_moves(3)
        expect(phone.page.locator("#ranking")).to_have_text("Ranked")
        phone.page.reload()


@pytest.mark.parametrize("goes_on_as", ["the account", "a guest"])
def test_a_reload_keeps_the_notice_that_a_session_has_ended(visit, tmp_path, goes_on_as):
    visitor = visit("/seed/1")
    page = visitor.page
    visitor.enter("Sign up", "Sleeper")
    visitor.play(DRAW)
    query(tmp_path / "records", "DELETE FROM sessions")
    for _ in range(2):
        page.reload()
        visitor.expect_message("You are signed out")
        expect(page.locator("#ranking")).to_have_text("Signed out")
        expect(page.locator(".card")).to_have_count(0)
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#ranking")).to_have_text("Signed out")
    other.close()
    if goes_on_as == "the account":
        expect_signed_out_and_back_in(visitor, "Sleeper")
    else:
        visitor.press("Play as a guest")
        page.wait_for_selector(".card")
        visitor.play(DRAW * 2)
        page.reload()
        visitor.expect_moves(2)
        expect(page.locator("#ranking")).to_have_text("Ranked")


@pytest.mark.parametrize("lost", ["the answer", "every answer"])
def test_a_password_change_whose_answer_is_lost_says_so_and_leaves_no_password(visit, player, lost):
    visitor = visit("/seed/1")
    page = visitor.page
    visitor.enter("Sign up", "Unsure")

    def lose_the_answer(route):
        player.sign_in("Unsure")  # so that the page gets no cookie either
        player.ask("/change-password", **route.request.post_data_json)
        route.abort()

    page.route("**/api/change-password", lose_the_answer)
    if lost == "every answer":
        page.route("**/api/sign-in", lambda route: route.abort())
    visitor.press("Records")
    page.get_by_text("Change your password").click()
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password").fill("another one")
    visitor.press("Change password")
    words = "is changed" if lost == "the answer" else "may have changed"
    expect(page.locator("#records-message")).to_contain_text(words)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#ranking")).to_have_text(
        "Ranked" if lost == "the answer" else "Signed out"
    )
    expect(page.locator("#records-message")).to_contain_text(words)
    assert not page.locator("[type=password]").evaluate_all("all => all.some((each) => each.value)")


def test_every_tab_is_told_that_the_account_is_deleted(visit):
    visitor = visit("/seed/1")
    visitor.enter("Sign up", "Leaver")
    other = visitor.in_new_tab("/seed/2")
    visitor.press("Records")
    visitor.page.get_by_text("Delete your account").click()
    visitor.page.get_by_label("Your password").fill(PASSWORD)
    visitor.press("Delete account")
    for tab in visitor, other:
        tab.expect_message("Your account has been deleted")
        expect(tab.page.get_by_role("dialog")).to_have_count(0)


def test_changing_the_password_and_deleting_the_account(visit, tmp_path):
    visitor = visit("/seed/1", "phone")
    page = visitor.page
    visitor.enter("Sign up", "Leaver")
    visitor.press("Records")
    page.get_by_text("Change your password").tap()
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password").fill("another one")
    visitor.press("Change password")
    expect(page.locator("#records-message")).to_contain_text("Your password is changed")

    page.get_by_text("Delete your account").tap()
    page.get_by_label("Your password").fill(PASSWORD)
    visitor.press("Delete account")
    expect(page.locator("#records-message")).to_have_text("The password is wrong.")
    page.get_by_label("Your password").fill("another one")
    with page.expect_response("**/api/games"):
        page.keyboard.press("Enter")
    assert query(tmp_path / "records", "SELECT name FROM players") == [(None,)]


def test_two_tables_on_one_host(visit, serve):
    here = visit("/seed/1")
    here.enter("Sign up", "Here")
    there = here.in_new_tab("/seed/1", serve(folder="others").url)
    there.enter("Sign up", "There")
    for visitor, name in [(here, "Here"), (there, "There")]:
        visitor.play(DRAW)
        visitor.press("Records")
        expect(visitor.page.locator("#statistics")).to_contain_text("Played")
        expect(visitor.page.locator("#player")).to_have_text(name)
