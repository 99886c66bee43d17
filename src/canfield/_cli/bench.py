"""`canfield bench`."""

import time
from typing import Any

import click

from canfield._cli.arguments import read
from canfield._cli.options import chosen_rules, json_option, rules_options
from canfield._cli.output import print_json
from canfield._core.engines import chosen_build
from canfield._dealing.schemes import SCHEMES
from canfield._dealing.seeds import SeedRange, parse_range
from canfield._errors import InputError
from canfield._formats.json_text import parse_json
from canfield._rules import PRESETS, Rules
from canfield._support.checks import quote
from canfield._support.version import VERSION

_STANDARD_DEALS = 20_000
_FIGURES = {
    "deals_per_second": "Deals a second",
    "nodes_per_second": "Nodes a second",
    "mean_nodes": "Nodes a deal, mean",
    "median_nodes": "  median",
    "p99_nodes": "  99th percentile",
    "worst_nodes": "  worst",
}


@click.command()
@click.option(
    "--seeds", metavar="A:B", help=f"The deals.  [default: the first {_STANDARD_DEALS:,}]"
)
@click.option("--scheme", type=click.Choice(list(SCHEMES)), default="solvitaire", show_default=True)
@click.option("--threads", type=int, default=1, show_default=True)
@click.option("--compare", metavar="FILE", help="Compare with a run that was saved with --json.")
@json_option
@rules_options
def bench(
    seeds: str | None,
    scheme: str,
    threads: int,
    compare: str | None,
    as_json: bool,
    **rule_flags: Any,
) -> None:
    """Time the solver on a standard run, dealing included.

    The rules are demon unless you choose others. The signature is the total of nodes: it is the
    same on every machine and build, and changes only when the search does.

    \b
    Examples:
      canfield bench --json > before.json
      canfield bench --compare before.json
      CANFIELD_BUILD=portable canfield bench
    """
    rules = chosen_rules(rule_flags, default=PRESETS["demon"])
    standard = SeedRange(SCHEMES[scheme].plain_seeds[:_STANDARD_DEALS])
    seed_range = standard if seeds is None else parse_range(seeds, scheme)
    work = {"rules": rules.to_dict(), "scheme": scheme, "seeds": seed_range.bounds()}
    saved = None if compare is None else read(compare, lambda text: _saved_run(text, work))
    run = {"format": 1, **work, **_measure(seed_range, rules=rules, scheme=scheme, threads=threads)}
    if saved:
        run["comparison"] = {
            "ratios": {key: run[key] / saved[key] for key in _FIGURES},
            "same_signature": run["signature"] == saved["signature"],
        }
    if as_json:
        print_json(run)
    else:
        _print_run(run, rules, saved)


def _measure(seeds: SeedRange, *, rules: Rules, scheme: str, threads: int) -> dict[str, Any]:
    import numpy as np

    from canfield._batch import solve_many

    started = time.perf_counter()
    batch = solve_many(seeds, rules=rules, scheme=scheme, threads=threads)
    seconds = time.perf_counter() - started
    summary = batch.summary()
    nodes = int(batch.nodes.sum())
    return {
        "version": VERSION,
        "build": chosen_build(),
        "threads": threads,
        "deals": summary.deals,
        "won": summary.won,
        "lost": summary.lost,
        "unknown": summary.unknown,
        "seconds": seconds,
        "deals_per_second": summary.deals / seconds,
        "nodes_per_second": nodes / seconds,
        "mean_nodes": nodes / summary.deals,
        "median_nodes": float(np.median(batch.nodes)),
        "p99_nodes": float(np.percentile(batch.nodes, 99)),
        "worst_nodes": int(batch.nodes.max()),
        "signature": nodes,
    }


def _saved_run(text: str, work: dict[str, Any]) -> dict[str, Any]:
    saved = parse_json(text)
    if not isinstance(saved, dict) or saved.get("format") != 1:
        raise InputError("this is not a run that was saved by canfield bench --json")
    for key in (*_FIGURES, "signature"):
        if not isinstance(saved.get(key), int | float) or not 1e-9 < saved[key] < 1e30:
            raise InputError(f"{key} must be a positive number, not {quote(saved.get(key))}")
    for key, value in work.items():
        if saved.get(key) != value:
            raise InputError(f"that run differs in its {key} ({saved.get(key)}); use the same")
    return saved


def _print_run(run: dict[str, Any], rules: Rules, saved: dict[str, Any] | None) -> None:
    click.echo(
        f"canfield {run['version']}, {run['build']} build, threads: {run['threads']}\n"
        f"{run['deals']:,} deals under {rules}: {run['won']:,} won, {run['lost']:,} lost, "
        f"{run['unknown']:,} unknown\n"
    )
    for key, label in _FIGURES.items():
        versus = f"   {run[key] / saved[key]:.2f} times {saved[key]:,.0f}" if saved else ""
        click.echo(f"{label:<20}{run[key]:>14,.0f}{versus}")
    versus = ""
    if saved:
        same = run["comparison"]["same_signature"]
        versus = "   unchanged" if same else f"   changed from {saved['signature']}"
    click.echo(f"{'Signature':<20}{run['signature']:>14}{versus}")
