"""The statistics of a batch."""

import math
from dataclasses import dataclass
from typing import Any

from canfield._rules import Rules

_Z_95 = 1.959963984540054


@dataclass(frozen=True, kw_only=True, slots=True)
class Summary:
    """The counts of a batch, and the share of deals that can be won with every card known.

    Attributes:
        replayed: Whether the reference engine replayed every win.
        scheme: The seed scheme, or None for a batch of positions.
    """

    won: int
    lost: int
    unknown: int
    replayed: bool
    rules: Rules
    scheme: str | None

    @property
    def deals(self) -> int:
        return self.won + self.lost + self.unknown

    @property
    def rate(self) -> float:
        """The share that is proved won. NaN if there are no deals."""
        return self.won / self.deals if self.deals else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval, widened to hold however the unknown deals turn out."""
        return _wilson_floor(self.won, self.deals), 1 - _wilson_floor(self.lost, self.deals)

    def to_dict(self) -> dict[str, Any]:
        """Everything above, ready for JSON."""
        return {
            "deals": self.deals,
            "won": self.won,
            "lost": self.lost,
            "unknown": self.unknown,
            "rate": self.rate if self.deals else None,
            "interval": list(self.interval),
            "replayed": self.replayed,
            "rules": self.rules.to_dict(),
            "scheme": self.scheme,
        }

    def __str__(self) -> str:
        low, high = self.interval
        replayed = "every win replayed" if self.replayed else "wins not replayed"
        rate = f"At least {self.rate:.2%}" if self.unknown else f"{self.rate:.2%}"
        return (
            f"{self.deals:,} deals under {self.rules}: {self.won:,} won, {self.lost:,} lost, "
            f"{self.unknown:,} unknown; {replayed}\n"
            f"{rate} winnable with every card known (95% interval {low:.2%} to {high:.2%})"
        )


def _wilson_floor(successes: int, trials: int) -> float:
    if not successes:
        return 0.0
    spread = _Z_95 * math.sqrt(successes * (trials - successes) / trials + _Z_95**2 / 4)
    return (successes + _Z_95**2 / 2 - spread) / (trials + _Z_95**2)
