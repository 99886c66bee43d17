"""Verdicts on many positions of one game, within limits that they all share."""

import time
from dataclasses import replace

from canfield._core.engines import decode_line, make_solver
from canfield._core.limits import Limits
from canfield._moves import MOVE_CODES, MOVES, Move
from canfield._replay import Snapshot, replay_or_raise
from canfield._rules import Rules
from canfield._solve import Verdict

Line = tuple[Move, ...]

# Every move gets this many nodes first, so that a hard one leaves the easy ones their share.
_FIRST_TRY = 50_000


class Oracle:
    def __init__(self, rules: Rules, limits: Limits) -> None:
        self._rules, self._limits = rules, limits
        self._started = time.monotonic()
        self.nodes = 0

    def decide(self, start: Snapshot, cap: int | None = None) -> tuple[Verdict, Line]:
        """The verdict, with a replayed line if it is won."""
        if (limits := self._left(cap)) is None:
            return Verdict.UNKNOWN, ()
        found = make_solver(self._rules, limits).solve(*start)
        return self._checked(start, found.verdict, found.nodes, found.line)

    def hint(self, start: Snapshot) -> tuple[Verdict, Line, Line]:
        """As `decide`, and the part of the line that leads to progress. Ask this first."""
        found = make_solver(self._rules, self._limits).hint(*start)
        verdict, line = self._checked(start, found.verdict, found.nodes, found.line)
        return verdict, line, decode_line(found.plan)

    def after_each_move(self, start: Snapshot, known: dict[Move, Verdict]) -> dict[Move, Verdict]:
        verdicts = dict.fromkeys(self.legal_moves(start), Verdict.UNKNOWN) | known
        for cap in (_FIRST_TRY, None):
            for move, verdict in verdicts.items():
                if verdict is Verdict.UNKNOWN:
                    piles = start.piles(self._rules)
                    piles.play(MOVE_CODES[move])
                    verdicts[move], _ = self.decide(Snapshot.on(piles), cap)
        return verdicts

    def legal_moves(self, start: Snapshot) -> list[Move]:
        return [MOVES[code] for code in start.piles(self._rules).legal_moves()]

    def _checked(
        self, start: Snapshot, verdict: str, nodes: int, line: memoryview
    ) -> tuple[Verdict, Line]:
        self.nodes += nodes
        if verdict == Verdict.WON:
            replay_or_raise(start, line, self._rules)
        return Verdict(verdict), decode_line(line)

    def _left(self, cap: int | None) -> Limits | None:
        """What is left of the limits, or None if they are spent."""
        nodes, seconds = cap, None
        if self._limits.max_nodes is not None:
            left = self._limits.max_nodes - self.nodes
            nodes = left if cap is None else min(left, cap)
        if self._limits.timeout is not None:
            seconds = self._limits.timeout - (time.monotonic() - self._started)
        if any(limit is not None and limit <= 0 for limit in (nodes, seconds)):
            return None
        return replace(self._limits, max_nodes=nodes, timeout=seconds)
