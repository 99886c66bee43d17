"""The package and its example, from a server that has only files and sends no special header."""

import re
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Thread
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

import canfield as cf
from support import ROOT
from support.browsers import DEVICES, Visitor

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1200)]

# Whatever is not for this machine goes to a closed port of it.
FIREFOX_SETTINGS = """
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", 1);
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", 1);
user_pref("network.proxy.failover_direct", false);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.connectivity-service.enabled", false);
"""


class Files(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return "application/octet-stream" if path.endswith(".wasm") else super().guess_type(path)

    def do_POST(self):
        self.server.results.put(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(project, tarball):
    shutil.copytree(tarball.with_name("example"), project / "example", dirs_exist_ok=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=project)) as server:
        server.results = Queue()
        Thread(target=server.serve_forever).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}", results=server.results)
        server.shutdown()


@pytest.fixture
def visit(browser, site):
    faults = []

    def new_visitor(device="desktop"):
        context = browser.new_context(**DEVICES[device], reduced_motion="reduce")
        stack.enter_context(context).on("weberror", lambda failure: faults.append(failure.error))
        return Visitor(context.new_page(), site.url, device)

    with ExitStack() as stack:
        yield new_visitor
    assert not faults


@pytest.fixture
def vite(make):
    make("node_modules/.installed", needs="npm")
    return ROOT / "node_modules/.bin/vite"


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def expect_the_checks_to_pass(visitor, url):
    visitor.page.goto(url)
    expect(visitor.page).to_have_title("passed", timeout=60_000)


def test_with_no_bundler(visit, site):
    expect_the_checks_to_pass(visit(), f"{site.url}/bare.html")


def test_built_by_vite(visit, site, project, vite):
    built = subprocess.run(
        [vite, "build", "--base=./"], cwd=project, capture_output=True, text=True, check=True
    )
    assert not built.stderr
    expect_the_checks_to_pass(visit(), f"{site.url}/dist/")


def test_served_by_vite(visit, project, vite):
    with running(vite, "--host", "127.0.0.1", cwd=project, stdout=subprocess.PIPE) as server:
        plain = (re.sub(r"\x1b\[\d+m", "", line) for line in server.stdout)
        url = next(found[0] for line in plain if (found := re.search(r"http://\S+", line)))
        expect_the_checks_to_pass(visit(), url)


@pytest.mark.parametrize("page", ["bare.html", "player.html"])
def test_in_firefox(site, page, give_up, tmp_path):
    if not (firefox := shutil.which("firefox-esr") or shutil.which("firefox")):
        give_up("this needs Firefox on the PATH")
    (tmp_path / "user.js").write_text(FIREFOX_SETTINGS)
    site.results.queue.clear()
    with running(firefox, "--headless", "--no-remote", "--profile", tmp_path, f"{site.url}/{page}"):
        assert site.results.get(timeout=200) == "passed"


def expect_light(visitor, label):
    expect(visitor.page.locator("#light")).to_have_text(label)


@pytest.mark.parametrize("device", DEVICES)
def test_the_example_is_played_to_a_win(visit, device):
    deal, visitor = next(cf.winnable_deals(start=12)), visit(device)
    visitor.open("/example/?deal=12")
    expect(visitor.page.locator("#deal")).to_have_text("Deal 12")
    expect_light(visitor, "Winnable")
    assert visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(visitor.page.locator("#light")).to_be_in_viewport(ratio=1)

    visitor.press("Hint")
    best = cf.analyse(deal.position).best
    expect(visitor.card(best.card) if best.card else visitor.pile("stock")).to_have_class(
        re.compile("hinted")
    )
    visitor.play(deal.moves)
    visitor.expect_message("You have won")
    visitor.press("Next deal")
    expect(visitor.page.locator("#deal")).to_have_text("Deal 13")


def test_the_example_s_light_follows_a_mistake_and_its_undoing(visit):
    deal, mistake = next(
        (deal, move)
        for deal in cf.winnable_deals()
        for move, verdict in cf.analyse(deal.position).verdicts.items()
        if verdict == "lost"
    )
    visitor = visit("phone")
    visitor.open(f"/example/?deal={deal.number}")
    visitor.play([mistake])
    expect_light(visitor, "Lost")
    visitor.press("Hint")
    visitor.expect_message("can't be won from here")
    visitor.press("Undo")
    expect_light(visitor, "Winnable")
    visitor.expect_moves(0)


def test_the_example_refuses_a_bad_number(visit, site):
    visitor = visit()
    visitor.page.goto(f"{site.url}/example/?deal=<b>")
    visitor.expect_message("The address must give a number")
