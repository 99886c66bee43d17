"""Checking users' values."""

import operator
from collections.abc import Collection, Iterable, Mapping, Sequence
from numbers import Real
from typing import SupportsIndex

from canfield._errors import InputError, one_of, quote


def chosen(name: object, choices: Collection[str], what: str) -> str:
    if not isinstance(name, str) or name not in choices:
        raise InputError(f"unknown {what} {quote(name)}; choose {one_of(choices)}")
    return str(name)


def is_list(value: object) -> bool:
    """The usual kinds come first, as the abstract one is slow to test for."""
    return isinstance(value, (list, tuple, Sequence)) and not isinstance(value, str | bytes)


def is_ordered(value: object) -> bool:
    """Whether it gives users' items one by one, in an order that they chose."""
    is_other = isinstance(value, bytes | Mapping | set) or getattr(value, "ndim", 1) == 0
    return isinstance(value, Iterable) and not is_other


def is_real(value: object) -> bool:
    """It may be too large for a float, so compare it before it is made one."""
    return isinstance(value, Real) and not isinstance(value, bool)


def whole_number(value: object, name: str, least: int, most: int | None = None) -> int:
    """`value` as an int, if it is an integer of any type (but not a bool) within the bounds."""
    # Checking against a protocol is slow, so a plain int is let through first.
    if isinstance(value, (int, SupportsIndex)) and not isinstance(value, bool):
        try:
            number = operator.index(value)
        except TypeError:  # a NumPy array or bool
            pass
        else:
            if number >= least and (most is None or number <= most):
                return number
            value = number
    bounds = f"of at least {least}" if most is None else f"from {least} to {most}"
    raise InputError(f"{name} must be a whole number {bounds}, not {quote(value)}")


def random_seed(value: object) -> int:
    """One for random choices, not for a deal."""
    return whole_number(value, "seed", 0, 2**64 - 1)
