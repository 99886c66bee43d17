"""What a survey asks of each deal."""

from __future__ import annotations

from dataclasses import asdict, astuple, dataclass
from typing import TYPE_CHECKING

from canfield._core.engines import DEFAULT_MEMORY, make_solver
from canfield._errors import InputError
from canfield._fair.play import make_player
from canfield._rules import Rules

if TYPE_CHECKING:
    from canfield._core_portable import Player, Solver


@dataclass(frozen=True)
class Limits:
    """None is no limit."""

    max_nodes: int | None
    timeout: float | None
    memory: int

    @classmethod
    def checked(cls, max_nodes: int | None, timeout: float | None, memory: int | None) -> Limits:
        make_solver(Rules(), max_nodes=max_nodes, timeout=timeout, memory=memory)
        return cls(
            None if max_nodes is None else int(max_nodes),
            None if timeout is None or timeout > 1e18 else float(timeout),
            DEFAULT_MEMORY if memory is None else int(memory),
        )

    def exceed(self, other: Limits) -> bool:
        """Whether any is higher, so that a deal which `other` left open is worth another try."""
        return any(
            theirs is not None and (ours is None or ours > theirs)
            for ours, theirs in zip(astuple(self), astuple(other), strict=True)
        )


@dataclass(frozen=True, kw_only=True)
class Job:
    rules: Rules
    scheme: str
    limits: Limits
    verify: bool
    solutions: bool
    best_score: bool
    player: str | None = None

    @property
    def needs_lines(self) -> bool:
        return self.solutions or self.verify

    def solver(self) -> Solver | Player:
        if self.player is None:
            return make_solver(
                self.rules, best_score=self.best_score, tidy=self.solutions, **asdict(self.limits)
            )
        if self.best_score:
            raise InputError("a best score needs every card known, so a fair player has none")
        if self.limits != Limits(None, None, DEFAULT_MEMORY):
            raise InputError("a fair player takes no limits, as its games always end")
        return make_player(self.rules, self.player)
