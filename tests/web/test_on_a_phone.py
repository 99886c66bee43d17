"""Small screens: long columns, the hint and the dialogs."""

from functools import cache
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import canfield as cf
from canfield._web.views import replay_page
from support.positions import arranged

pytestmark = pytest.mark.slow

FINGER_PIXELS = 24
LONG = 25
LONGEST = (
    "this game can't be won from here: the queen of diamonds can never leave the reserve, so the "
    "queen of hearts under it can never be reached; the stock's order is the cause, as it could be "
    "won if any card of the stock could be played at any time"
)
TEXT_BOXES = """(elements) => elements.map((element) => {
    const range = new Range();
    range.selectNodeContents(element);
    return range.getBoundingClientRect().toJSON();
})"""

# How many rows of pixels, down the middle of each card, would take a tap.
REACH = """(cards) => Object.fromEntries(cards.map((card) => {
    const { x, y, width, height } = card.getBoundingClientRect();
    const rows = Array.from({ length: height }, (_, row) => y + row + 0.5);
    const hits = rows.filter((row) => card.contains(document.elementFromPoint(x + width / 2, row)));
    return [card.dataset.card, hits.length];
}))"""


@pytest.fixture(params=[(320, 520), (390, 664), (844, 340)], ids="{0[0]}x{0[1]}".format)
def visitor(request, visit):
    width, height = request.param
    return visit(device="phone", viewport={"width": width, "height": height})


@cache
def long_column():
    """A seed, a game of it, and a column of which a card in the middle can move."""
    for seed in range(100):
        game = cf.Game(cf.deal(seed))
        for move in cf.play_fair(seed, strength="quick").moves[:200]:
            game.push(move)
            column = max(game.position.columns, key=len)
            inner = [each for each in game.legal_moves() if each.card in column[2:-2]]
            if len(column) >= LONG and 0 < len(inner) < 3:
                return seed, game, column, inner[0]
    raise AssertionError("none of these games has a long column")


def reach_of(page):
    return page.locator(".card").evaluate_all(REACH)


def expect_readable_column(visitor, has_double_tap=False):
    """The cards that can move are open, and a tap on a folded one shows them all."""
    _, game, column, _ = long_column()
    page = visitor.page
    reach = reach_of(page)
    assert min(reach[move.card] for move in game.legal_moves() if move.card) >= FINGER_PIXELS
    box = page.locator(".folded").nth(LONG // 2).bounding_box()
    for _ in range(1 + has_double_tap):  # whose second half must not pick a card
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + 6)
    page.wait_for_timeout(500 * has_double_tap)
    expect(page.locator(".spread")).to_have_count(len(column))
    reach = reach_of(page)
    assert min(reach[card] for card in column) >= FINGER_PIXELS


def test_every_card_that_can_move_can_be_read_and_hit(visitor):
    seed, game, _, move = long_column()
    visitor.open(f"/seed/{seed}")
    visitor.skip_ahead(game.moves)
    expect_readable_column(visitor, has_double_tap=True)
    visitor.tap(visitor.card(move.card))
    if sum(each.card == move.card for each in game.legal_moves()) > 1:
        visitor.tap(visitor.pile(move.column))
    visitor.expect_moves(len(game.moves) + 1)
    assert move.card in visitor.page.evaluate(
        "fetch(`/api/games/${history.state.game}/replay`).then((answer) => answer.json())"
        ".then(({ replay }) => replay.steps.at(-1).move)"
    )


def test_the_replay_page_folds_and_spreads_too(visitor, tmp_path):
    _, game, _, _ = long_column()
    path = tmp_path / "replay.html"
    path.write_text(replay_page(game.position, [], game.rules, caption="Long"), encoding="utf-8")
    visitor.page.goto(path.as_uri())
    expect_readable_column(visitor)


def test_a_hint_covers_no_card_and_can_be_dismissed(visitor):
    visitor.open("/seed/1")
    page = visitor.page
    visitor.press("Best move")
    expect(page.locator(".pile.hinted")).to_have_count(1)
    message, board = (page.locator(part).bounding_box() for part in ("#message", "#board"))
    is_below = message["y"] >= board["y"] + board["height"]
    assert is_below or message["y"] + message["height"] <= board["y"]
    visitor.press("Dismiss")
    expect(page.locator("#message")).to_be_empty()
    expect(page.locator(".hinted")).to_have_count(0)


@pytest.fixture
def own_deal(visit):
    def opened(device="phone", **piles):
        return visit(f"/?{urlencode({'position': arranged(**piles).to_text()})}", device)

    return opened


def test_a_double_tap_plays_one_card(own_deal):
    visitor = own_deal(columns=("KS", "KH", "KD", "KC"), reserve="QS QH 3S 3C 3D 3H")
    visitor.tap(visitor.card("3H"))
    visitor.expect_moves(1)
    visitor.tap(visitor.card("3D"))
    visitor.tap(visitor.pile("stock"))
    visitor.tap(visitor.pile("stock"))
    visitor.expect_moves(3)
    assert "3 of diamonds" in visitor.pile("reserve").get_attribute("aria-label")
    visitor.tap(visitor.card("3D"))
    visitor.expect_moves(4)


@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_a_card_that_is_dragged_or_picked_is_the_only_one_meant(own_deal, device):
    visitor = own_deal(device, columns=("9S 8H 7S 6H", "TH", "7C", "KC"), reserve="2S 2H 2C 5D")
    before = visitor.labels()
    visitor.drag(visitor.card("6H"), visitor.pile(2))
    visitor.expect_message("6 of hearts")
    assert visitor.labels() == before
    # By keyboard it is the column that is chosen.
    visitor.page.keyboard.press("1")
    visitor.page.keyboard.press("2")
    visitor.expect_moves(1)


@pytest.mark.parametrize("size", [(740, 330), (667, 320), (320, 500)], ids="{0[0]}x{0[1]}".format)
def test_words_are_whole_and_move_no_pile(visit, size):
    def boxes(selector):
        return page.locator(selector).evaluate_all(TEXT_BOXES)

    def piles():
        return [each.bounding_box() for each in page.locator("#board .pile").all()]

    def is_on_screen(box):
        return min(box["left"], box["top"], size[0] - box["right"], size[1] - box["bottom"]) >= 0

    visitor = visit("/seed/1", "phone", viewport={"width": size[0], "height": size[1]})
    page = visitor.page
    before = piles()
    assert all(map(is_on_screen, boxes("#board .caption:not(:empty)")))
    page.evaluate("async (words) => (await import('/page/status.js')).say(words)", LONGEST)
    [text], bubble = boxes("#message"), page.locator("#message").locator("..").bounding_box()
    assert is_on_screen(text)
    assert bubble["y"] - 1 <= text["top"] < text["bottom"] <= bubble["y"] + bubble["height"] + 1
    page.wait_for_timeout(100)  # for the board to hear of any new size
    assert piles() == before
    assert not any(overlap(bubble, pile) for pile in before)

    visitor.press("Solution")
    visitor.press("Next")
    step = page.locator("#replay .message").bounding_box()
    for part in page.locator("#replay-title, #replay-words, #replay .pile").all():
        assert not overlap(step, part.bounding_box())


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_dialogs_fit_and_open_at_their_top(visitor):
    visitor.open("/deal/1")
    page = visitor.page
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    for name in ("New", "Games", "Records", "Share", "Help"):
        visitor.press(name)
        dialog = page.get_by_role("dialog")
        expect(dialog).to_be_in_viewport(ratio=1)
        expect(dialog.get_by_role("heading").first).to_be_in_viewport(ratio=1)
        assert dialog.evaluate("each => [each.scrollWidth - each.clientWidth, each.scrollTop]") == [
            0,
            0,
        ]
        if name == "New":
            expect(page.locator("#new-deal")).to_be_in_viewport(ratio=1)
        visitor.press("Close")
