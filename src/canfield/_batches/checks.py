"""Checking many lines of moves, on the core's threads and in the compiled reference engine."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from canfield._batches.deals import Deals, DealSource, checked_deals
from canfield._batches.frames import is_frame, is_missing
from canfield._batches.solving import Threads
from canfield._core.limits import thread_count
from canfield._core.native import BLOCK_SIZE, core, core_rules, make_referees
from canfield._errors import InputError, quote
from canfield._input.moves import Line, read_codes
from canfield._model.cards import MAX_MOVES, PACK_SIZE, Move, cards_up
from canfield._model.rules import Rules
from canfield._model.terms import DEFAULT, Heading, Terms
from canfield._pickles import public
from canfield._solver.game import Check, Finding, check_line, why_unfinished
from canfield._support.values import is_ordered, whole_number

Solutions: TypeAlias = Iterable[Iterable[Move | str] | str | float | None]

_END = object()


@public
class Checks:
    """What `check_many` found, with one entry for each line. It is true only if every line wins.

    Attributes:
        won: Which lines are legal and win.
        legal: Which lines are there, well formed, and legal in every move.
        index: The first bad move of each, counted from 0 among the moves given, or -1 if it is
            legal. It is 0 for a missing line.
        cards: How many cards are on the foundations before that move, or else at the end.
        rules: The rules that they were checked under; if lines state several, those of the rest.
    """

    won: NDArray[np.bool_]
    legal: NDArray[np.bool_]
    index: NDArray[np.int32]
    cards: NDArray[np.uint8]
    rules: Rules
    _faults: dict[int, str]
    _under: frozenset[Rules] = frozenset()  # those of all its lines

    def __len__(self) -> int:
        return len(self.won)

    def __bool__(self) -> bool:
        return bool(self.won.all())

    def reason(self, index: int) -> str | None:
        """Why the line at `index` fails, in the words of `Check.reason`, or None if it wins."""
        row = whole_number(index, "the index", -len(self), len(self) - 1) % len(self)
        return self._faults.get(row) or why_unfinished(self.cards.item(row))

    def __repr__(self) -> str:
        won, legal = np.count_nonzero(self.won), np.count_nonzero(self.legal)
        rules = self.rules if len(self._under) < 2 else "the rules of each"
        return (
            f"<Checks of {len(self):,} lines under {rules}: {won:,} won, "
            f"{legal - won:,} legal but not won, {len(self) - legal:,} bad>"
        )


def check_many(
    deals: DealSource,
    solutions: Solutions,
    *,
    rules: Rules | str = DEFAULT,
    scheme: str = DEFAULT,
    threads: int | None = None,
    supply_turns: bool = False,
) -> Checks:
    """Replay a line of moves for each deal, and tell where and why each goes wrong, if it does.

    A line that is malformed or missing (None or NaN) fails, and affects no other. The arguments
    that aren't listed here are those of `solve_many`.

    Args:
        solutions: For each deal, its moves as `Move` objects, strings or one text. A column of
            pandas, Arrow or Polars will do.
        supply_turns: Make the draws and redeals that a line leaves out, as `verify` does.
    """
    checked, threads = checked_deals(deals, Terms.of(rules, scheme)), thread_count(threads)
    return check_all(checked, solutions, threads, bool(supply_turns))


def verify_many(
    deals: DealSource,
    solutions: Solutions,
    *,
    rules: Rules | str = DEFAULT,
    scheme: str = DEFAULT,
    threads: int | None = None,
    supply_turns: bool = False,
) -> NDArray[np.bool_]:
    """For each deal, whether its moves are all legal and win. `check_many` tells why not.

    The arguments are those of `check_many`. A missing line is false, but a malformed one raises
    `InputError`.
    """
    checked, threads = checked_deals(deals, Terms.of(rules, scheme)), thread_count(threads)
    return check_all(checked, solutions, threads, bool(supply_turns), "index {}".format).won


def check_all(
    deals: Deals,
    solutions: Iterable[Any],
    threads: int,
    supply_turns: bool = False,
    refuse_at: Callable[[int], str] | None = None,
) -> Checks:
    """With `refuse_at`, which names the place of a row, a malformed line is an error."""
    found, rules = Checks(), deals.terms.rules
    found.index, found.cards = np.empty(len(deals), np.int32), np.empty(len(deals), np.uint8)
    found._faults, remaining = {}, _each_of(solutions)
    unread: dict[int, str] = {}
    alone: dict[int, Check] = {}  # lines that say what they are for, which may be other rules

    def read_other(start: int, offset: int, moves: Any) -> list[int]:
        row, line = start + offset, Line([], Heading())
        moves = moves.as_py() if hasattr(moves, "as_py") else moves  # one of Arrow's values
        if is_missing(moves):
            unread[row] = "the moves are missing"
            return []
        try:
            read_codes(moves, *line)
            if line.heading != Heading():
                alone[row] = check_line(deals.source_of(row), line, deals.terms, supply_turns)
        except InputError as error:
            if refuse_at:
                raise InputError(f"{refuse_at(row)}: {error}") from None
            unread[row] = str(error)
        return line.codes if line.heading == Heading() else []

    def lines_from(start: int) -> Iterator[Any]:
        for given in range(start, min(start + BLOCK_SIZE, len(deals))):
            if (moves := next(remaining, _END)) is _END:
                raise InputError(f"there are {len(deals)} deals but {given} solutions")
            yield moves

    blocks = (
        (start, (block, lines_from(start), MAX_MOVES, partial(read_other, start)))
        for start, block in deals.blocks()
    )
    threads = min(threads, 1 + len(deals) // BLOCK_SIZE)
    engine = core_rules(rules), make_referees(rules, threads), supply_turns
    with closing(Threads(partial(core().start_checking, *engine), threads)) as running:
        for start, block in filter(None, running.run(blocks)):
            findings = np.frombuffer(block, np.intc).reshape(-1, len(Finding._fields))
            columns, rows = Finding(*findings.T), slice(start, start + len(findings))
            found.cards[rows], found.index[rows] = columns.cards_up, columns.played
            for row in np.flatnonzero(columns.fault).tolist():
                found._faults[start + row] = str(Finding(*findings[row].tolist()).reason(rules))
    if next(remaining, _END) is not _END:
        raise InputError(f"there are more solutions than the {len(deals)} deals")
    # What was read of a malformed line has been played, and may have had an earlier fault.
    for row, reason in unread.items():
        found._faults.setdefault(row, reason)
    for row, check in alone.items():
        found.cards[row] = len(cards_up(check.position.base, check.position.foundations))
        if check.index is not None:
            found.index[row], found._faults[row] = check.index, str(check.reason)
    under = {check.rules or rules for check in alone.values()}
    found._under = frozenset(under if len(alone) == len(deals) > 0 else under | {rules})
    found.rules = under.pop() if len(found._under) == len(under) == 1 else rules
    found.legal = np.ones(len(deals), np.bool_)
    found.legal[list(found._faults)] = False
    found.index[found.legal] = -1
    found.won = found.legal & (found.cards == PACK_SIZE)
    return found


def _each_of(solutions: Any) -> Iterator[Any]:
    if is_frame(solutions):
        raise InputError("solutions must be one column of a table, not the whole of it")
    if not is_ordered(solutions) or isinstance(solutions, str):
        raise InputError(f"solutions must be a list of move lists, not {quote(solutions)}")
    if hasattr(solutions, "to_pylist") and hasattr(solutions, "__len__"):  # a column of Arrow's
        starts = range(0, len(solutions), BLOCK_SIZE)
        return chain.from_iterable(solutions[at : at + BLOCK_SIZE].to_pylist() for at in starts)
    return chain(solutions)
