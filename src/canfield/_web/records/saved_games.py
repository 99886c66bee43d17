"""Each player's games."""

import secrets
from hashlib import blake2b
from http import HTTPStatus
from sqlite3 import Connection
from time import time

from canfield._web.game.games import Deal, RuleChoice, SavedGame, Unranked
from canfield._web.records.players import Player
from canfield._web.refusal import RefusalError

MAX_GAMES_OF_A_GUEST = 20


def load(db: Connection, player: Player | None, game_id: str) -> SavedGame:
    """Another player's game is refused just as one that doesn't exist."""
    row = db.execute(
        "SELECT * FROM games WHERE id = ? AND player = ?", (game_id, player and player.id)
    ).fetchone()
    if not row:
        raise RefusalError(HTTPStatus.NOT_FOUND, "you have no such game")
    return SavedGame(
        id=row["id"],
        deal=Deal(
            rule_choice=RuleChoice(row["preset"], row["draw"]),
            seed=row["seed"],
            scheme=row["scheme"],
            number=row["number"],
            difficulty=row["difficulty"],
            shuffled=bool(row["shuffled"]),
        ),
        line=row["line"].split(),
        played=row["played"],
        actions=row["actions"],
        started=row["started"],
        finished=row["finished"],
        unranked=row["unranked"] and Unranked(row["unranked"]),
    )


def save(db: Connection, game: SavedGame) -> None:
    db.execute(
        "UPDATE games SET line = :line, played = :played, actions = :actions, started = :started,"
        " finished = :finished, unranked = :unranked WHERE id = :id",
        vars(game) | {"line": " ".join(game.line)},
    )


def latest(db: Connection, player: Player) -> str | None:
    """The id of the player's newest game, unless it is won."""
    row = db.execute(
        "SELECT id, finished FROM games WHERE player = ? ORDER BY created DESC LIMIT 1",
        (player.id,),
    ).fetchone()
    return row["id"] if row and row["finished"] is None else None


def unfinished(db: Connection, player: Player, deal: Deal) -> SavedGame | None:
    row = db.execute(
        "SELECT id FROM games WHERE player = :player AND cards = :cards AND preset = :preset"
        " AND draw = :draw AND number IS :number AND finished IS NULL ORDER BY created DESC",
        _columns(player, deal),
    ).fetchone()
    return row and load(db, player, row["id"])


def add(db: Connection, player: Player, deal: Deal) -> SavedGame:
    game_id = secrets.token_urlsafe(12)
    columns = _columns(player, deal) | {"id": game_id, "created": time()}
    db.execute(f"INSERT INTO games ({', '.join(columns)}) VALUES (:{', :'.join(columns)})", columns)
    _unrank_repeats(db, player, columns["cards"])
    if player.name is None:
        db.execute(
            "DELETE FROM games WHERE id IN"
            " (SELECT id FROM games WHERE player = ? ORDER BY created DESC LIMIT -1 OFFSET ?)",
            (player.id, MAX_GAMES_OF_A_GUEST),
        )
    return load(db, player, game_id)


def hand_over(db: Connection, guest: Player, account: Player) -> None:
    moved = db.execute(
        "UPDATE games SET player = ? WHERE player = ? RETURNING cards", (account.id, guest.id)
    )
    for (cards,) in moved.fetchall():
        _unrank_repeats(db, account, cards)


def _unrank_repeats(db: Connection, player: Player, cards: object) -> None:
    """A game is a repeat if its player had another with the same cards before it ended."""
    twins = "player = :player AND cards = :cards"
    values = {"player": player.id, "cards": cards, "repeat": Unranked.REPEAT}
    # A game that was only looked at has shown nothing, so it gives way to a newer one.
    db.execute(
        f"DELETE FROM games WHERE {twins} AND actions = 0 AND unranked IS NULL"
        f" AND created < (SELECT max(created) FROM games WHERE {twins})",
        values,
    )
    db.execute(
        f"UPDATE games AS own SET unranked = :repeat WHERE {twins} AND unranked IS NULL AND EXISTS"
        f" (SELECT 1 FROM games WHERE {twins} AND id != own.id"
        " AND (own.finished IS NULL OR created <= own.finished))",
        values,
    )


def _columns(player: Player, deal: Deal) -> dict[str, object]:
    return {
        "player": player.id,
        "preset": deal.rule_choice.preset,
        "draw": deal.rule_choice.draw,
        "scheme": deal.scheme,
        "seed": deal.seed,
        "number": deal.number,
        "difficulty": deal.difficulty,
        "shuffled": deal.shuffled,
        "cards": blake2b(deal.position.to_text().encode(), digest_size=16).digest(),
    }
