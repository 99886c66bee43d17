"""Real servers on loopback, and a player who talks to them as the page does."""

import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import cache

import httpx

import canfield as cf

COMMAND = (sys.executable, "-m", "canfield")
PASSWORD = "correct horse"


class QuickWin:
    """A numbered deal of the default rules, and moves after which it finishes itself."""

    def __init__(self, number, seed, moves):
        self.number = number
        self.seed = seed
        self.moves = [cf.Move(move) for move in moves.split()]


FIRST = QuickWin(
    140,
    158,
    "JD-3 3H-F 4H-F 5D-2 9S-4 draw draw draw draw draw draw draw 2S-F TS-3 draw 8H-4 9D-3 8S-3 "
    "7H-3 6C-3 draw draw 5H-F draw draw 4C-3 redeal draw 6H-F draw draw draw draw draw draw "
    "9H-2 3D-3 draw draw draw redeal draw 2D-F 3D-F draw 3S-F draw JH-1 TC-1 4S-F QC-2 draw "
    "draw draw draw draw draw redeal draw 7C-4 6D-4 draw draw 5C-4",
)
SECOND = QuickWin(
    141,
    159,
    "4D-F 4C-F KC-1 draw draw draw 5D-F 6D-F QH-1 9D-2 draw 5S-F draw 9S-4 draw draw draw draw "
    "draw draw JS-1 TD-1 draw redeal draw 6H-3 draw draw 5C-F draw draw draw draw draw draw "
    "draw 6C-F redeal draw 4H-F draw draw 8C-2 8H-1 7S-1 7D-F KH-3 7C-F 8C-F QC-3 draw draw "
    "8S-2 draw draw 8D-F draw draw redeal draw draw JH-3 TS-3",
)


@contextmanager
def table_process(folder, command=COMMAND):
    """The process of `canfield play`, and its address."""
    options = ["play", "--port", "0", "--no-browser", "--data", folder]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline().split()[-1].rstrip("/")
        finally:
            process.terminate()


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
        for move in moves:
            self.do("moves", move=move)
        return self.game

    def win(self, quick=FIRST):
        self.deal(number=quick.number)
        assert self.play(*quick.moves)["won"]
        return self.game

    def reloaded(self):
        self.game = self.read(f"/games/{self.game['id']}")["game"]
        return self.game

    def sign_up(self, name):
        self.ask("/sign-up", name=name, password=PASSWORD)

    def sign_in(self, name):
        self.ask("/sign-in", name=name, password=PASSWORD)

    def figures(self):
        found = self.read("/statistics")
        return [found[name] for name in ("played", "won", "streak", "longestStreak", "ranked")]

    def games(self):
        return [game["id"] for game in self.read("/games")["games"]]

    def leaders(self, **query):
        return [place["name"] for place in self.read("/leaderboard", **query)["places"]]


def query(folder, sql, *values):
    with closing(sqlite3.connect(folder / "records.sqlite3")) as db, db:
        return db.execute(sql, values).fetchall()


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
