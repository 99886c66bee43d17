"""The cores and the memory that this process may use, within any container's limits."""

import math
import os
import sys
import time
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from canfield._core.engines import core, memory_account

# So that the easy deals, which never wait for memory, take little of it.
_LEAST_FOR_A_THREAD = 64 * 2**20


class Machine(NamedTuple):
    cores: int
    free_memory: int


def default_threads() -> int:
    cores, free_memory = measured()
    if hasattr(os, "sched_getaffinity"):
        cores = min(cores, len(os.sched_getaffinity(0)))
    return max(min(cores, free_memory // _LEAST_FOR_A_THREAD), 1)


def share_memory(threads: int) -> None:
    """Tell the searches how much there is for them all."""
    memory_account(core()).set_free_memory(measured().free_memory, threads)


def measured() -> Machine:
    """To measure takes as long as a dozen deals, so the figures serve for a second."""
    return _measured_in(int(time.monotonic()))


@lru_cache(maxsize=1)
def _measured_in(_second: int) -> Machine:
    import proclimits  # these take longer to import than a thousand deals take to solve
    import psutil

    cores, free = os.cpu_count() or 1, sys.maxsize
    # A sandbox may hide /proc. What can't be measured then sets no limit beyond the user's own.
    with suppress(OSError):
        free = psutil.virtual_memory().available
    with suppress(OSError):
        cores = math.ceil(proclimits.get_cpu_limit() or cores)
        free = min(free, budget.available) if (budget := proclimits.get_memory_budget()) else free
    return Machine(cores, free)
