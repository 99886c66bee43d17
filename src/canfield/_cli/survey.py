"""`canfield survey` and `report`."""

import re
import sys
import time
from contextlib import nullcontext
from typing import Any

import click

import canfield as cf
from canfield._cli.options import Given, deals_of, shared_options, threads_option
from canfield._cli.output import Status, print_json, warn
from canfield._core.native import STRENGTHS
from canfield._errors import listed, quote
from canfield._input.records import DealsFile
from canfield._input.seeds import SeedRange
from canfield._model.terms import SCHEMES, Terms
from canfield._support.extras import require_extra

_Deals = SeedRange | DealsFile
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
@click.option("--certify", metavar="SHARE", type=_parse_share, help="Prove this share of losses.")
@click.option("--certificates", metavar="DIR", help="Keep those proofs here, each as SEED.json.")
@click.option("--precision", metavar="WIDTH", type=_parse_width, help="Stop once this precise.")
@click.option("--scheduler", metavar="ADDRESS", help="Solve on the workers of a Dask cluster.")
@click.option("--scheduler-file", metavar="FILE", help="The same, by the file that Dask writes.")
@threads_option
@shared_options()
def survey(
    given: Given, source: str | None, out: str | None, threads: int | None, **asked: Any
) -> None:
    """Decide the seeds from A up to B (excluded), or the deals in a file, and count the wins.

    FILE holds seeds, or a position as JSON on each line; - is standard input. With --precision
    you may give neither, to start from the scheme's first seed. Its WIDTH is that of the whole 95%
    interval, so 0.1% is +-0.05%. --certify checks the ten hardest losses too.

    \b
    Examples:
      canfield survey 0:10000 --verify --certify 1%
      canfield survey 0:200 --rules casino --certify 10% --certificates proofs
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

    terms, address, file = given.terms, asked.pop("scheduler"), asked.pop("scheduler_file")
    aims = {name: asked.pop(name) for name in ("precision", "certify", "certificates")}
    if source is None and aims["precision"] is None:
        raise cf.InputError("give a range of seeds such as 0:1000, a file of deals, or --precision")
    if address is not None and file is not None:
        raise cf.InputError("--scheduler conflicts with --scheduler-file; give one of them")
    deals = SeedRange(SCHEMES[terms.scheme]) if source is None else deals_of(source, terms)
    job = Job(terms.rules, terms.scheme, given.limits, **asked)
    study = Survey(deals, job, terms, out=out, warn=warn, **aims)
    address = address if file is None else address_in(file)
    try:
        with nullcontext() if address is None else dask_executor(address, warn) as executor:
            started, cpu_started = time.perf_counter(), time.process_time()
            summary = study.run(executor, threads, progress=True)
            seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
    except KeyboardInterrupt:
        kept = f"; what was finished is in {out}, and the same command resumes" if out else ""
        raise KeyboardInterrupt(f"interrupted{kept}") from None

    if isinstance(deals, SeedRange):  # --precision may have stopped short
        deals = SeedRange(deals.numbers[: summary.deals], deals.prefix)
    data = summary.to_dict() | {
        "seeds": None if isinstance(deals, DealsFile) else deals.bounds(),
        "file": source if isinstance(deals, DealsFile) else None,
        "first_unknown_seeds": study.tally.unknown_seeds,
        "first_unknown_lines": _unknown_lines(deals, study.tally.first_unknown, out),
        "nodes": study.tally.nodes,
        "seconds": seconds,
        "cpu_seconds": cpu_seconds,
        "store": out,
        "solved": study.solved,
        "precision_reached": study.is_precise(),
    }
    if summary.certified is not None:
        data["first_uncertified_seeds"] = study.first_uncertified_seeds()
    if given.as_json:
        print_json(data)
    else:
        _print_survey(summary, deals, data)
    if summary.unknown or summary.unproved_scores or summary.uncertified:
        sys.exit(Status.UNKNOWN)


def _unknown_lines(deals: _Deals, unknown: list[Any], store: str | None) -> list[int]:
    if not isinstance(deals, DealsFile) or not unknown:
        return []
    if store is None:
        return [deals.lines[index] for index, _ in unknown]
    # A store sorts the seeds, so their places are not those in the file.
    from canfield._surveys.sample import key_of

    first_line = dict(zip(map(key_of, reversed(deals.deals)), reversed(deals.lines), strict=True))
    return [first_line[key] for key, _ in unknown]


def _print_survey(summary: "cf.Summary", deals: _Deals, data: dict[str, Any]) -> None:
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
    if seeds := data.get("first_uncertified_seeds"):
        click.echo(f"No certificate within the limits: {listed(seeds, summary.uncertified)}")
    if data["precision_reached"] is False:
        remedy = "higher limits, for the unknown deals" if summary.unknown else "more seeds"
        click.echo(f"The interval is wider than --precision; it needs {remedy}")


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("other", metavar="[OTHER_DIR]", required=False)
@click.option("--plot", metavar="FILE", help="Draw the estimate and the cost, as PNG, SVG or PDF.")
@click.option("--scheme", type=click.Choice([*SCHEMES]), help="Refuse a store of any other.")
@shared_options(scheme=None, limits=False)
def report(given: Given, folder: str, other: str | None, plot: str | None) -> None:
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
    given.terms.settled(Terms.of(layouts[0].rules, layouts[0].scheme), "the store")
    if layouts[0].scheme != layouts[-1].scheme:
        raise cf.InputError(
            f"{folder} is of the {layouts[0].scheme} scheme and {other} of {layouts[-1].scheme}, "
            "so their seeds are different deals"
        )
    comparison = None if other is None else compare(*stores)
    reports = list(zip(names, map(Report, stores, layouts), strict=True))
    if plot is not None:
        save_plot(plot, reports)

    if given.as_json:
        each = [found.to_dict() | {"store": name} for name, found in reports]
        print_json({"stores": each, **comparison._asdict()} if comparison else each[0])
    else:
        texts = [found.text(name) for name, found in reports]
        click.echo("\n\n".join([*texts, comparison.text(*names)] if comparison else texts))
    if any(found.summary.unknown or found.summary.unproved_scores for _, found in reports):
        sys.exit(Status.UNKNOWN)
