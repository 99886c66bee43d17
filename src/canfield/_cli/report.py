"""`canfield report`."""

from __future__ import annotations

import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from canfield._cli.options import json_option, rules_options, unused_threads_option
from canfield._cli.output import Status, attributes, listed, print_json, warn
from canfield._errors import InputError
from canfield._summary import interval_text, percent_style
from canfield._support.extras import require_extra
from canfield._terms import SCHEME_NAMES, Terms

if TYPE_CHECKING:
    from canfield._surveys.reports.report import Comparison, Report

_COST_LABELS = {"median": "median", "p90": "90%", "p99": "99%", "p999": "99.9%"}


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("other", metavar="[OTHER_DIR]", required=False)
@click.option("--plot", metavar="FILE", help="Draw the estimate and the cost, as PNG, SVG or PDF.")
@click.option("--scheme", type=click.Choice(SCHEME_NAMES), help="Refuse a store of any other.")
@json_option
@rules_options
@unused_threads_option
def report(folder: str, other: str | None, plot: str | None, as_json: bool, terms: Terms) -> None:
    """Print the statistics of a stored survey, or compare two deal by deal.

    A store knows its rules and scheme. Any that you give must agree with those of DIR.

    \b
    Examples:
      canfield report study --plot study.png
      canfield report draw-1 draw-3 --json
    """
    require_extra("parquet")
    if plot is not None:
        require_extra("plot")
    from canfield._surveys.reports.report import Report, compare
    from canfield._surveys.store.folder import Store

    names = [folder] if other is None else [folder, other]
    stores, layouts = zip(*(Store.for_reading(name, warn) for name in names), strict=True)
    terms.settled(Terms.of(layouts[0].rules, layouts[0].scheme), "the store")
    if layouts[0].scheme != layouts[-1].scheme:
        raise InputError(
            f"{folder} is of the {layouts[0].scheme} scheme and {other} of {layouts[-1].scheme}, "
            "so their seeds are different deals"
        )
    comparison = None if other is None else compare(*stores)
    reports = list(zip(names, map(Report, stores, layouts), strict=True))
    if plot is not None:
        from canfield._surveys.reports.plot import plot_file, save_plot

        save_plot(plot_file(plot), reports)

    if as_json:
        each = [
            _as_dict(name, found) | {"damaged_files": [path.name for path in store.damaged]}
            for (name, found), store in zip(reports, stores, strict=True)
        ]
        print_json({"stores": each, **asdict(comparison)} if comparison else each[0])
    else:
        texts = [_as_text(name, found) for name, found in reports]
        if comparison:
            texts.append(_comparison_text(comparison, *names))
        click.echo("\n\n".join(texts))
    if any(found.summary.unknown or found.summary.unproved_scores for _, found in reports):
        sys.exit(Status.UNKNOWN)


def _as_dict(name: str, found: Report) -> dict[str, Any]:
    return found.summary.to_dict() | {
        "store": name,
        **attributes(found, "first_seed last_seed"),
        "consecutive": found.is_consecutive,
        "first_unknown_seeds": [seed for _, seed in found.tally.first_unknown],
        "nodes": found.tally.nodes,
        "cost": found.cost(),
        "versions": sorted(found.versions),
    }


def _as_text(name: str, found: Report) -> str:
    summary, cost = found.summary, found.cost()
    quantiles = ", ".join(f"{label} {cost[key]:,}" for key, label in _COST_LABELS.items())
    ends = found.first_seed, found.last_seed
    first, last = (f"{seed:,}" if isinstance(seed, int) else seed for seed in ends)
    lines = [
        str(summary),
        f"{'Seeds' if found.is_consecutive else 'Some seeds from'} {first} to {last} "
        f"of the {summary.scheme} scheme, in {name}",
        f"Nodes a deal: mean {cost['mean']:,.0f}, {quantiles}, "
        f"worst {cost['worst']:,} (seed {cost['worst_seed']})",
    ]
    if summary.unknown:
        seeds = [seed for _, seed in found.tally.first_unknown]
        lines.append(f"Unknown: {listed(seeds, summary.unknown)}")
    return "\n".join(lines)


def _comparison_text(comparison: Comparison, first: str, second: str) -> str:
    style = f"+{percent_style(comparison.interval)}"
    lines = [
        f"{first} less {second}, on the {comparison.deals:,} deals in both: "
        f"{comparison.difference:{style}} {interval_text(comparison.interval, style)}"
    ]
    for name, count, seeds in (
        (first, comparison.only_first, comparison.only_first_seeds),
        (second, comparison.only_second, comparison.only_second_seeds),
    ):
        examples = f" (seeds {listed(seeds, count)})" if count else ""
        lines.append(f"Won only in {name}: {count:,}{examples}")
    if comparison.unknown:
        lines.append(f"Unknown in either: {comparison.unknown:,}")
    return "\n".join(lines)
