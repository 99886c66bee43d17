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


def test_enter_and_a_double_click_each_sign_up_once(visit):
    for name in ("Enter", "Double click"):
        visitor = visit("/seed/1")
        page = visitor.page
        visitor.press("Records")
        visitor.fill_in(name)
        page.keyboard.press("Enter") if name == "Enter" else page.dblclick("#sign-up", delay=60)
        expect(page.locator("#player")).to_have_text(name)
        expect(page.locator("#statistics")).to_contain_text("Played")
        expect(page.locator("#records-message")).to_be_empty()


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
