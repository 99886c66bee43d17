"""Solving one position, for its verdict or its best score."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from canfield._cards import PACK_SIZE
from canfield._core.engines import LIMIT_NAMES, LimitName, decode_line, make_solver
from canfield._core.limits import Count, Limits, Size
from canfield._dealing.schemes import playable
from canfield._loss import why_lost
from canfield._moves import Move
from canfield._position import Position
from canfield._replay import Snapshot, replay_or_raise
from canfield._rules import Rules
from canfield._support.pickles import with_later_fields
from canfield._terms import DEFAULT, Terms

if TYPE_CHECKING:
    from canfield._core._portable import Found


class Verdict(StrEnum):
    """Whether a position can be won by a player who knows every card."""

    WON = "won"
    LOST = "lost"
    UNKNOWN = "unknown"


class TrueIfWon:
    __slots__ = ()
    verdict: Verdict

    def __bool__(self) -> bool:
        return self.verdict is Verdict.WON


@with_later_fields
@dataclass(frozen=True, kw_only=True, slots=True)
class Result(TrueIfWon):
    """What `solve` found, true only for a win. Verdicts never change; moves and nodes may.

    Attributes:
        verdict: "won", "lost" (proved) or "unknown" (a limit was hit).
        moves: A winning line, already replayed, with every draw and redeal. Empty unless won.
        nodes: The states that were visited, in the real game and in easier ones.
        rules: The rules that it was solved under.
        position: The position that was solved.
        limit: "nodes", "time" or "memory", whichever left it unknown. Otherwise None.
    """

    verdict: Verdict
    moves: tuple[Move, ...]
    nodes: int
    rules: Rules
    position: Position
    limit: LimitName | None = None

    @property
    def reason(self) -> str | None:
        """Why it is lost, as far as that can be proved in a moment. None unless it is lost."""
        return why_lost(self.position, self.rules) if self.verdict is Verdict.LOST else None

    def __repr__(self) -> str:
        moves = f", {len(self.moves)} moves" if self.verdict is Verdict.WON else ""
        limit = f", out of {self.limit}" if self.limit else ""
        return f"<Result: {self.verdict} under {self.rules}{moves}, {self.nodes:,} nodes{limit}>"


@with_later_fields
@dataclass(frozen=True, kw_only=True, slots=True)
class Score(TrueIfWon):
    """What `best_score` found, true only for a win. An optimal score never changes; moves may.

    Attributes:
        cards: The most cards found to reach the foundations, counting those already there.
        moves: A line that gets them there, already replayed, with every draw and redeal.
        optimal: Whether it is proved that no line gets more. False only if a limit was hit.
        verdict: Whether all 52 can go up. This may be proved "lost" before the score is optimal.
        nodes: The states that were visited, in the real game and in easier ones.
        rules: The rules that it was solved under.
        position: The position that was solved.
        limit: "nodes", "time" or "memory", whichever kept it from being optimal. Otherwise None.
    """

    cards: int
    moves: tuple[Move, ...]
    optimal: bool
    verdict: Verdict
    nodes: int
    rules: Rules
    position: Position
    limit: LimitName | None = None

    def __repr__(self) -> str:
        cards = f"{'' if self.optimal else 'at least '}{self.cards} of {PACK_SIZE} cards"
        return f"<Score: {cards} under {self.rules}, {len(self.moves)} moves, {self.nodes:,} nodes>"


def solve(
    position: Position | int | str,
    *,
    rules: Rules | str = DEFAULT,
    scheme: str = DEFAULT,
    max_nodes: Count | None = None,
    timeout: float | None = None,
    memory: Size | None = None,
) -> Result:
    """Decide a position, or the deal of a seed. A win is replayed before it is returned.

    Args:
        position: A position, or a seed of `scheme`.
        rules: Rules, or the name of a preset.
        scheme: How a seed becomes a deal.
        max_nodes: Give up after this many nodes.
        timeout: Give up after this many seconds.
        memory: Give up when the search needs more than this, in bytes or such as "500M".
            The default is 1 GiB.
    """
    terms, limits = Terms.of(rules, scheme), Limits.checked(max_nodes, timeout, memory)
    return Result(**_search(position, terms, limits)[0])


def best_score(
    position: Position | int | str,
    *,
    rules: Rules | str = DEFAULT,
    scheme: str = DEFAULT,
    max_nodes: Count | None = None,
    timeout: float | None = None,
    memory: Size | None = None,
) -> Score:
    """The most cards that can be on the foundations, with every card known.

    The arguments are those of `solve`. If a limit is hit, the best line so far is returned.
    """
    terms, limits = Terms.of(rules, scheme), Limits.checked(max_nodes, timeout, memory)
    shared, found = _search(position, terms, limits, best_score=True)
    return Score(cards=found.cards, optimal=found.optimal, **shared)


def _search(
    source: Position | int | str, terms: Terms, limits: Limits, best_score: bool = False
) -> tuple[dict[str, Any], Found]:
    """The fields that a `Result` and a `Score` share, and all that the core found."""
    position, rules = playable(source, terms)
    start = Snapshot.of(position)
    found = make_solver(rules, limits, best_score=best_score).solve(*start)
    replay_or_raise(start, found.line, rules, won=found.verdict == Verdict.WON, cards=found.cards)
    return {
        "verdict": Verdict(found.verdict),
        "moves": decode_line(found.line),
        "nodes": found.nodes,
        "rules": rules,
        "position": position,
        "limit": LIMIT_NAMES[found.limit],
    }, found
