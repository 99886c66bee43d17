"""Cutting work into tasks that are short enough to lose, and long enough to be worth sending."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from numpy.typing import NDArray

from canfield._bulk.deals import Items, items_at
from canfield._bulk.results import Results

TASK_SECONDS = 1.0
_MOST_GROWTH = 4


@dataclass(frozen=True)
class Task:
    deals: Items
    places: NDArray[Any]  # the order of each deal in the survey
    file: str = ""  # the store's file that the results belong in
    earlier: Results | None = None  # what that file holds, if these deals are solved again
    deaths: int = 0  # how often the executor has given it up, as its workers died

    def __len__(self) -> int:
        return len(self.deals)

    def __getitem__(self, rows: NDArray[Any] | slice) -> Task:
        deals = self.deals[rows] if isinstance(rows, slice) else items_at(self.deals, rows)
        earlier = None if self.earlier is None else self.earlier[rows]
        return replace(self, deals=deals, places=self.places[rows], earlier=earlier)

    @property
    def is_retry(self) -> bool:
        return self.earlier is not None and bool(self.earlier.is_open.any())


class Pacer:
    """Learns a task's size from the last ones, because speeds differ a thousandfold by rules."""

    def __init__(self, most: int) -> None:
        self._most = most
        # Retried deals are the hard ones, so they have a size of their own.
        self._sizes: defaultdict[bool, int] = defaultdict(lambda: 1, {False: 32})

    def cut(self, work: Iterable[Task]) -> Iterator[Task]:
        for whole in work:
            start, is_retry = 0, whole.is_retry
            while start < len(whole):
                task = whole[start : start + self._sizes[is_retry]]
                start += len(task)
                yield task

    def learn(self, task: Task, seconds: float) -> None:
        size = self._sizes[task.is_retry]
        fitting = int(len(task) * TASK_SECONDS / max(seconds, 1e-6))
        # One hard deal, or a few easy ones, must not swing it far.
        least, most = (size + 1) // 2, max(size, _MOST_GROWTH * len(task))
        self._sizes[task.is_retry] = min(max(fitting, least), most, self._most)
