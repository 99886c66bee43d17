"""What was found for some deals, as arrays."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.deals import Deals
from canfield._bulk.job import Job
from canfield._core.engines import UNKNOWN, WON
from canfield._replay import replay_lines
from canfield._workers import Block


@dataclass(frozen=True, kw_only=True)
class Results:
    verdicts: NDArray[np.uint8]
    nodes: NDArray[np.uint64]
    replayed: NDArray[np.bool_]  # whether the deal's line, if it has one, was replayed
    cards: NDArray[np.uint8] | None = None
    optimal: NDArray[np.bool_] | None = None
    # The packed lines, end to end.
    line_lengths: NDArray[np.uint32] | None = None
    line_records: NDArray[np.uint16] | None = None

    @classmethod
    def of_block(cls, block: Block, deals: Deals, job: Job) -> Results:
        """This makes the replay that the results claim."""
        if job.verify:
            replay_lines(block, deals, job.rules, scores=job.best_score)
        return cls(
            verdicts=block.verdicts,
            nodes=block.nodes,
            replayed=np.full(len(block.verdicts), job.verify),
            cards=block.cards if job.best_score else None,
            optimal=block.optimal if job.best_score else None,
            line_lengths=np.diff(np.asarray(block.lines.bounds)) if job.solutions else None,
            line_records=np.asarray(block.lines.records) if job.solutions else None,
        )

    @classmethod
    def joined(cls, parts: Sequence[Results]) -> Results:
        names = [field.name for field in fields(cls) if getattr(parts[0], field.name) is not None]
        return cls(**{name: np.concatenate([vars(p)[name] for p in parts]) for name in names})

    def __len__(self) -> int:
        return len(self.verdicts)

    def __getitem__(self, rows: NDArray[Any] | slice) -> Results:
        """Some of the rows, without their lines."""
        return Results(
            verdicts=self.verdicts[rows],
            nodes=self.nodes[rows],
            replayed=self.replayed[rows],
            cards=None if self.cards is None else self.cards[rows],
            optimal=None if self.optimal is None else self.optimal[rows],
        )

    @property
    def has_line(self) -> NDArray[np.bool_]:
        """Which deals make a claim that a replay can check: a win, or any score."""
        return np.asarray((self.verdicts == WON) | (self.cards is not None))

    @property
    def is_open(self) -> NDArray[np.bool_]:
        """Which deals hit a limit."""
        unknown = np.asarray(self.verdicts == UNKNOWN)
        return unknown if self.optimal is None else unknown | ~self.optimal

    @property
    def worth(self) -> NDArray[np.int64]:
        """Of two results for a deal, the one worth more is settled, or decided, or scores more."""
        cards = 0 if self.cards is None else self.cards
        return np.asarray(200 * ~self.is_open + 100 * (self.verdicts != UNKNOWN) + cards)
