"""Each player's games and looks at deals, and the statistics that are worked out from them."""

import secrets
from dataclasses import asdict
from hashlib import blake2b
from itertools import groupby
from sqlite3 import Connection, Row
from time import time

from canfield._web import Json, RefusalError, players
from canfield._web.games import Deal, FairLine, Outcome, RuleChoice, SavedGame, Unranked
from canfield._web.players import Player

MAX_LOOKS = 20
MAX_GAMES_OF_A_GUEST = 20  # that are won, and as many that aren't
PLACES = 50  # on a leaderboard

_RANKED_WIN = "finished IS NOT NULL AND unranked IS NULL"
_BESTS = "min(finished - started) AS seconds, min(actions) AS moves"
# These hold the fields of the same names.
_DEAL_COLUMNS = ("scheme", "seed", "number", "difficulty", "shuffled", "layout")
_GAME_COLUMNS = ("played", "actions", "begun", "started", "last_move", "finished")
_LATEST_FIRST = "ORDER BY coalesce(last_move, begun, created) DESC"
# A game from a guest gives way to the account's own, until it is played on.
_OWN_FIRST = "ORDER BY begun IS NULL, is_from_guest, last_move DESC, begun DESC, created DESC"
_TWINS = "player = :player AND cards = :cards"


def load(db: Connection, player: Player | None, game_id: str) -> SavedGame:
    """Another player's game is refused just as one that doesn't exist."""
    sql = "SELECT * FROM games WHERE id = ? AND player = ?"
    row = db.execute(sql, (game_id, player and player.id)).fetchone()
    if not row:
        raise RefusalError(404, "you have no such game")
    return _game_in(row)


def begun(db: Connection, player: Player, skip: int, most: int) -> list[SavedGame]:
    sql = f"SELECT * FROM games WHERE player = ? AND begun IS NOT NULL {_LATEST_FIRST} LIMIT ?, ?"
    return [_game_in(row) for row in db.execute(sql, (player.id, skip, most))]


def current(db: Connection, player: Player) -> str | None:
    """The id of the game with the last move.

    If that is won, it is of the game that is yet to be counted, or else of a deal made since.
    """
    sql = f"SELECT id, finished FROM games WHERE player = ? AND started IS NOT NULL {_OWN_FIRST}"
    played = db.execute(sql, (player.id,)).fetchone()
    if played and played["finished"] is None:
        return str(played["id"])
    other = db.execute(
        "SELECT id FROM games WHERE player = ? AND outcome IS NULL"
        f" AND (started IS NOT NULL OR created > ?) {_OWN_FIRST}",
        (player.id, played["finished"] if played else 0),
    ).fetchone()
    return other and str(other["id"])


def unfinished(db: Connection, player: Player, deal: Deal) -> SavedGame | None:
    row = db.execute(
        f"SELECT * FROM games WHERE {_TWINS} AND preset = :preset AND draw = :draw"
        " AND changes = :changes AND number IS :number AND layout IS :layout"
        f" AND finished IS NULL {_OWN_FIRST}",
        _columns(player, deal),
    ).fetchone()
    return row and _game_in(row)


def add(db: Connection, player: Player, deal: Deal) -> SavedGame:
    """A look at the deal, which becomes a game when it is begun."""
    game_id = secrets.token_urlsafe(12)
    columns = _columns(player, deal) | {"id": game_id, "created": time()}
    if db.execute(f"SELECT 1 FROM games WHERE {_TWINS} AND begun IS NOT NULL", columns).fetchone():
        columns["unranked"] = Unranked.REPEAT
    elif deal.is_custom:
        columns["unranked"] = Unranked.CUSTOM
    db.execute(f"INSERT INTO games ({', '.join(columns)}) VALUES (:{', :'.join(columns)})", columns)
    _keep_latest(db, player, "begun IS NULL", MAX_LOOKS)
    return load(db, player, game_id)


def save(db: Connection, game: SavedGame) -> None:
    """Store a game that has been played or helped, and what that does to the player's others."""
    before = db.execute(
        "SELECT player, name, cards, begun, started FROM games JOIN players ON players.id = player"
        " WHERE games.id = ?",
        (game.id,),
    ).fetchone()
    player = Player(before["player"], before["name"])
    if before["started"] is None and game.started is not None:
        db.execute(
            "UPDATE games SET outcome = ?, counted = ?"
            " WHERE player = ? AND started IS NOT NULL AND outcome IS NULL",
            (Outcome.LOST, game.started, player.id),
        )
    columns = *_GAME_COLUMNS, "line", "unranked", "outcome"
    changed = ", ".join(f"{name} = :{name}" for name in columns)
    changed += ", counted = coalesce(counted, :finished), is_from_guest = 0"
    sql = f"UPDATE games SET {changed} WHERE id = :id"
    db.execute(sql, vars(game) | {"line": " ".join(game.line)})
    if before["begun"] is None:
        db.execute(  # the player could now learn the cards here, and use that there
            f"UPDATE games SET unranked = :repeat WHERE {_TWINS} AND id != :id"
            " AND finished IS NULL AND (unranked IS NULL OR begun IS NULL)",
            {**before, "id": game.id, "repeat": Unranked.REPEAT},
        )
        players.note_a_game(db, player)
        if player.name is None:
            for kind in ("finished IS NOT NULL", "finished IS NULL AND begun IS NOT NULL"):
                _keep_latest(db, player, kind, MAX_GAMES_OF_A_GUEST)


def keep_fair_line(db: Connection, game_id: str, line: FairLine) -> None:
    sql = "UPDATE games SET fair_start = ?, fair_line = ? WHERE id = ?"
    db.execute(sql, (line.start, " ".join(line.moves), game_id))


def hand_over(db: Connection, guest: Player, account: Player) -> int:
    """It changes no game of the account's. Returns how many of the guest's lose their rank."""

    def unrank(player: Player, kind: str, other: Player) -> int:
        return db.execute(
            f"UPDATE games SET unranked = ? WHERE player = ? AND unranked IS NULL AND {kind}"
            " AND cards IN (SELECT cards FROM games WHERE player = ? AND begun IS NOT NULL)",
            (Unranked.REPEAT, player.id, other.id),
        ).rowcount

    unranked = unrank(guest, "begun IS NOT NULL", account)
    # A look is no game yet, and would be a repeat if it became one.
    unrank(guest, "begun IS NULL", account)
    unrank(account, "begun IS NULL", guest)
    # The guest's results count from now, so that they break none of the account's past streaks.
    db.execute(
        "UPDATE games SET player = ?, is_from_guest = 1, counted = CASE WHEN counted THEN ? END"
        " WHERE player = ?",
        (account.id, time(), guest.id),
    )
    return unranked


def _keep_latest(db: Connection, player: Player, kind: str, kept: int) -> None:
    older = f"SELECT id FROM games WHERE player = ? AND {kind} {_LATEST_FIRST} LIMIT -1 OFFSET ?"
    db.execute(f"DELETE FROM games WHERE id IN ({older})", (player.id, kept))


def _game_in(row: Row) -> SavedGame:
    deal = {name: row[name] for name in _DEAL_COLUMNS}
    fair_start = row["fair_start"]
    return SavedGame(
        **{name: row[name] for name in _GAME_COLUMNS},
        id=row["id"],
        deal=Deal(rule_choice=RuleChoice(row["preset"], row["draw"], row["changes"]), **deal),
        line=row["line"].split(),
        unranked=row["unranked"] and Unranked(row["unranked"]),
        outcome=row["outcome"] and Outcome(row["outcome"]),
        fair_line=None if fair_start is None else FairLine(fair_start, row["fair_line"].split()),
    )


def _columns(player: Player, deal: Deal) -> dict[str, object]:
    cards = blake2b(deal.position.to_text().encode(), digest_size=16).digest()
    columns = {name: getattr(deal, name) for name in _DEAL_COLUMNS}
    return columns | asdict(deal.rule_choice) | {"player": player.id, "cards": cards}


def statistics(db: Connection, player: Player) -> Json:
    sql = "SELECT outcome FROM games WHERE player = ? AND outcome NOTNULL ORDER BY counted, started"
    wins = [outcome == Outcome.WON for (outcome,) in db.execute(sql, (player.id,))]
    streaks = [sum(run) for _, run in groupby(wins)]
    sql = f"SELECT count(*) AS ranked, {_BESTS} FROM games WHERE player = ? AND {_RANKED_WIN}"
    bests = db.execute(sql, (player.id,)).fetchone()
    runs = {"streak": streaks[-1] if streaks else 0, "longestStreak": max(streaks, default=0)}
    return {"played": len(wins), "won": sum(wins), **runs, **bests}


def leaderboard(db: Connection, rule_choice: RuleChoice, number: int | None) -> list[Json]:
    """The most ranked wins and then the best time, over all deals or for a numbered one."""
    rows = db.execute(
        f"SELECT name, count(*) AS wins, {_BESTS} FROM games JOIN players ON players.id = player"
        f" WHERE preset = :preset AND draw = :draw AND {_RANKED_WIN} AND name IS NOT NULL"
        f" {'' if number is None else 'AND number = :number'}"
        " GROUP BY player ORDER BY wins DESC, seconds, moves LIMIT :places",
        asdict(rule_choice) | {"number": number, "places": PLACES},
    )
    return [dict(row) for row in rows]
