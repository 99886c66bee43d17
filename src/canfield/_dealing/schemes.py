"""Seed schemes. docs/reference/formats.md has them, and they never change. The core shuffles."""

import sys
from collections.abc import Mapping, Sized
from dataclasses import dataclass, replace
from typing import TypeAlias

from canfield._cards import NEEDS_EVERY_CARD
from canfield._core.engines import Block, rows_of
from canfield._dealing import pysol
from canfield._errors import InputError
from canfield._position import Position, check_reachable, from_row
from canfield._rules import Rules
from canfield._support.checks import quote, whole_number
from canfield._terms import Terms, scheme_named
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
    return SCHEMES[scheme_named(name)]


def deal(seed: int | str, *, scheme: str = "canfield") -> Position:
    """The deal with this number. A seed and a scheme give the same deal in every version.

    The pysol scheme also takes numbers as PySolFC shows them, such as "#12345" and "ms123".
    """
    dealer = as_scheme(scheme)
    return from_row(dealer.row(dealer.check_seed(seed)))


def playable(position: Position | int | str, terms: Terms) -> tuple[Position, Rules]:
    """The position itself or the deal of a seed, and the rules that hold, which must allow it."""
    if isinstance(position, Position):
        if position.rules:
            terms, position = terms.with_those_of(position), replace(position, rules=None)
        check_reachable(position, terms.rules)
        return position, terms.rules
    is_typed_seed = isinstance(position, str) and terms.scheme == "pysol"
    if isinstance(position, Sized) and not is_typed_seed and getattr(position, "ndim", 1) > 0:
        raise InputError(
            f"expected a Position or a seed, not {quote(position)}; see Position.parse, "
            'Position.from_dict, Position.from_pack, load and scheme="pysol"'
        )
    return deal(position, scheme=terms.scheme), terms.rules


def playable_view(view: View | Position | int | str, terms: Terms) -> tuple[View, Rules]:
    """The same for a view. Of a position or a seed, it is what a player has seen."""
    if isinstance(view, Mapping) or (isinstance(view, str) and terms.scheme != "pysol"):
        raise InputError(
            f"expected a View, a Position or a seed, not {quote(view)}; "
            "see View.parse and View.from_dict"
        )
    position, rules = playable(filled(view) if isinstance(view, View) else view, terms)
    return view if isinstance(view, View) else position.view(), rules
