"""The page in real Chromium, against the real server."""

import json
from itertools import pairwise

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

import canfield as cf
from canfield._cli import main
from canfield._web import advice
from support.browsers import DEVICES, SEND_MOVES
from support.tables import FIRST, SECOND, thrown_game

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.mark.parametrize("device", DEVICES)
def test_a_whole_game_and_a_place_on_the_leaderboard(visit, device):
    visitor = visit(f"/deal/{FIRST.number}", device)
    page, line = visitor.page, FIRST.moves
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    visitor.play(line[:9])
    earlier = visitor.labels()
    visitor.play(line[9:10])
    later = visitor.labels()
    visitor.press("Undo")
    visitor.expect_moves(11)
    page.reload()
    visitor.expect_moves(11)
    assert visitor.labels() == earlier != later
    visitor.press("Redo")
    visitor.expect_moves(12)
    assert visitor.labels() == later

    visitor.play(line[10:])
    expect(page.get_by_role("dialog", name="You won")).to_be_visible()
    expect(page.locator("#score")).to_have_text("52")
    visitor.press("Sign up")
    visitor.fill_in(MARKUP)
    page.locator("#account-form").get_by_role("button", name="Sign up").click()
    for title in (f"Deal {FIRST.number}", "All deals"):
        expect(page.get_by_role("table", name=title).get_by_role("cell").nth(1)).to_have_text(
            MARKUP
        )
    expect(page.locator("#player")).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)

    visitor.press("Close")
    visitor.press("New")
    visitor.press("Deal")
    expect(page).to_have_url(f"{visitor.url}/deal/{FIRST.number + 1}?rules=canfield&draw=3")
    visitor.press("Best move")
    visitor.press("Stay ranked")
    expect(page.locator("#ranking")).to_have_text("Ranked")
    for hint in ("Fair hint", "Best move"):
        visitor.press(hint)
        if hint == "Fair hint":
            visitor.press("Use the solver")
        expect(page.locator(".pile.hinted")).to_have_count(1)
        expect(page.locator("#ranking")).to_have_text("Unranked")
        visitor.play([cf.Move("draw")])
        expect(page.locator(".hinted")).to_have_count(0)


@pytest.mark.parametrize("device", DEVICES)
def test_the_keyboard_and_what_a_screen_reader_is_told(visit, device):
    visitor = visit("/seed/42", device)
    keys, spoken = visitor.page.keyboard, visitor.page.locator("#announcer")
    dealt = visitor.labels()
    assert dealt[:3] == [
        "Stock: 34 cards",
        "Waste: empty",
        "Clubs foundation: empty, needs the king of clubs",
    ]
    assert dealt[6] == "Reserve: 13 cards, queen of diamonds"

    keys.press("3")
    expect(spoken).to_have_text("Holding the 2 of hearts. It can go to column 4.")
    keys.press("ArrowRight")
    expect(visitor.pile(4)).to_be_focused()
    keys.press("Enter")
    expect(spoken).to_have_text(
        "Move the 2 of hearts to column 4. Reserve: 6 of spades. Column 3: queen of diamonds."
    )
    assert visitor.labels()[-1] == "Column 4: 2 of hearts, on 3 of spades"
    keys.type("dd")
    visitor.expect_moves(3)
    assert visitor.labels()[1] == "Waste: 6 cards, 9 of clubs, on 4 of spades, on 8 of clubs"
    keys.type("uu")
    keys.press("Control+z")
    visitor.expect_moves(6)
    assert visitor.labels() == dealt
    keys.type("3f")
    visitor.expect_message("The 2 of hearts can't go up yet")
    keys.type("33")
    visitor.expect_moves(7)


def test_a_whole_game_by_keyboard(visit):
    visitor, game, typed = visit(f"/seed/{SECOND.seed}"), cf.Game(cf.deal(SECOND.seed)), []
    for move in SECOND.moves:
        position = game.position
        piles = {"w": position.waste, "r": position.reserve}
        piles |= {str(number): pile for number, pile in enumerate(position.columns, start=1)}
        if move.card:
            key = next(key for key, pile in piles.items() if move.card in pile)
            typed += [key, move[-1].lower()]
        else:
            typed.append("d")
        game.push(move)
    for key in typed:
        visitor.page.keyboard.press(key)
    expect(visitor.page.get_by_role("dialog", name="You won")).to_be_visible()


def test_a_card_with_two_places_waits_for_a_second_tap(visit):
    seed, card, column = next(
        (seed, first.card, second.column)
        for seed in range(1000)
        for first, second in pairwise(cf.Game(cf.deal(seed)).legal_moves())
        if first.column and second.column and first.card == second.card
    )
    visitor = visit(f"/seed/{seed}", "phone")
    visitor.tap(visitor.card(card))
    expect(visitor.page.locator(".pile.target")).to_have_count(2)
    visitor.tap(visitor.pile(column))
    expect(visitor.page.locator("#announcer")).to_contain_text(f"to column {column}.")
    visitor.expect_moves(1)


def test_an_illegal_drop_flies_back_and_says_why(visit):
    visitor = visit("/seed/42", motion="no-preference")
    page = visitor.page
    settle = "Promise.all(document.getAnimations().map(a => a.finished)).then(all => all.length)"
    page.evaluate(settle)
    home = visitor.card("9D").bounding_box()
    visitor.drag(visitor.card("9D"), visitor.pile(3))
    visitor.expect_message("The 9 of diamonds can't go on the 2 of hearts")
    page.evaluate(settle)
    assert visitor.card("9D").bounding_box() == home

    page.evaluate(
        "() => { window.flights = 0; const animate = Element.prototype.animate;"
        "Element.prototype.animate = function (...all) {"
        "flights++; return animate.apply(this, all); }; }"
    )
    visitor.play([cf.Move("draw")])
    assert (flights := page.evaluate("flights"))
    page.emulate_media(reduced_motion="reduce")
    visitor.play([cf.Move("draw")])
    assert page.evaluate("flights") == flights


def test_the_light_the_way_back_and_the_solution(visit, monkeypatch):
    seed, moves = thrown_game()
    visitor = visit(f"/seed/{seed}?rules=demon")
    page, light = visitor.page, visitor.page.locator("#light")
    visitor.play(moves[:-1])
    winnable = visitor.labels()
    light.click()
    expect(light).to_have_text("Winnable")
    visitor.drag(visitor.card(moves[-1].card), visitor.pile(moves[-1].column or "C"))
    expect(light).to_have_text("Lost")
    visitor.press("Go back")
    visitor.expect_message("You lost it here")
    expect(light).to_have_text("Winnable")
    assert visitor.labels() == winnable

    visitor.press("Solution")
    visitor.press("Last")
    assert visitor.labels("#replay")[-4:] == [f"Column {n}: empty" for n in range(1, 5)]
    visitor.press("First")
    assert visitor.labels("#replay") == winnable
    visitor.press("Back to my game")
    light.click()
    expect(light).to_have_text("Light off")

    monkeypatch.setattr(advice, "SECONDS", 1e-6)
    visitor.open("/seed/78?rules=rainfall")
    page.keyboard.press("l")
    expect(light).to_have_text("Unknown")


def test_choosing_a_deal_and_coming_back_to_it(visit):
    visitor = visit("/deal/0")
    page = visitor.page
    visitor.expect_message("number must be a whole number from 1")
    visitor.press("New")
    page.get_by_role("combobox", name="Rules").select_option("demon")
    page.get_by_label("One card").check()
    page.get_by_label("Difficulty").select_option("easy")
    visitor.press("Deal")
    expect(page.locator("#deal")).to_have_text("Easy deal · Demon, draw 1")
    visitor.play([cf.Move("draw")])

    second = page.context.new_page()
    second.goto(visitor.url)
    expect(second.locator("#moves")).to_have_text("1")
    second.keyboard.press("d")
    expect(second.locator("#moves")).to_have_text("2")
    page.keyboard.press("d")
    visitor.expect_message("moved on in another window")
    visitor.expect_moves(2)


def test_the_page_of_a_solution(visit, tmp_path):
    source, path = tmp_path / "<b>&amp;.txt", tmp_path / "replay.html"
    source.write_text(cf.deal(1).to_text())
    solved = CliRunner().invoke(main, ["solve", str(source), "--html", str(path), "--json"])
    length, visitor = len(json.loads(solved.stdout)["moves"]), visit()
    page, count = visitor.page, visitor.page.locator(".count")
    page.goto(path.as_uri())
    expect(page.get_by_role("banner")).to_contain_text(source.name)
    expect(count).to_have_text(f"0 of {length}")
    visitor.press("Next")
    page.keyboard.press("ArrowRight")
    visitor.press("Previous")
    expect(count).to_have_text(f"1 of {length}")
    page.get_by_role("slider").fill(str(length - 2))
    visitor.press("Play")
    expect(count).to_have_text(f"{length} of {length}")
    expect(page.locator(".card")).to_have_count(52)


def test_the_solution_takes_few_moves_in_all(visit):
    visitor = visit("/seed/20?rules=demon")
    visitor.press("Solution")
    count = visitor.page.locator(".count")
    expect(count).to_contain_text("0 of ")
    assert int(count.inner_text().split()[-1]) < len(
        cf.shortest(20, rules="demon", max_nodes=500_000).moves
    )


def test_hints_on_a_won_game_say_that_it_is_won(visit):
    visitor = visit(f"/deal/{FIRST.number}")
    visitor.page.evaluate(SEND_MOVES, list(FIRST.moves))
    visitor.page.reload()
    visitor.expect_message("You have won this game")
    for name in "Best move", "Fair hint":
        visitor.press("Dismiss")
        visitor.press(name)
        visitor.expect_message("You have won this game")


def test_an_unknown_address_leads_to_the_table(visit):
    visitor = visit()
    visitor.page.goto(f"{visitor.url}/nowhere")
    visitor.page.get_by_role("link", name="Go to the table").click()
    expect(visitor.page.locator("#ranking")).to_have_text("Ranked")
