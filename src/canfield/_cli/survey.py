"""`canfield survey`."""

import sys
import time
from typing import Any

import click

from canfield._cli.arguments import parse_range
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

_UNKNOWN_SEEDS_SHOWN = 20


@click.command()
@click.argument("seed_range", metavar="A:B")
@scheme_option
@click.option("--verify", is_flag=True, help="Replay every win in the reference engine.")
@threads_option
@json_option
@rules_options
@limit_options
def survey(
    seed_range: str,
    scheme: str,
    verify: bool,
    threads: int | None,
    as_json: bool,
    max_nodes: int | None,
    timeout: float | None,
    memory: int | None,
    **rule_flags: Any,
) -> None:
    """Decide the seeds from A up to B (excluded), and count the wins.

    \b
    Examples:
      canfield survey 0:10000 --verify
      canfield survey 0:1000000 --rules demon --scheme solvitaire --json
    """
    from canfield._batch import solve_many

    seeds = parse_range(seed_range)
    started, cpu_started = time.perf_counter(), time.process_time()
    batch = solve_many(
        seeds,
        rules=chosen_rules(rule_flags),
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
    unknown = [seeds[index] for index in batch.unknown.nonzero()[0][:_UNKNOWN_SEEDS_SHOWN]]
    if as_json:
        print_json(
            summary.to_dict()
            | {
                "seeds": [seeds.start, seeds.stop],
                "first_unknown_seeds": unknown,
                "nodes": int(batch.nodes.sum()),
                "seconds": seconds,
                "cpu_seconds": cpu_seconds,
            }
        )
    else:
        click.echo(summary)
        click.echo(
            f"Seeds {seeds[0]:,} to {seeds[-1]:,} of the {scheme} scheme, in {seconds:.2f} s "
            f"({len(seeds) / seconds:,.0f} deals a second)"
        )
        if unknown:
            more = " ..." if summary.unknown > len(unknown) else ""
            click.echo(f"Unknown: {' '.join(map(str, unknown))}{more}")
    if unknown:
        sys.exit(Status.UNKNOWN)
