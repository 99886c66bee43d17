"""The performance page, made from the stored result."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jinja2

from bench.figures import Figure

FOLDER = Path(__file__).parent
STORED = FOLDER / "stored.json"
PAGE = FOLDER.parent / "docs" / "results" / "performance.md"


def rounded(value: float, digits: int = 3) -> str:
    value = float(f"{value:.{digits}g}")
    return f"{value:,.0f}" if abs(value) >= 10 ** (digits - 1) else f"{value:#.{digits}g}"


def _with_spread(figure: Figure, convert: Callable[[float], float], unit: str = "") -> str:
    low, high = sorted(convert(figure[end]) for end in ("low", "high"))
    shown = rounded(convert(figure["value"])) + unit
    return (
        shown if rounded(low) == rounded(high) else f"{shown} ({rounded(low)} to {rounded(high)})"
    )


def duration(figure: Figure) -> str:
    units = (1e-6, " µs"), (1e-3, " ms"), (1, " s")
    size, unit = max((each for each in units if each[0] <= figure["value"]), default=units[0])
    return _with_spread(figure, lambda seconds: seconds / size, unit)


FILTERS: dict[str, Callable[..., str]] = {
    "rounded": rounded,
    "whole": lambda figure: f"{figure['value']:,.0f}",
    "number": lambda figure: _with_spread(figure, float),
    "percent": lambda figure: _with_spread(figure, lambda share: 100 * share, "%"),
    "rate": lambda figure: _with_spread(figure, lambda seconds: 1 / seconds),
    "megabytes": lambda figure: _with_spread(figure, lambda size: size / 1e6, " MB"),
    "duration": duration,
}


def stored_result() -> dict[str, Any]:
    return dict(json.loads(STORED.read_bytes()))


def render(result: dict[str, Any]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= FILTERS
    return environment.get_template("performance.md.jinja").render(result | result["sections"])
