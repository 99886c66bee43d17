"""When a search gives up."""

from __future__ import annotations

import math
import re
from dataclasses import astuple, dataclass
from typing import Any, TypeAlias

from canfield._errors import InputError
from canfield._support.checks import is_real, quote, whole_number

DEFAULT_MEMORY = 2**30

Count: TypeAlias = int | float  # such as 1e6
Size: TypeAlias = int | float | str  # bytes, or such as "500M"

_SIZE = re.compile(r"([0-9]{1,18}(?:\.[0-9]+)?(?:E[0-9]{1,2})?) ?(?:([KMGT])I?)?B?")


@dataclass(frozen=True)
class Limits:
    """None is no limit."""

    max_nodes: int | None = None
    timeout: float | None = None
    memory: int = DEFAULT_MEMORY

    @classmethod
    def checked(cls, max_nodes: Count | None, timeout: float | None, memory: Size | None) -> Limits:
        return cls(
            None if max_nodes is None else _count(max_nodes, "max_nodes"),
            None if timeout is None else _seconds(timeout),
            DEFAULT_MEMORY if memory is None else _count(bytes_in(memory), "memory"),
        )

    def exceed(self, other: Limits) -> bool:
        """Whether any is higher, so that a deal which `other` left open is worth another try."""
        return any(
            theirs is not None and (ours is None or ours > theirs)
            for ours, theirs in zip(astuple(self), astuple(other), strict=True)
        )


DEFAULT_LIMITS = Limits()


def bytes_in(size: Size) -> Count:
    if not isinstance(size, str):
        return size
    if not (match := _SIZE.fullmatch(size.strip().upper())):
        raise InputError(f"{quote(size)} is not a size of memory, such as 500M or 2G")
    return int(float(match[1]) * 1024 ** " KMGT".index(match[2] or " "))


def _count(value: Any, name: str) -> int:
    is_whole = is_real(value) and abs(value) < math.inf and value == int(value)
    return whole_number(int(value) if is_whole else value, name, 1)


def _seconds(timeout: Any) -> float | None:
    if is_real(timeout) and timeout > 0:
        return None if timeout > 1e18 else float(timeout)
    raise InputError(f"timeout must be a positive number of seconds, not {quote(timeout)}")
