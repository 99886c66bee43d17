"""A picture of reports: the estimate converging, and the tail of the cost."""

import io
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from canfield._errors import InputError
from canfield._support.checks import reason_for
from canfield._support.safe_files import Output
from canfield._support.statistics import rate_interval
from canfield._surveys.reports.report import Report

# The first estimates are so rough that they would flatten the rest.
_DECADES_SHOWN = 3
_SIGNATURE = "Plotted by canfield report"


def plot_file(name: str) -> Output:
    name = name if Path(name).suffix else f"{name}.png"
    return Output(name, "plot", lambda start: _SIGNATURE.encode() in start)


def save_plot(file: Output, reports: list[tuple[str, Report]]) -> None:
    figure = Figure(figsize=(11, 4.2), layout="constrained")
    estimate, tail = figure.subplots(1, 2)
    for name, report in reports:
        deals = report.summary.deals
        history = [look for look in report.history if look[2] * 10**_DECADES_SHOWN >= deals]
        won, _, seen = np.array(history).T
        low, high = np.array([rate_interval(*look) for look in history]).T
        player = f", {report.summary.player} player" if report.summary.player else ""
        label = f"{name}: {report.summary.rules}{player}"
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
