"""The cores and the memory that this process may use, within any container's limits.

The libraries that tell take longer to import than most deals take to solve, so that is put off.
"""

import math
import os

from canfield._core.engines import core, memory_account

# So that the easy deals, which never wait for memory, take little of it.
_LEAST_FOR_A_THREAD = 64 * 2**20


def default_threads() -> int:
    import proclimits

    cores = math.ceil(proclimits.get_cpu_limit() or os.cpu_count() or 1)
    if hasattr(os, "sched_getaffinity"):
        cores = min(cores, len(os.sched_getaffinity(0)))
    return max(min(cores, free_memory() // _LEAST_FOR_A_THREAD), 1)


def share_memory(threads: int) -> None:
    """Tell the searches how much there is for them all."""
    memory_account(core()).set_free_memory(free_memory(), threads)


def free_memory() -> int:
    import proclimits
    import psutil

    free: int = psutil.virtual_memory().available
    budget = proclimits.get_memory_budget()
    return min(free, budget.available) if budget else free
