"""Dealing and solving many deals."""

import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from canfield._batches.deals import Deals, DealSource, Seeds, checked_deals
from canfield._batches.frames import METADATA_KEY, metadata_of
from canfield._batches.results import Results
from canfield._batches.solving import Job, solve_all
from canfield._batches.summary import Summary, Tally
from canfield._core.limits import Count, Limits, Size, thread_count
from canfield._core.native import LIMIT_NAMES, LOST, UNKNOWN, WON, core, decode_line
from canfield._errors import InputError
from canfield._model.cards import PACK_SIZE, Move
from canfield._model.rows import HEADER_SIZE, ROW_SIZE
from canfield._model.rules import Rules
from canfield._model.terms import DEFAULT, Terms
from canfield._pickles import public, upgraded_batch
from canfield._support.extras import progress_bar, require_extra
from canfield._support.values import whole_number

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

_COUNTED_AT_ONCE = 2**18


@public
class Batch:
    """What `solve_many` found, with one entry for each deal in the order given.

    It offers the columns of `to_pandas` as an Arrow stream too, so `pyarrow.table(batch)`,
    `polars.DataFrame(batch)` and DuckDB read it.

    Attributes:
        seeds: The seeds as uint64, or as strings if any is not a number of 64 bits, or None for a
            batch of packs or positions.
        nodes: What each deal cost. This is repeatable within a version only.
        cards: With `best_score=True`, the most cards found to reach the foundations. Else None.
        optimal: With `best_score=True`, which of those are proved the most. Else None.
        rules: The rules that they were solved under.
        scheme: The seed scheme, or None for a batch of packs or positions.
    """

    seeds: Seeds | None
    nodes: NDArray[np.uint64]
    cards: NDArray[np.uint8] | None
    optimal: NDArray[np.bool_] | None
    rules: Rules
    scheme: str | None

    def __init__(self, _job: Job, _seeds: Seeds | None, _results: Results, _undecided: Any) -> None:
        """`_undecided` has the deals that hit a limit, which are all that a retry needs."""
        self.seeds, self.scheme = _seeds, None if _seeds is None else _job.scheme
        self.nodes, self.cards, self.optimal = _results.nodes, _results.cards, _results.optimal
        self.rules, self._replayed = _job.rules, _job.verify
        self._results, self._undecided = _results, _undecided

    @cached_property
    def won(self) -> NDArray[np.bool_]:
        """Which deals can be won."""
        return np.asarray(self._results.verdicts == WON)

    @cached_property
    def lost(self) -> NDArray[np.bool_]:
        """Which deals are proved lost."""
        return np.asarray(self._results.verdicts == LOST)

    @cached_property
    def unknown(self) -> NDArray[np.bool_]:
        """Which deals hit a limit."""
        return np.asarray(self._results.verdicts == UNKNOWN)

    @cached_property
    def limit(self) -> NDArray[np.object_]:
        """For each deal "nodes", "time" or "memory", if that left its verdict or score unproved."""
        return np.array(LIMIT_NAMES, object)[self._results.limits]

    def __len__(self) -> int:
        return len(self._results)

    def moves(self, index: int) -> tuple[Move, ...]:
        """The winning line of the deal at `index`. Empty unless it was won.

        With `best_score=True`, it is the line that scores `cards[index]`.
        """
        if self._results.lines is None:
            raise InputError("this batch kept no moves; pass solutions=True to solve_many")
        index = whole_number(index, "the index", -len(self), len(self) - 1)
        return decode_line(self._results.lines[index])

    def summary(self) -> Summary:
        """The counts, and the rate with its interval."""
        tally = Tally(self.rules, self.scheme, None, verify=self._replayed)
        for start in range(0, len(self), _COUNTED_AT_ONCE):
            tally.count(self._results[start : start + _COUNTED_AT_ONCE])
        return tally.summary()

    def retry(
        self,
        *,
        threads: int | None = None,
        progress: bool = False,
        max_nodes: Count | None = None,
        timeout: float | None = None,
        memory: Size | None = None,
    ) -> "Batch":
        """A new batch of the same deals, in which those that hit a limit are solved again.

        The arguments are those of `solve_many`, so a limit that is left out is lifted, or for
        `memory` has its default. All else is as it was for this batch.
        """
        limits = Limits.checked(max_nodes, timeout, memory)
        asked = self._replayed, self._results.lines is not None, self.cards is not None
        job = Job(self.rules, self.scheme or "canfield", limits, *asked)
        rows = np.flatnonzero(self._results.is_undecided)
        if self._undecided is None and len(rows):
            raise InputError("this batch is from version 0.1.0, which kept no positions to retry")
        deals = job.deals(self._undecided if len(rows) else [])
        results = copy.deepcopy(self._results)
        again = run_batch(job, deals, threads, progress=progress)._results
        is_no_worse = again.worth >= results[rows].worth  # some limits may be lower this time
        results[rows[is_no_worse]] = again[is_no_worse]
        return Batch(job, self.seeds, results, deals[results.is_undecided[rows]].array)

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each deal, with the columns of a store. It needs the pandas extra.

        They are `seed` unless the deals were packs or positions, `verdict` and `nodes`, and if
        they were asked for, `best_score` with `optimal`, and `solution`. Its `attrs` hold the rules
        and the scheme, which then hold wherever the frame is given as deals.
        """
        require_extra("pandas")
        frame: pd.DataFrame = self._table().to_pandas()
        frame.attrs[METADATA_KEY] = {"rules": self.rules.to_dict(), "scheme": self.scheme}
        return frame

    def __arrow_c_stream__(self, requested_schema: object = None) -> Any:
        return self._table().__arrow_c_stream__(requested_schema)

    def _table(self) -> "pa.Table":
        require_extra("parquet", purpose="an Arrow table")
        terms = {"rules": self.rules.to_dict(), "scheme": self.scheme}
        return self._results.table(self.seeds).replace_schema_metadata(metadata_of(terms))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_results": vars(self._results)}  # so that it names no private class

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = upgraded_batch(state)
        vars(self).update(state, _results=Results(**state["_results"]))

    def __repr__(self) -> str:
        return f"<Batch of {str(self.summary()).splitlines()[0]}>"


def deal_many(seeds: DealSource, *, scheme: str = DEFAULT) -> NDArray[np.uint8]:
    """The packs of these seeds, as an array with a row of 52 card numbers for each.

    A card is ``4 * rank + suit``, from ace 0 to king 12 and with suits C, D, H, S. Place 0 is the
    foundation's card, 1 to 13 the reserve from the bottom, 14 to 17 the columns, and 18 to 51 the
    stock in turning order, whatever the scheme. The seeds take any form that `solve_many` does.
    """
    deals = checked_deals(seeds, Terms.of(scheme=scheme))
    if deals.seeds is None:
        raise InputError("expected seeds, such as range(1000); a position has to_pack instead")
    packs = np.empty((len(deals), PACK_SIZE), np.uint8)
    for start, block in deals.blocks():
        rows = np.frombuffer(core().rows_of(block), np.uint8).reshape(-1, ROW_SIZE)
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

    The rules, the scheme and the limits are as for `solve`, and the limits are for each deal.

    Args:
        deals: Seeds of `scheme` (a range, an array or any iterable), packs (an array of integers
            with 52 columns), positions, or the path of a file of seeds or positions.
        threads: How many to use. The default is one for each core.
        solutions: Keep the winning lines, for `Batch.moves`.
        verify: Replay every win in the reference engine.
        best_score: Find the most cards that can reach the foundations, as `best_score` does.
            `solutions` and `verify` then cover the lines of lost deals too.
        progress: Show a progress bar, in a terminal or a notebook.
    """
    checked = checked_deals(deals, Terms.of(rules, scheme))
    terms, limits = checked.terms, Limits.checked(max_nodes, timeout, memory)
    job = Job(terms.rules, terms.scheme, limits, bool(verify), bool(solutions), bool(best_score))
    return run_batch(job, checked, threads, progress=progress)


def run_batch(job: Job, deals: Deals, threads: int | None, *, progress: bool = False) -> Batch:
    title = f"Solving under {job.rules}" if progress else ""  # naming rules is slow
    with progress_bar(title, len(deals), shown=progress) as report:
        results = solve_all(job, deals, thread_count(threads), report)
    return Batch(job, deals.seeds, results, deals[results.is_undecided].array)
