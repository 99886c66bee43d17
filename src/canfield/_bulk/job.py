"""What is asked of each of many deals."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from canfield._bulk.deals import Deals, DealSource
from canfield._core.engines import as_strength, chosen_build, make_player, make_solver
from canfield._core.limits import DEFAULT_LIMITS, Limits
from canfield._errors import InputError
from canfield._rules import Rules
from canfield._terms import Terms

if TYPE_CHECKING:
    from canfield._core._portable import Player, Solver


@dataclass(frozen=True, kw_only=True)
class Job:
    rules: Rules
    scheme: str = "canfield"
    limits: Limits = DEFAULT_LIMITS
    verify: bool = False
    solutions: bool = False
    best_score: bool = False
    player: str | None = None
    without: tuple[str, ...] = ()  # techniques to switch off

    def __post_init__(self) -> None:
        """Refuse what `engine` would, before any work is begun or any file touched."""
        chosen_build()
        if self.player is not None:
            if self.best_score:
                raise InputError("a best score needs every card known, so a fair player has none")
            if self.limits != DEFAULT_LIMITS:
                raise InputError("a fair player takes no limits, as its games always end")
            as_strength(self.player)

    def deals(self, source: DealSource) -> Deals:
        return Deals(source, Terms.of(self.rules, self.scheme))

    def engine(self) -> Solver | Player:
        if self.player is not None:
            return make_player(self.rules, self.player)
        scores, tidy = self.best_score, self.solutions
        return make_solver(
            self.rules, self.limits, best_score=scores, tidy=tidy, without=self.without
        )
