"""The checks on every request, and the headers on every answer."""

from asyncio import CancelledError
from http import HTTPStatus
from ipaddress import IPv6Network, ip_address

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from canfield._errors import CanfieldError, IllegalMoveError
from canfield._web.refusal import RefusalError
from canfield._web.server.rate_limits import RateLimits
from canfield._web.server.site import Site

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


class Guard:
    """ASGI middleware. It also turns the errors that are meant for players into answers."""

    def __init__(self, app: ASGIApp, site: Site, limits: RateLimits) -> None:
        self._app = app
        self._site = site
        self._limits = limits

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
            stopping = RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, "the table is stopping")
            await _answer_for(stopping)(scope, receive, send_with_headers)

    def _check(self, request: Request) -> None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self._site.has_host(host):
            message = "this table doesn't answer to that host; see canfield play --origin"
            raise RefusalError(HTTPStatus.BAD_REQUEST, message)
        if origin is not None and not self._site.has_origin(origin, host):
            message = "requests from other sites are refused; see canfield play --origin"
            raise RefusalError(HTTPStatus.FORBIDDEN, message)
        self._limits.requests.spend(address_of(request))
        if token := request.cookies.get(self._site.cookie):
            self._limits.session_requests.spend(hash(token))


def address_of(request: Request) -> str:
    host = request.client.host if request.client else ""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if address.version == 4:
        return host
    # One household has a whole /64.
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


def _answer_for(error: CanfieldError) -> JSONResponse:
    status, headers = HTTPStatus.BAD_REQUEST, {}
    if isinstance(error, IllegalMoveError):
        status = HTTPStatus.UNPROCESSABLE_ENTITY
    elif isinstance(error, RefusalError):
        status = error.status
        headers = {"Retry-After": str(error.retry_after)} if error.retry_after else {}
    return JSONResponse({"error": str(error)}, status, headers)
