"""What the handler of a request is given: its fields, its session and the shared services."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from inspect import iscoroutinefunction
from pathlib import Path
from sqlite3 import Connection
from time import monotonic
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from canfield import Position, Rules
from canfield._core.limits import thread_count
from canfield._errors import InputError, located, one_of, quote
from canfield._input.files import board_in_text
from canfield._model.rules import RULE_NAMES, rule_value
from canfield._model.terms import Terms
from canfield._support.values import whole_number
from canfield._web import RefusalError, players, records
from canfield._web.database import Answer, Database
from canfield._web.games import RuleChoice, SavedGame
from canfield._web.guard import RateLimits, Site, address_of

MAX_BODY_BYTES = 4096
BODY_SECONDS = 10.0
PATIENCE_SECONDS = 20.0
MAX_TOKENS = 16


class Fields:
    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = values

    def refuse_others_than(self, known: Collection[str]) -> None:
        for name in self._values:
            if name not in known:
                choice = (
                    f"a field here must be {one_of(known)}" if known else "this takes no fields"
                )
                raise InputError(f"there is no field {quote(name)}; {choice}")

    def __contains__(self, name: str) -> bool:
        return self._values.get(name) is not None

    def text(self, name: str, default: str | None = None) -> str:
        value = self._values[name] if name in self else default
        if not isinstance(value, str):
            raise InputError(f"{name} must be text, not {quote(value)}")
        # JSON can spell half of a character, which nothing can store.
        if any("\ud800" <= character <= "\udfff" for character in value):
            raise InputError(f"{name} isn't valid Unicode")
        return value

    def choice(self, name: str, choices: Collection[str], default: str | None = None) -> str:
        if (value := self.text(name, default)) not in choices:
            raise InputError(f"{name} must be {one_of(choices)}, not {quote(value)}")
        return value

    def number(self, name: str, least: int, most: int | None = None) -> int:
        """A whole number, which an address gives as text."""
        value = self._values.get(name)
        if isinstance(value, str) and value.isdecimal() and len(value) < 20:
            value = int(value)
        return whole_number(value, name, least, most)

    def flag(self, name: str, *, default: bool) -> bool:
        if not isinstance(value := self._values.get(name, default), bool):
            raise InputError(f"{name} must be true or false, not {quote(value)}")
        return value

    def position(self) -> Position:
        """An object, or the text of any file that holds a position."""
        given = self._values["position"]
        text = (
            json.dumps(given)
            if isinstance(given, dict)
            else self.text("position").removeprefix("\ufeff")
        )
        with located("position"):
            return board_in_text(Position, text)

    def rule_choice(self, position: Position | None = None) -> RuleChoice:
        """With the rules that the position states, which must agree with those that are given."""
        stated = [name for name in RULE_NAMES if name in self]
        if self._values.get("passes", 0) is None:  # here a null is a value: no limit
            stated.append("passes")
        preset = self.text("rules", "canfield").lower()
        rules = Rules.preset(preset, **{name: rule_value(self._values[name]) for name in stated})
        is_named = "rules" in self
        terms = Terms(
            rules,
            stated=frozenset(RULE_NAMES if is_named else stated),
            origin="the rules that you chose",
        )
        settled = terms.with_those_of(position).rules
        return RuleChoice.of(settled, preset if settled == rules else None)


async def read_fields(request: Request) -> Fields:
    if request.method != "POST":
        return Fields(request.query_params)
    if request.query_params:
        raise InputError(f"{quote(next(iter(request.query_params)))} must be in the body of a POST")
    body = await _read_body(request)
    # No form can send this type, and no other site's script can without asking first.
    if request.headers.get("content-type", "").partition(";")[0].lower() != "application/json":
        raise RefusalError(415, "the body must be application/json")
    with suppress(ValueError, RecursionError):
        if isinstance(values := json.loads(body), dict):
            return Fields(values)
    raise InputError("the body must be a JSON object")


async def _read_body(request: Request) -> bytes:
    too_large = RefusalError(413, f"the body is larger than {MAX_BODY_BYTES:,} bytes")
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise too_large
    body = b""
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise RefusalError(408, "the body didn't arrive") from None
    return body


class ThreadQueue:
    """Threads for slow work, so that it never holds up a move."""

    def __init__(self, name: str, count: int) -> None:
        self.count, self._threads = count, ThreadPoolExecutor(count, name)
        self._free = asyncio.Semaphore(count)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait for a free thread, but not for long."""
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._free.acquire()
        except TimeoutError:
            message = "the server is busy; try again in a moment"
            raise RefusalError(503, message, retry_after=5) from None
        try:
            yield
        finally:
            self._free.release()

    async def run(self, work: Callable[[], Answer]) -> Answer:
        """Call this during a turn."""
        return await asyncio.wrap_future(self._threads.submit(work))

    def close(self) -> None:
        self._threads.shutdown()


class Services:
    """What all requests share."""

    def __init__(self, site: Site, folder: Path) -> None:
        self.site = site
        self.database = Database(folder)
        self.rate_limits = RateLimits()
        # At least two, so that one hard deal doesn't hold up everyone's hints.
        self.solvers = ThreadQueue("solver", min(max(thread_count(None) - 1, 2), 4))
        self.hashers = ThreadQueue("passwords", 1)

    def close(self) -> None:
        self.database.close()  # first, as the others wait for their work to end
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
    is_renewed: bool = False  # whether the session has just been given its whole time again

    async def transact(self, work: Callable[..., Answer], *arguments: object) -> Answer:
        """The work is given the connection, and then the arguments."""
        return await self.services.database.run(lambda db: work(db, *arguments))

    def player(self, db: Connection) -> players.Player | None:
        self.is_renewed |= players.renew_sessions(db, self.tokens)
        return players.with_session(db, self.tokens)

    def close_session(self, db: Connection) -> None:
        self.tokens = [token for token in self.tokens if not players.close_session(db, token)]

    def open_session(self, db: Connection, player: players.Player) -> None:
        self.close_session(db)
        self.tokens = [*self.tokens, players.open_session(db, player)][-MAX_TOKENS:]

    def game(self, db: Connection) -> SavedGame:
        return records.load(db, self.player(db), self.game_id)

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


def route(method: str, path: str, handler: Callable[..., Any], *fields: str) -> Route:
    """The handler is a coroutine that takes a call, or a function of a transaction and a call."""
    return Route(f"/api{path}", partial(_answer, handler, fields), methods=[method])


async def _answer(
    handler: Callable[..., Any], known: Collection[str], request: Request
) -> JSONResponse:
    services: Services = request.app.state.services
    site, game_id = services.site, request.path_params.get("game", "")
    tokens = [*filter(None, request.cookies.get(site.cookie, "").split("."))][-MAX_TOKENS:]
    call = Call(services, await read_fields(request), address_of(request), game_id, tokens)
    call.fields.refuse_others_than(known)
    answer = handler(call) if iscoroutinefunction(handler) else call.transact(handler, call)
    response = JSONResponse(await answer)
    if call.tokens != tokens or call.is_renewed:
        age = players.SESSION_SECONDS if call.tokens else 0
        flags: dict[str, Any] = {"secure": site.is_secure, "httponly": True, "samesite": "strict"}
        response.set_cookie(site.cookie, ".".join(call.tokens), max_age=age, **flags)
    return response
