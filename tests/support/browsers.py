"""Real Chromium, and a person who uses the page in it."""

import math
import os
import shutil

from playwright.sync_api import expect

from support.tables import PASSWORD

DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 390, "height": 664}, "is_mobile": True, "has_touch": True},
}
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def find_chromium():
    """The headless shell comes first, as it takes half the time."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(chromium, *flags):
    return chromium.launch(executable_path=find_chromium(), args=[*_QUIET, *flags])


class Visitor:
    """Plays with a finger on a phone, and with a mouse elsewhere."""

    def __init__(self, page, url, device):
        self.page = page
        self.url = url
        self.touch = page.context.new_cdp_session(page) if device == "phone" else None

    def open(self, path):
        self.page.goto(self.url + path)
        self.page.wait_for_selector(".card")

    def in_new_tab(self, path, url=None):
        tab = Visitor(self.page.context.new_page(), url or self.url, "desktop")
        tab.open(path)
        return tab

    def fill_in(self, name, password=PASSWORD):
        form = self.page.locator("#account-form")
        form.get_by_label("Name").fill(name)
        form.get_by_label("Password").fill(password)

    def enter(self, way, name):
        """By "Sign up" or "Sign in"."""
        self.press("Records")
        self.fill_in(name)
        self.press(way)
        expect(self.page.locator("#player")).to_have_text(name)
        self.press("Close")

    def skip_ahead(self, moves):
        """Makes the moves behind the page's back, which is quicker, and reloads it."""
        self.page.evaluate(SEND_MOVES, list(moves))
        self.page.reload()
        self.expect_moves(len(moves))

    def pile(self, name):
        return self.page.locator(f'#board [data-pile="{name}"]')

    def card(self, name):
        return self.page.locator(f'#board [data-card="{name}"]')

    def labels(self, root="#board"):
        """All that a screen reader is told of the cards."""
        return self.page.locator(f"{root} .pile").evaluate_all("all => all.map(p => p.ariaLabel)")

    def press(self, name):
        button = self.page.get_by_role("button", name=name, exact=True).last
        button.tap() if self.touch else button.click()

    def expect_moves(self, count):
        expect(self.page.locator("#moves")).to_have_text(str(count))

    def expect_message(self, text):
        expect(self.page.locator("#message")).to_contain_text(text)

    def tap(self, element):
        x, y = self._top_of(element)
        self.page.touchscreen.tap(x, y) if self.touch else self.page.mouse.click(x, y)

    def drag(self, source, target):
        start, end = self._top_of(source), self._top_of(target)
        path = [start, (start[0] + 20, start[1] + 20), end]
        if self.touch:
            for kind, (x, y) in zip(["touchStart", "touchMove", "touchMove"], path, strict=True):
                self._touch(kind, [{"x": x, "y": y}])
            self._touch("touchEnd", [])
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            for point in path[1:]:
                self.page.mouse.move(*point)
            self.page.mouse.up()

    def play(self, moves):
        """Drags to the columns and taps for the rest."""
        count = int(self.page.locator("#moves").inner_text())
        last_place = None
        for move in moves:
            place = self._top_of(self.card(move.card)) if move.card and not move.column else None
            if self.touch and place and last_place and math.dist(place, last_place) < 30:
                self.page.wait_for_timeout(500)  # or else it would be a double tap
            last_place = place
            if move.column:
                self.drag(self.card(move.card), self.pile(move.column))
            else:
                self.tap(self.card(move.card) if move.card else self.pile("stock"))
            count = self.page.evaluate(_NEXT_COUNT, count)

    def _touch(self, kind, points):
        self.touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def _top_of(self, element):
        return element.evaluate(
            "e => { const r = e.getBoundingClientRect(); return [r.x + r.width / 2, r.y + 6]; }"
        )


_NEXT_COUNT = """async (count) => {
    for (let tries = 0; tries < 5000; tries++) {
        const shown = Number(document.getElementById("moves").textContent);
        if (shown > count) return shown;
        await new Promise((done) => setTimeout(done, 4));
    }
    throw new Error(`move ${count + 1} failed: ${document.getElementById("message").textContent}`);
}"""

SEND_MOVES = """async (moves) => {
    for (const [after, move] of moves.entries()) {
        const response = await fetch(`/api/games/${history.state.game}/moves`, {
            method: "POST",
            headers: { "Content-Type": "application/json" },
            body: JSON.stringify({ move, after }),
        });
        if (!response.ok) throw new Error(await response.text());
    }
}"""
