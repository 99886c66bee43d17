"""`canfield survey`."""

import sys
import time
from typing import Any

import click

from canfield._cli.arguments import deals_of
from canfield._cli.options import (
    Status,
    chosen_rules,
    json_option,
    limit_options,
    print_json,
    rules_options,
    scheme_option,
    threads_option,
)
from canfield._deal_files import DealsFile

_UNKNOWN_SHOWN = 20


@click.command()
@click.argument("source", metavar="A:B|FILE")
@scheme_option
@click.option("--verify", is_flag=True, help="Replay every win in the reference engine.")
@threads_option
@json_option
@rules_options
@limit_options
def survey(
    source: str,
    scheme: str,
    verify: bool,
    threads: int | None,
    as_json: bool,
    max_nodes: int | None,
    timeout: float | None,
    memory: int | None,
    **rule_flags: Any,
) -> None:
    """Decide the seeds from A up to B (excluded), or the deals in a file, and count the wins.

    FILE holds seeds, or a position as JSON on each line; - is standard input.

    \b
    Examples:
      canfield survey 0:10000 --verify
      canfield survey 0:1000000 --rules demon --scheme solvitaire --json
      canfield survey ms1:ms1000 --scheme pysol
      canfield survey deals.jsonl
    """
    from canfield._batch import solve_many

    rules = chosen_rules(rule_flags)
    deals = deals_of(source, scheme)
    started, cpu_started = time.perf_counter(), time.process_time()
    batch = solve_many(
        deals,
        rules=rules,
        scheme=scheme,
        threads=threads,
        verify=verify,
        progress=True,
        max_nodes=max_nodes,
        timeout=timeout,
        memory=memory,
    )
    seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
    summary = batch.summary()
    unknown = batch.unknown.nonzero()[0][:_UNKNOWN_SHOWN]
    unknown_seeds = [] if batch.seeds is None else batch.seeds[unknown].tolist()
    unknown_lines = [deals.lines[i] for i in unknown] if isinstance(deals, DealsFile) else []
    if as_json:
        print_json(
            summary.to_dict()
            | {
                "seeds": None if isinstance(deals, DealsFile) else deals.bounds(),
                "file": source if isinstance(deals, DealsFile) else None,
                "first_unknown_seeds": unknown_seeds,
                "first_unknown_lines": unknown_lines,
                "nodes": int(batch.nodes.sum()),
                "seconds": seconds,
                "cpu_seconds": cpu_seconds,
            }
        )
    else:
        which = f"from {deals.name}" if isinstance(deals, DealsFile) else str(deals)
        which = f"Seeds {which} of the {scheme} scheme" if batch.scheme else f"Positions {which}"
        click.echo(summary)
        click.echo(f"{which}, in {seconds:.2f} s ({len(batch) / seconds:,.0f} deals a second)")
        if summary.unknown:
            label = "Unknown" if unknown_seeds else "Unknown, by line"
            more = " ..." if summary.unknown > len(unknown) else ""
            click.echo(f"{label}: {' '.join(map(str, unknown_seeds or unknown_lines))}{more}")
    if summary.unknown:
        sys.exit(Status.UNKNOWN)
