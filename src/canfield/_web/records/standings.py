"""Statistics and leaderboards, which are worked out from the games."""

from itertools import groupby
from sqlite3 import Connection

from canfield._web.game.games import Outcome, RuleChoice
from canfield._web.game.views import Json
from canfield._web.records.players import Player

PLACES = 50
_RANKED_WIN = "finished IS NOT NULL AND unranked IS NULL"


def statistics(db: Connection, player: Player) -> Json:
    counted = db.execute(
        "SELECT outcome FROM games WHERE player = ? AND outcome IS NOT NULL"
        " ORDER BY counted, started",
        (player.id,),
    )
    wins = [outcome == Outcome.WON for (outcome,) in counted]
    streaks = [sum(run) for _, run in groupby(wins)]
    bests = db.execute(
        "SELECT count(*) AS ranked, min(finished - started) AS seconds, min(actions) AS moves"
        f" FROM games WHERE player = ? AND {_RANKED_WIN}",
        (player.id,),
    ).fetchone()
    return {
        "played": len(wins),
        "won": sum(wins),
        "streak": streaks[-1] if streaks else 0,
        "longestStreak": max(streaks, default=0),
        **bests,
    }


def leaderboard(db: Connection, rule_choice: RuleChoice, number: int | None) -> list[Json]:
    """The most ranked wins and then the best time, over all deals or for a numbered one."""
    rows = db.execute(
        "SELECT name, count(*) AS wins, min(finished - started) AS seconds, min(actions) AS moves"
        " FROM games JOIN players ON players.id = player"
        f" WHERE preset = :preset AND draw = :draw AND {_RANKED_WIN} AND name IS NOT NULL"
        f" {'' if number is None else 'AND number = :number'}"
        " GROUP BY player ORDER BY wins DESC, seconds, moves LIMIT :places",
        {
            "preset": rule_choice.preset,
            "draw": rule_choice.draw,
            "number": number,
            "places": PLACES,
        },
    )
    return [dict(row) for row in rows]
