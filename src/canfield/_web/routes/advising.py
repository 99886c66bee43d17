"""Requests for the solver's help. Whatever it answers, the game is no longer ranked."""

from collections.abc import Callable
from functools import partial
from sqlite3 import Connection
from time import time
from typing import TypeVar

from canfield._web.game import advice
from canfield._web.game.games import SavedGame
from canfield._web.game.views import Json
from canfield._web.records import saved_games
from canfield._web.routes.playing import change, shown
from canfield._web.server.calls import Call, route

Found = TypeVar("Found")


async def _consult(call: Call, question: Callable[[SavedGame], Found]) -> tuple[SavedGame, Found]:
    seen = call.fields.number("after", 0)

    def unrank(db: Connection) -> SavedGame:
        game = call.game(db)
        game.check_unchanged_since(seen)
        if game.take_help(time()):
            saved_games.save(db, game)
        return game

    # In this order a busy solver costs no rank, and no answer is had without that cost.
    async with call.solver() as solver:
        game = await call.services.records.run(unrank)
        return game, await solver.run(partial(question, game))


async def _ask(call: Call, question: Callable[[SavedGame], Json]) -> Json:
    game, answer = await _consult(call, question)
    return answer | {"game": shown(game)}


async def _hint(call: Call) -> Json:
    if not call.fields.flag("fair", default=False):
        return await _ask(call, advice.all_seeing_hint)
    game, line = await _consult(call, advice.fair_line)
    if line != game.fair_line:
        await call.services.records.run(saved_games.keep_fair_line, game.id, line)
    return advice.fair_hint(line, game.played) | {"game": shown(game)}


async def _rewind(call: Call) -> Json:
    answer = await _ask(call, advice.losing_move)
    if "backTo" not in answer:
        return answer

    def go_back(game: SavedGame) -> Json:
        game.go_to(answer["backTo"])
        return answer

    return await change(call, go_back)


ROUTES = [
    route("POST", "/games/{game}/hint", _hint),
    route("POST", "/games/{game}/light", partial(_ask, question=advice.light)),
    route("POST", "/games/{game}/rewind", _rewind),
    route("POST", "/games/{game}/solution", partial(_ask, question=advice.solution)),
]
