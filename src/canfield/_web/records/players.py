"""Guests, accounts and their sessions."""

import secrets
from dataclasses import dataclass
from hashlib import sha256
from http import HTTPStatus
from sqlite3 import Connection
from time import time
from unicodedata import normalize

from canfield._web.refusal import RefusalError

MAX_GUESTS = 2000
MAX_SESSIONS_EACH = 20
SESSION_SECONDS = 90 * 24 * 3600


@dataclass(frozen=True)
class Player:
    id: int
    name: str | None  # None for a guest


def folded(name: str) -> str:
    """What two names share if they are too alike for both to be taken."""
    return normalize("NFKC", name).casefold()


def with_session(db: Connection, token: str) -> Player | None:
    row = db.execute(
        "SELECT id, name FROM sessions JOIN players ON id = player"
        " WHERE token_hash = ? AND created > ?",
        (_hashed(token), time() - SESSION_SECONDS),
    ).fetchone()
    return row and Player(*row)


def with_name(db: Connection, name: str) -> tuple[Player, str] | None:
    """An account and the hash of its password."""
    row = db.execute("SELECT * FROM players WHERE folded_name = ?", (folded(name),)).fetchone()
    return row and (Player(row["id"], row["name"]), row["password_hash"])


def add_guest(db: Connection) -> Player:
    """Beyond the limit, the guest who has been away longest is forgotten."""
    db.execute(
        "DELETE FROM players WHERE id IN (SELECT id FROM players INDEXED BY guests"
        " WHERE name IS NULL ORDER BY last_deal DESC LIMIT -1 OFFSET ?)",
        (MAX_GUESTS - 1,),
    )
    added = db.execute("INSERT INTO players (last_deal) VALUES (?) RETURNING id, name", (time(),))
    return Player(*added.fetchone())


def add_account(db: Connection, name: str, password_hash: str) -> Player:
    if with_name(db, name):
        raise RefusalError(HTTPStatus.CONFLICT, "that name is taken")
    added = db.execute(
        "INSERT INTO players (name, folded_name, password_hash, last_deal) VALUES (?, ?, ?, ?)"
        " RETURNING id, name",
        (name, folded(name), password_hash, time()),
    )
    return Player(*added.fetchone())


def note_a_deal(db: Connection, player: Player) -> None:
    db.execute("UPDATE players SET last_deal = ? WHERE id = ?", (time(), player.id))


def remove(db: Connection, player: Player) -> None:
    db.execute("DELETE FROM players WHERE id = ?", (player.id,))


def open_session(db: Connection, player: Player) -> str:
    db.execute(
        "DELETE FROM sessions WHERE rowid IN"
        " (SELECT rowid FROM sessions WHERE player = ? ORDER BY created DESC LIMIT -1 OFFSET ?)",
        (player.id, MAX_SESSIONS_EACH - 1),
    )
    token = secrets.token_urlsafe(32)
    db.execute("INSERT INTO sessions VALUES (?, ?, ?)", (_hashed(token), player.id, time()))
    return token


def close_session(db: Connection, token: str) -> None:
    db.execute("DELETE FROM sessions WHERE token_hash = ?", (_hashed(token),))


def _hashed(token: str) -> bytes:
    return sha256(token.encode()).digest()
