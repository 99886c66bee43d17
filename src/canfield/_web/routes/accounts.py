"""Requests about accounts."""

from http import HTTPStatus
from sqlite3 import Connection
from unicodedata import normalize

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from canfield._errors import InputError
from canfield._rules import PRESETS
from canfield._web.game.offers import offers
from canfield._web.game.views import Json
from canfield._web.records import names, players, saved_games
from canfield._web.records.players import Player
from canfield._web.refusal import RefusalError
from canfield._web.server.calls import Call, route

PASSWORD_LENGTHS = range(8, 257)
_HASHER = PasswordHasher()


async def _me(call: Call) -> Json:
    def work(db: Connection) -> Json:
        player = call.player(db)
        return {"name": player and player.name, "game": player and saved_games.current(db, player)}

    presets = {name: rules.to_dict() for name, rules in PRESETS.items()}
    return await call.services.records.run(work) | {"presets": presets, "offers": offers()}


async def _sign_up(call: Call) -> Json:
    name, password = names.new_name(call.fields.text("name")), _new_password(call, "password")
    call.services.rate_limits.sign_ups.spend(call.address)
    hashed = await _hashed(call, password)
    return await call.services.records.run(
        lambda db: _enter(db, call, players.add_account(db, name, hashed))
    )


async def _sign_in(call: Call) -> Json:
    # Only its length is checked, since an account may be older than the rules for new names.
    name = " ".join(normalize("NFC", call.fields.text("name")).split())
    if not 0 < len(name) <= names.MAX_LENGTH:
        raise InputError(f"a name must have 1 to {names.MAX_LENGTH} characters")
    account = await _check_password(call, name, "the name or the password is wrong")
    return await call.services.records.run(_enter, call, account)


async def _sign_out(call: Call) -> Json:
    await call.services.records.run(call.close_session)
    return {"name": None}


async def _change_password(call: Call) -> Json:
    password = _new_password(call, "newPassword")
    account = await _own_account(call)
    hashed = await _hashed(call, password)

    def work(db: Connection) -> Json:
        call.close_session(db)
        players.change_password(db, account, hashed)
        return _enter(db, call, account)

    return await call.services.records.run(work)


async def _delete_account(call: Call) -> Json:
    account = await _own_account(call)

    def work(db: Connection) -> Json:
        call.close_session(db)
        players.remove(db, account)
        return {"name": None}

    return await call.services.records.run(work)


async def _own_account(call: Call) -> Player:
    """A session is not enough, as it may have been left open."""
    player = await call.services.records.run(call.player)
    if not player or player.name is None:
        raise RefusalError(HTTPStatus.UNAUTHORIZED, "you are signed out")
    return await _check_password(call, player.name, "the password is wrong")


async def _check_password(call: Call, name: str, refusal: str) -> Player:
    services, limits, password = call.services, call.services.rate_limits, _password(call)
    allowances = [
        (limits.failures_of_a_name_here, (names.likeness(name), call.address)),
        (limits.failures, call.address),
        (limits.failures_of_a_name, names.likeness(name)),
    ]
    # There is one turn at a time, so guesses that are sent together are still counted in order.
    async with services.hashers.turn():
        for allowance, key in allowances:
            allowance.check(key)
        if account := await services.records.run(players.with_name, name):
            player, hashed = account
            if await services.hashers.run(lambda: _matches(hashed, password)):
                return player
        for allowance, key in allowances:
            allowance.charge(key, 1)
    raise RefusalError(HTTPStatus.UNAUTHORIZED, refusal)


def _password(call: Call, field: str = "password") -> str:
    return normalize("NFKC", call.fields.text(field))


def _new_password(call: Call, field: str) -> str:
    if len(password := _password(call, field)) not in PASSWORD_LENGTHS:
        raise InputError(
            f"a password must have {PASSWORD_LENGTHS[0]} to {PASSWORD_LENGTHS[-1]} characters"
        )
    return password


async def _hashed(call: Call, password: str) -> str:
    hashers = call.services.hashers
    async with hashers.turn():
        return await hashers.run(lambda: _HASHER.hash(password))


def _matches(hashed: str, password: str) -> bool:
    try:
        return _HASHER.verify(hashed, password)
    except VerificationError:
        return False


def _enter(db: Connection, call: Call, account: Player) -> Json:
    """Begin a new session for the account, which takes over the games played as a guest."""
    before = call.player(db)
    call.open_session(db, account)
    if before and before.name is None:
        saved_games.hand_over(db, before, account)
        players.remove(db, before)
    return {"name": account.name}


ROUTES = [
    route("GET", "/me", _me),
    route("POST", "/sign-up", _sign_up),
    route("POST", "/sign-in", _sign_in),
    route("POST", "/sign-out", _sign_out),
    route("POST", "/change-password", _change_password),
    route("POST", "/delete-account", _delete_account),
]
