"""Dealing and solving many deals."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.arrays import Seeds
from canfield._bulk.deals import Deals, DealSource, Items
from canfield._bulk.frames import METADATA_KEY, metadata_of
from canfield._bulk.job import Job
from canfield._bulk.pool import thread_count
from canfield._bulk.results import Lines, Results, line_at
from canfield._bulk.solving import solve_all
from canfield._bulk.tally import Tally
from canfield._cards import PACK_SIZE
from canfield._core.engines import LIMIT_NAMES, LOST, UNKNOWN, WON, decode_line, rows_of
from canfield._core.limits import Count, Limits, Size
from canfield._errors import InputError
from canfield._formats.rows import HEADER_SIZE, ROW_SIZE
from canfield._moves import Move
from canfield._rules import Rules
from canfield._summary import Summary
from canfield._support.checks import whole_number
from canfield._support.extras import require_extra
from canfield._support.progress import progress_bar
from canfield._terms import DEFAULT, Terms

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

_COUNTED_AT_ONCE = 2**18


class Batch:
    """What `solve_many` found, with one entry for each deal in the order given.

    It offers the columns of `to_pandas` as an Arrow stream too, so `pyarrow.table(batch)`,
    `polars.DataFrame(batch)` and DuckDB read it.

    Attributes:
        seeds: The seeds as uint64, or as strings if any is not a number of 64 bits, or None for a
            batch of packs or positions.
        won: Which deals can be won.
        lost: Which deals are proved lost.
        unknown: Which deals hit a limit.
        nodes: What each deal cost. This is repeatable within a version only.
        cards: With `best_score=True`, the most cards found to reach the foundations. Else None.
        optimal: With `best_score=True`, which of those are proved the most. Else None.
        rules: The rules that they were solved under.
        scheme: The seed scheme, or None for a batch of packs or positions.
    """

    seeds: NDArray[np.uint64] | NDArray[np.object_] | None
    won: NDArray[np.bool_]
    lost: NDArray[np.bool_]
    unknown: NDArray[np.bool_]
    nodes: NDArray[np.uint64]
    cards: NDArray[np.uint8] | None
    optimal: NDArray[np.bool_] | None
    rules: Rules
    scheme: str | None
    _replayed: bool
    _lines: dict[int, Lines] | None  # by the start of their block
    # Pickles from version 0.1.0 lack these.
    _limits: NDArray[np.uint8] | None = None
    _open_deals: Items | None = None  # those that hit a limit, unless there are seeds

    @classmethod
    def _of(cls, results: Results, job: Job, seeds: Seeds | None) -> Batch:
        """This uses up `results`."""
        batch, verdicts = cls(), results.verdicts
        batch.won, batch.lost = verdicts == WON, verdicts == LOST
        batch.unknown = np.equal(verdicts, UNKNOWN, out=verdicts.view(np.bool_))
        batch.nodes, batch.cards, batch.optimal = results.nodes, results.cards, results.optimal
        batch.seeds, batch.scheme = seeds, None if seeds is None else job.scheme
        batch.rules, batch._replayed = job.rules, job.verify
        batch._lines, batch._limits = results.lines, results.limits
        return batch

    @cached_property
    def limit(self) -> NDArray[np.object_]:
        """For each deal "nodes", "time" or "memory", whichever left it open. Otherwise None.

        A deal is open if it is unknown, or if its best score is not proved.
        """
        return np.array(LIMIT_NAMES, object)[self._limit_codes()]

    def __len__(self) -> int:
        return len(self.won)

    def moves(self, index: int) -> tuple[Move, ...]:
        """The winning line of the deal at `index`. Empty unless it was won.

        With `best_score=True`, it is the line that scores `cards[index]`.
        """
        if self._lines is None:
            raise InputError("this batch kept no moves; pass solutions=True to solve_many")
        index = whole_number(index, "the index", -len(self), len(self) - 1)
        return decode_line(line_at(self._lines, index % len(self)))

    def summary(self) -> Summary:
        """The counts, and the rate with its interval."""
        tally = Tally(self.rules, self.scheme, None, verify=self._replayed)
        for start in range(0, len(self), _COUNTED_AT_ONCE):
            tally.count(self._results(slice(start, start + _COUNTED_AT_ONCE)))
        return tally.summary()

    def retry(
        self,
        *,
        threads: int | None = None,
        progress: bool = False,
        max_nodes: Count | None = None,
        timeout: float | None = None,
        memory: Size | None = None,
    ) -> Batch:
        """A new batch of the same deals, in which those that hit a limit are solved again.

        The arguments are those of `solve_many`, so a limit that is left out is lifted, or for
        `memory` has its default. All else is as it was for this batch.
        """
        job = Job(
            rules=self.rules,
            scheme=self.scheme or "canfield",
            limits=Limits.checked(max_nodes, timeout, memory),
            verify=self._replayed,
            solutions=self._lines is not None,
            best_score=self.cards is not None,
        )
        rows = self._open_rows()
        source = self._open_deals if self.seeds is None else self.seeds[rows]
        if source is None and len(rows):
            raise InputError("this batch is from version 0.1.0, which kept no positions to retry")
        deals = job.deals([] if source is None else source)
        again = _solved(job, deals, threads, progress=progress)
        batch = Batch._of(self._results().improved(rows, again), job, self.seeds)
        if self.seeds is None:
            batch._open_deals = deals.at(np.searchsorted(rows, batch._open_rows()))
        return batch

    def to_pandas(self) -> pd.DataFrame:
        """A row for each deal, with the columns of a store. It needs the pandas extra.

        They are `seed` unless the deals were packs or positions, `verdict` and `nodes`, and if
        they were asked for, `best_score` with `optimal`, and `solution`. Its `attrs` hold the rules
        and the scheme, which then hold wherever the frame is given as deals.
        """
        require_extra("pandas")
        frame: pd.DataFrame = self._table().to_pandas()
        frame.attrs[METADATA_KEY] = self._terms()
        return frame

    def __arrow_c_stream__(self, requested_schema: object = None) -> Any:
        return self._table().__arrow_c_stream__(requested_schema)

    def _table(self) -> pa.Table:
        require_extra("parquet", purpose="an Arrow table")
        from canfield._bulk.columns import table_of

        table = table_of(self.seeds, self._results())
        return table.replace_schema_metadata(metadata_of(self._terms()))

    def _terms(self) -> dict[str, Any]:
        return {"rules": self.rules.to_dict(), "scheme": self.scheme}

    def _results(self, rows: slice | None = None) -> Results:
        some = rows or slice(None)
        return Results(
            verdicts=np.uint8(WON) * self.won[some] + np.uint8(LOST) * self.lost[some],
            nodes=self.nodes[some],
            replayed=np.broadcast_to(self._replayed, len(self))[some],
            limits=self._limit_codes()[some],
            cards=None if self.cards is None else self.cards[some],
            optimal=None if self.optimal is None else self.optimal[some],
            lines=None if rows else self._lines,
        )

    def _limit_codes(self) -> NDArray[np.uint8]:
        return np.zeros(len(self), np.uint8) if self._limits is None else self._limits

    def _open_rows(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.unknown if self.optimal is None else ~self.optimal)

    def __repr__(self) -> str:
        return f"<Batch of {str(self.summary()).splitlines()[0]}>"


def deal_many(seeds: DealSource, *, scheme: str = DEFAULT) -> NDArray[np.uint8]:
    """The packs of these seeds, as an array with a row of 52 card numbers for each.

    A card is ``4 * rank + suit``, from ace 0 to king 12 and with suits C, D, H, S. Place 0 is the
    foundation's card, 1 to 13 the reserve from the bottom, 14 to 17 the columns, and 18 to 51 the
    stock in turning order, whatever the scheme.

    Args:
        seeds: A range, an array or any iterable of seeds, or the path of a file of them.
        scheme: How a seed becomes a deal.
    """
    deals = Deals(seeds, Terms.of(scheme=scheme))
    if deals.seeds is None:
        raise InputError("expected seeds, such as range(1000); a position has to_pack instead")
    packs = np.empty((len(deals), PACK_SIZE), np.uint8)
    for start, block in deals.blocks():
        rows = np.frombuffer(rows_of(block), np.uint8).reshape(-1, ROW_SIZE)
        packs[start : start + len(rows)] = np.roll(rows[:, HEADER_SIZE:], 1, axis=1)
    return packs


def solve_many(
    deals: DealSource,
    *,
    rules: Rules | str = DEFAULT,
    scheme: str = DEFAULT,
    threads: int | None = None,
    solutions: bool = False,
    verify: bool = False,
    best_score: bool = False,
    progress: bool = False,
    max_nodes: Count | None = None,
    timeout: float | None = None,
    memory: Size | None = None,
) -> Batch:
    """Decide many deals. Unless a timeout is hit, no result depends on threads or on order.

    The limits are those of `solve`, for each deal.

    Args:
        deals: Seeds of `scheme` (a range, an array or any iterable), packs (an array of integers
            with 52 columns), positions, or the path of a file of seeds or positions.
        rules: Rules, or the name of a preset.
        scheme: How a seed becomes a deal.
        threads: How many to use. The default is one for each core.
        solutions: Keep the winning lines, for `Batch.moves`.
        verify: Replay every win in the reference engine.
        best_score: Find the most cards that can reach the foundations, as `best_score` does.
            `solutions` and `verify` then cover the lines of lost deals too.
        progress: Show a progress bar, in a terminal or a notebook.
    """
    checked = Deals(deals, Terms.of(rules, scheme))
    job = Job(
        rules=checked.terms.rules,
        scheme=checked.terms.scheme,
        limits=Limits.checked(max_nodes, timeout, memory),
        verify=bool(verify),
        solutions=bool(solutions),
        best_score=bool(best_score),
    )
    return run_batch(job, checked, threads, progress=progress)


def run_batch(
    job: Job, source: Deals | DealSource, threads: int | None = None, *, progress: bool = False
) -> Batch:
    deals = source if isinstance(source, Deals) else job.deals(source)
    batch = Batch._of(_solved(job, deals, threads, progress=progress), job, deals.seeds)
    if deals.seeds is None:
        batch._open_deals = deals.at(batch._open_rows())
    return batch


def _solved(job: Job, deals: Deals, threads: int | None, *, progress: bool) -> Results:
    threads = thread_count(threads)
    with progress_bar(f"Solving under {job.rules}", len(deals), shown=progress) as report:
        return solve_all(job, deals, threads, report)
