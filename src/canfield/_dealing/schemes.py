"""Seed schemes. docs/reference/formats.md has them, and they never change. The core shuffles."""

import sys
from collections.abc import Mapping, Sized
from dataclasses import dataclass
from typing import TypeAlias

from canfield._cards import NEEDS_EVERY_CARD
from canfield._core.engines import Block, rows_of
from canfield._dealing import pysol
from canfield._errors import InputError
from canfield._position import Position, check_reachable, from_row
from canfield._rules import Rules
from canfield._support.checks import one_of, quote, whole_number
from canfield._view import View, filled

Seed: TypeAlias = int | str  # only the pysol scheme has strings


@dataclass(frozen=True)
class Scheme:
    name: str
    plain_seeds: range  # the seeds that are numbers of at most 64 bits

    def check_seed(self, seed: object) -> Seed:
        if isinstance(seed, View):
            raise InputError(NEEDS_EVERY_CARD)
        if self.name == "pysol":
            return pysol.check_seed(seed)
        return whole_number(seed, f"a seed of the {self.name} scheme", 0, self.plain_seeds[-1])

    def check_is_meant(self, stated: object) -> None:
        """`stated` is what a table has in its column named scheme."""
        if isinstance(stated, str) and stated in SCHEMES and stated != self.name:
            raise InputError(f"this seed is of the {stated} scheme, not {self.name}")

    def row(self, seed: Seed) -> bytes:
        """The deal of a checked seed."""
        if self.name == "pysol":
            return pysol.row(seed)
        return rows_of(Block(self.name, int(seed).to_bytes(8, sys.byteorder)))


SCHEMES = {
    "canfield": Scheme("canfield", range(2**64)),
    "solvitaire": Scheme("solvitaire", range(2**31)),
    "pysol": Scheme("pysol", range(1, 2**64)),
}


def as_scheme(name: str) -> Scheme:
    if not isinstance(name, str) or name not in SCHEMES:
        raise InputError(f"unknown scheme {quote(name)}; choose {one_of(SCHEMES)}")
    return SCHEMES[name]


def deal(seed: int | str, *, scheme: str = "canfield") -> Position:
    """The deal with this number. A seed and a scheme give the same deal in every version.

    The pysol scheme also takes numbers as PySolFC shows them, such as "#12345" and "ms123".
    """
    dealer = as_scheme(scheme)
    return from_row(dealer.row(dealer.check_seed(seed)))


def playable_position(position: Position | int | str, scheme: str, rules: Rules) -> Position:
    """The position itself or the deal of a seed, provided that the rules allow it."""
    as_scheme(scheme)
    if isinstance(position, Position):
        check_reachable(position, rules)
        return position
    is_typed_seed = isinstance(position, str) and scheme == "pysol"
    if isinstance(position, Sized) and not is_typed_seed and getattr(position, "ndim", 1) > 0:
        raise InputError(
            f"expected a Position or a seed, not {quote(position)}; see Position.parse, "
            'Position.from_dict, Position.from_pack, load and scheme="pysol"'
        )
    return deal(position, scheme=scheme)


def playable_view(view: View | Position | int | str, scheme: str, rules: Rules) -> View:
    """The view itself or that of a position or a seed, provided that the rules allow it."""
    if isinstance(view, Mapping) or (isinstance(view, str) and scheme != "pysol"):
        raise InputError(
            f"expected a View, a Position or a seed, not {quote(view)}; "
            "see View.parse and View.from_dict"
        )
    if not isinstance(view, View):
        return playable_position(view, scheme, rules).view()
    playable_position(filled(view), scheme, rules)
    return view
