"""What a search may use: the limits that its caller sets, and those of the machine."""

import math
import os
import re
import sys
import time
from contextlib import suppress
from dataclasses import astuple, dataclass
from functools import lru_cache
from typing import Any, Self, TypeAlias

from canfield._errors import InputError, quote
from canfield._support.values import is_real, whole_number

DEFAULT_MEMORY = 2**30
MAX_THREADS = 1024
# So that the easy deals, which never wait for memory, take little of it.
_LEAST_FOR_A_THREAD = 64 * 2**20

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
    def checked(cls, max_nodes: Count | None, timeout: float | None, memory: Size | None) -> Self:
        if timeout is not None and not (is_real(timeout) and timeout > 0):
            raise InputError(f"timeout must be a positive number of seconds, not {quote(timeout)}")
        return cls(
            None if max_nodes is None else _count(max_nodes, "max_nodes"),
            None if timeout is None or timeout > 1e18 else float(timeout),
            DEFAULT_MEMORY if memory is None else _count(bytes_in(memory), "memory"),
        )

    def exceed(self, other: Self) -> bool:
        """Whether any is higher, so that what `other` left undecided is worth another try."""
        pairs = zip(astuple(self), astuple(other), strict=True)
        return any((ours or math.inf) > (theirs or math.inf) for ours, theirs in pairs)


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


def thread_count(threads: int | None) -> int:
    """By default, one for each core that has memory for it."""
    if threads is not None:
        return whole_number(threads, "threads", 1, MAX_THREADS)
    cores, free_memory = measured()
    if hasattr(os, "sched_getaffinity"):
        cores = min(cores, len(os.sched_getaffinity(0)))
    return max(min(cores, free_memory // _LEAST_FOR_A_THREAD, MAX_THREADS), 1)


def measured() -> tuple[int, int]:
    """The cores and the memory that this process may use, within any container's limits."""
    return _measured_in(int(time.monotonic()))


@lru_cache(maxsize=1)  # to measure takes as long as a dozen deals
def _measured_in(_second: int) -> tuple[int, int]:
    import psutil  # it takes longer to import than a thousand deals take to solve

    cores, free = os.cpu_count() or 1, sys.maxsize
    # A sandbox may hide /proc. What can't be measured then sets no limit beyond the user's own.
    with suppress(OSError):
        free = psutil.virtual_memory().available
    with suppress(Exception):  # it parses files whose form differs from one system to the next
        import proclimits

        cores = math.ceil(proclimits.get_cpu_limit() or cores)
        free = min(free, budget.available) if (budget := proclimits.get_memory_budget()) else free
    return cores, free
