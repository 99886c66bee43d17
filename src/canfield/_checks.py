"""Checking many lines of moves."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.checking import Checks, check_all
from canfield._bulk.deals import Deals, DealSource
from canfield._bulk.pool import thread_count
from canfield._moves import Move
from canfield._rules import Rules
from canfield._terms import DEFAULT, Terms

__all__ = ["Checks", "check_many", "verify_many"]

Solutions: TypeAlias = Iterable[Iterable[Move | str] | str | float | None]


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

    A line that is malformed or missing (None or NaN) fails, and affects no other.

    Args:
        deals: Seeds, packs, positions or a path, as `solve_many` takes them.
        solutions: For each deal, its moves as `Move` objects, strings or one text. A column of
            pandas, Arrow or Polars will do.
        rules: Rules, or the name of a preset.
        scheme: How a seed becomes a deal.
        threads: How many to use. The default is one for each core.
        supply_turns: Make the draws and redeals that a line leaves out, as `verify` does.
    """
    checked, threads = Deals(deals, Terms.of(rules, scheme)), thread_count(threads)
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
    checked, threads = Deals(deals, Terms.of(rules, scheme)), thread_count(threads)
    return check_all(checked, solutions, threads, bool(supply_turns), "index {}".format).won
