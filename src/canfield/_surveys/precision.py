"""Deciding when a survey has enough deals.

It looks only when all of the first so many deals are in. Stopping on those that happen to finish
first would favour easy ones, and would not stop at the same deal twice.
"""

import math
from typing import Any

from canfield._errors import InputError
from canfield._summary import Summary
from canfield._support.checks import is_real, quote
from canfield._support.statistics import Z_95, wilson_floor

_FIRST_LOOK = 100
_MOST_GROWTH = 10
_ENOUGH_UNKNOWNS = 10  # to judge their share by


def checked_precision(precision: Any) -> float:
    if is_real(precision) and 1e-9 <= precision < 1:
        return float(precision)
    raise InputError(
        f"precision must be a width between 0 and 1, such as 0.001 for 0.1%, not {quote(precision)}"
    )


def is_precise(summary: Summary, precision: float) -> bool:
    low, high = summary.interval
    return high - low <= precision


def deals_needed(summary: Summary, precision: float) -> int:
    """An estimate of the total. It is the deals so far if they suffice, or if more can't help."""
    deals, unknown = summary.deals, summary.unknown
    if not deals:
        return max(math.ceil((Z_95 / precision) ** 2), _FIRST_LOOK)
    is_hopeless = unknown >= _ENOUGH_UNKNOWNS and wilson_floor(unknown, deals) >= precision
    if is_hopeless or is_precise(summary, precision):
        return deals
    # More deals narrow only the part of the width that isn't the share of unknowns.
    low, high = summary.interval
    narrowing = (high - low - unknown / deals) / max(precision - unknown / deals, precision / 4)
    return max(math.ceil(deals * narrowing**2 * 1.001), deals)


def next_look(deals: int, needed: int) -> int:
    """An early estimate is rough, so go only part of the way on it."""
    return min(needed, max(deals * _MOST_GROWTH, _FIRST_LOOK))
