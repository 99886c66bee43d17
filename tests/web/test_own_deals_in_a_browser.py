"""Pasting a deal, changing the rules, and sharing such a game."""

import subprocess

import pytest
from playwright.sync_api import expect

import canfield as cf
from support.tables import COMMAND

pytestmark = pytest.mark.slow

DRAW = [cf.Move("draw")]


def shared_address(visitor):
    visitor.press("Share")
    address = visitor.page.locator("#share-link").input_value().removeprefix(visitor.url)
    visitor.press("Close")
    return address


@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_a_pasted_deal_under_changed_rules_can_be_shared(visit, device):
    cards = visit("/seed/20?rules=demon&passes=2").labels()
    visitor = visit("/deal/1", device)
    page = visitor.page
    visitor.press("New")
    page.get_by_label("Rules", exact=False).first.select_option("demon")
    page.get_by_text("Change the rules").click()
    page.get_by_label("Passes through the stock").fill("2")
    page.get_by_label("My own").check()
    expect(page.get_by_label("Numbered")).to_be_disabled()
    page.get_by_label("Paste a position").fill("Reserve: 1X")
    visitor.press("Deal")
    expect(page.locator("#new-message")).to_contain_text("line 1")
    page.get_by_label("Paste a position").fill(cf.deal(20).to_text())
    page.locator("#new-deal").press("Enter")  # a second tap so soon would be a double one
    expect(page.locator("#deal")).to_have_text("Your own deal · Demon with changes, draw 3")
    expect(page.locator("#ranking")).to_have_text("Unranked")
    assert visitor.labels() == cards
    assert "1 redeal left" in cards[0]

    address = shared_address(visitor)
    visitor.play(DRAW)
    page.reload()
    visitor.expect_moves(1)
    assert visit(f"{address}&utm_source=chat").labels() == cards
    visitor.press("Help")
    expect(page.locator("#help-rules")).to_contain_text("2 passes")


def test_a_shuffled_deal_under_changed_rules_has_an_address_at_once(visit):
    visitor = visit("/?rules=rainfall")
    visitor.press("New")
    visitor.page.get_by_text("Change the rules").click()
    visitor.page.get_by_label("Passes through the stock").fill("")
    visitor.page.get_by_label("Two cards").check()
    visitor.press("Deal")
    expect(visitor.page.locator("#deal")).to_contain_text("Rainfall with changes, draw 2")
    assert "redeal" not in visitor.labels()[0]
    assert visit(shared_address(visitor)).labels() == visitor.labels()


def test_the_dialog_deals_what_was_asked_for_or_says_why_not(visit):
    visitor = visit("/deal/3?pases=2")
    page = visitor.page
    visitor.expect_message('"pases" means nothing')
    visitor.press("New")
    page.get_by_text("Change the rules").click()
    passes = page.get_by_label("Passes through the stock")
    passes.fill("2")
    passes.press("Enter")
    expect(page.locator("#new-message")).to_contain_text("numbered only under a preset's own")
    passes.fill("0")
    page.get_by_text("Change the rules").click()
    visitor.press("Deal")
    expect(passes).to_be_focused()

    passes.fill("")
    page.get_by_label("My own").check()
    page.get_by_label("Paste a position").fill(f"Rules: casino\n{cf.deal(7).to_text()}")
    visitor.press("Deal")
    expect(page.locator("#deal")).to_have_text("Your own deal · Casino, draw 1")


def test_play_opens_the_deal_in_a_file(visit, tmp_path):
    (file := tmp_path / "deal.txt").write_text(f"Rules: casino\n{cf.deal(7).to_text()}")
    options = "--passes", "1", "--port", "0", "--no-browser", "--data", tmp_path / "other"
    with subprocess.Popen(
        [*COMMAND, "play", file, *options], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            address = next(line for line in process.stdout if "Your game" in line).split()[-1]
            visitor = visit()
            visitor.url = ""
            visitor.open(address)
            assert visitor.labels() == visit("/seed/7?rules=casino").labels()
        finally:
            process.terminate()
