"""The statistics of a batch or a survey: running totals, and what they come to."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from canfield._batches.deals import Seeds
from canfield._batches.results import Results
from canfield._core.native import LOST, UNKNOWN, WON
from canfield._errors import EXAMPLES
from canfield._model.cards import PACK_SIZE
from canfield._model.dealing import Seed
from canfield._model.rules import CASINO_TERMS, Rules, is_casino, payout
from canfield._pickles import public_record

Z_95 = 1.959963984540054


def wilson_floor(successes: int, trials: int) -> float:
    if not successes:
        return 0.0
    spread = Z_95 * math.sqrt(successes * (trials - successes) / trials + Z_95**2 / 4)
    return (successes + Z_95**2 / 2 - spread) / (trials + Z_95**2)


def rate_interval(won: int, lost: int, deals: int) -> tuple[float, float]:
    """Wilson's interval, widened to hold however the other deals turn out."""
    return wilson_floor(won, deals), 1 - wilson_floor(lost, deals)


def mean_and_margin(counts: list[int]) -> tuple[float, float]:
    """Of a sample that holds each whole number `n` `counts[n]` times. The margin is normal."""
    size = sum(counts)
    mean = sum(value * count for value, count in enumerate(counts)) / size
    squares = sum((value - mean) ** 2 * count for value, count in enumerate(counts))
    return mean, Z_95 * math.sqrt(squares / (size - 1) / size) if size > 1 else math.inf


@public_record
class Summary:
    """The counts of some deals, and the share that can be won with every card known.

    Attributes:
        replayed: Whether the reference engine replayed every win.
        scheme: The seed scheme, or None for positions.
        mean_score: The mean of the cards that reach the foundations: the most found, if best
            scores were asked for, or else those of the fair player. Otherwise None.
        score_interval: Its 95% interval, widened to hold whatever the unproved scores really are.
        unproved_scores: How many scores hit a limit before they were proved best.
        player: The fair player, if the deals were played rather than solved. `won` then counts
            its wins. It proves no loss, so `lost` is 0.
        certified: How many losses had their certificates checked, or None if none were asked for.
        uncertified: How many more were chosen, but have proofs too large for the limits.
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
        data = {name: getattr(self, name) for name in ("deals", "won", "lost", "unknown")}
        data |= {"rate": self.rate if self.deals else None, "interval": list(self.interval)}
        data |= {"replayed": self.replayed, "rules": self.rules.to_dict(), "scheme": self.scheme}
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
        style, deals = percent_style(self.interval), f"{self.deals:,} deals under {self.rules}"
        rate, spread = f"{self.rate:{style}}", interval_text(self.interval, style)
        if self.player is not None:
            games = f"{self.won:,} won by the {self.player} player, {self.not_won:,} not won"
            lines = [f"{deals}: {games}; {replayed}", f"{rate} won without peeking {spread}"]
        else:
            verdicts = f"{self.won:,} won, {self.lost:,} lost, {self.unknown:,} unknown"
            rate = f"{'At least ' * bool(self.unknown)}{rate} winnable with every card known"
            lines = [f"{deals}: {verdicts}; {replayed}", f"{rate} {spread}"]
        if self.certified is not None:
            lacking = (
                f"; {self.uncertified:,} that were chosen have proofs too large for the limits"
            )
            checked = f"Certificates checked: {self.certified:,} of the {self.lost:,} losses"
            lines.append(checked + lacking if self.uncertified else checked)
        data, at_least = self.to_dict(), "at least " if self.unproved_scores else ""
        if "mean_score" in data:
            label = "Mean score" if self.player else "Mean best score"
            spread = interval_text(data["score_interval"], ".3f")
            unproved = f"; {self.unproved_scores:,} not proved best" if at_least else ""
            lines.append(f"{label}: {at_least}{self.mean_score:.3f} cards {spread}{unproved}")
        if "mean_payout" in data:
            mean, spread = data["mean_payout"], interval_text(data["payout_interval"], "+.2f")
            lines.append(f"Mean payout: {at_least}{mean:+.2f} {spread}, {CASINO_TERMS}")
        return "\n".join(lines)


def percent_style(interval: tuple[float, float]) -> str:
    """A format with enough decimals to show the width of the interval."""
    width = interval[1] - interval[0]
    return f".{2 + (width < 5e-4) + (width < 5e-5)}%"


def interval_text(interval: tuple[float, float], style: str) -> str:
    return f"(95% interval {interval[0]:{style}} to {interval[1]:{style}})"


class Tally:
    """Its size doesn't grow with the deals."""

    def __init__(
        self, rules: Rules, scheme: str | None, player: str | None, *, verify: bool = False
    ) -> None:
        self._rules, self._scheme, self._player = rules, scheme, player
        self._verdicts = np.zeros(3, np.int64)
        self._any_replayed, self._any_not_replayed = verify, False
        # Deals by their score, and by the most that it may really be.
        self._scores, self._ceilings = np.zeros((2, PACK_SIZE + 1), np.int64)
        self.deals = self.nodes = self._unproved = 0
        self.first_unknown: list[tuple[int, Seed | None]] = []  # each with its place

    def add(self, results: Results, places: NDArray[Any], seeds: Seeds | None) -> None:
        """`places` rise, and say which unknown deals come first."""
        self.count(results)
        for row in np.flatnonzero(results.verdicts == UNKNOWN)[:EXAMPLES]:
            seed = None if seeds is None else seeds.item(row)
            self.first_unknown.append((places.item(row), seed))
        self.first_unknown = sorted(self.first_unknown)[:EXAMPLES]

    @property
    def unknown_seeds(self) -> list[Seed]:
        return [seed for _, seed in self.first_unknown if seed is not None]

    def count(self, results: Results) -> None:
        self.deals += len(results)
        self.nodes += int(results.nodes.sum())
        self._verdicts += [np.count_nonzero(results.verdicts == code) for code in range(3)]
        self._any_replayed |= bool(results.replayed.any())
        self._any_not_replayed |= bool((results.has_line & ~results.replayed).any())
        if results.cards is not None:
            self._scores += np.bincount(results.cards, minlength=PACK_SIZE + 1)
            self._ceilings += np.bincount(results.ceilings, minlength=PACK_SIZE + 1)
            self._unproved += int(np.count_nonzero(results.is_undecided))

    def summary(self) -> Summary:
        mean = interval = None
        if self._scores.any():
            mean, lower_margin = mean_and_margin(self._scores.tolist())
            most, upper_margin = mean_and_margin(self._ceilings.tolist())
            interval = max(mean - lower_margin, 0.0), min(most + upper_margin, PACK_SIZE)
        return Summary(
            won=int(self._verdicts[WON]),
            lost=int(self._verdicts[LOST]),
            unknown=int(self._verdicts[UNKNOWN]),
            replayed=self._any_replayed and not self._any_not_replayed,
            rules=self._rules,
            scheme=self._scheme,
            mean_score=mean,
            score_interval=interval,
            unproved_scores=self._unproved,
            player=self._player,
        )
