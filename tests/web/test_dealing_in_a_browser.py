"""Getting a deal onto the page, its address, and a connection that fails."""

import re

import pytest
from playwright.sync_api import expect

import canfield as cf
from support.tables import FIRST

pytestmark = pytest.mark.slow

DRAW = [cf.Move("draw")]


def test_the_dialog_offers_only_what_can_be_dealt(visit):
    visitor = visit("/seed/1")
    page = visitor.page
    choices = page.get_by_label("Difficulty").get_by_role("option")
    visitor.press("New")
    expect(choices).to_have_count(6)
    page.get_by_role("combobox", name="Rules").select_option("casino")
    expect(choices).to_have_text(["Any winnable deal", "Expert", "Any deal, winnable or not"])
    page.get_by_label("Three cards").check()
    expect(choices).to_have_text(["Any deal, winnable or not"])
    page.get_by_label("One card").check()
    page.get_by_label("Numbered").check()
    expect(page.get_by_label("Deal number")).to_have_attribute("max", "1000")
    visitor.press("Deal")
    expect(page.locator("#deal")).to_have_text("Deal 1 · Casino, draw 1")


def test_a_slow_deal_shows_its_progress_and_can_be_cancelled(visit):
    visitor = visit()
    page = visitor.page
    page.goto(f"{visitor.url}/deal/1000000")
    visitor.expect_message("Numbering the deals")
    visitor.press("Help")
    expect(page.get_by_role("dialog", name="How to play")).to_be_visible()
    visitor.press("Close")
    visitor.press("Cancel")
    expect(page.locator("#deal")).to_contain_text("Shuffled deal")

    visitor.press("New")
    page.get_by_label("Numbered").check()
    page.get_by_label("Deal number").fill("1000000")
    visitor.press("Deal")
    expect(page.locator("#new-message")).to_contain_text("Numbering the deals")
    visitor.press("Cancel")
    page.get_by_label("Deal number").fill("2")
    visitor.press("Deal")
    expect(page.locator("#deal")).to_contain_text("Deal 2 ")


def test_a_shuffled_deal_gets_its_address_once_it_is_unranked(visit):
    visitor = visit("/")
    page = visitor.page
    visitor.press("Share")
    expect(page.get_by_text("This deal is still secret")).to_be_visible()
    visitor.press("Close")
    visitor.press("Light off")
    expect(page).to_have_url(re.compile(r"/seed/\d+\?rules=canfield&draw=3"))
    visitor.press("Share")
    expect(page.get_by_label("Link to the same cards")).to_have_value(page.url)
    visitor.press("Copy link")
    expect(page.locator("#share-message")).to_contain_text("The link is")
    assert visit(page.url.removeprefix(visitor.url)).labels() == visitor.labels()


def test_a_winning_move_whose_answer_is_lost_still_wins(visit, monkeypatch):
    monkeypatch.setattr("canfield._web.dealer.any_seed", lambda: FIRST.seed)
    visitor = visit("/")
    page, last = visitor.page, FIRST.moves[-1]
    visitor.skip_ahead(FIRST.moves[:-1])
    page.route("**/moves", lose_the_answer)
    visitor.drag(visitor.card(last.card), visitor.pile(last.column))
    expect(page.get_by_role("dialog", name="You won")).to_be_visible()
    expect(page).to_have_url(f"{visitor.url}/seed/{FIRST.seed}?rules=canfield&draw=3")


def lose_the_answer(route):
    route.fetch()
    route.abort()


def test_a_lost_answer_is_not_blamed_on_another_window(visit):
    visitor = visit("/seed/1")
    page = visitor.page
    page.route("**/api/me", lambda route: route.abort())
    page.route("**/moves", lose_the_answer, times=1)
    visitor.tap(visitor.pile("stock"))
    visitor.expect_message("The server can't be reached")
    visitor.tap(visitor.pile("stock"))
    visitor.expect_moves(1)
    expect(page.locator("#message")).to_be_empty()


def test_the_message_goes_when_the_server_is_back(visit):
    visitor = visit("/seed/1")
    visitor.page.context.set_offline(True)
    visitor.tap(visitor.pile("stock"))
    visitor.expect_message("The server can't be reached")
    visitor.page.context.set_offline(False)
    expect(visitor.page.locator("#message")).to_be_empty()

    visitor.page.route("**/api/games", lambda route: route.abort(), times=1)
    visitor.open("/deal/2")
    expect(visitor.page.locator("#deal")).to_contain_text("Deal 2")
    expect(visitor.page.locator("#message")).to_be_empty()


def test_a_resumed_deal_says_so(visit):
    visitor = visit("/deal/5")
    visitor.play(DRAW)
    visitor.press("New")
    visitor.page.get_by_label("Deal number").fill("5")
    visitor.press("Deal")
    visitor.expect_message("it is resumed")
    visitor.expect_moves(1)


def test_a_table_behind_a_proxy_also_plays_at_its_own_address(visit, serve):
    visitor = visit()
    visitor.url = serve(origin="https://cards.example.org", folder="public").url
    visitor.open("/seed/1")
    visitor.play(DRAW)
    visitor.expect_moves(1)
