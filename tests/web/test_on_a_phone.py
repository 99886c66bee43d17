"""Small screens: long columns, the hint and the dialogs."""

from functools import cache

import pytest
from playwright.sync_api import expect

import canfield as cf
from canfield._web.views import replay_page

pytestmark = pytest.mark.slow

FINGER_PIXELS = 24
LONG = 25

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


def expect_readable_column(visitor):
    """The cards that can move are open, and a tap on a folded one shows them all."""
    _, game, column, _ = long_column()
    page = visitor.page
    reach = reach_of(page)
    assert min(reach[move.card] for move in game.legal_moves() if move.card) >= FINGER_PIXELS
    visitor.tap(page.locator(".folded").nth(LONG // 2))
    expect(page.locator(".spread")).to_have_count(len(column))
    reach = reach_of(page)
    assert min(reach[card] for card in column) >= FINGER_PIXELS


def test_every_card_that_can_move_can_be_read_and_hit(visitor):
    seed, game, _, move = long_column()
    visitor.open(f"/seed/{seed}")
    visitor.skip_ahead(game.moves)
    expect_readable_column(visitor)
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
