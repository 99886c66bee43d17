"""The win with the fewest card moves."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from canfield._core.engines import decode_line, make_solver
from canfield._core.limits import Count, Limits, Size
from canfield._dealing.schemes import playable
from canfield._moves import Move
from canfield._position import Position
from canfield._replay import Snapshot, replay_or_raise
from canfield._rules import Rules
from canfield._solve import TrueIfWon, Verdict
from canfield._terms import DEFAULT, Terms

if TYPE_CHECKING:
    from canfield._core._portable import Found

DEFAULT_TIMEOUT = 10.0


@dataclass(frozen=True, kw_only=True, slots=True)
class Shortest(TrueIfWon):
    """What `shortest` found, true only for a win. An optimal length never changes; moves may.

    Attributes:
        verdict: "won", "lost" (proved) or "unknown" (a limit was hit before any line was found).
        moves: The shortest line found, already replayed, with every draw and redeal. Empty
            unless won.
        lower_bound: No win has fewer card moves than this.
        optimal: Whether it is proved that no win has fewer card moves than `moves`.
        nodes: The states that were visited.
        rules: The rules that it was solved under.
        position: The position that was solved.
    """

    verdict: Verdict
    moves: tuple[Move, ...]
    lower_bound: int
    optimal: bool
    nodes: int
    rules: Rules
    position: Position

    @property
    def length(self) -> int:
        """The number of card moves. Draws and redeals don't count."""
        return length_of(self.moves)

    def __repr__(self) -> str:
        proof = "optimal" if self.optimal else f"at least {self.lower_bound} needed"
        found = f", {self.length} card moves ({proof})" if self.verdict is Verdict.WON else ""
        return f"<Shortest: {self.verdict} under {self.rules}{found}, {self.nodes:,} nodes>"


def shortest(
    position: Position | int | str,
    *,
    rules: Rules | str = DEFAULT,
    scheme: str = DEFAULT,
    max_nodes: Count | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    memory: Size | None = None,
) -> Shortest:
    """Find the win with the fewest card moves, with every card known.

    The arguments are those of `solve`, but `timeout` is 10 seconds unless given, and None lifts
    it. If a limit is hit, the best line and the best bound so far are returned.
    """
    position, rules = playable(position, Terms.of(rules, scheme))
    return watch_shortest(position, rules, Limits.checked(max_nodes, timeout, memory), None)


def watch_shortest(
    position: Position, rules: Rules, limits: Limits, report: Callable[[Shortest], None] | None
) -> Shortest:
    """`report` is given the first win, and then each shorter line or higher bound."""
    solver, start = make_solver(rules, limits), Snapshot.of(position)
    watch = (lambda so_far: report(_replayed(so_far, position, rules))) if report else None
    return _replayed(solver.shortest(*start, watch), position, rules)


def _replayed(found: Found, position: Position, rules: Rules) -> Shortest:
    if is_won := found.verdict == Verdict.WON:
        replay_or_raise(Snapshot.of(position), found.line, rules)
    moves = decode_line(found.line)
    return Shortest(
        verdict=Verdict(found.verdict),
        moves=moves,
        lower_bound=found.lower_bound,
        optimal=is_won and length_of(moves) == found.lower_bound,
        nodes=found.nodes,
        rules=rules,
        position=position,
    )


def length_of(moves: tuple[Move, ...]) -> int:
    return sum(move.card is not None for move in moves)
