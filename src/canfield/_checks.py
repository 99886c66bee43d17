"""Checking many lines of moves."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.checking import Findings, check_all
from canfield._bulk.deals import Deals, DealSource
from canfield._bulk.pool import thread_count
from canfield._game import why_unfinished
from canfield._moves import Move
from canfield._rules import Rules, as_rules
from canfield._support.checks import whole_number

Solutions: TypeAlias = Iterable[Iterable[Move | str] | str | float | None]


class Checks:
    """What `check_many` found, with one entry for each line. It is true only if every line wins.

    Attributes:
        won: Which lines are legal and win.
        legal: Which lines are there, well formed, and legal in every move.
        index: The first bad move of each, counted from 0 among the moves given, or -1 if it is
            legal. It is 0 for a missing line.
        cards: How many cards are on the foundations before that move, or else at the end.
        rules: The rules that they were checked under.
    """

    won: NDArray[np.bool_]
    legal: NDArray[np.bool_]
    index: NDArray[np.int32]
    cards: NDArray[np.uint8]
    rules: Rules
    _faults: dict[int, str]

    @classmethod
    def _of(cls, found: Findings, rules: Rules) -> Checks:
        checks = cls()
        checks.won, checks.legal, checks.index = found.won, found.index < 0, found.index
        checks.cards, checks.rules, checks._faults = found.cards, rules, found.faults
        return checks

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
        return (
            f"<Checks of {len(self):,} lines under {self.rules}: {won:,} won, "
            f"{legal - won:,} legal but not won, {len(self) - legal:,} bad>"
        )


def check_many(
    deals: DealSource,
    solutions: Solutions,
    *,
    rules: Rules | str = "canfield",
    scheme: str = "canfield",
    threads: int | None = None,
    supply_turns: bool = False,
) -> Checks:
    """Replay a line of moves for each deal, and tell where and why each goes wrong, if it does.

    A line that is malformed or missing (None or NaN) fails, and affects no other.

    Args:
        deals: Seeds, packs, positions or a path, as `solve_many` takes them.
        solutions: For each deal, its moves as `Move` objects, strings or one text. A column of
            pandas, Arrow or Polars will do.
        rules: Rules, or the name of a preset.
        scheme: How a seed becomes a deal.
        threads: How many to use. The default is one for each core.
        supply_turns: For a line with no draw or redeal, make those that its card moves need.
    """
    rules, threads = as_rules(rules), thread_count(threads)
    checked = Deals(deals, rules, scheme)
    found = check_all(checked, solutions, rules, threads, supply_turns=bool(supply_turns))
    return Checks._of(found, rules)


def verify_many(
    deals: DealSource,
    solutions: Solutions,
    *,
    rules: Rules | str = "canfield",
    scheme: str = "canfield",
    threads: int | None = None,
    supply_turns: bool = False,
) -> NDArray[np.bool_]:
    """For each deal, whether its moves are all legal and win. `check_many` tells why not.

    The arguments are those of `check_many`. A missing line is false, but a malformed one raises
    `InputError`.
    """
    rules, threads = as_rules(rules), thread_count(threads)
    return check_all(
        Deals(deals, rules, scheme),
        solutions,
        rules,
        threads,
        supply_turns=bool(supply_turns),
        refuse_at="index {}".format,
    ).won
