"""Replaying many people's lines on the core's threads, in the compiled reference engine."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.deals import Deals
from canfield._bulk.frames import is_frame
from canfield._bulk.pool import piles_for_threads, run_pool
from canfield._bulk.results import Lines
from canfield._cards import PACK_SIZE
from canfield._core.engines import BLOCK_SIZE, core, core_rules
from canfield._errors import InputError
from canfield._game import why_illegal, why_unfinished
from canfield._moves import MAX_MOVES, read_codes
from canfield._rules import Rules
from canfield._support.checks import quote

MISSING = "the moves are missing"

_END = object()


@dataclass(frozen=True)
class Findings:
    index: NDArray[np.int32]  # of the first bad move, or -1
    cards: NDArray[np.uint8]
    faults: dict[int, str] = field(default_factory=dict)  # for each row that has a bad move

    @property
    def won(self) -> NDArray[np.bool_]:
        return np.asarray((self.index < 0) & (self.cards == PACK_SIZE))

    def reason(self, row: int) -> str | None:
        return self.faults.get(row) or why_unfinished(self.cards.item(row))


def check_all(
    deals: Deals,
    solutions: Iterable[Any],
    rules: Rules,
    threads: int,
    *,
    supply_turns: bool = False,
    refuse_at: Callable[[int], str] | None = None,
) -> Findings:
    """With `refuse_at`, which names the place of a row, a malformed line is an error."""
    found = Findings(np.empty(len(deals), np.int32), np.empty(len(deals), np.uint8))
    remaining = _each_of(solutions)
    unread: dict[int, str] = {}

    def read_other(start: int, offset: int, moves: Any) -> array[int]:
        codes = array("H")
        moves = moves.as_py() if hasattr(moves, "as_py") else moves  # one of Arrow's values
        if _is_missing(moves):
            unread[start + offset] = MISSING
            return codes
        try:
            read_codes(moves, codes)
        except InputError as error:
            if refuse_at:
                raise InputError(f"{refuse_at(start + offset)}: {error}") from None
            unread[start + offset] = str(error)
        return codes

    def lines_from(start: int) -> Iterator[Any]:
        for given in range(start, min(start + BLOCK_SIZE, len(deals))):
            if (moves := next(remaining, _END)) is _END:
                raise InputError(f"there are {len(deals)} deals but {given} solutions")
            yield moves

    def start_pool(threads: int) -> Any:
        piles = piles_for_threads(rules, threads)
        return core().start_checking(core_rules(rules), piles, supply_turns)

    blocks = (
        (start, (block, lines_from(start), MAX_MOVES, partial(read_other, start)))
        for start, block in deals.blocks()
    )
    threads = min(threads, 1 + len(deals) // BLOCK_SIZE)
    with closing(run_pool(start_pool, blocks, threads)) as finished:
        for start, block in finished:
            _record(found, start, block, rules)
    if next(remaining, _END) is not _END:
        raise InputError(f"there are more solutions than the {len(deals)} deals")
    # What was read of a malformed line has been played, and may have had an earlier fault.
    for row, reason in unread.items():
        found.faults.setdefault(row, reason)
    is_legal = np.ones(len(deals), np.bool_)
    is_legal[list(found.faults)] = False
    found.index[is_legal] = -1
    return found


def _record(found: Findings, start: int, block: Any, rules: Rules) -> None:
    findings = np.frombuffer(block.findings, np.intc).reshape(-1, 4)
    cards, played, faults, _ = findings.T
    found.cards[start : start + len(findings)] = cards
    found.index[start : start + len(findings)] = played
    lines, illegal = Lines.from_bytes(block.bounds, block.moves), np.flatnonzero(faults)
    for offset, finding in zip(illegal.tolist(), findings[illegal].tolist(), strict=True):
        found.faults[start + offset] = why_illegal(lines[offset], finding, rules)


def _each_of(solutions: Any) -> Iterator[Any]:
    if is_frame(solutions):
        raise InputError("solutions must be one column of a table, not the whole of it")
    if not isinstance(solutions, Iterable) or isinstance(solutions, str | bytes | Mapping):
        raise InputError(f"solutions must be a list of move lists, not {quote(solutions)}")
    if hasattr(solutions, "to_pylist") and isinstance(solutions, Sized):  # a column of Arrow's
        column: Any = solutions
        starts = range(0, len(column), BLOCK_SIZE)
        return chain.from_iterable(column[at : at + BLOCK_SIZE].to_pylist() for at in starts)
    return iter(solutions)


def _is_missing(value: object) -> bool:
    """None, NaN, or the null of pandas or of a masked array."""
    is_null = value is None or type(value).__name__ in {"NAType", "MaskedConstant"}
    return is_null or (isinstance(value, Real) and value != value)
