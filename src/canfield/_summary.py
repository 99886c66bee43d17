"""The statistics of a batch or a survey."""

import math
from dataclasses import dataclass
from typing import Any

from canfield._rules import CASINO_TERMS, Rules, is_casino, payout
from canfield._support.pickles import with_later_fields
from canfield._support.statistics import rate_interval


@with_later_fields
@dataclass(frozen=True, kw_only=True, slots=True)
class Summary:
    """The counts of some deals, and the share that can be won with every card known.

    Attributes:
        replayed: Whether the reference engine replayed every win.
        scheme: The seed scheme, or None for positions.
        mean_score: The mean of the most cards found to reach the foundations, if best scores
            were asked for. Otherwise None.
        score_interval: Its 95% interval, widened to hold whatever the unproved scores really are.
        unproved_scores: How many scores hit a limit before they were proved best.
        player: The fair player, if the deals were played rather than solved. `won` then counts
            its wins. It proves no loss, so `lost` is 0.
        certified: How many losses had their certificates checked, or None if none were asked for.
        uncertified: How many more were chosen, but are beyond the scope of certificates or a limit.
        not_won: The games that the fair player didn't win, which may have been winnable.
    """

    won: int
    lost: int
    unknown: int
    replayed: bool
    rules: Rules
    scheme: str | None
    mean_score: float | None = None
    score_interval: tuple[float, float] | None = None
    unproved_scores: int = 0
    player: str | None = None
    certified: int | None = None
    uncertified: int = 0
    not_won: int = 0

    def __post_init__(self) -> None:
        if self.player is not None:  # the core, and older pickles, count those games as lost
            object.__setattr__(self, "not_won", self.not_won + self.lost)
            object.__setattr__(self, "lost", 0)

    @property
    def deals(self) -> int:
        return self.won + self.lost + self.not_won + self.unknown

    @property
    def rate(self) -> float:
        """The share that is proved won. NaN if there are no deals."""
        return self.won / self.deals if self.deals else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval, widened to hold however the unknown deals turn out."""
        return rate_interval(self.won, self.lost + self.not_won, self.deals)

    def to_dict(self) -> dict[str, Any]:
        """Everything above, ready for JSON."""
        data = {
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
        if self.player is not None:
            data |= {"player": self.player, "not_won": self.not_won}
        if self.certified is not None:
            data |= {"certified": self.certified, "uncertified": self.uncertified}
        if self.mean_score is not None and self.score_interval is not None:
            data["mean_score"] = self.mean_score
            data["score_interval"] = list(self.score_interval)
            data["unproved_scores"] = self.unproved_scores
            if is_casino(self.rules):
                data["mean_payout"] = payout(self.mean_score)
                data["payout_interval"] = list(map(payout, self.score_interval))
        return data

    def __str__(self) -> str:
        if not self.deals:
            return f"0 deals under {self.rules}, so there is no rate"
        replayed = "every win replayed" if self.replayed else "wins not replayed"
        style = percent_style(self.interval)
        if self.player is not None:
            return (
                f"{self.deals:,} deals under {self.rules}: {self.won:,} won by the {self.player} "
                f"player, {self.not_won:,} not won; {replayed}\n"
                f"{self.rate:{style}} won without peeking {interval_text(self.interval, style)}"
            )
        rate = f"At least {self.rate:{style}}" if self.unknown else f"{self.rate:{style}}"
        lines = [
            f"{self.deals:,} deals under {self.rules}: {self.won:,} won, {self.lost:,} lost, "
            f"{self.unknown:,} unknown; {replayed}",
            f"{rate} winnable with every card known {interval_text(self.interval, style)}",
        ]
        if self.certified is not None:
            lacking = f"; {self.uncertified:,} that were chosen had none, for these rules or limits"
            lines.append(
                f"Certificates checked: {self.certified:,} of the {self.lost:,} losses"
                f"{lacking if self.uncertified else ''}"
            )
        data = self.to_dict()
        at_least = "at least " if self.unproved_scores else ""
        if "mean_score" in data:
            unproved = f"; {self.unproved_scores:,} not proved best" if at_least else ""
            lines.append(
                f"Mean best score: {at_least}{self.mean_score:.3f} cards "
                f"{interval_text(data['score_interval'], '.3f')}{unproved}"
            )
        if "mean_payout" in data:
            lines.append(
                f"Mean payout: {at_least}{data['mean_payout']:+.2f} "
                f"{interval_text(data['payout_interval'], '+.2f')}, "
                f"{CASINO_TERMS}"
            )
        return "\n".join(lines)


def percent_style(interval: tuple[float, float]) -> str:
    """A format with enough decimals to show the width of the interval."""
    width = interval[1] - interval[0]
    return f".{2 + (width < 5e-4) + (width < 5e-5)}%"


def interval_text(interval: tuple[float, float], style: str) -> str:
    return f"(95% interval {interval[0]:{style}} to {interval[1]:{style}})"
