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

MAX_TOKENS = 16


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
        self.records.close()  # first, as the others wait for their work to end
        self.solvers.close()
        self.hashers.close()


@dataclass
class Call:
    services: Services
    fields: Fields
    address: str
    game_id: str
    # Those in the cookie. A host's ports share their cookies, so some may be of other tables.
    tokens: list[str]

    def player(self, db: Connection) -> players.Player | None:
        return players.with_session(db, self.tokens)

    def close_session(self, db: Connection) -> None:
        self.tokens = [token for token in self.tokens if not players.close_session(db, token)]

    def open_session(self, db: Connection, player: players.Player) -> None:
        self.close_session(db)
        self.tokens = [*self.tokens, players.open_session(db, player)][-MAX_TOKENS:]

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
        tokens = [*filter(None, request.cookies.get(site.cookie, "").split("."))][-MAX_TOKENS:]
        game_id = request.path_params.get("game", "")
        call = Call(services, await read_fields(request), address_of(request), game_id, tokens)
        response = JSONResponse(await handler(call))
        if call.tokens != tokens:
            response.set_cookie(
                site.cookie,
                ".".join(call.tokens),
                max_age=players.SESSION_SECONDS if call.tokens else 0,
                secure=site.is_secure,
                httponly=True,
                samesite="strict",
            )
        return response

    return Route(f"/api{path}", endpoint, methods=[method])
