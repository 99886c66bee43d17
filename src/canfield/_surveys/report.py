"""What is in a store, read a file at a time: its statistics, its picture, its wrong solutions."""

import io
import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from canfield._batches.checks import check_all
from canfield._batches.deals import checked_deals
from canfield._batches.results import Results
from canfield._batches.summary import (
    Z_95,
    Tally,
    interval_text,
    mean_and_margin,
    percent_style,
    rate_interval,
)
from canfield._core.limits import thread_count
from canfield._core.native import LOST, UNKNOWN, VERDICT_NAMES, WON
from canfield._errors import InputError, listed, located, reason_for
from canfield._input.seeds import seed_text
from canfield._model.cards import PACK_SIZE
from canfield._model.dealing import Seed
from canfield._saving import Output
from canfield._support.extras import progress_bar
from canfield._surveys.sample import common
from canfield._surveys.store import Layout, Part, Store, span_of

_QUANTILES = {"median": 0.5, "p90": 0.9, "p99": 0.99, "p999": 0.999}
_COSTS = (
    "Nodes a deal: mean {mean:,.0f}, median {median:,}, 90% {p90:,}, 99% {p99:,}, 99.9% {p999:,}, "
    "worst {worst:,} (seed {worst_seed})"
)
_EXAMPLES = 10
_SIGNIFICANT_DIGITS = 3
_DECADES_SHOWN = 3  # the first estimates are so rough that they would flatten the rest
_SIGNATURE = "Plotted by canfield report"
_LOOKS = np.unique(np.geomspace(10, 1e15, 14 * 40).astype(np.int64))


class Report:
    def __init__(self, store: Store, layout: Layout) -> None:
        self.tally = Tally(layout.rules, layout.scheme, layout.player)
        self.costs: Counter[int] = Counter()  # deals by their nodes, rounded down
        self.worst: tuple[int, Seed] = (-1, 0)  # nodes and seed
        self.history: list[tuple[int, int, int]] = []  # won, lost and deals, as the deals add up
        self._damaged = [path.name for path in store.damaged]
        self.versions: set[str] = set()
        ends: list[tuple[int, Seed]] = []
        for _, part in store.parts():
            self._add(part)
            ends += [(part.keys.item(end), part.seeds.item(end)) for end in (0, -1)]
        (first, self.first_seed), (last, self.last_seed) = min(ends), max(ends)
        self.is_consecutive = last - first + 1 == self.tally.deals
        self.summary = self.tally.summary()
        self.history.append(self._counts())

    def cost(self) -> dict[str, Any]:
        """The distribution of nodes. The quantiles have three significant digits."""
        nodes, counts = np.array(sorted(self.costs.items())).T
        at_most = np.cumsum(counts)
        quantiles = {
            name: int(nodes[np.searchsorted(at_most, math.ceil(share * self.tally.deals))])
            for name, share in _QUANTILES.items()
        }
        mean = self.tally.nodes / self.tally.deals
        return {"mean": mean, **quantiles, "worst": self.worst[0], "worst_seed": self.worst[1]}

    def to_dict(self) -> dict[str, Any]:
        return self.summary.to_dict() | {
            "first_seed": self.first_seed,
            "last_seed": self.last_seed,
            "consecutive": self.is_consecutive,
            "first_unknown_seeds": self.tally.unknown_seeds,
            "nodes": self.tally.nodes,
            "cost": self.cost(),
            "versions": sorted(self.versions),
            "damaged_files": self._damaged,
        }

    def text(self, name: str) -> str:
        unknown = listed(self.tally.unknown_seeds, self.summary.unknown)
        costs = _COSTS.format(**self.cost()) + (f"\nUnknown: {unknown}" if unknown else "")
        seeds = f"{seed_text(self.first_seed)} to {seed_text(self.last_seed)}"
        seeds = f"Seeds {seeds}" if self.is_consecutive else f"Some seeds from {seeds}"
        return f"{self.summary}\n{seeds} of the {self.summary.scheme} scheme, in {name}\n{costs}"

    def _counts(self) -> tuple[int, int, int]:
        so_far = self.tally.summary()
        return so_far.won, so_far.lost + so_far.not_won, so_far.deals

    def _add(self, part: Part) -> None:
        results, (won_before, lost_before, before) = part.results, self._counts()
        self.tally.add(results, part.keys, part.seeds)
        self.versions.update(run.version for run in part.runs)

        won, lost = np.cumsum(results.verdicts == WON), np.cumsum(results.verdicts == LOST)
        for deals in _LOOKS[(before < _LOOKS) & (self.tally.deals >= _LOOKS)].tolist():
            row = deals - before - 1
            self.history.append((won_before + int(won[row]), lost_before + int(lost[row]), deals))

        nodes = results.nodes
        digits = np.log10(np.maximum(nodes, 1)).astype(int) + 1
        unit = (10 ** np.maximum(digits - _SIGNIFICANT_DIGITS, 0)).astype(np.uint64)
        rounded, counts = np.unique(nodes // unit * unit, return_counts=True)
        self.costs.update(dict(zip(rounded.tolist(), counts.tolist(), strict=True)))
        if (most := int(nodes.max())) > self.worst[0]:
            self.worst = most, part.seeds.item(int(nodes.argmax()))


class Comparison(NamedTuple):
    """Over the deals that both stores hold. Only the first wins a deal if the second loses it."""

    deals: int
    difference: float  # the first's rate less the second's
    interval: tuple[float, float]  # widened to hold however the unknown deals turn out
    only_first: int
    only_second: int
    unknown: int  # in either
    only_first_seeds: list[Seed]
    only_second_seeds: list[Seed]
    score_difference: float | None  # in cards a deal, if both have scores
    score_interval: tuple[float, float] | None  # widened for any that aren't proved best

    def text(self, first: str, second: str) -> str:
        style = f"+{percent_style(self.interval)}"
        figure = f"{self.difference:{style}} {interval_text(self.interval, style)}"
        lines = [f"{first} less {second}, on the {self.deals:,} deals in both: {figure}"]
        for name, count, seeds in (
            (first, self.only_first, self.only_first_seeds),
            (second, self.only_second, self.only_second_seeds),
        ):
            examples = f" (seeds {listed(seeds, count)})" if count else ""
            lines.append(f"Won only in {name}: {count:,}{examples}")
        if self.score_interval:
            spread = interval_text(self.score_interval, "+.3f")
            lines.append(f"Difference in score: {self.score_difference:+.3f} cards a deal {spread}")
        return "\n".join(lines + [f"Unknown in either: {self.unknown:,}"] * bool(self.unknown))


def difference_floor(gains: int, losses: int, pairs: int) -> float:
    """The low end for a difference of paired rates, by Bonett and Price's adjustment of Wald's."""
    gain, loss = (gains + 1) / (pairs + 2), (losses + 1) / (pairs + 2)
    spread = Z_95 * math.sqrt((gain + loss - (gain - loss) ** 2) / (pairs + 2))
    return max(gain - loss - spread, -1.0)


def compare(first: Store, second: Store) -> Comparison:
    pairs = np.zeros((3, 3), np.int64)  # by the first verdict, then the second
    examples: dict[tuple[int, int], list[Seed]] = {(WON, LOST): [], (LOST, WON): []}
    gains = np.zeros((3, 2 * PACK_SIZE + 1), np.int64)  # deals, as `_gains_between` counts them
    for _, ours in first.parts():
        for _, theirs in second.parts(span_of(ours.keys)):
            our_rows, their_rows = common(ours.keys, theirs.keys)
            cells = 3 * ours.results.verdicts[our_rows] + theirs.results.verdicts[their_rows]
            pairs += np.bincount(cells, minlength=9).reshape(3, 3)
            gains += _gains_between(ours.results[our_rows], theirs.results[their_rows])
            for (our_verdict, their_verdict), seeds in examples.items():
                rows = our_rows[cells == 3 * our_verdict + their_verdict]
                seeds.extend(ours.seeds[rows[: _EXAMPLES - len(seeds)]].tolist())
    if not (deals := int(pairs.sum())):
        raise InputError(f"{first.folder} and {second.folder} have no seed in common")

    only_first, only_second = int(pairs[WON, LOST]), int(pairs[LOST, WON])
    maybe_only_first = int(pairs[np.ix_([WON, UNKNOWN], [LOST, UNKNOWN])].sum())
    maybe_only_second = int(pairs[np.ix_([LOST, UNKNOWN], [WON, UNKNOWN])].sum())
    low = difference_floor(only_first, maybe_only_second, deals)
    high = -difference_floor(only_second, maybe_only_first, deals)
    difference = int(pairs[WON].sum() - pairs[:, WON].sum()) / deals
    unknown = deals - int(pairs[np.ix_([WON, LOST], [WON, LOST])].sum())
    counts = only_first, only_second, unknown
    firsts = examples[WON, LOST], examples[LOST, WON]
    return Comparison(deals, difference, (low, high), *counts, *firsts, *_mean_gain(gains))


def _gains_between(ours: Results, theirs: Results) -> Any:
    """Deals by our score less theirs, from -52 up: as found, at the least, and at the most."""
    if ours.cards is None or theirs.cards is None:
        return 0
    pairs = (ours.cards, theirs.cards), (ours.cards, theirs.ceilings), (ours.ceilings, theirs.cards)
    return [np.bincount(PACK_SIZE + a - b, minlength=2 * PACK_SIZE + 1) for a, b in pairs]


def _mean_gain(gains: Any) -> tuple[float | None, tuple[float, float] | None]:
    if not gains.any():
        return None, None
    (mean, _), (least, below), (most, above) = map(mean_and_margin, gains.tolist())
    low, high = max(least - below, 0), min(most + above, 2 * PACK_SIZE)
    return mean - PACK_SIZE, (low - PACK_SIZE, high - PACK_SIZE)


def save_plot(name: str, reports: list[tuple[str, Report]]) -> None:
    """The estimate as it converges, and the tail of the cost."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    name = name if Path(name).suffix else f"{name}.png"
    file = Output(name, "plot", lambda start: _SIGNATURE.encode() in start)
    figure = Figure(figsize=(11, 4.2), layout="constrained")
    estimate, tail = figure.subplots(1, 2)
    for store, report in reports:
        deals = report.summary.deals
        history = [look for look in report.history if look[2] * 10**_DECADES_SHOWN >= deals]
        won, _, seen = np.array(history).T
        low, high = np.array([rate_interval(*look) for look in history]).T
        player = f", {report.summary.player} player" if report.summary.player else ""
        label = f"{store}: {report.summary.rules}{player}"
        estimate.plot(seen, won / seen, label=label.replace("$", r"\$"))
        estimate.fill_between(seen, low, high, alpha=0.25)

        nodes, counts = np.array(sorted(report.costs.items(), reverse=True)).T
        tail.step(np.maximum(nodes, 1), np.cumsum(counts) / deals, where="post")

    what = "Won" if any(report.summary.player for _, report in reports) else "Winnable"
    estimate.set(xscale="log", xlabel="Deals", title=f"{what}, with the 95% interval")
    estimate.yaxis.set_major_formatter(PercentFormatter(1))
    estimate.legend()
    tail.set(xscale="log", yscale="log", xlabel="Nodes", title="Share that cost at least this")
    for axes in estimate, tail:
        axes.grid(alpha=0.3)
    form = Path(file.name).suffix[1:].lower()
    signed = {"Title": _SIGNATURE} if form in {"png", "svg", "pdf"} else None
    try:
        figure.savefig(picture := io.BytesIO(), format=form, dpi=120, metadata=signed)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"{file.name}: can't write the plot: {reason_for(error)}") from None
    file.write(picture.getvalue())


def wrong_solutions(
    store: Store, threads: int | None, seen: Counter[str]
) -> Iterator[dict[str, Any]]:
    """Replay them all. `seen` counts the "deals" and the "solutions"."""
    with progress_bar("Replaying", sum(store.rows.values()), shown=True) as show:
        for name, whole in store.parts(solutions=True):
            has_moves = whole.frame["solution"].is_valid().to_numpy()
            part = whole.take(np.flatnonzero(whole.results.has_line | has_moves))
            with located(str(store.folder / name)):
                deals, claimed = checked_deals(part.seeds, part.deals.terms), part.results
                found = check_all(deals, part.frame["solution"], thread_count(threads))
            is_wrong = ~found.legal | ((claimed.verdicts == WON) != found.won) | ~claimed.has_line
            is_wrong |= claimed.cards is not None and found.cards != claimed.cards
            for row in np.flatnonzero(is_wrong).tolist():
                score = "" if claimed.cards is None else f" with {claimed.cards[row]} cards up"
                claim = f"{VERDICT_NAMES[claimed.verdicts[row]]}{score}"
                unshown = f"the moves don't show that it is {claim}"
                reason = unshown if found.legal[row] else found.reason(row)
                yield {"seed": part.seeds.item(row), "file": name, "reason": reason}
            seen.update(deals=len(whole.keys), solutions=len(deals))
            show(seen["deals"])
