"""Guests, accounts, their names and their sessions."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from sqlite3 import Connection
from time import time
from typing import cast
from unicodedata import category, normalize
from unicodedata import name as unicode_name

from precis_i18n import get_profile

from canfield._errors import InputError, quote
from canfield._web import RefusalError

MAX_GUESTS = 2000  # who have played, and as many who have only looked
MAX_SESSIONS_EACH = 20
SESSION_SECONDS = 90 * 24 * 3600  # since it was last renewed
_SECONDS_BETWEEN_RENEWALS = 24 * 3600
MAX_NAME_LENGTH = 32
# Names follow the PRECIS profile for nicknames (RFC 8266).
_PROFILE = get_profile("NicknameCasePreserved")
# Symbols, which the profile allows, but which are drawn as nothing.
_BLANKS = dict.fromkeys([0x2800, 0xFFFC, 0x1D159], " ")
# The profile would refuse the invisible parts of an emoji, or one that is newer than this Python.
_SYMBOL = (
    "[\xa9\xae\u203c\u2049\u2122\u2139\u2194-\u21aa\u231a-\u23ff\u24c2\u25aa-\u27bf\u2934\u2935"
    "\u2b05-\u2b55\u3030\u303d\u3297\u3299\U0001f000-\U0001faff][\ufe0e\ufe0f]?"
)
_EMOJI = re.compile(
    "([0-9#*]\ufe0f\u20e3"  # a key
    "|\U0001f3f4[\U000e0061-\U000e007a]{4,6}\U000e007f"  # the flag of a region
    f"|{_SYMBOL}(?:\u200d{_SYMBOL})*)"
)


def new_name(typed: str) -> str:
    """The name as it will be shown."""
    name = " ".join(typed.translate(_BLANKS).split())
    try:
        if name:
            _PROFILE.enforce(_EMOJI.sub("\u263a", name))
    except UnicodeEncodeError as error:
        refused = unicode_name(error.object[error.start], "").lower()
        place = f"after {quote(error.object[: error.start])}" if error.start else "at its start"
        raise InputError(
            f"a name can't have the {refused or 'character'} {place}, "
            "as it is invisible or not allowed there"
        ) from None
    parts = (part if _EMOJI.match(part) else normalize("NFKC", part) for part in _EMOJI.split(name))
    name = " ".join("".join(parts).split())
    if not 0 < len(name) <= MAX_NAME_LENGTH or category(name[0]).startswith("M"):
        raise InputError(
            f"a name must have 1 to {MAX_NAME_LENGTH} characters, the first a visible one"
        )
    return name


def folded(name: str) -> str:
    """What no two accounts share."""
    return normalize("NFKC", " ".join(name.split())).casefold()


def likeness(name: str) -> str:
    """What two names share if they are too alike for both to be taken."""
    is_invisible = _PROFILE.base.ucd.default_ignorable
    visible = "".join(each for each in name.translate(_BLANKS) if not is_invisible(ord(each)))
    return folded(folded(visible))  # folding can leave spaces to tidy


@dataclass(frozen=True)
class Player:
    id: int
    name: str | None  # None for a guest


def with_session(db: Connection, tokens: Iterable[str]) -> Player | None:
    for token in tokens:
        if row := db.execute(
            "SELECT id, name FROM sessions JOIN players ON id = player"
            " WHERE token_hash = ? AND created > ?",
            (_hashed(token), time() - SESSION_SECONDS),
        ).fetchone():
            return Player(*row)
    return None


def renew_sessions(db: Connection, tokens: Iterable[str]) -> bool:
    """Whether any was due."""
    sql = "UPDATE sessions SET created = ? WHERE token_hash = ? AND created BETWEEN ? AND ?"
    due = (now := time()) - SESSION_SECONDS, now - _SECONDS_BETWEEN_RENEWALS
    return db.executemany(sql, [(now, _hashed(token), *due) for token in tokens]).rowcount > 0


def with_name(db: Connection, name: str) -> tuple[Player, str] | None:
    """The account with that name, or else with one like it, and the hash of its password."""
    row = db.execute(
        "SELECT * FROM players WHERE folded_name = :folded OR likeness = :likeness"
        " ORDER BY folded_name = :folded DESC, id",
        {"folded": folded(name), "likeness": likeness(name)},
    ).fetchone()
    return row and (Player(row["id"], row["name"]), row["password_hash"])


def add_guest(db: Connection) -> Player:
    _forget_guests(db, has_played=False, kept=MAX_GUESTS - 1)
    added = db.execute("INSERT INTO players (last_deal) VALUES (?)", (time(),))
    return Player(cast("int", added.lastrowid), None)


def add_account(db: Connection, name: str, password_hash: str) -> Player:
    if with_name(db, name):
        raise RefusalError(409, "that name is taken")
    added = db.execute(
        "INSERT INTO players (name, folded_name, likeness, password_hash, last_deal)"
        " VALUES (?, ?, ?, ?, ?)",
        (name, folded(name), likeness(name), password_hash, time()),
    )
    return Player(cast("int", added.lastrowid), name)


def change_password(db: Connection, player: Player, password_hash: str) -> None:
    """It ends all of the player's sessions."""
    db.execute("UPDATE players SET password_hash = ? WHERE id = ?", (password_hash, player.id))
    db.execute("DELETE FROM sessions WHERE player = ?", (player.id,))


def note_a_deal(db: Connection, player: Player) -> None:
    db.execute("UPDATE players SET last_deal = ? WHERE id = ?", (time(), player.id))


def note_a_game(db: Connection, player: Player) -> None:
    db.execute("UPDATE players SET has_played = 1, last_deal = ? WHERE id = ?", (time(), player.id))
    if player.name is None:
        _forget_guests(db, has_played=True, kept=MAX_GUESTS)


def remove(db: Connection, player: Player) -> None:
    db.execute("DELETE FROM players WHERE id = ?", (player.id,))


def open_session(db: Connection, player: Player) -> str:
    if not db.execute("SELECT 1 FROM players WHERE id = ?", (player.id,)).fetchone():
        raise RefusalError(401, "that account has just been deleted")
    older = "SELECT rowid FROM sessions WHERE player = ? ORDER BY created DESC LIMIT -1 OFFSET ?"
    db.execute(f"DELETE FROM sessions WHERE rowid IN ({older})", (player.id, MAX_SESSIONS_EACH - 1))
    token = secrets.token_urlsafe(32)
    db.execute("INSERT INTO sessions VALUES (?, ?, ?)", (_hashed(token), player.id, time()))
    return token


def close_session(db: Connection, token: str) -> bool:
    """Whether there was one."""
    return db.execute("DELETE FROM sessions WHERE token_hash = ?", (_hashed(token),)).rowcount > 0


def _forget_guests(db: Connection, *, has_played: bool, kept: int) -> None:
    """Those who have been away longest go."""
    db.execute(
        "DELETE FROM players WHERE id IN (SELECT id FROM players INDEXED BY guests"
        " WHERE name IS NULL AND has_played = ? ORDER BY last_deal DESC LIMIT -1 OFFSET ?)",
        (has_played, kept),
    )


def _hashed(token: str) -> bytes:
    return sha256(token.encode()).digest()
