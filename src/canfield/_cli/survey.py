"""`canfield survey`."""

from __future__ import annotations

import re
import sys
import time
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

import click

from canfield._cli.arguments import deals_of
from canfield._cli.options import search_options, threads_option
from canfield._cli.output import Status, listed, print_json, warn
from canfield._core.engines import STRENGTHS
from canfield._dealing.schemes import SCHEMES
from canfield._dealing.seeds import SeedRange
from canfield._errors import InputError
from canfield._files.deals import DealsFile
from canfield._summary import Summary
from canfield._support.checks import quote
from canfield._terms import Terms

if TYPE_CHECKING:
    from canfield._bulk.tally import Tally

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
@click.option(
    "--player",
    type=click.Choice(STRENGTHS),
    help="Count the wins of a player that doesn't peek, instead of solving.",
)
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
    from canfield._bulk.job import Job
    from canfield._surveys.executors.cluster import address_in, dask_executor
    from canfield._surveys.run import Survey

    if source is None and precision is None:
        raise InputError("give a range of seeds such as 0:1000, a file of deals, or --precision")
    if scheduler is not None and scheduler_file is not None:
        raise InputError("--scheduler conflicts with --scheduler-file; give one of them")
    every_seed = SeedRange(SCHEMES[terms.scheme].plain_seeds)
    deals = every_seed if source is None else deals_of(source, terms)
    job = Job(rules=terms.rules, **asked)
    study = Survey(deals, job, terms, out=out, precision=precision, certify=certify, warn=warn)
    if scheduler_file is not None:
        scheduler = address_in(scheduler_file)
    try:
        with nullcontext() if scheduler is None else dask_executor(scheduler, warn) as executor:
            started, cpu_started = time.perf_counter(), time.process_time()
            study.run(executor, threads, progress=True)
            seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
    except KeyboardInterrupt:
        if out is None:
            raise
        raise KeyboardInterrupt(
            f"interrupted; what was finished is in {out}, and the same command resumes"
        ) from None

    summary = study.tally.summary()
    if isinstance(deals, SeedRange):  # --precision may have stopped short
        deals = SeedRange(deals.numbers[: summary.deals], deals.prefix)
    data = summary.to_dict() | {
        "seeds": None if isinstance(deals, DealsFile) else deals.bounds(),
        "file": source if isinstance(deals, DealsFile) else None,
        "first_unknown_seeds": [seed for _, seed in study.tally.first_unknown if seed is not None],
        "first_unknown_lines": _unknown_lines(deals, study.tally, is_stored=out is not None),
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


def _unknown_lines(deals: SeedRange | DealsFile, tally: Tally, *, is_stored: bool) -> list[int]:
    if not isinstance(deals, DealsFile) or not tally.first_unknown:
        return []
    if not is_stored:
        return [deals.lines[index] for index, _ in tally.first_unknown]
    # A store sorts the seeds, so their places are not those in the file.
    from canfield._surveys.sample import key_of

    first_line = dict(zip(map(key_of, reversed(deals.deals)), reversed(deals.lines), strict=True))
    return [first_line[key] for key, _ in tally.first_unknown]


def _print_survey(summary: Summary, deals: SeedRange | DealsFile, data: dict[str, Any]) -> None:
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
