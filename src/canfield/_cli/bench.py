"""`canfield bench`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

import canfield as cf
from canfield._cli.options import json_option, limit_options, parse_size, rules_options_from
from canfield._cli.output import Status, listed, print_json
from canfield._cli.timing import HardDeals, Peer, Work, hard_deals, measure, standard_run
from canfield._core.limits import Limits
from canfield._input.files import opened, source_named
from canfield._input.json_text import parse_json
from canfield._input.seeds import SeedRange, parse_range
from canfield._model.rules import PRESETS
from canfield._model.terms import SCHEMES, Terms
from canfield._support.values import chosen, quote

_COUNT = click.IntRange(1, 10**6)
_FIGURES = {
    "deals_per_second": "Deals a second",
    "nodes_per_second": "Nodes a second",
    "mean_nodes": "Nodes a deal, mean",
    "median_nodes": "  median",
    "p99_nodes": "  99th percentile",
    "worst_nodes": "  worst",
}


@click.command()
@click.option("--seeds", metavar="A:B", help="The deals.  [default: a standard run]")
@click.option("--hard", is_flag=True, help="Solve the preset's fixed set of hard deals.")
@click.option("--scheme", type=click.Choice(list(SCHEMES)), default="solvitaire", show_default=True)
@click.option("--threads", type=int, default=1, show_default=True)
@click.option("--verify", is_flag=True, help="Replay every win too.")
@click.option("--compare", metavar="FILE", help="Repeat a run that was saved with --json.")
@click.option(
    "--against",
    metavar="PATH",
    type=click.Path(exists=True, dir_okay=False, executable=True, path_type=Path),
    help="Time a Solvitaire binary too, and compare the verdicts.",
)
@click.option(
    "--against-deals", metavar="N", type=_COUNT, help="Its deals.  [default: the first 100]"
)
@click.option("--against-timeout", metavar="SECONDS", type=_COUNT, help="For each.  [default: 10]")
@click.option(
    "--against-memory", metavar="SIZE", type=parse_size, help="Its memory.  [default: 4G]"
)
@json_option
@rules_options_from("demon")
@limit_options
def bench(
    seeds: str | None,
    hard: bool,
    threads: int,
    verify: bool,
    compare: str | None,
    against: Path | None,
    as_json: bool,
    limits: Limits,
    terms: Terms,
    **of_the_peer: Any,
) -> None:
    """Time the solver, dealing included.

    The standard run is the first 20,000 seeds. Where runs are restricted it is 5,000, and where
    passes are limited 1,000, both with a cap of a million nodes. The signature is the total of
    nodes: it is the same on every machine and build, and changes only when the search does.

    \b
    Examples:
      canfield bench --rules classic --verify --threads 2
      canfield bench --rules pysol --hard
      canfield bench --against path/to/solvitaire
      canfield bench --json > before.json
      canfield bench --compare before.json
    """
    if hard and seeds is not None:
        raise cf.InputError("--hard has its own deals, so it conflicts with --seeds")
    saved = earlier = None
    if compare is not None:
        with opened(source_named(compare)) as text:
            earlier = _work_of(saved := parse_json(text.whole()))
    rules = terms.over(earlier.rules if earlier else PRESETS["demon"])
    scheme = earlier.scheme if earlier and "scheme" not in terms.stated else terms.scheme
    picked = hard_deals(rules, scheme) if hard else None
    work = _work(
        rules, scheme, picked if seeds is None else parse_range(seeds, scheme), limits, earlier
    )
    given = {
        name.removeprefix("against_"): value
        for name, value in of_the_peer.items()
        if value is not None
    }
    if given and against is None:
        raise cf.InputError(f"--against-{next(iter(given))} needs --against")
    if peer := Peer(against, **given) if against else None:
        if threads != 1:
            raise cf.InputError(
                "--against compares one core with one, so it conflicts with --threads"
            )
        peer.check(work)

    run = measure(work, threads=threads, verify=verify, peer=peer)
    if saved:
        run["comparison"] = {
            "ratios": {key: run[key] / saved[key] for key in _FIGURES},
            "same_signature": run["signature"] == saved["signature"],
        }
    if as_json:
        print_json(run)
    else:
        _print_run(run, work.rules, saved)
    if run.get("unexpected_seeds") or run.get("against", {}).get("differing_seeds"):
        sys.exit(Status.FAILED)


def _work(
    rules: cf.Rules,
    scheme: str,
    seeds: SeedRange | HardDeals | None,
    limits: Limits,
    earlier: Work | None,
) -> Work:
    """Seeds and a cap that are left out are those of the earlier run, or else standard."""
    cap = None
    if earlier:
        seeds, cap = seeds or earlier.seeds, earlier.limits.max_nodes
    elif seeds is None:
        seeds, cap = standard_run(rules, scheme)
    work = Work(rules, scheme, seeds, replace(limits, max_nodes=limits.max_nodes or cap))
    for key, then in earlier.identity().items() if earlier else ():
        if then != work.identity()[key]:
            raise cf.InputError(f"the saved run differs in its {key} ({then}); use the same")
    return work


def _work_of(saved: Any) -> Work:
    match saved:
        case {"format": 1, "rules": dict(fields), "scheme": name, "seeds": [_, _] | "hard" as ends}:
            rules, scheme = cf.Rules.from_dict(fields), chosen(name, SCHEMES, "scheme")
        case _:
            raise cf.InputError("this is not a run that was saved by canfield bench --json")
    for key in (*_FIGURES, "signature"):
        if not isinstance(saved.get(key), int | float) or not 1e-9 < saved[key] < 1e30:
            raise cf.InputError(f"{key} must be a positive number, not {quote(saved.get(key))}")
    is_hard = ends == "hard"
    seeds = hard_deals(rules, scheme) if is_hard else parse_range(f"{ends[0]}:{ends[1]}", scheme)
    return Work(rules, scheme, seeds, Limits.checked(saved.get("max_nodes"), None, None))


def _print_run(run: dict[str, Any], rules: cf.Rules, saved: dict[str, Any] | None) -> None:
    kind = "hard deals" if run["seeds"] == "hard" else "deals"
    cap = f" at {run['max_nodes']:,} nodes a deal" if run["max_nodes"] else ""
    click.echo(
        f"canfield {run['version']}, {run['build']} build, threads: {run['threads']}, "
        f"seeds of the {run['scheme']} scheme\n"
        f"{run['deals']:,} {kind} under {rules}: {run['won']:,} won, {run['lost']:,} lost, "
        f"{run['unknown']:,} unknown{cap}{'; every win replayed' if run['replayed'] else ''}\n"
    )
    for key, label in _FIGURES.items():
        versus = f"   {run[key] / saved[key]:.2f} times {_shown(saved[key])}" if saved else ""
        click.echo(f"{label:<20}{_shown(run[key]):>14}{versus}")
    versus = ""
    if saved:
        same = run["comparison"]["same_signature"]
        versus = "   unchanged" if same else f"   changed from {saved['signature']}"
    click.echo(f"{'Signature':<20}{run['signature']:>14}{versus}")
    if seeds := run.get("unexpected_seeds"):
        click.echo(f"Not the known verdict, by seed: {listed(seeds)}")
    if theirs := run.get("against"):
        click.echo(
            f"\nSolvitaire, on the first {theirs['deals']:,}: "
            f"{_shown(theirs['deals_per_second'])} deals a second, {theirs['unknown']:,} unknown\n"
            f"canfield is {_shown(theirs['ratio'])} times as fast"
            f"{'' if theirs['differing_seeds'] else ', and no verdict differs'}"
        )
        if seeds := theirs["differing_seeds"]:
            click.echo(f"Solvitaire's verdict differs, by seed: {listed(seeds)}")


def _shown(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"
