"""Gathering the figures that the performance page shows. All of this needs Linux."""

import json
import os
import platform
import subprocess
from pathlib import Path
from typing import Any

import click

from bench import big_runs, page, peer, plot_cost, techniques
from bench.shown_timings import shown_timings

MEASURES = {
    "techniques": techniques.measure,
    "memory": big_runs.memory,
    "ten_million": big_runs.ten_million,
}
TRIAL_SHRINK = 1000
A_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("name", type=click.Choice(list(MEASURES)))
def measure(name: str) -> None:
    """Print one of the page's measurements as JSON."""
    print(json.dumps(MEASURES[name](1), indent=1))


@click.command()
@click.argument("timings", type=A_FILE)
@click.argument("solvitaire", type=A_FILE)
@click.option(
    "--trial",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Measure at tiny sizes, and write the files to this folder instead.",
)
def renew(timings: Path, solvitaire: Path, trial: Path | None) -> None:
    """Renew the stored figures, the page and its picture.

    TIMINGS is the file that `pytest bench --full --benchmark-json` wrote, on this machine and
    commit. SOLVITAIRE is that solver's binary. The other figures are measured now.
    """
    run = json.loads(timings.read_bytes())
    if not trial and not run.get("full"):
        raise click.UsageError(f"{timings} is not from pytest bench --full")
    here = platform.node(), _first_line("git", "rev-parse", "HEAD")
    if (run["machine_info"]["node"], run["commit_info"]["id"]) != here:
        raise click.UsageError(f"{timings} is from another machine or commit")

    shrink = TRIAL_SHRINK if trial else 1
    figures = {"machine": _machine(run), "timings": shown_timings(run)}
    figures["peer"] = peer.measure(solvitaire, shrink)
    figures |= {name: measurement(shrink) for name, measurement in MEASURES.items()}
    paths = page.STORED, page.PAGE, page.PICTURE
    stored, written, picture = (trial / path.name if trial else path for path in paths)
    stored.write_text(json.dumps(figures, indent=1) + "\n", encoding="utf-8")
    written.write_text(page.render(figures), encoding="utf-8")
    plot_cost.draw(picture, shrink)


def _first_line(*command: str) -> str:
    return subprocess.check_output(command, text=True).splitlines()[0]


def _machine(run: dict[str, Any]) -> dict[str, Any]:
    return {
        "processor": run["machine_info"]["cpu"]["brand_raw"],
        "cores": len(os.sched_getaffinity(0)),
        "gibibytes": round(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE") / 2**30),
        "commit": _first_line("git", "describe", "--always", "--dirty", "--exclude=*"),
        "system": platform.freedesktop_os_release()["PRETTY_NAME"],
        "compiler": _first_line(os.environ.get("CXX", "c++"), "--version"),
        "python": run["machine_info"]["python_version"],
    }
