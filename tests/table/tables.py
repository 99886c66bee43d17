"""Real servers on loopback, and a player who talks to them as the page does."""

import subprocess
import sys
from contextlib import contextmanager
from functools import cache

import httpx

import canfield as cf

COMMAND = (sys.executable, "-m", "canfield")
PASSWORD = "correct horse"


@contextmanager
def table_process(folder, command=COMMAND):
    """The process of `canfield play`, and its address."""
    options = ["play", "--port", "0", "--no-browser", "--data", folder]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline().split()[-1].rstrip("/")
        finally:
            process.terminate()


@cache
def winning_line(seed, rules="canfield"):
    return cf.shortest(seed, rules=rules, max_nodes=100_000).moves


class Player(httpx.Client):
    def __init__(self, url):
        super().__init__(base_url=url, trust_env=False, verify=False, timeout=60)
        self.game = None

    def ask(self, path, **body):
        """The answer to a request that must succeed."""
        response = self.post(f"/api{path}", json=body)
        assert response.is_success, response.text
        answer = response.json()
        self.game = answer.get("game", self.game)
        return answer

    def read(self, path, **query):
        return self.get(f"/api{path}", params=query).raise_for_status().json()

    def deal(self, **wish):
        while "game" not in self.ask("/games", **wish):
            pass
        return self.game

    def attempt(self, action, **body):
        body = {"after": self.game["moves"], **body}
        return self.post(f"/api/games/{self.game['id']}/{action}", json=body)

    def do(self, action, **body):
        return self.ask(f"/games/{self.game['id']}/{action}", after=self.game["moves"], **body)

    def play(self, *moves):
        """Stops early if the game finishes itself."""
        for move in moves:
            if not self.game["won"]:
                self.do("moves", move=move)
        return self.game

    def win(self, seed):
        assert self.play(*winning_line(seed))["won"]
        return self.game

    def reloaded(self):
        self.game = self.read(f"/games/{self.game['id']}")["game"]
        return self.game

    def sign_up(self, name):
        self.ask("/sign-up", name=name, password=PASSWORD)

    def sign_in(self, name):
        self.ask("/sign-in", name=name, password=PASSWORD)

    def leaders(self, **query):
        return [place["name"] for place in self.read("/leaderboard", **query)["places"]]


def refusal(response):
    return response.status_code, response.json()["error"]


@cache
def seed_of_deal(number, rules="canfield"):
    return next(cf.winnable_deals(rules=rules, start=number, threads=1)).seed


@cache
def thrown_game():
    """A winnable seed, and moves of which only the last loses it."""
    for seed in range(100):
        game = cf.Game(cf.deal(seed), rules="demon")
        for move in cf.solve(seed, rules="demon").moves[:8]:
            verdicts = cf.analyse(game.position, rules="demon").verdicts
            losing = [other for other in verdicts if other.card and verdicts[other] == "lost"]
            if losing and game.moves:
                return seed, (*game.moves, losing[0])
            game.push(move)
    raise AssertionError("no early move loses any of these deals")
