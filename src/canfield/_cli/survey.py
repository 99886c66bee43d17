"""`canfield survey` and `report`."""

from __future__ import annotations

import re
import sys
import time
from contextlib import nullcontext
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

import canfield as cf
from canfield._cli.options import (
    deals_of,
    json_option,
    rules_options,
    search_options,
    threads_option,
)
from canfield._cli.output import Status, attributes, listed, print_json, warn
from canfield._core.native import STRENGTHS
from canfield._input.records import DealsFile
from canfield._input.seeds import SeedRange
from canfield._model.terms import SCHEMES, Terms
from canfield._support.extras import require_extra
from canfield._support.values import quote

if TYPE_CHECKING:
    from canfield._surveys.report import Comparison, Report

_COST_LABELS = {"median": "median", "p90": "90%", "p99": "99%", "p999": "99.9%"}
_PRECISION = re.compile(r"(±|\+/?-)? ?((?:[0-9]*+\.)?[0-9]++(?:e-?[0-9]+)?) ?(%)?", re.IGNORECASE)


def _parse_width(text: str) -> float:
    if match := _PRECISION.fullmatch(text.strip()):
        width = float(match[2]) * (2 if match[1] else 1) / (100 if match[3] else 1)
        if 0 < width < 1:
            return width
    raise click.BadParameter(f"{quote(text)} is not a width below 100%, such as 0.1% or +-0.05%")


def _parse_share(text: str) -> float:
    match = _PRECISION.fullmatch(text.strip())
    if match and not match[1] and (share := float(match[2]) / (100 if match[3] else 1)) <= 1:
        return share
    raise click.BadParameter(f"{quote(text)} is not a share up to 100%, such as 1% or 0.01")


@click.command()
@click.argument("source", metavar="A:B|FILE", required=False)
@click.option("--out", metavar="DIR", help="Store a row for each deal here, or resume.")
@click.option("--solutions", is_flag=True, help="Store the moves too.")
@click.option("--best-score", is_flag=True, help="Find the most cards that can go up in each deal.")
@click.option("--player", type=click.Choice(STRENGTHS), help="Count a fair player's wins instead.")
@click.option("--verify", is_flag=True, help="Replay every win in the reference engine.")
@click.option(
    "--certify",
    metavar="SHARE",
    type=_parse_share,
    help="Check certificates of this share of the losses, such as 1%, and of the ten hardest.",
)
@click.option(
    "--precision",
    metavar="WIDTH",
    type=_parse_width,
    help="Stop once the 95% interval is this narrow from end to end: 0.1% is +-0.05%.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Solve on the workers of a Dask cluster.")
@click.option("--scheduler-file", metavar="FILE", help="The same, by the file that Dask writes.")
@threads_option
@search_options
def survey(
    source: str | None,
    out: str | None,
    certify: float | None,
    precision: float | None,
    scheduler: str | None,
    scheduler_file: str | None,
    threads: int | None,
    as_json: bool,
    terms: Terms,
    **asked: Any,
) -> None:
    """Decide the seeds from A up to B (excluded), or the deals in a file, and count the wins.

    FILE holds seeds, or a position as JSON on each line; - is standard input. With --precision
    you may give neither, to start from the scheme's first seed.

    \b
    Examples:
      canfield survey 0:10000 --verify --certify 1%
      canfield survey 0:1000000 --rules demon --scheme solvitaire --json
      canfield survey 0:100000000 --out study --scheduler tcp://127.0.0.1:8786
      canfield survey --precision 0.1% --out study
      canfield survey 0:2000 --rules demon --player strong
      canfield survey ms1:ms1000 --scheme pysol
      canfield survey deals.jsonl
    """
    from canfield._batches.solving import Job
    from canfield._surveys.executors import address_in, dask_executor
    from canfield._surveys.run import Survey

    if source is None and precision is None:
        raise cf.InputError("give a range of seeds such as 0:1000, a file of deals, or --precision")
    if scheduler is not None and scheduler_file is not None:
        raise cf.InputError("--scheduler conflicts with --scheduler-file; give one of them")
    every_seed = SeedRange(SCHEMES[terms.scheme])
    deals = every_seed if source is None else deals_of(source, terms)
    job = Job(rules=terms.rules, **asked)
    study = Survey(deals, job, terms, out=out, precision=precision, certify=certify, warn=warn)
    if scheduler_file is not None:
        scheduler = address_in(scheduler_file)
    try:
        with nullcontext() if scheduler is None else dask_executor(scheduler, warn) as executor:
            started, cpu_started = time.perf_counter(), time.process_time()
            summary = study.run(executor, threads, progress=True)
            seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
    except KeyboardInterrupt:
        if out is None:
            raise
        raise KeyboardInterrupt(
            f"interrupted; what was finished is in {out}, and the same command resumes"
        ) from None

    if isinstance(deals, SeedRange):  # --precision may have stopped short
        deals = SeedRange(deals.numbers[: summary.deals], deals.prefix)
    data = summary.to_dict() | {
        "seeds": None if isinstance(deals, DealsFile) else deals.bounds(),
        "file": source if isinstance(deals, DealsFile) else None,
        "first_unknown_seeds": [seed for _, seed in study.tally.first_unknown if seed is not None],
        "first_unknown_lines": _unknown_lines(
            deals, study.tally.first_unknown, is_stored=out is not None
        ),
        "nodes": study.tally.nodes,
        "seconds": seconds,
        "cpu_seconds": cpu_seconds,
        "store": out,
        "solved": study.solved,
        "precision_reached": study.is_precise(),
    }
    if as_json:
        print_json(data)
    else:
        _print_survey(summary, deals, data)
    if summary.unknown or summary.unproved_scores or summary.uncertified:
        sys.exit(Status.UNKNOWN)


def _unknown_lines(
    deals: SeedRange | DealsFile, unknown: list[Any], *, is_stored: bool
) -> list[int]:
    if not isinstance(deals, DealsFile) or not unknown:
        return []
    if not is_stored:
        return [deals.lines[index] for index, _ in unknown]
    # A store sorts the seeds, so their places are not those in the file.
    from canfield._surveys.sample import key_of

    first_line = dict(zip(map(key_of, reversed(deals.deals)), reversed(deals.lines), strict=True))
    return [first_line[key] for key, _ in unknown]


def _print_survey(summary: cf.Summary, deals: SeedRange | DealsFile, data: dict[str, Any]) -> None:
    scheme, solved, seconds = summary.scheme, data["solved"], data["seconds"]
    if not isinstance(deals, DealsFile):
        which = f"Seeds {deals} of the {scheme} scheme"
    elif scheme:
        which = f"Seeds of the {scheme} scheme from {deals.name}"
    else:
        which = f"Positions from {deals.name}"
    click.echo(summary)
    click.echo(f"{which}, in {seconds:.2f} s ({solved / seconds:,.0f} deals a second)")
    if data["store"] is not None:
        before = summary.deals - solved
        click.echo(f"Stored in {data['store']}: {solved:,} solved now, {before:,} already there")
    if summary.unknown:
        seeds = data["first_unknown_seeds"]
        label = "Unknown" if seeds else "Unknown, by line"
        click.echo(f"{label}: {listed(seeds or data['first_unknown_lines'], summary.unknown)}")
    if data["precision_reached"] is False:
        remedy = "higher limits, for the unknown deals" if summary.unknown else "more seeds"
        click.echo(f"The interval is wider than --precision; it needs {remedy}")


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("other", metavar="[OTHER_DIR]", required=False)
@click.option("--plot", metavar="FILE", help="Draw the estimate and the cost, as PNG, SVG or PDF.")
@click.option("--scheme", type=click.Choice([*SCHEMES]), help="Refuse a store of any other.")
@json_option
@rules_options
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
    from canfield._surveys.report import Report, compare, save_plot
    from canfield._surveys.store import Store

    names = [folder] if other is None else [folder, other]
    stores, layouts = zip(*(Store.for_reading(name, warn) for name in names), strict=True)
    terms.settled(Terms.of(layouts[0].rules, layouts[0].scheme), "the store")
    if layouts[0].scheme != layouts[-1].scheme:
        raise cf.InputError(
            f"{folder} is of the {layouts[0].scheme} scheme and {other} of {layouts[-1].scheme}, "
            "so their seeds are different deals"
        )
    comparison = None if other is None else compare(*stores)
    reports = list(zip(names, map(Report, stores, layouts), strict=True))
    if plot is not None:
        save_plot(plot, reports)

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
    from canfield._batches.summary import interval_text, percent_style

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
