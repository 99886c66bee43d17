"""Requests for the solver's help. Whatever it answers, the game is no longer ranked."""

from collections.abc import Callable
from functools import partial
from sqlite3 import Connection

from canfield._web.game import advice
from canfield._web.game.games import SavedGame, Unranked
from canfield._web.game.views import Json
from canfield._web.records import saved_games
from canfield._web.routes.playing import change, shown
from canfield._web.server.calls import Call, route


async def _ask(call: Call, question: Callable[[SavedGame], Json]) -> Json:
    seen = call.fields.number("after", 0)

    def unrank(db: Connection) -> SavedGame:
        game = call.game(db)
        game.check_unchanged_since(seen)
        if game.finished is None and not game.unranked:
            game.unranked = Unranked.SOLVER
            saved_games.save(db, game)
        return game

    # In this order a busy solver costs no rank, and no answer is had without that cost.
    async with call.solver() as solver:
        game = await call.services.records.run(unrank)
        answer = await solver.run(partial(question, game))
    return answer | {"game": shown(game)}


async def _hint(call: Call) -> Json:
    is_fair = call.fields.flag("fair", default=False)
    return await _ask(call, advice.fair_hint if is_fair else advice.all_seeing_hint)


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
