"""`canfield bench`."""

import json
import sys
import time
from dataclasses import replace
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

import click

import canfield as cf
from canfield._cli.options import Given, is_given, parse_size, shared_options
from canfield._cli.output import Status, attributes, print_json
from canfield._cli.peer import Peer
from canfield._core.limits import Limits
from canfield._core.native import chosen_build
from canfield._errors import listed, quote
from canfield._input.files import opened, source_named
from canfield._input.json_text import parse_json
from canfield._input.seeds import SeedRange, parse_range
from canfield._model.rules import PRESETS
from canfield._model.terms import SCHEMES, Terms
from canfield._support.values import chosen

STANDARD_DEALS = 20_000
RESTRICTED_RUNS_DEALS = 5000
FEW_PASSES_DEALS = 1000
RESTRICTED_NODES = 1_000_000  # or a few deals would take most of the time

HardDeals = dict[int, bool]  # whether each seed of the solvitaire scheme is won

_COUNT = click.IntRange(1, 10**6)
_BINARY = click.Path(exists=True, dir_okay=False, executable=True, path_type=Path)
_FIGURES = {
    "deals_per_second": "Deals a second",
    "nodes_per_second": "Nodes a second",
    "mean_nodes": "Nodes a deal, mean",
    "median_nodes": "  median",
    "p99_nodes": "  99th percentile",
    "worst_nodes": "  worst",
}


class _Work(NamedTuple):
    terms: Terms
    seeds: SeedRange | HardDeals
    limits: Limits

    def identity(self) -> dict[str, Any]:
        """What two runs must share to be compared."""
        seeds = self.seeds.bounds() if isinstance(self.seeds, SeedRange) else "hard"
        terms = {"rules": self.terms.rules.to_dict(), "scheme": self.terms.scheme}
        return terms | {"seeds": seeds, "max_nodes": self.limits.max_nodes}

    def timed(self, threads: int, verify: bool) -> tuple["cf.Batch", float]:
        options = {"rules": self.terms.rules, "scheme": self.terms.scheme, **vars(self.limits)}
        seeds = [*self.seeds] if isinstance(self.seeds, dict) else self.seeds
        solve_many, started = cf.solve_many, time.perf_counter()  # its import is not timed
        batch = solve_many(seeds, threads=threads, verify=verify, **options)
        return batch, time.perf_counter() - started


@click.command()
@click.option("--seeds", metavar="A:B", help="The deals.  [default: a standard run]")
@click.option("--hard", is_flag=True, help="Solve the preset's fixed set of hard deals.")
@click.option("--threads", type=int, default=1, show_default=True)
@click.option("--verify", is_flag=True, help="Replay every win too.")
@click.option("--compare", metavar="FILE", help="Repeat a run that was saved with --json.")
@click.option("--against", metavar="PATH", type=_BINARY, help="Time a Solvitaire binary too.")
@click.option("--against-deals", metavar="N", type=_COUNT, help="It gets these.  [default: 100]")
@click.option("--against-timeout", metavar="SECONDS", type=_COUNT, help="For each.  [default: 10]")
@click.option("--against-memory", metavar="SIZE", type=parse_size, help="For each.  [default: 4G]")
@shared_options(rules="demon", scheme="solvitaire")
def bench(given: Given, threads: int, verify: bool, against: Path | None, **asked: Any) -> None:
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
    saved = earlier = None
    if (name := asked.pop("compare")) is not None:
        with opened(source_named(name)) as text:
            earlier = _work_of(saved := parse_json(text.whole()))
    work = _work(given, asked.pop("seeds"), asked.pop("hard"), earlier)
    asked = {key.removeprefix("against_"): asked[key] for key in asked if asked[key] is not None}
    if asked and not against:
        raise cf.InputError(f"--against-{next(iter(asked))} needs --against")
    if against and threads != 1:
        raise cf.InputError("--against compares one core with one, so it conflicts with --threads")
    peer = Peer(against, work.terms, work.seeds, asked) if against else None
    run = _measure(work, threads, verify, peer)
    if saved:
        ratios = {key: run[key] / saved[key] for key in _FIGURES}
        is_same = run["signature"] == saved["signature"]
        run["comparison"] = {"ratios": ratios, "same_signature": is_same}
    if given.as_json:
        print_json(run)
    else:
        _print_run(run, work.terms.rules, saved)
    if run.get("unexpected_seeds") or run.get("against", {}).get("differing_seeds"):
        sys.exit(Status.FAILED)


def _work(given: Given, typed: str | None, hard: bool, earlier: _Work | None) -> _Work:
    """What is left out is as in the earlier run, or else standard."""
    if hard and typed is not None:
        raise cf.InputError("--hard has its own deals, so it conflicts with --seeds")
    rules = given.terms.over(earlier.terms.rules if earlier else PRESETS["demon"])
    scheme = earlier.terms.scheme if earlier and not is_given("scheme") else given.terms.scheme
    seeds = (
        hard_deals(rules, scheme) if hard else None if typed is None else parse_range(typed, scheme)
    )
    cap = None
    if earlier:
        seeds, cap = seeds or earlier.seeds, earlier.limits.max_nodes
    elif seeds is None:
        size = STANDARD_DEALS if rules.runs == "any" else RESTRICTED_RUNS_DEALS
        seeds = SeedRange(SCHEMES[scheme][: FEW_PASSES_DEALS if rules.passes else size])
        cap = RESTRICTED_NODES if rules.passes or rules.runs != "any" else None
    limits = replace(given.limits, max_nodes=given.limits.max_nodes or cap)
    work = _Work(Terms.of(rules, scheme), seeds, limits)
    for key, then in earlier.identity().items() if earlier else ():
        if then != work.identity()[key]:
            raise cf.InputError(f"the saved run differs in its {key} ({then}); use the same")
    return work


def _work_of(saved: Any) -> _Work:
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
    return _Work(Terms.of(rules, scheme), seeds, Limits.checked(saved.get("max_nodes"), None, None))


def hard_deals(rules: cf.Rules, scheme: str) -> HardDeals:
    if scheme != "solvitaire":
        raise cf.InputError(f"the hard deals are of the solvitaire scheme, not {scheme}")
    if rules not in PRESETS.values():
        raise cf.InputError(f"there are hard deals for each preset, but none for {rules}")
    stored = resources.files(__package__).joinpath("hard_deals.json").read_bytes()
    seeds = json.loads(stored)[str(rules)]
    return {seed: seed in seeds["won"] for seed in sorted(seeds["won"] + seeds["lost"])}


def _measure(work: _Work, threads: int, verify: bool, peer: Peer | None) -> dict[str, Any]:
    """The run, as --json prints it."""
    import numpy as np

    def differing(won: dict[int, bool]) -> list[int]:
        known = ~batch.unknown
        decided = zip(np.asarray(batch.seeds)[known], batch.won[known], strict=True)
        return [int(seed) for seed, ours in decided if won.get(int(seed), ours) != ours]

    batch, seconds = work.timed(threads, verify)
    run = {"format": 1, **work.identity(), "version": cf.__version__, "build": chosen_build()}
    run |= {"threads": threads} | attributes(batch.summary(), "replayed deals won lost unknown")
    if isinstance(work.seeds, dict):
        run["unexpected_seeds"] = differing(work.seeds)
    if peer:
        won, theirs = peer.run()
        # Ours is timed again, as a machine's speed drifts while the peer runs.
        seconds = (seconds + work.timed(threads, verify)[1]) / 2
        ratio = len(batch) / seconds / theirs["deals_per_second"]
        run["against"] = theirs | {"ratio": ratio, "differing_seeds": differing(won)}
    return run | {
        "seconds": seconds,
        "deals_per_second": len(batch) / seconds,
        "nodes_per_second": (nodes := int(batch.nodes.sum())) / seconds,
        "mean_nodes": nodes / len(batch),
        "median_nodes": float(np.median(batch.nodes)),
        "p99_nodes": float(np.percentile(batch.nodes, 99)),
        "worst_nodes": int(batch.nodes.max()),
        "signature": nodes,
    }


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
