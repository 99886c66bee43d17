"""Run the benchmarks, or make the performance page from a run."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from bench import machine, page
from bench.figures import Section
from bench.measures import LONG, USUAL, Others
from bench.regressions import regressions

FORMAT = 1
LAST_RUN = Path("build", "bench.json")
A_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--only", multiple=True, type=click.Choice([*USUAL, *LONG]), help="Just these.")
@click.option("--full", is_flag=True, help=f"Add {', '.join(LONG)}.")
@click.option("--solvitaire", type=A_FILE, help="A binary to time in the same run.")
@click.option("--baseline", type=A_FILE, help="The Python of an install to take turns with.")
@click.option("--earlier", type=A_FILE, help="The result of an earlier run on this machine.")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=LAST_RUN)
@click.option("--resume", is_flag=True, help="Keep the sections that --out already has.")
def run(
    only: tuple[str, ...],
    full: bool,
    solvitaire: Path | None,
    baseline: Path | None,
    earlier: Path | None,
    out: Path,
    resume: bool,
) -> None:
    """Measure, write the figures as JSON, and fail on a regression."""
    if sys.platform != "linux":
        raise click.UsageError("the benchmarks need Linux; canfield bench runs anywhere")
    result = {"format": FORMAT, "hardware": machine.hardware(), "software": machine.software()}
    then = _sections_of(earlier, hardware=result["hardware"]) if earlier else {}
    sections = _sections_of(out, **result) if resume and out.exists() else {}
    others = Others(str(baseline) if baseline else None, solvitaire)
    out.parent.mkdir(parents=True, exist_ok=True)
    for title, measure in (USUAL | LONG).items():
        is_wanted = title in only if only else full or title in USUAL
        if is_wanted and title not in sections and (section := measure(others)):
            sections[title] = section
            _print(title, section)
            _write(out, result | {"sections": sections})

    if failures := list(regressions(sections, page.stored_result()["sections"], then)):
        raise click.ClickException("\n  ".join(["these have regressed:", *failures]))
    click.echo(f"\nNothing has regressed. The figures are in {out}.")


@main.command("page")
@click.argument("result", type=A_FILE, default=LAST_RUN)
def store(result: Path) -> None:
    """Store the RESULT of a full run, and make the page from it."""
    stored = _read(result)
    if missing := [title for title in USUAL | LONG if title not in stored["sections"]]:
        raise click.UsageError(f"{result} lacks {', '.join(missing)}")
    for row in (row for section in stored["sections"].values() for row in section.values()):
        for figure in row.values():
            figure.pop("times_baseline", None)
    page.PAGE.write_text(page.render(stored), encoding="utf-8")
    _write(page.STORED, stored)


def _read(path: Path) -> dict[str, Any]:
    try:
        match json.loads(path.read_bytes()):
            case {"format": 1, "hardware": _, "software": _, "sections": dict()} as result:
                return dict(result)
    except ValueError as error:
        raise click.UsageError(f"{path}: {error}") from None
    raise click.UsageError(f"{path} is not the result of a run")


def _sections_of(path: Path, **shared: object) -> dict[str, Section]:
    result = _read(path)
    for key, ours in shared.items():
        if result[key] != ours:
            raise click.UsageError(f"{path} is from other {key}: {result[key]}")
    return dict(result["sections"])


def _write(path: Path, result: dict[str, Any]) -> None:
    """One line for each figure, so that a change reads well as a diff."""
    text = json.dumps(result, indent=1, ensure_ascii=False)
    text = text.replace("\n     ", " ").replace("\n    }", " }")
    path.write_text(text + "\n", encoding="utf-8")


def _print(title: str, section: Section) -> None:
    click.secho(f"\n{title}", bold=True)
    for name, row in section.items():
        cells = [f"{column} {figure['value']:,.7g}" for column, figure in row.items()]
        if "seconds" in row and (speed := row["seconds"].get("times_baseline")):
            cells.append(f"{page.FILTERS['number'](speed)} times the baseline's speed")
        click.echo(f"  {name}: {'; '.join(cells)}")


if __name__ == "__main__":
    main()
