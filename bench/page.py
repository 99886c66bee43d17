"""The performance page, made from the stored figures."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import jinja2

FOLDER = Path(__file__).parent
STORED = FOLDER / "stored.json"
PAGE = FOLDER.parent / "docs" / "results" / "performance.md"
PICTURE = PAGE.with_name("cost-per-deal.png")


def spread(value: float, samples: Sequence[float]) -> dict[str, float]:
    return {"value": value, "low": min(samples), "high": max(samples)}


def rounded(value: float, digits: int = 3) -> str:
    value = float(f"{value:.{digits}g}")
    return f"{value:,.0f}" if abs(value) >= 10 ** (digits - 1) else f"{value:#.{digits}g}"


def shown(figure: dict[str, float], digits: int = 3) -> str:
    value, low, high = (rounded(figure[key], digits) for key in ("value", "low", "high"))
    return f"{value} ({low} to {high})"


def rate(seconds: dict[str, float], digits: int = 3) -> str:
    return shown(spread(1 / seconds["value"], [1 / seconds["low"], 1 / seconds["high"]]), digits)


FILTERS = {
    "rounded": rounded,
    "shown": shown,
    "rate": rate,
    "whole": "{:,.0f}".format,
    "ms": lambda seconds: f"{rounded(1000 * seconds, 2)} ms",
    "mb": lambda size: f"{size / 1e6:,.0f} MB",
}


def stored_figures() -> dict[str, Any]:
    return dict(json.loads(STORED.read_bytes()))


def render(figures: dict[str, Any]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= FILTERS
    return environment.get_template("performance.md.jinja").render(figures)


@click.command()
def page() -> None:
    """Make the page again from the stored figures."""
    PAGE.write_text(render(stored_figures()), encoding="utf-8")
