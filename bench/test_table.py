"""The table under load: a real `canfield play` in its own process, and players on loopback."""

import asyncio
import random
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import islice
from statistics import median, quantiles

import httpx

import canfield as cf

PLAYERS = 50
ASKERS = 8
TIMED_MOVES = 400


@contextmanager
def table(folder):
    """Its address. It ends by being killed, so only what has reached the disk is kept."""
    options = ["play", "--port", "0", "--no-browser", "--data", folder]
    command = [sys.executable, "-m", "canfield", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f"{process.stdout.readline().split()[-1]}api"
        finally:
            process.kill()


class Player(httpx.AsyncClient):
    """Any answer but a success raises, and so fails the benchmark."""

    def __init__(self, url):
        super().__init__(base_url=url, trust_env=False, verify=False, timeout=60)
        self.game = None
        self.waits = []

    async def ask(self, path, **body):
        answer = (await self.post(path, json=body)).raise_for_status().json()
        self.game = answer.get("game", self.game)
        return answer

    async def do(self, action, **body):
        started = time.perf_counter()
        path = f"/games/{self.game['id']}/{action}"
        answer = await self.ask(path, after=self.game["moves"], **body)
        self.waits.append(time.perf_counter() - started)
        return answer

    async def win(self, deal, pause):
        while "game" not in await self.ask("/games", number=deal.number):
            pass
        for move in deal.moves:
            if self.game["won"]:
                break
            await asyncio.sleep(pause())
            await self.do("moves", move=move)
        assert self.game["won"]


def in_milliseconds(waits):
    slowest = quantiles(waits, n=100)[-1]
    return f"median {1000 * median(waits):.1f} ms, 99th percentile {1000 * slowest:.1f} ms"


def test_fifty_players_at_once(tmp_path, report):
    """Each signs up and wins a numbered deal, at two moves a second."""
    deals = list(islice(cf.winnable_deals(), PLAYERS))

    async def play(url, deal):
        rng = random.Random(deal.number)
        async with Player(url) as player:
            await player.ask("/sign-up", name=f"Player {deal.number}", password="a password")
            await player.win(deal, lambda: rng.uniform(0.25, 0.75))
            return player.waits

    async def play_all(url):
        return await asyncio.gather(*(play(url, deal) for deal in deals))

    with table(tmp_path) as url:
        waits = [wait for own in asyncio.run(play_all(url)) for wait in own]
    with table(tmp_path) as url:
        places = httpx.get(f"{url}/leaderboard", trust_env=False).json()["places"]
    kept = sum(place["wins"] for place in places)
    report(
        f"{PLAYERS} players at once: {len(waits):,} moves with no error, {in_milliseconds(waits)}; "
        f"{kept} of {PLAYERS} wins kept after a kill"
    )
    assert kept == PLAYERS


def test_a_move_while_others_ask_for_hints(tmp_path, report):
    """Each of the others asks again 50 ms after an answer, which is as fast as a session may."""
    deals = cf.winnable_deals()

    async def time_moves(url):
        async with Player(url) as player:
            while len(player.waits) < TIMED_MOVES:
                await player.win(next(deals), lambda: 0.02)
                player.cookies.clear()  # a session may not keep up this pace
            return player.waits

    async def ask_for_hints(url, seed, waits):
        async with Player(url) as player:
            player.waits = waits
            await player.ask("/games", seed=str(seed))
            while True:
                for fair in (True, False):
                    await player.do("hint", fair=fair)
                    await asyncio.sleep(0.05)

    async def time_moves_among_askers(url):
        hints = []
        async with asyncio.TaskGroup() as group:
            askers = [group.create_task(ask_for_hints(url, seed, hints)) for seed in range(ASKERS)]
            moves = await time_moves(url)
            for asker in askers:
                asker.cancel()
        return moves, hints

    with table(tmp_path) as url:
        alone = asyncio.run(time_moves(url))
        busy, hints = asyncio.run(time_moves_among_askers(url))
    report(f"a move on an idle table: {in_milliseconds(alone)}")
    report(f"a move while {ASKERS} others ask for hints: {in_milliseconds(busy)}")
    report(f"their {len(hints):,} hints, half fair and half all-seeing: {in_milliseconds(hints)}")
    assert median(busy) < 0.05
