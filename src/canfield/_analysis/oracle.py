"""Verdicts on many positions of one game, within limits that they all share."""

from __future__ import annotations

import time
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from canfield._cards import PACK_SIZE
from canfield._core.engines import make_solver
from canfield._engine_compiled import Table
from canfield._errors import ReplayError
from canfield._formats.rows import position_on, to_row
from canfield._game import verify
from canfield._moves import MOVE_CODES, MOVES, Move, unpack_line
from canfield._position import Position
from canfield._rules import Rules
from canfield._solve import VERDICTS, Verdict

if TYPE_CHECKING:
    from canfield._core_portable import Solver

Line = tuple[Move, ...]

# Every move gets this many nodes first, so that a hard one leaves the easy ones their share.
_FIRST_TRY = 50_000


class Snapshot(NamedTuple):
    """A position in the form that both engines take, which is far quicker to make."""

    row: bytes
    redeals: int

    @classmethod
    def of(cls, position: Position) -> Snapshot:
        return cls(to_row(position), position.redeals)

    @classmethod
    def on(cls, table: Table) -> Snapshot:
        piles = [table.reserve, *table.columns, table.waste, table.stock[::-1]]
        row = bytes([table.base, *map(len, piles), *chain(*piles, *table.foundations)])
        return cls(row, table.redeals)

    def table(self, rules: Rules) -> Table:
        return Table(self.row, self.redeals, rules)

    def replay(self, line: bytes, rules: Rules) -> Line:
        """The moves of a packed line, which must win from here in the reference engine."""
        packed = memoryview(line).cast("H")
        moves = unpack_line(packed)
        if self.table(rules).cards_up_after(packed) != PACK_SIZE:
            position = position_on(self.table(rules))
            reason = verify(position, moves, rules=rules).reason
            raise ReplayError(position.to_text(), str(rules), reason)
        return moves


class Judge:
    def __init__(
        self, rules: Rules, *, max_nodes: int | None, timeout: float | None, memory: int | None
    ) -> None:
        # Making this one checks the limits.
        self._first = make_solver(rules, max_nodes=max_nodes, timeout=timeout, memory=memory)
        self._rules = rules
        self._max_nodes = max_nodes
        self._timeout = timeout
        self._memory = memory
        self._started = time.monotonic()
        self.nodes = 0

    def decide(self, start: Snapshot, cap: int | None = None) -> tuple[Verdict, Line]:
        """The verdict, with a replayed line if it is won."""
        if (solver := self._solver(cap)) is None:
            return Verdict.UNKNOWN, ()
        code, nodes, _, _, line = solver.solve(*start)
        return self._checked(start, code, nodes, line)

    def advise(self, start: Snapshot) -> tuple[Verdict, Line, Line]:
        """As `decide`, and the part of the line that leads to progress. Ask this first."""
        code, nodes, plan, rest = self._first.advise(*start)
        verdict, line = self._checked(start, code, nodes, plan + rest)
        return verdict, line, unpack_line(memoryview(plan).cast("H"))

    def after_each_move(self, start: Snapshot, known: dict[Move, Verdict]) -> dict[Move, Verdict]:
        verdicts = dict.fromkeys(self.legal_moves(start), Verdict.UNKNOWN) | known
        for cap in (_FIRST_TRY, None):
            for move, verdict in verdicts.items():
                if verdict is Verdict.UNKNOWN:
                    table = start.table(self._rules)
                    table.play(MOVE_CODES[move])
                    verdicts[move], _ = self.decide(Snapshot.on(table), cap)
        return verdicts

    def legal_moves(self, start: Snapshot) -> list[Move]:
        refusal = start.table(self._rules).refusal
        return [move for code, move in enumerate(MOVES) if not refusal(code)]

    def _checked(self, start: Snapshot, code: int, nodes: int, line: bytes) -> tuple[Verdict, Line]:
        self.nodes += nodes
        verdict = VERDICTS[code]
        return verdict, start.replay(line, self._rules) if verdict is Verdict.WON else ()

    def _solver(self, cap: int | None) -> Solver | None:
        """One for what is left of the limits, or None if they are spent."""
        nodes, seconds = cap, None
        if self._max_nodes is not None:
            left = int(self._max_nodes) - self.nodes
            nodes = left if cap is None else min(left, cap)
        if self._timeout is not None:
            seconds = min(self._timeout, 2**63) - (time.monotonic() - self._started)
        if any(limit is not None and limit <= 0 for limit in (nodes, seconds)):
            return None
        return make_solver(self._rules, max_nodes=nodes, timeout=seconds, memory=self._memory)
