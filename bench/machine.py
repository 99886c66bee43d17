"""The machine that a run is on, and its cores. All of this needs Linux."""

import os
import platform
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


def hardware() -> dict[str, str | int]:
    """What two runs must share for their timings to compare."""
    name = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return {
        "processor": name[1] if name else platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "gibibytes": round(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE") / 2**30),
    }


def software() -> dict[str, str]:
    def first_line(*command: str) -> str:
        return subprocess.check_output(command, text=True).splitlines()[0]

    return {
        "commit": first_line("git", "describe", "--always", "--dirty", "--exclude=*"),
        "system": platform.freedesktop_os_release()["PRETTY_NAME"],
        "compiler": first_line(os.environ.get("CXX", "c++"), "--version"),
        "python": platform.python_version(),
    }


@contextmanager
def on_one_core() -> Iterator[None]:
    """New threads and processes inherit it, so no part of the work gets a core of its own."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


class Seconds(NamedTuple):
    clock: float
    calling_thread: float
    all_threads: float


def timed(work: Callable[..., object], *arguments: object, **options: object) -> Seconds:
    clocks = time.perf_counter, time.thread_time, time.process_time
    started = [clock() for clock in clocks]
    work(*arguments, **options)
    return Seconds(*(clock() - start for clock, start in zip(clocks, started, strict=True)))
