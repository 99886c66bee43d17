"""Positions, at the deal or mid-game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import lru_cache
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any

from canfield._cards import (
    CARD_NUMBERS,
    PACK,
    PACK_SIZE,
    RANKS,
    UNSEEN,
    Card,
    foundation_pile,
    is_card,
    is_list,
    parse_pile,
    parse_rank,
)
from canfield._engine import building_fault, in_words
from canfield._errors import InputError
from canfield._formats.packs import DEAL_SIZES, checked_pack, pack_of_row, row_of_pack
from canfield._formats.pictures import board_svg, board_text
from canfield._formats.position_text import read_position, write_position
from canfield._formats.rows import (
    COLUMNS,
    HEADER_SIZE,
    RESERVE_SIZE,
    STOCK_SIZE,
    join_row,
    split_row,
)
from canfield._formats.solvitaire import TABLEAU, read_solvitaire
from canfield._rules import Rules, rules_in
from canfield._support.checks import located, one_of, quote, whole_number
from canfield._support.pickles import with_later_fields

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from canfield._view import View

Pile = tuple[Card, ...]


@with_later_fields
@dataclass(frozen=True, kw_only=True, slots=True)
class Position:
    """Where all 52 cards are.

    Make one with `deal`, `load`, `from_dict`, `from_pack` or `parse`.

    Attributes:
        base: The rank that the foundations start from.
        foundations: The top card of each started foundation, in suit order.
        reserve: Bottom to top.
        columns: Four piles, each bottom to top.
        waste: Bottom to top.
        stock: In the order that it will be turned.
        redeals: How often the waste has been turned over.
        rules: The rules that its file or text stated, or None. They hold wherever no others are
            given, and others are refused. They are no part of its equality, JSON or text.
    """

    base: str
    foundations: Pile
    reserve: Pile
    columns: tuple[Pile, ...]
    waste: Pile = ()
    stock: Pile
    redeals: int = 0
    rules: Rules | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        with located("base"):
            base = parse_rank(self.base)
        tidied = {
            "base": base,
            "foundations": tuple(sorted(parse_pile(self.foundations, "foundations"), key=_suit)),
            "reserve": parse_pile(self.reserve, "reserve"),
            "columns": parse_columns(self.columns),
            "waste": parse_pile(self.waste, "waste"),
            "stock": parse_pile(self.stock, "stock"),
            "redeals": whole_number(self.redeals, "redeals", 0, 10**9),
            "rules": None if self.rules is None else rules_in(self.rules),
        }
        for name, value in tidied.items():
            object.__setattr__(self, name, value)
        _check_pack(self)
        _check_layout(self)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Position:
        """Read the JSON form, or Solvitaire's. ``waste``, ``redeals`` and ``base`` are optional."""
        if not isinstance(data, Mapping):
            raise InputError(f"a position must map pile names to cards, not be {quote(data)}")
        if TABLEAU in data:
            data = read_solvitaire(data)
        data = with_base_rank(data)
        check_fields(data)
        if data.get("base") is None:
            return cls(**{**data, "base": _implied_base(data)})
        return cls(**data)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, with every key."""
        return as_json(self)

    @classmethod
    def parse(cls, text: str) -> Position:
        """Read the text form, which has a line for each pile."""
        return cls.from_dict(read_position(text))

    def to_text(self) -> str:
        """The text form."""
        return write_position(self.to_dict())

    @classmethod
    def from_pack(cls, pack: Sequence[int] | NDArray[np.integer[Any]]) -> Position:
        """The deal of 52 card numbers, such as a row of `deal_many`."""
        return from_row(row_of_pack(checked_pack(pack)))

    def to_pack(self) -> NDArray[np.uint8]:
        """The 52 card numbers of a position at the deal."""
        import numpy as np

        row = to_row(self)
        if row[1:HEADER_SIZE] != DEAL_SIZES or self.redeals:
            raise InputError("only a position at the deal has a pack, and this one is in mid-game")
        return np.frombuffer(bytearray(pack_of_row(row)), np.uint8)

    def view(self) -> View:
        """What a player has seen: not the reserve below its top, nor the stock before a redeal."""
        from canfield._view import view_of

        return view_of(self)

    def __str__(self) -> str:
        return board_text(self.to_dict())

    def _repr_svg_(self) -> str:
        return board_svg(self.to_dict())


def as_json(board: Position | View) -> dict[str, Any]:
    return {
        "base": board.base,
        "foundations": _names(board.foundations),
        "reserve": _names(board.reserve),
        "columns": [_names(column) for column in board.columns],
        "waste": _names(board.waste),
        "stock": _names(board.stock),
        "redeals": board.redeals,
    }


def to_row(position: Position) -> bytes:
    piles = position.reserve, *position.columns, position.waste, position.stock
    up = cards_up(position.base, position.foundations)
    return join_row(RANKS.index(position.base), (*piles, up), CARD_NUMBERS)


def from_row(row: bytes, redeals: int = 0) -> Position:
    """The row must come from a deal or from legal play, so the slow checks are left out."""
    base, piles = split_row(row, PACK)
    position, give = object.__new__(Position), object.__setattr__
    give(position, "base", RANKS[base])
    give(position, "foundations", _tops_of(piles[-1]))
    give(position, "reserve", piles[0])
    give(position, "columns", piles[1:-3])
    give(position, "waste", piles[-3])
    give(position, "stock", piles[-2])
    give(position, "redeals", redeals)
    give(position, "rules", None)
    return position


def check_reachable(position: Position, rules: Rules) -> None:
    """Refuse a position that play under these rules could not have led to."""
    if not isinstance(position, Position):
        raise InputError(f"expected a Position, such as deal(42), not {quote(position)}")
    if rules.passes is not None and position.redeals >= rules.passes:
        raise InputError(
            f"redeals: {position.redeals} is more than the {rules.passes - 1} "
            f"that the rules ({rules}) allow"
        )
    if rules.base_cards == "foundation-only":
        for number, column in enumerate(position.columns, start=1):
            for card in column:
                if card.rank == position.base and len(column) > 1:
                    raise InputError(
                        f"column {number}: {card} is of the base rank, "
                        f"and the rules ({rules}) keep such cards out of runs"
                    )


def _suit(card: Card) -> str:
    return card.suit


def _names(pile: Sequence[str]) -> list[str]:
    return [str(card) for card in pile]


def parse_columns(columns: Any) -> tuple[Pile, ...]:
    if not is_list(columns) or len(columns) != COLUMNS:
        raise InputError(f"columns: expected {COLUMNS} lists of cards, not {quote(columns)}")
    return tuple(
        parse_pile(cards, f"column {number}") for number, cards in enumerate(columns, start=1)
    )


def with_base_rank(data: Mapping[str, Any]) -> Mapping[str, Any]:
    """A card given as the base is the one that was dealt, so it is on its foundation."""
    if not (isinstance(base := data.get("base"), str) and is_card(base)):
        return data
    card, tops = Card(base), parse_pile(data.get("foundations", ()), "foundations")
    is_listed = card.suit in map(_suit, tops)
    return {**data, "base": card.rank, "foundations": tops if is_listed else (*tops, card)}


def check_fields(data: Mapping[str, Any], *, name_missing_cards: bool = True) -> None:
    """Refuse a name that is not a field's, and a pile that is left out."""
    names = [each.name for each in fields(Position)]
    for name in data:
        if name not in names:
            raise InputError(f"a position has no {quote(name)}; use {one_of(names)}")
    lacking = [name for name in ("foundations", "reserve", "columns", "stock") if name not in data]
    columns = data.get("columns", [()] * COLUMNS)
    if is_list(columns) and len(columns) <= COLUMNS:
        columns = [*columns, *[None] * (COLUMNS - len(columns))]
        lacking += [f"column {number}" for number, pile in enumerate(columns, 1) if pile is None]
    if not lacking:
        return
    fault = f"the position lacks its {', '.join(lacking)}"
    if not name_missing_cards:
        raise InputError(fault)
    if is_list(columns):
        columns = [() if pile is None else pile for pile in columns]
    given = {"foundations": (), **data, "columns": columns}
    with located("base"):
        stated = data.get("base") and parse_rank(data["base"])
    tops = parse_pile(given["foundations"], "foundations")
    # With a pile left out, an implied base could put missing cards under the one dealt card.
    base = stated or (tops[0].rank if len(tops) == 1 else _implied_base(given))
    missing = _not_in_play(given).difference(cards_up(base, tops))
    raise InputError("; ".join([fault, *_missing(missing)]))


def _implied_base(data: Mapping[str, Any]) -> str:
    """The base under which the foundations account best for the cards that are nowhere else."""
    absent = _not_in_play(data)
    tops = parse_pile(data["foundations"], "foundations")
    return min(RANKS, key=lambda base: len(absent.symmetric_difference(cards_up(base, tops))))


def _not_in_play(data: Mapping[str, Any]) -> set[Card]:
    piles = (parse_pile(data.get(name, ()), name) for name in ("reserve", "waste", "stock"))
    return set(PACK).difference(*piles, *parse_columns(data["columns"]))


@lru_cache(maxsize=1024)
def cards_up(base: str, tops: Pile) -> Pile:
    return tuple(card for top in tops for card in foundation_pile(base, top))


def count_up(position: Position) -> int:
    return len(cards_up(position.base, position.foundations))


@lru_cache(maxsize=1024)
def _tops_of(up: Pile) -> Pile:
    return tuple(sorted({_suit(card): card for card in up}.values(), key=_suit))


def _missing(cards: set[Card]) -> list[str]:
    names = " ".join(card for card in PACK if card in cards)
    return [f"{names} {'is' if len(cards) == 1 else 'are'} missing"] if cards else []


def _check_pack(position: Position) -> None:
    if not position.foundations:
        raise InputError("foundations: there must be at least one card, as the deal starts one")
    for first, second in pairwise(position.foundations):
        if first.suit == second.suit:
            raise InputError(f"foundations: {first} and {second} share a suit; give only top cards")
    piles = named_piles(position)
    cards = [*chain(*piles.values())]
    if len(cards) == len(set(cards)) == PACK_SIZE:
        return
    raise InputError("; ".join([*doubled_in(piles), *_missing(set(PACK).difference(cards))]))


def named_piles(board: Position | View) -> dict[str, Sequence[str]]:
    return {
        "foundations": cards_up(board.base, board.foundations),
        "reserve": board.reserve,
        **{f"column {number}": pile for number, pile in enumerate(board.columns, start=1)},
        "waste": board.waste,
        "stock": board.stock,
    }


def doubled_in(piles: Mapping[str, Sequence[str]]) -> list[str]:
    return [
        f"{card} is doubled ({', '.join(name for name in piles for c in piles[name] if c == card)})"
        for card, count in Counter(chain(*piles.values())).items()
        if count > 1 and card != UNSEEN
    ]


def _check_layout(position: Position) -> None:
    if len(position.reserve) > RESERVE_SIZE:
        raise InputError(
            f"reserve: {len(position.reserve)} cards are more than the {RESERVE_SIZE} dealt"
        )
    if (size := len(position.waste) + len(position.stock)) > STOCK_SIZE:
        raise InputError(f"stock and waste: {size} cards are more than the {STOCK_SIZE} dealt")
    for number, column in enumerate(position.columns, start=1):
        if position.reserve and not column:
            raise InputError(f"column {number} is empty, but the reserve would have filled it")
        for lower, upper in pairwise(map(CARD_NUMBERS.__getitem__, column)):
            if fault := building_fault(upper, lower):
                raise InputError(f"column {number}: {in_words(fault, upper, lower)}")
