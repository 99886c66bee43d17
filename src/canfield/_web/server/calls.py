"""What the handler of a request is given."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection
from time import monotonic

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from canfield._core.machine import default_threads
from canfield._web.game.games import SavedGame
from canfield._web.game.views import Json
from canfield._web.records import players, saved_games
from canfield._web.records.database import Database
from canfield._web.server.fields import Fields, read_fields
from canfield._web.server.guard import address_of
from canfield._web.server.rate_limits import RateLimits
from canfield._web.server.site import Site
from canfield._web.server.threads import ThreadQueue


class Services:
    """What all requests share."""

    def __init__(self, site: Site, folder: Path) -> None:
        self.site = site
        self.records = Database(folder)
        self.rate_limits = RateLimits()
        # At least two, so that one hard deal doesn't hold up everyone's hints.
        self.solvers = ThreadQueue("solver", min(max(default_threads() - 1, 2), 4))
        self.hashers = ThreadQueue("passwords", 1)

    def close(self) -> None:
        self.solvers.close()
        self.hashers.close()
        self.records.close()


@dataclass
class Call:
    services: Services
    fields: Fields
    address: str
    game_id: str
    token: str  # of the session; changing it changes the cookie

    def player(self, db: Connection) -> players.Player | None:
        return players.with_session(db, self.token)

    def game(self, db: Connection) -> SavedGame:
        return saved_games.load(db, self.player(db), self.game_id)

    @asynccontextmanager
    async def solver(self) -> AsyncIterator[ThreadQueue]:
        """A turn with the solver, whose time is charged to the caller."""
        solvers, seconds = self.services.solvers, self.services.rate_limits.solver_seconds
        async with solvers.turn():
            seconds.check(self.address)
            started = monotonic()
            try:
                yield solvers
            finally:
                seconds.charge(self.address, monotonic() - started)


def route(method: str, path: str, handler: Callable[[Call], Awaitable[Json]]) -> Route:
    async def endpoint(request: Request) -> JSONResponse:
        services: Services = request.app.state.services
        site = services.site
        token = request.cookies.get(site.cookie, "")
        game_id = request.path_params.get("game", "")
        call = Call(services, await read_fields(request), address_of(request), game_id, token)
        response = JSONResponse(await handler(call))
        if call.token != token:
            response.set_cookie(
                site.cookie,
                call.token,
                max_age=players.SESSION_SECONDS if call.token else 0,
                secure=site.is_secure,
                httponly=True,
                samesite="strict",
            )
        return response

    return Route(f"/api{path}", endpoint, methods=[method])
