"""Replaying many games, in the compiled form of the reference engine."""

from array import array
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from canfield._bulk.deals import Deals, DealSource
from canfield._cards import PACK_SIZE
from canfield._core.engines import WON
from canfield._engine_compiled import Table
from canfield._errors import InputError, ReplayError, located, quote
from canfield._formats.rows import ROW_SIZE
from canfield._game import verify
from canfield._moves import Move, move_codes, unpack_line
from canfield._rules import Rules, as_rules
from canfield._workers import Block


def verify_many(
    deals: DealSource,
    solutions: Iterable[Iterable[Move | str] | str],
    *,
    rules: Rules | str = "canfield",
    scheme: str = "canfield",
) -> NDArray[np.bool_]:
    """For each deal, whether its moves are all legal and win. `verify` tells why one fails.

    Args:
        deals: Seeds of `scheme` (a range, an array or any iterable), positions, or the path of a
            file of either.
        solutions: For each deal, its moves in any form that `verify` takes.
        rules: Rules, or the name of a preset.
        scheme: How a seed becomes a deal.
    """
    rules = as_rules(rules)
    checked = Deals(deals, rules, scheme)
    if not isinstance(solutions, Iterable) or isinstance(solutions, str | Mapping):
        raise InputError(f"solutions must be a list of move lists, not {quote(solutions)}")
    remaining = iter(solutions)
    exhausted = object()
    wins = np.zeros(len(checked), bool)
    for start in checked.block_starts():
        rows = checked.block(start)
        for offset in range(len(rows) // ROW_SIZE):
            index = start + offset
            try:
                moves = next(remaining)
            except StopIteration:
                raise InputError(f"there are {len(wins)} deals but {index} solutions") from None
            with located(f"index {index}"):
                line = array("H", move_codes(moves))
            table = Table(_row(rows, offset), checked.redeals(index), rules)
            wins[index] = table.cards_up_after(line) == PACK_SIZE
    if next(remaining, exhausted) is not exhausted:
        raise InputError(f"there are more solutions than the {len(wins)} deals")
    return wins


def replay_lines(block: Block, deals: Deals, rules: Rules, *, scores: bool) -> None:
    """Raise unless every win in the block replays, and with `scores` every other line too."""
    claims = np.where(block.verdicts == WON, PACK_SIZE, block.cards if scores else 0).tolist()
    for offset, cards in enumerate(claims):
        if not cards:
            continue
        index = block.start + offset
        line = block.lines[offset]
        table = Table(_row(block.rows, offset), deals.redeals(index), rules)
        if table.cards_up_after(line) != cards:
            position = deals.position(index)
            reason = verify(position, unpack_line(line), rules=rules).reason
            raise ReplayError(position.to_text(), str(rules), reason)


def _row(rows: bytes, offset: int) -> bytes:
    return rows[offset * ROW_SIZE : (offset + 1) * ROW_SIZE]
