from contextlib import ExitStack, closing
from threading import Thread
from types import SimpleNamespace

import pytest
from argon2 import PasswordHasher, profiles

from canfield._web.app import listen, make_server
from canfield._web.calls import Services
from canfield._web.guard import Site
from support.browsers import DEVICES, Visitor
from support.tables import Player


@pytest.fixture(scope="module")
def threads():
    """A server takes a moment to stop, which the next test needn't wait for."""
    started = []
    yield started
    for thread in started:
        thread.join()


@pytest.fixture
def serve(tmp_path, threads, monkeypatch):
    """Starts a table in this process. Whatever host it thinks it has, it listens on loopback."""
    cheap = PasswordHasher.from_parameters(profiles.CHEAPEST)
    monkeypatch.setattr("canfield._web.accounts._HASHER", cheap)
    servers = []

    def start(host="127.0.0.1", origin=None, folder="records"):
        listener = listen("127.0.0.1", 0)
        services = Services(Site.of(host, origin), tmp_path / folder)
        server = make_server(services)

        def run():
            with listener, closing(services):
                server.run([listener])

        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        servers.append(server)
        threads.append(Thread(target=run))
        threads[-1].start()
        return SimpleNamespace(url=url, rate_limits=services.rate_limits, services=services)

    yield start
    for server in servers:
        server.should_exit = True


@pytest.fixture
def table(serve):
    return serve()


@pytest.fixture
def new_player(table):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(Player(table.url))


@pytest.fixture
def player(new_player):
    return new_player()


@pytest.fixture
def visit(browser, table):
    """Opens a browser. An error in a page, breach of its policy or outside request fails a test."""
    faults = []

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:")):
            faults.append(request.url)

    def note_message(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    def new_visitor(path=None, device="desktop", motion="reduce", **changes):
        options = DEVICES[device] | changes
        context = stack.enter_context(browser.new_context(**options, reduced_motion=motion))
        context.on("weberror", lambda failure: faults.append(failure.error.stack))
        context.on("console", note_message)
        context.on("request", note_request)
        visitor = Visitor(context.new_page(), table.url, device)
        if path:
            visitor.open(path)
        return visitor

    with ExitStack() as stack:
        yield new_visitor
    assert not faults
