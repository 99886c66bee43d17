"""The application, and the server that runs it."""

import mimetypes
import socket

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from canfield._errors import CanfieldError, reason_for
from canfield._web.accounts import ACCOUNT_ROUTES
from canfield._web.calls import Services
from canfield._web.guard import Guard
from canfield._web.routes import GAME_ROUTES
from canfield._web.views import PAGE

MAX_CONNECTIONS = 900
STOPPING_SECONDS = 3

_PAGES = "/", "/deal/{number}", "/seed/{seed}"
ROUTES = [
    *GAME_ROUTES,
    *ACCOUNT_ROUTES,
    *(Route(path, lambda _: FileResponse(PAGE / "index.html")) for path in _PAGES),
    Mount("/page", StaticFiles(directory=PAGE)),
]


def _not_found(request: Request, _error: Exception) -> Response:
    if request.url.path.startswith("/api/"):
        return PlainTextResponse("Not Found", 404)
    return HTMLResponse((PAGE / "not-found.html").read_bytes(), 404)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=MAX_CONNECTIONS)
    except (OSError, TypeError) as error:  # TypeError is for a name that no host can have
        reason = reason_for(error).partition(" (while")[0]
        raise CanfieldError(
            f"can't listen on {host} port {port}: {reason}; choose another --host or --port"
        ) from None
    # Otherwise each answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def make_server(services: Services) -> uvicorn.Server:
    # Windows may have another type on record, and browsers refuse a module that has it.
    mimetypes.add_type("text/javascript", ".js")
    app = Starlette(routes=ROUTES, exception_handlers={404: _not_found})
    app.add_middleware(Guard, services.site, services.rate_limits)
    app.state.services = services
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_level="warning",
        server_header=False,
        proxy_headers=services.site.public is not None,
        limit_concurrency=MAX_CONNECTIONS,
        timeout_graceful_shutdown=STOPPING_SECONDS,
    )
    return uvicorn.Server(config)
