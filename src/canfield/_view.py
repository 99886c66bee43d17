"""What a player has seen of a position."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

from canfield._cards import (
    FACE_DOWN_PILES,
    PACK,
    PACK_SIZE,
    RANKS,
    UNSEEN,
    Card,
    parse_pile,
    parse_rank,
)
from canfield._errors import InputError
from canfield._formats.pictures import board_svg, board_text
from canfield._formats.position_text import read_position, write_position
from canfield._formats.rows import RESERVE_SIZE, STOCK_SIZE
from canfield._position import (
    Pile,
    Position,
    as_json,
    cards_up,
    check_fields,
    doubled_in,
    named_piles,
    parse_columns,
    with_base_rank,
)
from canfield._rules import Rules
from canfield._support.checks import located, random_seed
from canfield._support.pickles import with_later_fields

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@with_later_fields
@dataclass(frozen=True, kw_only=True, slots=True)
class View:
    """A position in which some cards of the reserve, the waste or the stock are ``"??"``.

    Those are the cards that appear nowhere else, in an unknown order. The attributes are those of
    `Position`. Make one with `parse`, `from_dict` or `Position.view`.
    """

    base: str
    foundations: Pile
    reserve: tuple[str, ...]
    columns: tuple[Pile, ...]
    waste: tuple[str, ...] = ()
    stock: tuple[str, ...]
    redeals: int = 0
    rules: Rules | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        with located("base"):
            object.__setattr__(self, "base", parse_rank(self.base))
        for name, piles in _parsed(_fields_of(self)).items():
            object.__setattr__(self, name, piles)
        _check_count(self)
        position = filled(self)  # which checks all the rest
        for name in "foundations", "redeals", "rules":
            object.__setattr__(self, name, getattr(position, name))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> View:
        """Read the JSON form of a position, in which ``"??x12"`` stands for twelve ``"??"``."""
        piles = _face_down_piles(data) if isinstance(data, Mapping) else {}
        if not any(UNSEEN in pile for pile in piles.values()):
            return cls(**_fields_of(Position.from_dict(data)))
        check_fields(data := with_base_rank(data), name_missing_cards=False)
        if data.get("base") is None:
            return cls(**{**data, "base": _implied_base(_parsed(data))})
        return cls(**data)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, with every key."""
        return as_json(self)

    @classmethod
    def parse(cls, text: str) -> View:
        """Read the text form of a position, in which ``??x12`` stands for twelve ``??``."""
        return cls.from_dict(read_position(text))

    def to_text(self) -> str:
        """The text form."""
        return write_position(self.to_dict())

    @property
    def unseen(self) -> Pile:
        """The cards that appear nowhere in it, from the aces up."""
        seen = {card for pile in named_piles(self).values() for card in pile}
        return tuple(card for card in PACK if card not in seen)

    def sample(self, seed: int = 0) -> Position:
        """A position that fits it, each with the same chance. A seed always gives the same one."""
        unseen = self.unseen
        (order,) = random_orders(len(unseen), 1, seed)
        return filled(self, [unseen[place] for place in order])

    def __str__(self) -> str:
        return board_text(self.to_dict())

    def _repr_svg_(self) -> str:
        return board_svg(self.to_dict())


def face_down(position: Position) -> set[Card]:
    return {*position.reserve[:-1], *position.stock}


def unseen_in(position: Position) -> set[Card]:
    """A player remembers the stock once it has been through the waste."""
    return face_down(position).difference(position.stock if position.redeals else ())


def view_of(position: Position) -> View:
    unseen, piles = unseen_in(position), _fields_of(position)
    for name in FACE_DOWN_PILES:
        piles[name] = [UNSEEN if card in unseen else card for card in piles[name]]
    return View(**piles)


def filled(view: View, order: list[Card] | None = None) -> Position:
    """With the unseen cards in this order, or else their own, from the reserve to the stock."""
    cards, piles = iter(order or view.unseen), _fields_of(view)
    for name in FACE_DOWN_PILES:
        piles[name] = [next(cards) if card == UNSEEN else card for card in piles[name]]
    return Position(**piles)


def random_orders(size: int, count: int, seed: int) -> NDArray[np.uint8]:
    """NumPy promises these raw numbers for every version, which it doesn't for its shuffles."""
    import numpy as np

    generator = np.random.PCG64(random_seed(seed))
    orders = np.empty((count, size), np.uint8)
    for some in np.array_split(orders, 1 + count // 2**14):
        # Each place rides in the low byte of its random number, as sorting is quicker than argsort.
        keys = generator.random_raw(some.shape) << np.uint64(8) | np.arange(size, dtype=np.uint64)
        some[:] = np.sort(keys)
    return orders


def _fields_of(board: Position | View) -> dict[str, Any]:
    return {each.name: getattr(board, each.name) for each in fields(board)}


def _face_down_piles(data: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
    given = (name for name in FACE_DOWN_PILES if name in data)
    return {name: parse_pile(data[name], name, with_unseen=True) for name in given}


def _parsed(data: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "foundations": parse_pile(data["foundations"], "foundations"),
        "columns": parse_columns(data["columns"]),
        "waste": (),
        **_face_down_piles(data),
    }


def _check_count(view: View) -> None:
    if faults := doubled_in(named_piles(view)):
        doubt = [f"is {view.base} the base?"] if "foundations" in faults[0] else []
        raise InputError("; ".join([*faults[:3], *doubt]))
    places = {name: getattr(view, name).count(UNSEEN) for name in FACE_DOWN_PILES}
    if (marked := sum(places.values())) != (unseen := len(view.unseen)):
        where = ", ".join(f"{count} in the {name}" for name, count in places.items())
        raise InputError(
            f"the count doesn't add up: {PACK_SIZE - unseen} cards are known, which leaves "
            f"{unseen} unseen, but {marked} are written {UNSEEN} ({where})"
        )


def _implied_base(piles: dict[str, Any]) -> str:
    """The count of unseen cards would tell, but it is too easily wrong to go by."""
    tops = piles["foundations"]
    is_at_the_deal = (len(piles["reserve"]), len(piles["stock"])) == (RESERVE_SIZE, STOCK_SIZE)
    if len(tops) == 1 and is_at_the_deal:
        return str(tops[0].rank)
    in_play = set[str]().union(*piles["columns"], *(piles[name] for name in FACE_DOWN_PILES))
    possible = [base for base in RANKS if in_play.isdisjoint(cards_up(base, tops))]
    if len(possible) != 1:
        raise InputError(
            "base: with cards unseen, it isn't clear which rank the foundations start from; "
            "give it, as in 'Base: Q'"
        )
    return possible[0]
