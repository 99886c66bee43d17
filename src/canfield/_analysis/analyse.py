"""The verdict of every legal move, and the move to play."""

from dataclasses import dataclass, field

from canfield._analysis.hint_text import explain
from canfield._analysis.oracle import Oracle
from canfield._core.limits import Count, Limits, Size
from canfield._dealing.schemes import playable
from canfield._loss import why_lost
from canfield._moves import Move
from canfield._position import Position
from canfield._replay import Snapshot
from canfield._rules import Rules
from canfield._solve import TrueIfWon, Verdict
from canfield._terms import DEFAULT, Terms


@dataclass(frozen=True, kw_only=True, slots=True)
class Analysis(TrueIfWon):
    """What `analyse` found, true only for a win. Verdicts never change; `best` and `line` may.

    Attributes:
        verdict: That of the position itself.
        verdicts: For every legal move, draws and redeals included, the verdict after it.
        best: The move to play. Following it always wins, and never circles. None if the position
            is lost, the game is over, or a limit was hit before the move was chosen.
        line: A winning line, already replayed, which starts with `best`. Empty unless won.
        nodes: The states that were visited.
        rules: The rules that it was analysed under.
        position: The position that was analysed.
    """

    verdict: Verdict
    verdicts: dict[Move, Verdict] = field(hash=False)
    best: Move | None
    line: tuple[Move, ...]
    nodes: int
    rules: Rules
    position: Position
    _plan: tuple[Move, ...]

    @property
    def reason(self) -> str:
        """What `best` is for, or else why there is none, in a player's words."""
        if self.verdict is Verdict.LOST:
            return why_lost(self.position, self.rules)
        if self._plan:
            return explain(self.position, self._plan, self.rules)
        if self.verdict is Verdict.UNKNOWN:
            return "a limit was hit before the position was decided"
        return "a limit was hit before a move was chosen" if self.line else "the game is won"

    def __repr__(self) -> str:
        best = f", best {self.best}" if self.best else ""
        return f"<Analysis: {self.verdict} under {self.rules}{best}, {self.nodes:,} nodes>"


def analyse(
    position: Position | int | str,
    *,
    rules: Rules | str = DEFAULT,
    scheme: str = DEFAULT,
    max_nodes: Count | None = None,
    timeout: float | None = None,
    memory: Size | None = None,
) -> Analysis:
    """Decide every legal move, and choose one to play, with every card known.

    The arguments are those of `solve`, and the limits cover the whole call. A limit can leave
    `best` as None, but never changes it to another move.
    """
    position, rules = playable(position, Terms.of(rules, scheme))
    oracle = Oracle(rules, Limits.checked(max_nodes, timeout, memory))
    start = Snapshot.of(position)
    verdict, line, plan = oracle.hint(start)
    if verdict is Verdict.WON:
        verdicts = oracle.after_each_move(start, dict.fromkeys(line[:1], Verdict.WON))
    else:
        verdicts = dict.fromkeys(oracle.legal_moves(start), verdict)
    return Analysis(
        verdict=verdict,
        verdicts=verdicts,
        best=plan[0] if plan else None,
        line=line,
        nodes=oracle.nodes,
        rules=rules,
        position=position,
        _plan=plan,
    )
