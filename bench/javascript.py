"""The size of the JavaScript package, and its speed beside the native core."""

import json
import subprocess
import tarfile
import tempfile
import time
from operator import itemgetter
from pathlib import Path
from statistics import median
from typing import Any

import click

import canfield as cf
from bench.page import FOLDER, rounded
from bench.timings.timer import FIRST_SEED

DEALS = {"demon": 20_000, "canfield": 20_000, "strict": 5000, "pysol": 2000, "casino": 1000}
MAX_NODES = 10**6


def _in_node(package: Path, rules: str, seeds: range, max_nodes: int = MAX_NODES) -> Any:
    arguments = map(str, [(package / "index.js").as_uri(), rules, seeds[0], len(seeds), max_nodes])
    return json.loads(subprocess.check_output(["node", FOLDER / "javascript.js", *arguments]))


def _natively(rules: str, seeds: range, *, lines: bool) -> tuple[float, int]:
    started = time.process_time()
    batch = cf.solve_many(
        seeds, rules=rules, max_nodes=MAX_NODES, threads=1, solutions=lines, verify=lines
    )
    return time.process_time() - started, int(batch.nodes.sum())


def _row(package: Path, rules: str, seeds: range, rounds: int) -> str:
    rates, beside_lines, beside_verdicts = [], [], []
    for _ in range(rounds):
        seconds, nodes = itemgetter("seconds", "nodes")(_in_node(package, rules, seeds))
        with_lines, native_nodes = _natively(rules, seeds, lines=True)
        if nodes != native_nodes:
            raise click.ClickException(f"the nodes differ under {rules}; run make js again")
        rates.append(len(seeds) / seconds)
        beside_lines.append(with_lines / seconds)
        beside_verdicts.append(_natively(rules, seeds, lines=False)[0] / seconds)
    shares = f"{median(beside_lines):.0%} | {median(beside_verdicts):.0%}"
    return f"| `{rules}` | {len(seeds):,} | {rounded(median(rates), 2)} | {shares} |"


@click.command()
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
@click.option("--shrink", type=click.IntRange(1), default=1, help="Take so many times fewer deals.")
def javascript(rounds: int, shrink: int) -> None:
    """Weigh and time what `make js` has built. It prints the rows of docs/guide/javascript.md."""
    if not (tarball := next((FOLDER.parent / "build" / "js").glob("*.tgz"), None)):
        raise click.UsageError("there is no package to measure; run make js")
    print(f"The tarball has {tarball.stat().st_size / 1000:.0f} kB.")
    with tempfile.TemporaryDirectory() as folder, tarfile.open(tarball) as packed:
        packed.extractall(folder, filter="data")
        for rules, deals in DEALS.items():
            seeds = range(FIRST_SEED, FIRST_SEED + max(deals // shrink, 1))
            print(_row(Path(folder, "package"), rules, seeds, rounds), flush=True)
        seeds = range(FIRST_SEED, FIRST_SEED + max(1000 // shrink, 1))
        peak = _in_node(Path(folder, "package"), "rainfall", seeds, 10**12)["bytes"]
        print(f"With only the default limit, rainfall took it to {peak / 2**20:.0f} MiB.")
