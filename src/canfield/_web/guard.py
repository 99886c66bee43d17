"""The checks on every request: its host, its origin and its rate. The headers on every answer."""

from asyncio import CancelledError
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from math import ceil
from time import monotonic
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from canfield._errors import CanfieldError, IllegalMoveError, InputError, quote
from canfield._web import RefusalError

_DEFAULT_PORTS = {"http": 80, "https": 443}
_MAX_KEYS = 50_000  # of an allowance
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

Origin = tuple[str, str, int]


def parse_origin(text: str) -> Origin | None:
    try:
        parts = urlsplit(text)
        port = parts.port or _DEFAULT_PORTS[parts.scheme]
    except (KeyError, ValueError):
        return None
    is_bare = parts.path in {"", "/"} and not (parts.query or parts.fragment or "@" in parts.netloc)
    if parts.hostname and is_bare and parts.scheme in _DEFAULT_PORTS:
        return parts.scheme, parts.hostname, port
    return None


@dataclass(frozen=True)
class Site:
    """The addresses that the app answers to."""

    host: str
    public: Origin | None  # what players see, if a proxy stands in front

    @classmethod
    def of(cls, host: str, origin: str | None) -> "Site":
        public = None if origin is None else parse_origin(origin)
        if origin is not None and not public:
            raise InputError(
                f"the origin must be such as https://cards.example.org, not {quote(origin)}"
            )
        return cls(host.lower(), public)

    @property
    def is_secure(self) -> bool:
        return self.public is not None and self.public[0] == "https"

    @property
    def is_loopback(self) -> bool:
        return _is_loopback(self.host)

    @property
    def cookie(self) -> str:
        # With this prefix, browsers let no sibling domain set the cookie.
        return "__Host-canfield" if self.is_secure else "canfield"

    def has_host(self, header: str) -> bool:
        """Any other name may be a stranger's that was pointed at this machine."""
        if not (origin := parse_origin(f"http://{header}")):
            return False
        name = origin[1]
        if name == self.host or _is_loopback(name) or (self.public and name == self.public[1]):
            return True
        return self.host in {"0.0.0.0", "::"} and _address_in(name) is not None

    def has_origin(self, header: str, host_header: str) -> bool:
        """Behind a proxy, the table's own address serves only on its own machine."""
        if not (origin := parse_origin(header)):
            return False
        is_direct = origin == parse_origin(f"http://{host_header}")
        return origin == self.public or (is_direct and (not self.public or _is_loopback(origin[1])))


def _address_in(name: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        return ip_address(name)
    return None


def _is_loopback(name: str) -> bool:
    return name == "localhost" or getattr(_address_in(name), "is_loopback", False)


class Allowance:
    """For each key, an amount that can be spent at once and that grows back steadily."""

    def __init__(self, what: str, *, burst: float, per_second: float) -> None:
        self._what, self._burst, self._per_second = what, burst, per_second
        self._balances: dict[object, tuple[float, float]] = {}  # the least recently used first

    def check(self, key: object) -> None:
        if (lack := 1 - self._balance(key)) > 0:
            wait = ceil(lack / self._per_second)
            message = f"too many {self._what}; try again in {wait} second{'s' * (wait > 1)}"
            raise RefusalError(429, message, retry_after=wait)

    def charge(self, key: object, amount: float) -> None:
        balance = self._balance(key) - amount
        self._balances.pop(key, None)
        self._balances[key] = balance, monotonic()
        if len(self._balances) > _MAX_KEYS:
            del self._balances[next(iter(self._balances))]

    def spend(self, key: object) -> None:
        self.check(key)
        self.charge(key, 1)

    def _balance(self, key: object) -> float:
        if key not in self._balances:
            return self._burst
        balance, when = self._balances[key]
        return min(balance + (monotonic() - when) * self._per_second, self._burst)


class RateLimits:
    """Each is for an address unless its name says otherwise, with room for a whole classroom."""

    def __init__(self) -> None:
        self.session_requests = Allowance("requests", burst=400, per_second=20)
        self.requests = Allowance("requests", burst=4000, per_second=500)
        self.deals = Allowance("new games", burst=300, per_second=1)
        self.solver_seconds = Allowance("questions for the solver", burst=120, per_second=0.75)
        self.sign_ups = Allowance("new accounts", burst=60, per_second=1 / 60)
        self.failures = Allowance("failed sign-ins", burst=30, per_second=1 / 20)
        self.failures_of_a_name = Allowance("failed sign-ins", burst=50, per_second=1 / 10)
        # The tightest needs both, so that a stranger elsewhere can't lock a player out.
        self.failures_of_a_name_here = Allowance("failed sign-ins", burst=5, per_second=1 / 60)


class Guard:
    """ASGI middleware. It also turns the errors that are meant for players into answers."""

    def __init__(self, app: ASGIApp, site: Site, limits: RateLimits) -> None:
        self._app, self._site, self._limits = app, site, limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-store" if scope["path"].startswith("/api/") else "no-cache"
                MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": caching})
            await send(message)

        try:
            self._check(Request(scope))
            await self._app(scope, receive, send_with_headers)
        except CanfieldError as error:
            await _answer_for(error)(scope, receive, send_with_headers)
        except CancelledError:  # by the server, which would log it with a traceback
            stopping = RefusalError(503, "the table is stopping")
            await _answer_for(stopping)(scope, receive, send_with_headers)

    def _check(self, request: Request) -> None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self._site.has_host(host):
            message = "this table doesn't answer to that host; see canfield play --origin"
            raise RefusalError(400, message)
        if origin is not None and not self._site.has_origin(origin, host):
            message = "requests from other sites are refused; see canfield play --origin"
            raise RefusalError(403, message)
        self._limits.requests.spend(address_of(request))
        if token := request.cookies.get(self._site.cookie):
            self._limits.session_requests.spend(hash(token))


def address_of(request: Request) -> str:
    host = request.client.host if request.client else ""
    if not isinstance(address := _address_in(host), IPv6Address):
        return host
    # One household has a whole /64.
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


def _answer_for(error: CanfieldError) -> JSONResponse:
    status = getattr(error, "status", 422 if isinstance(error, IllegalMoveError) else 400)
    wait = getattr(error, "retry_after", None)
    return JSONResponse({"error": str(error)}, status, {"Retry-After": str(wait)} if wait else {})
