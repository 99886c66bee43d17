"""Round trips to a real `canfield play` on loopback, while it is idle and while it is busy."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from threading import Event
from typing import Any

import httpx
import pytest

import canfield as cf
from bench.timings.timer import Timer, on_the_clock

pytestmark = on_the_clock("web app")

# The server lets a session make 400 requests at any pace, and after that 20 a second.
TIMED_PAUSE = 0.02
HINT_PAUSE = 0.05

Request = tuple[str, dict[str, object]]  # an action on the current game, and its fields


class Player(httpx.Client):
    def __init__(self, url: str) -> None:
        super().__init__(base_url=url, trust_env=False, verify=False, timeout=60)
        self.game: dict[str, Any] = {}

    def ask(self, path: str, **fields: object) -> dict[str, Any]:
        answer = dict(self.post(path, json=fields).raise_for_status().json())
        self.game = answer.get("game", self.game)
        return answer

    def act(self, action: str, fields: dict[str, object]) -> dict[str, Any]:
        return self.ask(f"/games/{self.game['id']}/{action}", after=self.game["moves"], **fields)


Script = Callable[[Player, int], Iterator[Request]]


@cache
def numbered_deals() -> list[cf.WinnableDeal]:
    return list(islice(cf.winnable_deals(threads=1), 100))


def moves(player: Player, first: int) -> Iterator[Request]:
    """Win one numbered deal after another."""
    for deal in numbered_deals()[first:]:
        while "game" not in player.ask("/games", number=deal.number):
            pass
        for move in deal.moves:
            if not player.game["won"]:
                yield "moves", {"move": move}
        assert player.game["won"]


def hints(player: Player, seed: int) -> Iterator[Request]:
    """Ask for fair and all-seeing hints by turns."""
    player.ask("/games", seed=str(seed))
    for fair in cycle([True, False]):
        yield "hint", {"fair": fair}


@pytest.fixture
def url(tmp_path: Path) -> Iterator[str]:
    options = "play", "--port", "0", "--no-browser", "--data", str(tmp_path)
    command = sys.executable, "-m", "canfield", *options
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            yield f"{server.stdout.readline().split()[-1]}api"
        finally:
            server.kill()


@contextmanager
def crowd(url: str, script: Script, players: int, pause: float) -> Iterator[None]:
    """Other players, who each follow the script and wait for `pause` after every answer."""
    ended = Event()

    def play(number: int, started: Event) -> None:
        with Player(url) as player:
            for request in script(player, number):
                started.set()
                if ended.wait(pause):
                    return
                player.act(*request)

    with ThreadPoolExecutor(players) as threads:
        try:
            games = []
            for number in range(1, players + 1):
                games.append(threads.submit(play, number, started := Event()))
                assert started.wait(60), games[-1].exception()
            yield
        finally:
            ended.set()
    for game in games:
        game.result()


def time_requests(timer: Timer, url: str, script: Script) -> dict[str, Any]:
    """Each round is one request. The pause before it, and any new game, are not timed."""
    with Player(url) as player:
        requests = script(player, 0)

        def prepare() -> tuple[Request, dict[str, Any]]:
            time.sleep(TIMED_PAUSE)
            return next(requests), {}

        timer.note(items=1)
        rounds = timer.size(50, full=400)
        return dict(timer.benchmark.pedantic(player.act, setup=prepare, rounds=rounds))


def test_move(timer: Timer, url: str) -> None:
    assert time_requests(timer, url, moves)["steps"]


def test_move_among_hints(timer: Timer, url: str) -> None:
    with crowd(url, hints, players=8, pause=HINT_PAUSE):
        assert time_requests(timer, url, moves)["steps"]


def test_hint_among_hints(timer: Timer, url: str) -> None:
    with crowd(url, hints, players=7, pause=HINT_PAUSE):
        assert time_requests(timer, url, hints)["words"]


def test_move_among_50_players(timer: Timer, url: str) -> None:
    timer.skip_unless_full()
    with crowd(url, moves, players=49, pause=0.5):
        assert time_requests(timer, url, moves)["steps"]
