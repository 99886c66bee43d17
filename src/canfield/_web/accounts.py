"""Requests about accounts."""

from collections.abc import Callable
from sqlite3 import Connection
from unicodedata import normalize

from argon2 import PasswordHasher
from argon2.exceptions import Argon2Error, InvalidHashError, VerifyMismatchError

from canfield._errors import InputError
from canfield._model.rules import PRESETS
from canfield._web import Json, RefusalError, players, records
from canfield._web.calls import Call, route
from canfield._web.database import Answer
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
        call.services.database.forget_old_pages()
        return _enter(db, call, account)

    return await call.transact(work)


async def _delete_account(call: Call) -> Json:
    account = await _own_account(call)

    def work(db: Connection) -> Json:
        answer = _sign_out(db, call)
        players.remove(db, account)
        call.services.database.forget_old_pages()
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
            if await _with_argon2(call, lambda: _matches(hashed, password)):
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
    async with call.services.hashers.turn():
        return await _with_argon2(call, lambda: _HASHER.hash(password))


def _matches(hashed: str, password: str) -> bool:
    try:
        return _HASHER.verify(hashed, password)
    except VerifyMismatchError:
        return False


async def _with_argon2(call: Call, work: Callable[[], Answer]) -> Answer:
    """Its failures, such as a lack of memory, say nothing of the password."""
    try:
        return await call.services.hashers.run(work)
    except (Argon2Error, InvalidHashError, MemoryError) as error:
        cause = str(error).lower() or type(error).__name__
        message = f"the server can't check passwords just now ({cause}); try again in a moment"
        raise RefusalError(503, message, retry_after=5) from None


def _enter(db: Connection, call: Call, account: Player) -> Json:
    """Begin a new session for the account, which takes over the games played as a guest."""
    before = call.player(db)
    call.open_session(db, account)
    unranked = 0
    if before and before.name is None:
        unranked = records.hand_over(db, before, account)
        players.remove(db, before)
    return {"name": account.name} | ({"unranked": unranked} if unranked else {})


ACCOUNT_ROUTES = [
    route("GET", "/me", _me),
    route("POST", "/sign-up", _sign_up, "name", "password"),
    route("POST", "/sign-in", _sign_in, "name", "password"),
    route("POST", "/sign-out", _sign_out),
    route("POST", "/change-password", _change_password, "password", "newPassword"),
    route("POST", "/delete-account", _delete_account, "password"),
]
