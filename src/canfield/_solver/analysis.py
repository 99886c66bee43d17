"""The verdicts of moves: which to play next, and which lost a game."""

import time
from collections.abc import Iterable
from dataclasses import field
from itertools import product

from canfield._core.limits import Count, Limits, Size
from canfield._core.native import Found, Moves, Snapshot, decode_line, make_solver
from canfield._input.moves import line_of
from canfield._model.cards import MOVES, Move
from canfield._model.position import Position
from canfield._model.rules import Rules
from canfield._model.terms import DEFAULT, Terms
from canfield._pickles import public_record
from canfield._solver import game
from canfield._solver.reasons import explain, why_lost
from canfield._solver.solve import TrueIfWon, Verdict

# Every move gets this many nodes first, so that a hard one leaves the easy ones their share.
_FIRST_TRY = 50_000


class Oracle:
    """Verdicts on many positions of one game, within limits that they all share."""

    def __init__(self, rules: Rules, limits: Limits) -> None:
        self._rules, self._limits, self._started = rules, limits, time.perf_counter()
        self.nodes = 0

    def decide(self, start: Snapshot, cap: int | None = None) -> tuple[Verdict, Moves]:
        """The verdict, with a replayed line if it is won."""
        nodes, seconds = cap, None
        if self._limits.max_nodes is not None:
            nodes = min(left := self._limits.max_nodes - self.nodes, cap or left)
        if self._limits.timeout is not None:
            seconds = self._limits.timeout - (time.perf_counter() - self._started)
        if any(limit is not None and limit <= 0 for limit in (nodes, seconds)):
            return Verdict.UNKNOWN, ()
        limits = Limits(nodes, seconds, self._limits.memory)
        return self.counted(make_solver(self._rules, limits).solve(*start), start)

    def counted(self, found: Found, start: Snapshot) -> tuple[Verdict, Moves]:
        self.nodes += found.nodes
        return Verdict(found.verdict), game.replayed(found, start, self._rules)

    def of_each_move(self, start: Snapshot, known: dict[Move, Verdict]) -> dict[Move, Verdict]:
        after = game.after_each_move(start, self._rules)
        verdicts = dict.fromkeys(after, Verdict.UNKNOWN) | known
        for cap, move in product((_FIRST_TRY, None), after):
            if verdicts[move] is Verdict.UNKNOWN:
                verdicts[move], _ = self.decide(after[move], cap)
        return verdicts


@public_record
class Analysis(TrueIfWon):
    """What `analyse` found, true only for a win. Verdicts never change; `best` and `line` may.

    Attributes:
        verdict: That of the position itself. `nodes`, `rules` and `position` are as in `Result`.
        verdicts: For every legal move, draws and redeals included, the verdict after it.
        best: The move to play. Following it always wins, and never circles. None if the position
            is lost, the game is over, or a limit was hit before the move was chosen.
        line: A winning line, already replayed, which starts with `best`. Empty unless won.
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
    position, rules = game.playable(position, Terms.of(rules, scheme))
    limits, start = Limits.checked(max_nodes, timeout, memory), Snapshot.of(position)
    oracle, found = Oracle(rules, limits), make_solver(rules, limits).hint(*start)
    (verdict, line), plan = oracle.counted(found, start), decode_line(found.plan)
    if verdict is Verdict.WON:
        verdicts = oracle.of_each_move(start, dict.fromkeys(line[:1], Verdict.WON))
    else:
        verdicts = {MOVES[code]: verdict for code in start.piles(rules).legal_moves()}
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


@public_record
class Review:
    """What `review` found. `nodes` and `rules` are as in `Result`.

    Attributes:
        index: The first move after which the game could not be won, counted from 0 with draws
            included. None if it was lost from the start or never lost, or if a limit was hit.
        move: That move, or None.
        alternatives: The moves that are proved to keep the win in its place.
        position: The position before that move. Without one, it is the last position that is
            known to be winnable, or else the first.
        line: A winning line from `position`, already replayed. Empty if there is none.
        start: The verdict before the first move.
        end: The verdict after the last move.
        complete: False if a limit was hit, so that `index` or some alternatives may be missing.
        reason: The finding, in a player's words.
    """

    index: int | None
    move: Move | None
    alternatives: tuple[Move, ...]
    position: Position
    line: tuple[Move, ...]
    start: Verdict
    end: Verdict
    complete: bool
    reason: str
    nodes: int
    rules: Rules

    def __repr__(self) -> str:
        return f"<Review under {self.rules}: {self.reason}>"


def review(
    position: Position | int | str,
    moves: Iterable[Move | str] | str,
    *,
    rules: Rules | str = DEFAULT,
    scheme: str = DEFAULT,
    max_nodes: Count | None = None,
    timeout: float | None = None,
    memory: Size | None = None,
) -> Review:
    """Find the first move after which a game could not be won, even with every card known.

    `moves` takes any form that `verify` does, and an illegal one raises `IllegalMoveError`. The
    other arguments are those of `solve`, and the limits cover the whole call.
    """
    given = line_of(moves)
    position, rules = game.start_of_line(position, given, Terms.of(rules, scheme))
    oracle, played = Oracle(rules, Limits.checked(max_nodes, timeout, memory)), given.moves()
    steps = [first := Snapshot.of(position), *game.snapshots_after(first, played, rules)]
    won, lost, line = _bisect(steps, oracle)
    start = Verdict.LOST if lost == 0 else Verdict.UNKNOWN if won is None else Verdict.WON
    end = Verdict.WON if won == len(played) else Verdict.UNKNOWN if lost is None else Verdict.LOST

    index, move, verdicts, is_settled = None, None, {}, True
    if won is not None and lost == won + 1:
        index, move, after = won, played[won], steps[won + 1].position()
        known = {move: Verdict.LOST} | dict.fromkeys(line[:1], Verdict.WON)
        verdicts = oracle.of_each_move(steps[won], known)
        reason = f"move {won + 1} ({move}) lost the game: from then on, {why_lost(after, rules)}"
    elif start is Verdict.LOST:
        reason = f"the game was lost from the start: {why_lost(position, rules)}"
    elif end is Verdict.WON:
        reason = "no move lost the game: it " + ("can still be won" if line else "is won")
    else:
        reason, is_settled = _what_is_proved(won, lost), False
    return Review(
        index=index,
        move=move,
        alternatives=tuple(other for other in verdicts if verdicts[other] is Verdict.WON),
        position=steps[won or 0].position(),
        line=line,
        start=start,
        end=end,
        complete=is_settled and Verdict.UNKNOWN not in verdicts.values(),
        reason=reason,
        nodes=oracle.nodes,
        rules=rules,
    )


def _bisect(steps: list[Snapshot], oracle: Oracle) -> tuple[int | None, int | None, Moves]:
    """The last position that is proved won, the first that is proved lost, and a win from the one.

    No move makes a lost position winnable, so all that are won come before all that are lost.
    """
    won, lost, probe = -1, len(steps), len(steps) - 1  # if the last is won, all are
    win: Moves = ()
    while lost - won > 1:
        verdict, line = oracle.decide(steps[probe])
        if verdict is Verdict.UNKNOWN:
            break
        won, lost, win = (probe, lost, line) if verdict is Verdict.WON else (won, probe, win)
        probe = (won + 1 + lost) // 2
    return won if won >= 0 else None, lost if lost < len(steps) else None, win


def _what_is_proved(won: int | None, lost: int | None) -> str:
    facts = [
        f"{fact} {f'after move {moves}' if moves else 'at the start'}"
        for fact, moves in (("could be won", won), ("was lost", lost))
        if moves is not None
    ]
    known = f"; the game {' and '.join(facts)}" if facts else " before any position was decided"
    return f"a limit was hit{known}"
