"""Which seeds are winnable, as far as anyone has asked. Deal n is the n-th of them."""

from sqlite3 import Connection

import numpy as np

from canfield._bulk.counting import Stretch
from canfield._web.game.games import RuleChoice
from canfield._web.game.shipped import shipped_deals


def nearest_stretch(db: Connection, rule_choice: RuleChoice, number: int) -> Stretch:
    """The stretch that holds a deal beyond those that are shipped, or else the last one."""
    start = shipped_deals(rule_choice).sequel
    row = db.execute(
        "SELECT * FROM numbering WHERE preset = ? AND draw = ? AND first_number <= ?"
        " ORDER BY first_seed DESC LIMIT 1",
        (rule_choice.preset, rule_choice.draw, number),
    ).fetchone()
    if not row:
        return start
    won = np.unpackbits(np.frombuffer(row["won"], np.uint8), count=row["seeds"])
    stretch = Stretch(row["first_seed"], row["first_number"], won.astype(np.bool_))
    return stretch if stretch.next_seed > start.first_seed else start


def add_stretch(db: Connection, rule_choice: RuleChoice, stretch: Stretch) -> None:
    """If two players have counted from the same seed, the first to finish stands."""
    bits = np.packbits(stretch.won).tobytes()
    db.execute(
        "INSERT OR IGNORE INTO numbering VALUES (?, ?, ?, ?, ?, ?)",
        (
            rule_choice.preset,
            rule_choice.draw,
            stretch.first_seed,
            stretch.first_number,
            len(stretch.won),
            bits,
        ),
    )
