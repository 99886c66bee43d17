"""The cores and the memory that this process may use, within any container's limits."""

import math
import os
import time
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

    cores = math.ceil(proclimits.get_cpu_limit() or os.cpu_count() or 1)
    free, budget = psutil.virtual_memory().available, proclimits.get_memory_budget()
    return Machine(cores, min(free, budget.available) if budget else free)
