"""Replaying the core's lines, in the compiled form of the reference engine."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from canfield._cards import PACK_SIZE
from canfield._core.engines import decode_line
from canfield._engine_compiled import Piles
from canfield._errors import ReplayError
from canfield._game import verify
from canfield._position import Position, from_row, to_row
from canfield._rules import Rules


class Snapshot(NamedTuple):
    """A position in the form that the core and the reference engine take."""

    row: bytes
    redeals: int = 0

    @classmethod
    def of(cls, position: Position) -> Snapshot:
        return cls(to_row(position), position.redeals)

    @classmethod
    def on(cls, piles: Piles) -> Snapshot:
        return cls(piles.row(), piles.redeals)

    def piles(self, rules: Rules) -> Piles:
        return Piles(self.row, self.redeals, rules)

    def position(self) -> Position:
        return from_row(self.row, self.redeals)


def replay_or_raise(
    start: Snapshot, line: Sequence[int], rules: Rules, *, won: bool = True, cards: int = PACK_SIZE
) -> None:
    """An encoded line must be legal, and do just what is claimed for it."""
    if start.piles(rules).cards_up_after(line) != cards or won != (cards == PACK_SIZE):
        raise replay_error(start, line, rules)


def replay_error(start: Snapshot, line: Sequence[int], rules: Rules) -> ReplayError:
    position = start.position()
    reason = verify(position, decode_line(line), rules=rules).reason
    return ReplayError(position.to_text(), str(rules), reason)
