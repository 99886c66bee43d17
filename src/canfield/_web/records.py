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
_OWN_FIRST = "ORDER BY begun IS NULL, handed_over, last_move DESC, begun DESC, created DESC"
# A copy of cards that the account has played is neither resumed nor lost, until it is played on.
_NO_COPY = "handed_over < 2"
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
    games = f"SELECT id, finished FROM games WHERE player = ? AND {_NO_COPY}"
    played = db.execute(f"{games} AND started IS NOT NULL {_OWN_FIRST}", (player.id,)).fetchone()
    if played and played["finished"] is None:
        return str(played["id"])
    other = db.execute(
        f"{games} AND outcome IS NULL AND (started IS NOT NULL OR created > ?) {_OWN_FIRST}",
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
    # Where no rank could be had, a repeat matters only for the game whose rank it would cost.
    at_stake = "AND finished IS NULL AND unranked IS NULL" if deal.is_custom else ""
    sql = f"SELECT 1 FROM games WHERE {_TWINS} AND begun IS NOT NULL {at_stake}"
    if db.execute(sql, columns).fetchone():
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
            f" WHERE player = ? AND started IS NOT NULL AND outcome IS NULL AND {_NO_COPY}",
            (Outcome.LOST, game.started, player.id),
        )
    # A win of these cards may have come from a guest since the player looked at them.
    won = f"SELECT 1 FROM games WHERE {_TWINS} AND finished IS NOT NULL"
    if before["begun"] is None and db.execute(won, {**before}).fetchone():
        game.unranked = game.unranked or Unranked.REPEAT
    columns = *_GAME_COLUMNS, "line", "unranked", "outcome"
    changed = ", ".join(f"{name} = :{name}" for name in columns)
    changed += ", counted = coalesce(counted, :finished), handed_over = 0"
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
    """It changes nothing of the account's. Returns how many of the guest's games lose a rank."""
    is_copy = "cards IN (SELECT cards FROM games WHERE player = :account AND begun IS NOT NULL)"
    given = {"guest": guest.id, "account": account.id, "now": time(), "repeat": Unranked.REPEAT}
    (unranked,) = db.execute(
        f"SELECT count(begun) FROM games WHERE player = :guest AND unranked IS NULL AND {is_copy}",
        given,
    ).fetchone()
    db.execute(
        f"UPDATE games SET handed_over = 1 + ({is_copy}),"
        f" unranked = coalesce(unranked, CASE WHEN {is_copy} THEN :repeat END),"
        # The guest's results count from now, so that they break none of the account's past streaks.
        " counted = CASE WHEN counted THEN :now END WHERE player = :guest",
        given,
    )
    db.execute("UPDATE games SET player = :account WHERE player = :guest", given)
    return int(unranked)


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
