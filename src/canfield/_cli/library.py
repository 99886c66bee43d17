"""`canfield library`, and what `canfield verify` does with one."""

from __future__ import annotations

import sys
import time
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from canfield._cli.options import (
    check_stored_rules,
    chosen_rules,
    is_given,
    json_option,
    limit_options,
    rules_options,
    scheme_option,
    threads_option,
)
from canfield._cli.output import Status, listed, print_json, warn
from canfield._core.limits import Count, Limits
from canfield._errors import InputError, UndecidedError
from canfield._fair.difficulty import BANDS
from canfield._support.checks import located, whole_number

if TYPE_CHECKING:
    from canfield._libraries.audit import Audit
    from canfield._libraries.numbering import Series

MAX_COUNT = 100_000_000
_SEEDS_SHOWN = 20


@click.command()
@click.option("--count", type=int, required=True, help="How many deals the library should hold.")
@click.option("--out", metavar="FILE", help="Write or extend this.  [default: standard output]")
@click.option(
    "--format",
    "form",
    type=click.Choice(["jsonl", "csv"]),
    help="JSON Lines or CSV.  [default: csv if FILE ends in .csv]",
)
@click.option("--grade", is_flag=True, help="Give each deal its difficulty.")
@click.option(
    "--difficulty",
    "only",
    type=click.Choice(BANDS, case_sensitive=False),
    help="Keep only such deals. Each keeps its number.",
)
@click.option(
    "--skip-unknown",
    is_flag=True,
    help="Leave out seeds that hit a limit. The numbers after one then belong to this file alone.",
)
@scheme_option
@threads_option
@json_option
@rules_options
@limit_options
def library(
    count: int,
    out: str | None,
    form: str | None,
    grade: bool,
    only: str | None,
    skip_unknown: bool,
    scheme: str,
    threads: int | None,
    as_json: bool,
    max_nodes: Count | None,
    timeout: float | None,
    memory: int | None,
    **rule_flags: Any,
) -> None:
    """Write numbered deals that can be won, each with a winning line.

    Deal number n is the n-th winnable seed, for good. If FILE is a library already, it is checked
    and extended to --count deals, under its own rules. It is never left half written.

    \b
    Examples:
      canfield library --count 1000 --rules demon --out deals.jsonl
      canfield library --count 1000 --draw 1 --grade --out deals.csv
      canfield library --count 365 --difficulty hard --out daily.jsonl
      canfield library --count 1000 --rules pysol --max-nodes 1e6 --skip-unknown --out deals.jsonl
    """
    from canfield._libraries.numbering import Series
    from canfield._libraries.writing import Request, kind_of, path_of, write_deals, write_library

    count = whole_number(count, "--count", 1, MAX_COUNT)
    path = None if out is None or out == "-" else path_of(out)
    if path and (kind := kind_of(path)):
        series = kind[0]
        with located(str(out)):
            _check_options(series, scheme, rule_flags)
            _check_contents(*kind, form=form, grade=grade, only=only)
        form = kind[1]
    else:
        series = Series(chosen_rules(rule_flags), scheme, grade or only is not None, only)
        form = form or ("csv" if (out or "").lower().endswith(".csv") else "jsonl")
    if path is None and sys.stdout is None:
        raise InputError("standard output is closed, so the deals need a file; give one as --out")
    if path is None and as_json:
        raise InputError("--json prints a summary, so the deals need a file; give one as --out")
    request = Request(
        series=series,
        form=form,
        count=count,
        limits=Limits.checked(max_nodes, timeout, memory),
        threads=threads,
        skip_unknown=skip_unknown,
    )

    unchanged = f"; nothing was written to {out}" if path else ""
    started = time.perf_counter()
    try:
        contents = write_library(path, request, warn) if path else write_deals(sys.stdout, request)
    except UndecidedError as error:
        remedy = "" if skip_unknown else ", or give --skip-unknown"
        click.echo(f"Error: {error}{remedy}{unchanged}", err=True)
        sys.exit(Status.UNKNOWN)
    except KeyboardInterrupt:
        raise KeyboardInterrupt(f"interrupted{unchanged}") from None
    seconds = time.perf_counter() - started
    if as_json:
        print_json(asdict(contents) | _as_dict(series) | {"file": out, "seconds": seconds})
    elif path:
        before = contents.deals - contents.added
        click.echo(
            f"{contents.deals:,} {_adjective(series)}deals under {series.rules} in {out}, "
            "all winnable with every card known\n"
            f"The last is number {contents.last_number:,}, seed {contents.last_seed:,} of the "
            f"{series.scheme} scheme; {contents.added:,} added in {seconds:.2f} s"
            + (f", {before:,} already there" if before else "")
        )
    if contents.skipped_seeds and not as_json:
        click.echo(_skipped_text(contents.skipped_seeds, series), err=path is None)


def _skipped_text(seeds: list[int], series: Series) -> str:
    return (
        f"Skipped as unknown: {len(seeds):,} of the {series.scheme} scheme's seeds "
        f"({listed(seeds[:_SEEDS_SHOWN], len(seeds))}). From the first of them on, the numbers "
        "belong to this file alone, and may differ in any other."
    )


def report_audit(found: Audit, scheme: str, rule_flags: dict[str, Any], *, as_json: bool) -> None:
    series = found.series
    _check_options(series, scheme, rule_flags)
    if as_json:
        counts = {"deals": found.deals, "failed": found.failed}
        failures = {"first_failures": found.first_failures, "skipped_seeds": found.skipped_seeds}
        print_json({"verified": not found.failed} | counts | failures | _as_dict(series))
    elif found.failed:
        click.echo(
            f"Failed under {series.rules}: {found.failed:,} of {found.deals:,} deals "
            f"of the {series.scheme} scheme"
        )
        for failure in found.first_failures:
            click.echo("Line {line}, deal {number}, seed {seed}: {reason}".format(**failure))
    else:
        click.echo(
            f"Verified under {series.rules}: all {found.deals:,} deals, numbered "
            f"{found.first.number:,} to {found.last.number:,}, match their seeds of the "
            f"{series.scheme} scheme, and their moves win."
        )
    if found.lacks_its_start and not as_json:
        click.echo("This is only a part of a library: its first lines are missing.")
    if found.skipped_seeds and not as_json:
        click.echo(_skipped_text(found.skipped_seeds, series))
    if found.failed:
        sys.exit(Status.FAILED)


def _check_options(series: Series, scheme: str, rule_flags: dict[str, Any]) -> None:
    """Options that are left out take the library's values."""
    check_stored_rules(rule_flags, series.rules, "of the library")
    if is_given("scheme") and scheme != series.scheme:
        raise InputError(f"this library is of the {series.scheme} scheme, not {scheme}")


def _check_contents(
    series: Series, own_form: str, *, form: str | None, grade: bool, only: str | None
) -> None:
    conflicts = {
        f"is {own_form}, not {form}": form not in {None, own_form},
        f"is not one of {only} deals only": only not in {None, series.only},
        "was made without grades": grade > series.graded,
    }
    for conflict, is_found in conflicts.items():
        if is_found:
            raise InputError(f"this library {conflict}; use another file")


def _adjective(series: Series) -> str:
    return f"{series.only or 'graded'} " if series.graded else ""


def _as_dict(series: Series) -> dict[str, Any]:
    return series._asdict() | {"rules": series.rules.to_dict()}
