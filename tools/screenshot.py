"""Takes the README's picture of the table, and saves it under the path given."""

import sys
from io import BytesIO
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from support.browsers import Visitor, launch
from support.tables import SECOND, table_process

MOVES = 21

with (
    TemporaryDirectory() as folder,
    table_process(folder) as (_, url),
    sync_playwright() as playwright,
):
    page = launch(playwright.chromium).new_page(
        viewport={"width": 960, "height": 660}, reduced_motion="reduce"
    )
    visitor = Visitor(page, url, "desktop")
    visitor.open(f"/deal/{SECOND.number}")
    visitor.play(SECOND.moves[:MOVES])
    page.keyboard.type("lb")
    page.wait_for_selector(".hinted")
    expect(page.locator("#light")).to_have_text("Winnable")
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(kmeans=1).save(sys.argv[1], optimize=True)
