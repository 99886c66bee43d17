"""The table under load: a real `canfield play` in its own process, and players on loopback."""

import asyncio
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from statistics import median, quantiles
from typing import Any

import httpx

import canfield as cf
from bench.figures import Row, Section, cost, require, spread

PLAYERS = 50
ASKERS = 8
TIMED_MOVES = 400
PARTS = 4  # of the waits, whose figures give the spread


@contextmanager
def table(folder: str) -> Iterator[str]:
    """Its address. It ends by being killed, so only what has reached the disk is kept."""
    options = ["play", "--port", "0", "--no-browser", "--data", folder]
    command = [sys.executable, "-m", "canfield", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            yield f"{process.stdout.readline().split()[-1]}api"
        finally:
            process.kill()


class Player(httpx.AsyncClient):
    """Any answer but a success raises, and so fails the benchmark."""

    def __init__(self, url: str) -> None:
        super().__init__(base_url=url, trust_env=False, verify=False, timeout=60)
        self.game: dict[str, Any] = {}
        self.waits: list[float] = []

    async def ask(self, path: str, **body: object) -> Any:
        answer = (await self.post(path, json=body)).raise_for_status().json()
        self.game = answer.get("game", self.game)
        return answer

    async def do(self, action: str, **body: object) -> Any:
        started = time.perf_counter()
        path = f"/games/{self.game['id']}/{action}"
        answer = await self.ask(path, after=self.game["moves"], **body)
        self.waits.append(time.perf_counter() - started)
        return answer

    async def win(self, deal: cf.WinnableDeal, pause: Callable[[], float]) -> None:
        while "game" not in await self.ask("/games", number=deal.number):
            pass
        for move in deal.moves:
            if self.game["won"]:
                break
            await asyncio.sleep(pause())
            await self.do("moves", move=move)
        require(self.game["won"], "a winning line wins at the table")


def measure() -> Section:
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        return among_hints(first) | many_at_once(second)


def row_of(waits: list[float]) -> Row:
    parts = [waits[first::PARTS] for first in range(PARTS)]

    def slowest(some: list[float]) -> float:
        return quantiles(some, n=100, method="inclusive")[-1]

    return {
        "median": cost(map(median, parts), lambda _: median(waits)),
        "p99": spread(map(slowest, parts), lambda _: slowest(waits)),
    }


def many_at_once(folder: str) -> Section:
    """Each signs up and wins a numbered deal, at two moves a second."""
    deals = list(islice(cf.winnable_deals(), PLAYERS))

    async def play(url: str, deal: cf.WinnableDeal) -> list[float]:
        rng = random.Random(deal.number)
        async with Player(url) as player:
            await player.ask("/sign-up", name=f"Player {deal.number}", password="a password")
            await player.win(deal, lambda: rng.uniform(0.25, 0.75))
            return player.waits

    async def play_all(url: str) -> list[list[float]]:
        return await asyncio.gather(*(play(url, deal) for deal in deals))

    with table(folder) as url:
        waits = [wait for own in asyncio.run(play_all(url)) for wait in own]
    with table(folder) as url:
        places = httpx.get(f"{url}/leaderboard", trust_env=False).json()["places"]
    require(sum(place["wins"] for place in places) == PLAYERS, "every win outlasts a kill")
    return {f"A move, while {PLAYERS} players each make two a second": row_of(waits)}


def among_hints(folder: str) -> Section:
    """Each of the others asks again 50 ms after an answer, which is as fast as a session may."""
    deals = cf.winnable_deals()

    async def time_moves(url: str) -> list[float]:
        async with Player(url) as player:
            while len(player.waits) < TIMED_MOVES:
                await player.win(next(deals), lambda: 0.02)
                player.cookies.clear()  # a session may not keep up this pace
            return player.waits

    async def ask_for_hints(url: str, seed: int, waits: list[float]) -> None:
        async with Player(url) as player:
            player.waits = waits
            await player.ask("/games", seed=str(seed))
            while True:
                for fair in (True, False):
                    await player.do("hint", fair=fair)
                    await asyncio.sleep(0.05)

    async def time_moves_among_askers(url: str) -> tuple[list[float], list[float]]:
        hints: list[float] = []
        async with asyncio.TaskGroup() as group:
            askers = [group.create_task(ask_for_hints(url, seed, hints)) for seed in range(ASKERS)]
            moves = await time_moves(url)
            for asker in askers:
                asker.cancel()
        return moves, hints

    with table(folder) as url:
        alone = asyncio.run(time_moves(url))
        busy, hints = asyncio.run(time_moves_among_askers(url))
    return {
        "A move, on an idle table": row_of(alone),
        f"A move, while {ASKERS} others keep asking for hints": row_of(busy),
        "One of those hints, half fair and half all-seeing": row_of(hints),
    }
