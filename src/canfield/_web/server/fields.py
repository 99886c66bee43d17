"""Reading what a request says, and refusing the rest."""

import asyncio
import json
from collections.abc import Collection, Mapping
from http import HTTPStatus
from typing import Any

from starlette.requests import ClientDisconnect, Request

from canfield import Rules
from canfield._errors import InputError
from canfield._support.checks import one_of, quote, whole_number
from canfield._web.game.games import RuleChoice
from canfield._web.refusal import RefusalError

MAX_BODY_BYTES = 4096
BODY_SECONDS = 10.0


class Fields:
    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = values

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

    def choice(self, name: str, choices: Collection[str]) -> str:
        if (value := self.text(name)) not in choices:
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

    def rule_choice(self) -> RuleChoice:
        preset = self.text("rules", "canfield").lower()
        usual = Rules.preset(preset).draw
        return RuleChoice(preset, self.number("draw", 1, 3) if "draw" in self else usual)


async def read_fields(request: Request) -> Fields:
    if request.method != "POST":
        return Fields(request.query_params)
    body = await _read_body(request)
    # No form can send this type, and no other site's script can without asking first.
    if request.headers.get("content-type", "").partition(";")[0].lower() != "application/json":
        raise RefusalError(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "the body must be application/json")
    try:
        values = json.loads(body)
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, dict):
        raise InputError("the body must be a JSON object")
    return Fields(values)


async def _read_body(request: Request) -> bytes:
    too_large = RefusalError(
        HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"the body is larger than {MAX_BODY_BYTES:,} bytes"
    )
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
        raise RefusalError(HTTPStatus.REQUEST_TIMEOUT, "the body didn't arrive") from None
    return body
