"""Requests about accounts."""

from contextlib import suppress
from sqlite3 import Connection
from unicodedata import normalize

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from canfield._errors import InputError
from canfield._model.rules import PRESETS
from canfield._web import Json, RefusalError, players, records
from canfield._web.calls import Call, route
from canfield._web.dealer import offers
from canfield._web.players import Player

PASSWORD_LENGTHS = range(8, 257)
_HASHER = PasswordHasher()


def _me(db: Connection, call: Call) -> Json:
    player, presets = call.player(db), {name: rules.to_dict() for name, rules in PRESETS.items()}
    known = {"name": player and player.name, "game": player and records.current(db, player)}
    return known | {"presets": presets, "offers": offers()}


async def _sign_up(call: Call) -> Json:
    name, password = players.new_name(call.fields.text("name")), _new_password(call, "password")
    call.services.rate_limits.sign_ups.spend(call.address)
    hashed = await _hashed(call, password)
    return await call.transact(lambda db: _enter(db, call, players.add_account(db, name, hashed)))


async def _sign_in(call: Call) -> Json:
    # Only its length is checked, since an account may be older than the rules for new names.
    name = " ".join(normalize("NFC", call.fields.text("name")).split())
    if not 0 < len(name) <= players.MAX_NAME_LENGTH:
        raise InputError(f"a name must have 1 to {players.MAX_NAME_LENGTH} characters")
    account = await _check_password(call, name, "the name or the password is wrong")
    return await call.transact(_enter, call, account)


def _sign_out(db: Connection, call: Call) -> Json:
    call.close_session(db)
    return {"name": None}


async def _change_password(call: Call) -> Json:
    password = _new_password(call, "newPassword")
    account = await _own_account(call)
    hashed = await _hashed(call, password)

    def work(db: Connection) -> Json:
        call.close_session(db)
        players.change_password(db, account, hashed)
        return _enter(db, call, account)

    return await call.transact(work)


async def _delete_account(call: Call) -> Json:
    account = await _own_account(call)

    def work(db: Connection) -> Json:
        answer = _sign_out(db, call)
        players.remove(db, account)
        return answer

    return await call.transact(work)


async def _own_account(call: Call) -> Player:
    """A session is not enough, as it may have been left open."""
    player = await call.transact(call.player)
    if not player or player.name is None:
        raise RefusalError(401, "you are signed out")
    return await _check_password(call, player.name, "the password is wrong")


async def _check_password(call: Call, name: str, refusal: str) -> Player:
    services, limits, password = call.services, call.services.rate_limits, _password(call)
    allowances = [
        (limits.failures_of_a_name_here, (players.likeness(name), call.address)),
        (limits.failures, call.address),
        (limits.failures_of_a_name, players.likeness(name)),
    ]
    # There is one turn at a time, so guesses that are sent together are still counted in order.
    async with services.hashers.turn():
        for allowance, key in allowances:
            allowance.check(key)
        if account := await call.transact(players.with_name, name):
            player, hashed = account
            if await services.hashers.run(lambda: _matches(hashed, password)):
                return player
        for allowance, key in allowances:
            allowance.charge(key, 1)
    raise RefusalError(401, refusal)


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
    with suppress(VerificationError):
        return _HASHER.verify(hashed, password)
    return False


def _enter(db: Connection, call: Call, account: Player) -> Json:
    """Begin a new session for the account, which takes over the games played as a guest."""
    before = call.player(db)
    call.open_session(db, account)
    if before and before.name is None:
        records.hand_over(db, before, account)
        players.remove(db, before)
    return {"name": account.name}


ACCOUNT_ROUTES = [
    route("GET", "/me", _me),
    route("POST", "/sign-up", _sign_up),
    route("POST", "/sign-in", _sign_in),
    route("POST", "/sign-out", _sign_out),
    route("POST", "/change-password", _change_password),
    route("POST", "/delete-account", _delete_account),
]
