"""What the timings share: their clocks, their sizes and their seeds."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import pytest

Item = TypeVar("Item")
Result = TypeVar("Result")

# No search has been tuned on the seeds from here up.
FIRST_SEED = 10**7


def in_cpu_time(group: str) -> pytest.MarkDecorator:
    """For work on one thread. Other programs disturb CPU time less than they do the clock."""
    return pytest.mark.benchmark(group=group, timer=time.process_time)


def on_the_clock(group: str) -> pytest.MarkDecorator:
    return pytest.mark.benchmark(group=group)


@dataclass(frozen=True)
class Timer:
    benchmark: Any  # pytest-benchmark's fixture, whose methods have no types
    is_full: bool

    def size(self, usual: int, full: int | None = None) -> int:
        """A usual size takes about 0.1 s. Only the timings on the page need a full one."""
        return full if full and self.is_full else usual

    def seeds(self, usual: int, full: int | None = None) -> range:
        return range(FIRST_SEED, FIRST_SEED + self.size(usual, full))

    def skip_unless_full(self) -> None:
        if not self.is_full:
            pytest.skip("it is long, so it needs --full")

    def note(self, **info: float) -> None:
        self.benchmark.extra_info.update(info)

    def time(self, work: Callable[[], Result], items: int, full_rounds: int = 3) -> Result:
        self.note(items=items)
        if self.is_full:
            return cast(Result, self.benchmark.pedantic(work, rounds=full_rounds))
        return cast(Result, self.benchmark(work))

    def time_each(
        self, call: Callable[[Item], Result], items: Sequence[Item], full_rounds: int = 3
    ) -> list[Result]:
        return self.time(lambda: [call(item) for item in items], len(items), full_rounds)
