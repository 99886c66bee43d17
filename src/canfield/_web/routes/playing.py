"""Requests that show a game or move in it."""

from collections.abc import Callable
from sqlite3 import Connection
from time import time

from canfield import Game, Move
from canfield._web.game import views
from canfield._web.game.games import SavedGame
from canfield._web.game.views import Json
from canfield._web.game.words import move_in_words
from canfield._web.records import saved_games
from canfield._web.server.calls import Call, route


def summary(game: SavedGame) -> Json:
    deal = game.deal
    return {
        "id": game.id,
        "rules": deal.rule_choice.preset,
        "draw": deal.rule_choice.draw,
        "number": deal.number,
        "difficulty": deal.difficulty,
        "scheme": deal.scheme,
        "seed": None if game.is_secret or deal.number else deal.seed,
        "moves": game.actions,
        "seconds": game.seconds(time()),
        "begun": game.begun,
        "won": game.finished is not None,
        "unranked": game.unranked,
        "outcome": game.outcome,
    }


def shown(game: SavedGame) -> Json:
    now = Game(game.position, rules=game.rules)
    return summary(game) | {
        "board": views.board(now),
        "legal": [] if now.is_won else now.legal_moves(),
        "canUndo": not now.is_won and game.played > 0,
        "canRedo": game.played < len(game.line),
    }


async def change(call: Call, action: Callable[[SavedGame], Json]) -> Json:
    """Act on the game as the page last saw it, and save it."""
    seen = call.fields.number("after", 0)

    def work(db: Connection) -> Json:
        game = call.game(db)
        game.check_unchanged_since(seen)
        answer = action(game)
        game.last_move = time()
        saved_games.save(db, game)
        return answer | {"game": shown(game)}

    return await call.services.records.run(work)


async def _show(call: Call) -> Json:
    return {"game": shown(await call.services.records.run(call.game))}


async def _move(call: Call) -> Json:
    move = Move(call.fields.text("move"))
    arrived = time()

    def play(game: SavedGame) -> Json:
        before = game.position
        return {"steps": views.steps(before, game.play(move, arrived), game.rules)}

    return await change(call, play)


async def _undo(call: Call) -> Json:
    return await change(call, lambda game: {"words": f"undone: {move_in_words(game.undo())}"})


async def _redo(call: Call) -> Json:
    return await change(call, lambda game: {"words": f"redone: {move_in_words(game.redo())}"})


ROUTES = [
    route("GET", "/games/{game}", _show),
    route("POST", "/games/{game}/moves", _move),
    route("POST", "/games/{game}/undo", _undo),
    route("POST", "/games/{game}/redo", _redo),
]
