"""Requests about accounts and their records."""

from http import HTTPStatus
from sqlite3 import Connection
from unicodedata import normalize

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from canfield._errors import InputError
from canfield._rules import PRESETS
from canfield._web.game.dealer import MAX_NUMBER
from canfield._web.game.views import Json
from canfield._web.records import players, saved_games, standings
from canfield._web.refusal import RefusalError
from canfield._web.server.calls import Call, route

MAX_NAME = 32
PASSWORD_LENGTHS = range(8, 257)
_HASHER = PasswordHasher()


async def _me(call: Call) -> Json:
    def work(db: Connection) -> Json:
        player = call.player(db)
        return {
            "name": player and player.name,
            "game": player and saved_games.latest(db, player),
            "presets": {name: rules.to_dict() for name, rules in PRESETS.items()},
        }

    return await call.services.records.run(work)


async def _sign_up(call: Call) -> Json:
    name, password = _credentials(call)
    if len(password) not in PASSWORD_LENGTHS:
        raise InputError(
            f"a password must have {PASSWORD_LENGTHS[0]} to {PASSWORD_LENGTHS[-1]} characters"
        )
    services = call.services
    services.rate_limits.sign_ups.spend(call.address)
    async with services.hashers.turn():
        hashed = await services.hashers.run(lambda: _HASHER.hash(password))
    return await services.records.run(
        lambda db: _enter(db, call, players.add_account(db, name, hashed))
    )


async def _sign_in(call: Call) -> Json:
    name, password = _credentials(call)
    services, limits = call.services, call.services.rate_limits
    allowances = [
        (limits.failures_of_a_name_here, (players.folded(name), call.address)),
        (limits.failures, call.address),
        (limits.failures_of_a_name, players.folded(name)),
    ]
    account = await services.records.run(players.with_name, name)
    # There is one turn at a time, so guesses that are sent together are still counted in order.
    async with services.hashers.turn():
        for allowance, key in allowances:
            allowance.check(key)
        if account:
            player, hashed = account
            if await services.hashers.run(lambda: _matches(hashed, password)):
                return await services.records.run(_enter, call, player)
        for allowance, key in allowances:
            allowance.charge(key, 1)
    raise RefusalError(HTTPStatus.UNAUTHORIZED, "the name or the password is wrong")


async def _sign_out(call: Call) -> Json:
    await call.services.records.run(players.close_session, call.token)
    call.token = ""
    return {"name": None}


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


def _credentials(call: Call) -> tuple[str, str]:
    name = " ".join(normalize("NFC", call.fields.text("name")).split())
    if not (0 < len(name) <= MAX_NAME and name.isprintable()):
        raise InputError(f"a name must have 1 to {MAX_NAME} characters, all printable")
    return name, normalize("NFKC", call.fields.text("password"))


def _matches(hashed: str, password: str) -> bool:
    try:
        return _HASHER.verify(hashed, password)
    except VerificationError:
        return False


def _enter(db: Connection, call: Call, account: players.Player) -> Json:
    """Begin a new session for the account, which takes over the games played as a guest."""
    before = call.player(db)
    players.close_session(db, call.token)
    if before and before.name is None:
        saved_games.hand_over(db, before, account)
        players.remove(db, before)
    call.token = players.open_session(db, account)
    return {"name": account.name}


ROUTES = [
    route("GET", "/me", _me),
    route("POST", "/sign-up", _sign_up),
    route("POST", "/sign-in", _sign_in),
    route("POST", "/sign-out", _sign_out),
    route("GET", "/statistics", _statistics),
    route("GET", "/leaderboard", _leaderboard),
]
