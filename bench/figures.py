"""What a run measures: figures, in named rows, in named sections."""

from __future__ import annotations

import statistics
from collections.abc import Callable, Iterable
from typing import Literal, NotRequired, TypedDict

import click


class Figure(TypedDict):
    value: float
    low: float
    high: float
    rounds: int
    check: NotRequired[Literal["exact", "count", "cost"]]  # see regressions.py
    times_baseline: NotRequired[Figure]  # as a speed, from taking turns with another install


Row = dict[str, Figure]
Section = dict[str, Row]
Average = Callable[[list[float]], float]


def spread(samples: Iterable[float], average: Average = statistics.median) -> Figure:
    values = [float(sample) for sample in samples]
    value, low, high = (float(f"{of(values):.8g}") for of in (average, min, max))
    return {"value": value, "low": low, "high": high, "rounds": len(values)}


def noted(value: float) -> Figure:
    return spread([value])


def exact(value: float) -> Figure:
    """One that no change may alter, such as a number of wins."""
    return {**noted(value), "check": "exact"}


def count(value: float) -> Figure:
    """One that is the same on every machine, and should not rise."""
    return {**noted(value), "check": "count"}


def cost(samples: Iterable[float], average: Average = statistics.median) -> Figure:
    """Seconds or bytes, which compare only on one machine."""
    return {**spread(samples, average), "check": "cost"}


def require(is_true: object, what: str) -> None:
    if not is_true:
        raise click.ClickException(f"the benchmark requires that {what}")
