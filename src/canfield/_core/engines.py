"""Choosing a build of the C++ core, and setting it up for given rules and limits."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from numbers import Real
from typing import TYPE_CHECKING, Any

from canfield._errors import InputError, one_of, quote, whole_number
from canfield._rules import Rules

if TYPE_CHECKING:
    from canfield._core_portable import Solver

DEFAULT_MEMORY = 2**30

# The verdicts, as the core numbers them.
UNKNOWN, WON, LOST = range(3)


@cache
def available_builds() -> tuple[str, ...]:
    """The builds that run on this processor, the fastest last."""
    from canfield._core_portable import runs_tuned_build

    return ("portable", "tuned") if runs_tuned_build() else ("portable",)


def chosen_build() -> str:
    build = os.environ.get("CANFIELD_BUILD") or available_builds()[-1]
    if build not in available_builds():
        raise InputError(
            f"CANFIELD_BUILD must be {one_of(available_builds())} here, not {quote(build)}"
        )
    return build


def make_solver(
    rules: Rules,
    *,
    best_score: bool = False,
    tidy: bool = True,
    max_nodes: int | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    without: Sequence[str] = (),
) -> Solver:
    """`without` names techniques to switch off, for tests and ablations."""
    solver: Solver = import_module(f"canfield._core_{chosen_build()}").Solver(
        draw=rules.draw,
        passes=rules.passes,
        runs=rules.runs,
        take_back=rules.take_back,
        free_base=rules.base_cards == "free",
        spaces_from_waste=rules.spaces == "waste",
        best_score=best_score,
        tidy=tidy,
        max_nodes=_count_limit(max_nodes, "max_nodes", default=sys.maxsize),
        seconds=None if timeout is None else _seconds(timeout),
        memory=_count_limit(memory, "memory", default=DEFAULT_MEMORY),
        without=list(without),
    )
    return solver


def _count_limit(value: int | None, name: str, *, default: int) -> int:
    return default if value is None else min(whole_number(value, name, 1), sys.maxsize)


def _seconds(timeout: Any) -> float:
    is_number = isinstance(timeout, Real) and not isinstance(timeout, bool)
    if is_number and timeout > 0:
        return float(min(timeout, sys.maxsize))
    raise InputError(f"timeout must be a positive number of seconds, not {quote(timeout)}")
