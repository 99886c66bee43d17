"""`canfield library`."""

import sys
import time
from dataclasses import asdict
from typing import Any

import click

import canfield as cf
from canfield._cli.options import Given, shared_options, threads_option
from canfield._cli.output import Status, print_json, warn
from canfield._errors import listed
from canfield._saving import local_path
from canfield._solver.fair import BANDS
from canfield._support.values import whole_number

MAX_COUNT = 100_000_000
_FORMS, _BANDS = click.Choice(["jsonl", "csv"]), click.Choice(BANDS, case_sensitive=False)


@click.command()
@click.option("--count", type=int, required=True, help="How many deals the library should hold.")
@click.option("--out", metavar="FILE", help="Write or extend this.  [default: standard output]")
@click.option("--format", "form", type=_FORMS, help="[default: csv if FILE ends in .csv]")
@click.option("--grade", is_flag=True, help="Give each deal its difficulty.")
@click.option("--difficulty", "only", type=_BANDS, help="Keep only such deals, with their numbers.")
@click.option("--skip-unknown", is_flag=True, help="Leave out seeds that hit a limit.")
@threads_option
@shared_options()
def library(given: Given, count: int, out: str | None, **asked: Any) -> None:
    """Write numbered deals that can be won, each with a winning line.

    Deal number n is the n-th winnable seed, for good. If FILE is a library already, it is checked
    and extended to --count deals, under its own rules. Ctrl-C keeps the deals found so far. After
    a skipped seed, the numbers belong to this file alone.

    \b
    Examples:
      canfield library --count 1000 --rules demon --out deals.jsonl
      canfield library --count 1000 --draw 1 --grade --out deals.csv
      canfield library --count 365 --difficulty hard --out daily.jsonl
      canfield library --count 1000 --rules pysol --max-nodes 1e6 --skip-unknown --out deals.jsonl
    """
    from canfield._libraries import writing

    count = whole_number(count, "--count", 1, MAX_COUNT)
    request = writing.Request(given.terms, given.limits, count, **asked)
    path = None if out is None or out == "-" else local_path(out, "file")
    if path is None and sys.stdout is None:
        raise cf.InputError(
            "standard output is closed, so the deals need a file; give one as --out"
        )
    if path is None and given.as_json:
        raise cf.InputError("--json prints a summary, so the deals need a file; give one as --out")
    contents, started = writing.Contents(), time.perf_counter()

    def what_is_kept() -> str:
        kept = f"{out} has {contents.deals:,} deals so far, and can be extended"
        return f"; {kept if contents.added else f'nothing was written to {out}'}" if path else ""

    try:
        if path:
            writing.write_library(path, request, contents, warn)
        else:
            stream = sys.stdout.buffer
            writing.add_deals(stream, request, writing.begin(stream, request), contents)
    except cf.UndecidedError as error:
        remedy = "" if request.skip_unknown else ", or give --skip-unknown"
        click.echo(f"Error: {error}{remedy}{what_is_kept()}", err=True)
        sys.exit(Status.UNKNOWN)
    except KeyboardInterrupt:
        raise KeyboardInterrupt(f"interrupted{what_is_kept()}") from None
    series, seconds = request.series, time.perf_counter() - started
    if given.as_json:
        print_json(asdict(contents) | series._asdict() | {"file": out, "seconds": seconds})
    elif path:
        adjective = f"{series.only or 'graded'} " if series.graded else ""
        before = contents.deals - contents.added
        click.echo(
            f"{contents.deals:,} {adjective}deals under {series.rules} in {out}, "
            "all winnable with every card known\n"
            f"The last is number {contents.last_number:,}, seed {contents.last_seed:,} of the "
            f"{series.scheme} scheme; {contents.added:,} added in {seconds:.2f} s"
            + (f", {before:,} already there" if before else "")
        )
    if contents.skipped_seeds and not given.as_json:
        click.echo(skipped_text(contents.skipped_seeds, series.scheme), err=path is None)


def skipped_text(seeds: list[int], scheme: str) -> str:
    return (
        f"Skipped as unknown: {len(seeds):,} of the {scheme} scheme's seeds "
        f"({listed(seeds)}). From the first of them on, the numbers "
        "belong to this file alone, and may differ in any other."
    )
