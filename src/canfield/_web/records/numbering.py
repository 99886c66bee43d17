"""Which seeds are winnable, as far as anyone has asked. Deal n is the n-th of them."""

from dataclasses import dataclass
from sqlite3 import Connection

import numpy as np
from numpy.typing import NDArray

from canfield._web.game.games import Variant


@dataclass(frozen=True)
class Run:
    """Consecutive seeds, all decided."""

    first_seed: int
    first_number: int
    won: NDArray[np.bool_]

    @property
    def next_seed(self) -> int:
        return self.first_seed + len(self.won)

    @property
    def next_number(self) -> int:
        return self.first_number + int(self.won.sum())

    def seed_of(self, number: int) -> int:
        return self.first_seed + int(np.flatnonzero(self.won)[number - self.first_number])


def nearest_run(db: Connection, variant: Variant, number: int) -> Run:
    """The run that holds the deal, or else the last one."""
    row = db.execute(
        "SELECT * FROM numbering WHERE preset = ? AND draw = ? AND first_number <= ?"
        " ORDER BY first_seed DESC LIMIT 1",
        (variant.preset, variant.draw, number),
    ).fetchone()
    if not row:
        return Run(0, 1, np.zeros(0, np.bool_))
    won = np.unpackbits(np.frombuffer(row["won"], np.uint8), count=row["seeds"])
    return Run(row["first_seed"], row["first_number"], won.astype(np.bool_))


def add_run(db: Connection, variant: Variant, run: Run) -> None:
    """If two players have counted from the same seed, the first to finish stands."""
    bits = np.packbits(run.won).tobytes()
    db.execute(
        "INSERT OR IGNORE INTO numbering VALUES (?, ?, ?, ?, ?, ?)",
        (variant.preset, variant.draw, run.first_seed, run.first_number, len(run.won), bits),
    )
