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


def shown(game: SavedGame) -> Json:
    deal, position = game.deal, game.position
    won = game.finished is not None
    # The seed tells every card.
    is_secret = deal.shuffled and not (won or game.unranked)
    return {
        "id": game.id,
        "rules": deal.rule_choice.preset,
        "draw": deal.rule_choice.draw,
        "number": deal.number,
        "difficulty": deal.difficulty,
        "scheme": deal.scheme,
        "seed": None if is_secret or deal.number else deal.seed,
        "board": views.board(position, game.rules),
        "legal": [] if won else Game(position, rules=game.rules).legal_moves(),
        "moves": game.actions,
        "canUndo": not won and game.played > 0,
        "canRedo": game.played < len(game.line),
        "seconds": game.seconds(time()),
        "won": won,
        "unranked": game.unranked,
    }


async def change(call: Call, action: Callable[[SavedGame], Json]) -> Json:
    """Act on the game as the page last saw it, and save it."""
    seen = call.fields.number("after", 0)

    def work(db: Connection) -> Json:
        game = call.game(db)
        game.check_unchanged_since(seen)
        answer = action(game)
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
