"""Solving one position, for its verdict, its best score or its shortest win."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from typing import Any

from canfield._core.limits import Count, Limits, Size
from canfield._core.native import LIMIT_NAMES, Found, LimitName, Moves, Snapshot, make_solver
from canfield._model.cards import PACK_SIZE, Move
from canfield._model.position import Position
from canfield._model.rules import Rules
from canfield._model.terms import DEFAULT, Terms
from canfield._pickles import public, public_record
from canfield._solver.game import playable, replayed
from canfield._solver.reasons import why_lost

DEFAULT_TIMEOUT = 10.0  # of `shortest`


@public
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


@public_record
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


@public_record
class Score(TrueIfWon):
    """What `best_score` found, true only for a win. Its other attributes are those of `Result`.

    Attributes:
        cards: The most cards found to reach the foundations, counting those already there.
        moves: A line that gets them there, already replayed. It may change between versions.
        optimal: Whether it is proved that no line gets more. False only if a limit was hit.
        verdict: Whether all 52 can go up. This may be proved "lost" before the score is optimal.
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
        scheme: How a seed becomes a deal: "canfield", "solvitaire" or "pysol".
        max_nodes: Give up after this many nodes.
        timeout: Give up after this many seconds.
        memory: Give up when the search needs more than this, in bytes or such as "500M".
            The default is 1 GiB.
    """
    terms, limits = Terms.of(rules, scheme), Limits.checked(max_nodes, timeout, memory)
    position, rules = playable(position, terms)
    found = make_solver(rules, limits).solve(*(start := Snapshot.of(position)))
    return Result(**_fields(found, start, position, rules), limit=LIMIT_NAMES[found.limit])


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
    position, rules = playable(position, terms)
    found = make_solver(rules, limits, best_score=True).solve(*(start := Snapshot.of(position)))
    shared, limit = _fields(found, start, position, rules), LIMIT_NAMES[found.limit]
    return Score(**shared, cards=found.cards, optimal=found.optimal, limit=limit)


def _fields(found: Found, start: Snapshot, position: Position, rules: Rules) -> dict[str, Any]:
    """Those that all three kinds of result have. The moves are replayed here."""
    outcome = {"verdict": Verdict(found.verdict), "moves": replayed(found, start, rules)}
    return outcome | {"nodes": found.nodes, "rules": rules, "position": position}


@public_record
class Shortest(TrueIfWon):
    """What `shortest` found, true only for a win. Its other attributes are those of `Result`.

    Attributes:
        moves: The shortest line found, already replayed. It may change between versions.
        lower_bound: No win has a `length` below this.
        optimal: Whether it is proved that no win is shorter than `moves`.
        count_turns: Whether draws and redeals count towards the length, as well as card moves.
    """

    verdict: Verdict
    moves: tuple[Move, ...]
    lower_bound: int
    optimal: bool
    nodes: int
    rules: Rules
    position: Position
    count_turns: bool = False

    @property
    def length(self) -> int:
        """The number of card moves, or with `count_turns` of all the moves."""
        return len(self.moves) if self.count_turns else length_of(self.moves)

    def __repr__(self) -> str:
        proof = "optimal" if self.optimal else f"at least {self.lower_bound} needed"
        found = f", {self.length} {unit_of(self)} ({proof})" if self.verdict is Verdict.WON else ""
        return f"<Shortest: {self.verdict} under {self.rules}{found}, {self.nodes:,} nodes>"


def shortest(
    position: Position | int | str,
    *,
    rules: Rules | str = DEFAULT,
    scheme: str = DEFAULT,
    count_turns: bool = False,
    max_nodes: Count | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    memory: Size | None = None,
) -> Shortest:
    """Find the win with the fewest card moves, with every card known.

    With `count_turns`, find the one with the fewest moves of any kind, draws and redeals included.
    The other arguments are those of `solve`, but `timeout` is 10 seconds unless given, and None
    lifts it. If a limit is hit, the best line and the best bound so far are returned.
    """
    position, rules = playable(position, Terms.of(rules, scheme))
    limits = Limits.checked(max_nodes, timeout, memory)
    return watch_shortest(position, rules, limits, None, count_turns=bool(count_turns))


def watch_shortest(
    position: Position,
    rules: Rules,
    limits: Limits,
    report: Callable[[Shortest], None] | None,
    *,
    count_turns: bool,
) -> Shortest:
    """`report` is given the first win, and then each shorter line or higher bound."""

    def checked(found: Found) -> Shortest:
        shared, bound = _fields(found, start, position, rules), found.lower_bound
        best = Shortest(**shared, lower_bound=bound, optimal=False, count_turns=count_turns)
        return replace(best, optimal=bool(best) and best.length == bound)

    start = Snapshot.of(position)
    watch = (lambda so_far: report(checked(so_far))) if report else None
    return checked(make_solver(rules, limits).shortest(*start, watch, count_turns))


def unit_of(found: Shortest) -> str:
    return "moves" if found.count_turns else "card moves"


def length_of(moves: Moves) -> int:
    return sum(move.card is not None for move in moves)
