"""What was found for many deals, as an array for each field. `Batch` is its public face."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import NDArray

from canfield._batches.deals import Seeds
from canfield._core.native import STARVED, UNKNOWN, VERDICT_NAMES, WON, text_of_line
from canfield._model.cards import PACK_SIZE

if TYPE_CHECKING:
    import pyarrow as pa


@dataclass(frozen=True, kw_only=True)
class Results:
    verdicts: NDArray[np.uint8]
    nodes: NDArray[np.uint64]
    replayed: NDArray[np.bool_]  # whether the deal's line, if it has one, was replayed
    limits: NDArray[np.uint8]  # which each hit, as LIMIT_NAMES has them
    cards: NDArray[np.uint8] | None = None  # best scores, or else those of a player's games
    optimal: NDArray[np.bool_] | None = None
    lines: NDArray[np.object_] | None = None  # encoded, as bytes

    def __len__(self) -> int:
        return len(self.verdicts)

    def __getitem__(self, rows: NDArray[Any] | slice) -> Results:
        return Results(**{name: array[rows] for name, array in self.arrays().items()})

    def __setitem__(self, rows: NDArray[Any] | slice, some: Results) -> None:
        for name, array in self.arrays().items():
            array[rows] = getattr(some, name)

    def arrays(self) -> dict[str, Any]:
        return {name: array for name, array in vars(self).items() if array is not None}

    @property
    def is_starved(self) -> NDArray[np.bool_]:
        """Which deals are undecided for want of memory that their limit allowed."""
        return np.asarray(self.limits == STARVED)

    @property
    def has_line(self) -> NDArray[np.bool_]:
        """Which deals make a claim that a replay can check: a win, or any score."""
        return np.asarray((self.verdicts == WON) | (self.cards is not None))

    @property
    def is_undecided(self) -> NDArray[np.bool_]:
        """Which deals hit a limit before their verdict, or their best score, was proved."""
        return np.asarray(self.verdicts == UNKNOWN if self.optimal is None else ~self.optimal)

    @property
    def ceilings(self) -> NDArray[np.uint8]:
        """The most that each score may really be."""
        assert self.cards is not None
        return np.where(self.is_undecided, PACK_SIZE, self.cards)

    @property
    def worth(self) -> NDArray[np.int64]:
        """Of two results for a deal, the better is settled, or has a verdict, or scores more."""
        cards = 0 if self.cards is None else self.cards
        return np.asarray(200 * ~self.is_undecided + 100 * (self.verdicts != UNKNOWN) + cards)

    def table(self, seeds: Seeds | None, verdict_names: Sequence[str] = VERDICT_NAMES) -> pa.Table:
        """With the columns of a store. This needs the parquet extra."""
        import pyarrow as pa

        columns: dict[str, Any] = {} if seeds is None else {"seed": seeds}
        # An array holds at most 2 GiB of text, so those columns come in chunks.
        chunks = [self[at : at + 2**16] for at in range(0, len(self) or 1, 2**16)]
        names = pa.array(verdict_names)
        columns["verdict"] = pa.chunked_array([names.take(some.verdicts) for some in chunks])
        columns["nodes"] = self.nodes
        if self.optimal is not None:
            columns |= {"best_score": self.cards, "optimal": self.optimal}
        elif self.cards is not None:
            columns["cards"] = self.cards
        if self.lines is not None:
            columns["solution"] = pa.chunked_array(map(Results._texts, chunks), pa.string())
        return pa.table(columns)

    def _texts(self) -> list[str | None]:
        pairs = zip(cast("Iterable[bytes]", self.lines), self.has_line.tolist(), strict=True)
        return [text_of_line(line) if has_line else None for line, has_line in pairs]
