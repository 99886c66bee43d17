"""When a search gives up."""

from __future__ import annotations

from dataclasses import astuple, dataclass
from numbers import Real
from typing import Any

from canfield._errors import InputError
from canfield._support.checks import quote, whole_number

DEFAULT_MEMORY = 2**30


@dataclass(frozen=True)
class Limits:
    """None is no limit."""

    max_nodes: int | None = None
    timeout: float | None = None
    memory: int = DEFAULT_MEMORY

    @classmethod
    def checked(cls, max_nodes: int | None, timeout: float | None, memory: int | None) -> Limits:
        return cls(
            None if max_nodes is None else whole_number(max_nodes, "max_nodes", 1),
            None if timeout is None else _seconds(timeout),
            DEFAULT_MEMORY if memory is None else whole_number(memory, "memory", 1),
        )

    def exceed(self, other: Limits) -> bool:
        """Whether any is higher, so that a deal which `other` left open is worth another try."""
        return any(
            theirs is not None and (ours is None or ours > theirs)
            for ours, theirs in zip(astuple(self), astuple(other), strict=True)
        )


DEFAULT_LIMITS = Limits()


def _seconds(timeout: Any) -> float | None:
    is_number = isinstance(timeout, Real) and not isinstance(timeout, bool)
    if is_number and timeout > 0:
        return None if timeout > 1e18 else float(timeout)
    raise InputError(f"timeout must be a positive number of seconds, not {quote(timeout)}")
