"""Requests about the games that have been played."""

from http import HTTPStatus
from sqlite3 import Connection

from canfield import Move
from canfield._web.game import views
from canfield._web.game.dealer import MAX_NUMBER
from canfield._web.game.views import Json
from canfield._web.records import saved_games, standings
from canfield._web.refusal import RefusalError
from canfield._web.routes.playing import summary
from canfield._web.server.calls import Call, route

GAMES_AT_ONCE = 20


async def _games(call: Call) -> Json:
    skip = call.fields.number("skip", 0, 10**9) if "skip" in call.fields else 0

    def work(db: Connection) -> Json:
        player = call.player(db)
        games = saved_games.begun(db, player, skip, GAMES_AT_ONCE + 1) if player else []
        return {"games": [*map(summary, games[:GAMES_AT_ONCE])], "more": len(games) > GAMES_AT_ONCE}

    return await call.services.records.run(work)


async def _replay(call: Call) -> Json:
    """It shows nothing that the player hasn't seen, so it costs no rank."""
    game = await call.services.records.run(call.game)
    return {"replay": views.replay(game.deal.position, map(Move, game.moves), game.rules)}


async def _statistics(call: Call) -> Json:
    def work(db: Connection) -> Json:
        if not (player := call.player(db)) or player.name is None:
            raise RefusalError(HTTPStatus.UNAUTHORIZED, "statistics need an account")
        return standings.statistics(db, player)

    return await call.services.records.run(work)


async def _leaderboard(call: Call) -> Json:
    fields = call.fields
    number = fields.number("number", 1, MAX_NUMBER) if "number" in fields else None
    places = await call.services.records.run(standings.leaderboard, fields.rule_choice(), number)
    return {"places": places}


ROUTES = [
    route("GET", "/games", _games),
    route("GET", "/games/{game}/replay", _replay),
    route("GET", "/statistics", _statistics),
    route("GET", "/leaderboard", _leaderboard),
]
