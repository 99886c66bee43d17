"""Solving one position."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from canfield._dealing import as_scheme, deal
from canfield._errors import InputError, ReplayError, quote
from canfield._game import verify
from canfield._moves import Move, unpack_line
from canfield._native import LOST, UNKNOWN, WON, make_solver
from canfield._position import Position, check_reachable
from canfield._rows import to_row
from canfield._rules import Rules, as_rules


class Verdict(StrEnum):
    """Whether a position can be won by a player who knows every card."""

    WON = "won"
    LOST = "lost"
    UNKNOWN = "unknown"


_VERDICTS = {WON: Verdict.WON, LOST: Verdict.LOST, UNKNOWN: Verdict.UNKNOWN}


@dataclass(frozen=True, kw_only=True, slots=True)
class Result:
    """What `solve` found. Verdicts never change; moves and nodes may between versions.

    Attributes:
        verdict: "won", "lost" (proved) or "unknown" (a limit was hit).
        moves: A winning line, already replayed, with every draw and redeal. Empty unless won.
        nodes: The states that were visited, in the real game and in easier ones.
        rules: The rules that it was solved under.
        position: The position that was solved.
    """

    verdict: Verdict
    moves: tuple[Move, ...]
    nodes: int
    rules: Rules
    position: Position

    def __repr__(self) -> str:
        moves = f", {len(self.moves)} moves" if self.verdict is Verdict.WON else ""
        return f"<Result: {self.verdict} under {self.rules}{moves}, {self.nodes:,} nodes>"


def solve(
    position: Position | int | str,
    *,
    rules: Rules | str = "canfield",
    scheme: str = "canfield",
    max_nodes: int | None = None,
    timeout: float | None = None,
    memory: int | None = None,
) -> Result:
    """Decide a position, or the deal of a seed. A win is replayed before it is returned.

    Args:
        position: A position, or a seed of `scheme`.
        rules: Rules, or the name of a preset.
        scheme: How a seed becomes a deal.
        max_nodes: Give up after this many nodes.
        timeout: Give up after this many seconds.
        memory: Give up when the tables need more than this many bytes. The default is 1 GiB.
    """
    rules = as_rules(rules)
    as_scheme(scheme)
    solver = make_solver(rules, max_nodes=max_nodes, timeout=timeout, memory=memory)
    if isinstance(position, Mapping) or (isinstance(position, str) and scheme != "pysol"):
        raise InputError(
            f"expected a Position or a seed, not {quote(position)}; "
            'see Position.parse, Position.from_dict, load and scheme="pysol"'
        )
    if not isinstance(position, Position):
        position = deal(position, scheme=scheme)
    check_reachable(position, rules)
    verdict, nodes, line = solver.solve(to_row(position))
    moves = unpack_line(memoryview(line).cast("H"))
    if verdict == WON and not (check := verify(position, moves, rules=rules)):
        raise ReplayError(position.to_text(), str(rules), check.reason)
    return Result(
        verdict=_VERDICTS[verdict], moves=moves, nodes=nodes, rules=rules, position=position
    )
