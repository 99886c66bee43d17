"""Positions, and what a player has seen of one."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, pairwise, zip_longest
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from canfield._errors import InputError, located, one_of, quote
from canfield._model import notation, rows
from canfield._model.cards import CARD_NUMBERS, PACK, RANKS, UNSEEN, Card, cards_up, parse_rank
from canfield._model.engine import building_fault, in_words
from canfield._model.notation import COLUMN_LABELS, FACE_DOWN_PILES, parse_pile
from canfield._model.pictures import board_svg, board_text
from canfield._model.rules import Rules, rules_in
from canfield._pickles import public_record
from canfield._support.values import is_list, random_seed, whole_number

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Pile = tuple[Card, ...]
Face = TypeVar("Face", bound=str)  # what a face-down pile holds
SomeBoard = TypeVar("SomeBoard", bound="Board[Any]")

_FIELDS = ("base", "foundations", "reserve", "columns", "waste", "stock", "redeals", "rules")


@dataclass(frozen=True, kw_only=True, slots=True)
class Board(Generic[Face]):
    """What a position and a view share: the piles, their checks, and their written forms."""

    base: str
    foundations: Pile
    reserve: tuple[Face, ...]
    columns: tuple[Pile, ...]
    waste: tuple[Face, ...] = ()
    stock: tuple[Face, ...]
    redeals: int = 0
    rules: Rules | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        with located("base"):
            base = parse_rank(self.base)
        given = {name: getattr(self, name) for name in _FIELDS}
        tidied = _piles_in(given, isinstance(self, View)) | {
            "base": base,
            "redeals": whole_number(self.redeals, "redeals", 0, 10**9),
            "rules": None if self.rules is None else rules_in(self.rules),
        }
        for name, value in tidied.items():
            object.__setattr__(self, name, value)
        _check_cards(self)
        _check_layout(self)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Read the JSON form, or Solvitaire's. ``waste``, ``redeals`` and ``base`` are optional."""
        if not isinstance(data, Mapping):
            raise InputError(f"a position must map pile names to cards, not be {quote(data)}")
        data = notation.with_base_rank(
            notation.read_solvitaire(data) if notation.TABLEAU in data else data
        )
        _check_fields(data, issubclass(cls, View))
        if data.get("base") is None:
            data = {**data, "base": _implied_base(_piles_in(data, issubclass(cls, View)))}
        return cls(**data)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, with every key."""
        return {
            "base": self.base,
            "foundations": [str(card) for card in self.foundations],
            "reserve": [str(card) for card in self.reserve],
            "columns": [[str(card) for card in column] for column in self.columns],
            "waste": [str(card) for card in self.waste],
            "stock": [str(card) for card in self.stock],
            "redeals": self.redeals,
        }

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read the text form, which has a line for each pile."""
        return cls.from_dict(notation.read_position(text))

    def to_text(self) -> str:
        """The text form."""
        return notation.write_position(self.to_dict())

    def __str__(self) -> str:
        return board_text(self.to_dict())

    def _repr_svg_(self) -> str:
        return board_svg(self.to_dict())


_SETTERS = [getattr(Board, name).__set__ for name in _FIELDS]


@public_record
class Position(Board[Card]):
    """Where all 52 cards are. Make one with `deal`, `load`, `from_dict`, `from_pack` or `parse`.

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

    @classmethod
    def from_pack(cls, pack: "Sequence[int] | NDArray[np.integer[Any]]") -> "Position":
        """The deal of 52 card numbers, such as a row of `deal_many`."""
        return from_row(rows.row_of_pack(rows.checked_pack(pack)))

    def to_pack(self) -> "NDArray[np.uint8]":
        """The 52 card numbers of a position at the deal."""
        import numpy as np

        if (row := to_row(self))[1 : rows.HEADER_SIZE] != rows.DEAL_SIZES or self.redeals:
            raise InputError("only a position at the deal has a pack, and this one is in mid-game")
        return np.frombuffer(bytearray(rows.pack_of_row(row)), np.uint8)

    def view(self) -> "View":
        """What a player has seen: not the reserve below its top, nor the stock before a redeal."""
        reserve = (UNSEEN,) * (len(self.reserve) - 1) + self.reserve[-1:]
        stock = self.stock if self.redeals else (UNSEEN,) * len(self.stock)
        piles = self.foundations, reserve, self.columns, self.waste, stock
        return _unchecked(View, self.base, *piles, self.redeals, self.rules)


@public_record
class View(Board[str]):
    """A position in which some cards of the reserve, the waste or the stock are ``"??"``.

    Those are the cards that appear nowhere else, in an unknown order. The attributes are those of
    `Position`. Make one with `Position.view`, or with `parse` or `from_dict`, in which ``??x12``
    stands for twelve of them.
    """

    @property
    def unseen(self) -> Pile:
        """The cards that appear nowhere in it, from the aces up."""
        seen = {*chain(*_named_piles(self).values())}
        return tuple(card for card in PACK if card not in seen)

    def sample(self, seed: int = 0) -> Position:
        """A position that fits it, each with the same chance. A seed always gives the same one."""
        (order,) = random_orders(len(unseen := self.unseen), 1, seed)
        return filled(self, [unseen[place] for place in order])


def filled(view: View, order: list[Card] | None = None) -> Position:
    """With the unseen cards in this order, or else their own, from the reserve to the stock."""
    cards = iter(order or view.unseen)
    reserve, waste, stock = (
        tuple(next(cards) if card == UNSEEN else card for card in pile)
        for pile in (view.reserve, view.waste, view.stock)
    )
    piles = view.foundations, reserve, view.columns, waste, stock
    return _unchecked(Position, view.base, *piles, view.redeals, view.rules)


def random_orders(size: int, count: int, seed: int) -> "NDArray[np.uint8]":
    """NumPy promises these raw numbers for every version, which it doesn't for its shuffles."""
    import numpy as np

    generator = np.random.PCG64(random_seed(seed))
    orders = np.empty((count, size), np.uint8)
    for some in np.array_split(orders, 1 + count // 2**14):
        # Each place rides in the low byte of its random number, as sorting is quicker than argsort.
        keys = generator.random_raw(some.shape) << np.uint64(8) | np.arange(size, dtype=np.uint64)
        some[:] = np.sort(keys)
    return orders


def to_row(position: Position) -> bytes:
    piles = position.reserve, *position.columns, position.waste, position.stock
    up = cards_up(position.base, position.foundations)
    return rows.join_row(RANKS.index(position.base), (*piles, up), CARD_NUMBERS)


def from_row(row: bytes, redeals: int = 0) -> Position:
    """The row must come from a deal or from legal play."""
    base, piles = rows.split_row(row, PACK)
    tops, reserve, columns, waste, stock = _tops_of(piles[7]), piles[0], piles[1:5], *piles[5:7]
    return _unchecked(Position, RANKS[base], tops, reserve, columns, waste, stock, redeals, None)


def check_reachable(position: Position, rules: Rules) -> None:
    """Refuse a position that play under these rules could not have led to."""
    if not isinstance(position, Position):
        raise InputError(f"expected a Position, such as deal(42), not {quote(position)}")
    if rules.passes is not None and position.redeals >= rules.passes:
        raise InputError(
            f"redeals: {position.redeals} is more than the {rules.passes - 1} "
            f"that the rules ({rules}) allow"
        )
    for number, column in enumerate(position.columns if rules.base_cards != "free" else (), 1):
        for card in column if len(column) > 1 else ():
            if card.rank == position.base:
                raise InputError(
                    f"column {number}: {card} is of the base rank, "
                    f"and the rules ({rules}) keep such cards out of runs"
                )


def _unchecked(kind: type[SomeBoard], *values: object) -> SomeBoard:
    """For piles that are known to be sound, as the checks take many times as long."""
    board = object.__new__(kind)
    for give, value in zip(_SETTERS, values):  # noqa: B905 (strict is slow)
        give(board, value)
    return board


@lru_cache(maxsize=1024)
def _tops_of(up: Pile) -> Pile:
    by_suit = {card.suit: card for card in up}
    return tuple(by_suit[suit] for suit in sorted(by_suit))


def _piles_in(data: Mapping[str, Any], with_unseen: bool) -> dict[str, Any]:
    """Parsed, and empty where they are left out."""
    tops = parse_pile(data.get("foundations", ()), "foundations")
    piles: dict[str, Any] = {"foundations": tuple(sorted(tops, key=lambda top: top.suit))}
    for name in FACE_DOWN_PILES:
        piles[name] = parse_pile(data.get(name, ()), name, with_unseen=with_unseen)
    if not is_list(columns := data["columns"]) or len(columns) != rows.COLUMNS:
        raise InputError(f"columns: expected {rows.COLUMNS} lists of cards, not {quote(columns)}")
    return piles | {"columns": tuple(map(parse_pile, columns, COLUMN_LABELS))}


def _in_play(piles: Mapping[str, Any]) -> set[str]:
    return set[str]().union(*piles["columns"], *(piles[name] for name in FACE_DOWN_PILES))


def _implied_base(piles: Mapping[str, Any]) -> str:
    """The base under which the foundations account best for the cards that are nowhere else."""
    tops, in_play = piles["foundations"], _in_play(piles)
    if UNSEEN not in in_play:
        return min(RANKS, key=lambda base: len({*PACK} - in_play ^ {*cards_up(base, tops)}))
    # The count of unseen cards would tell, but it is too easily wrong to go by.
    sizes = len(tops), len(piles["reserve"]), len(piles["stock"])
    if sizes == (1, rows.RESERVE_SIZE, rows.STOCK_SIZE):
        return str(tops[0].rank)
    if len(possible := [base for base in RANKS if in_play.isdisjoint(cards_up(base, tops))]) != 1:
        raise InputError(
            "base: with cards unseen, it isn't clear which rank the foundations start from; "
            "give it, as in 'Base: Q'"
        )
    return possible[0]


def _check_fields(data: Mapping[str, Any], with_unseen: bool) -> None:
    """Refuse a name that is not a field's, and a pile that is left out."""
    for name in data:
        if name not in _FIELDS:
            raise InputError(f"a position has no {quote(name)}; use {one_of(_FIELDS)}")
    lacking = [name for name in ("foundations", "reserve", "columns", "stock") if name not in data]
    columns = data.get("columns", [()] * rows.COLUMNS)
    if is_list(columns) and len(columns) <= rows.COLUMNS:
        lacking += [name for name, pile in zip_longest(COLUMN_LABELS, columns) if pile is None]
        columns = [() if pile is None else pile for _, pile in zip_longest(COLUMN_LABELS, columns)]
    if not lacking:
        return
    faults = [f"the position lacks its {', '.join(lacking)}"]
    piles = _piles_in({**data, "columns": columns}, with_unseen)
    if UNSEEN not in (in_play := _in_play(piles)):
        with located("base"):
            base, tops = data.get("base") and parse_rank(data["base"]), piles["foundations"]
        # With a pile left out, an implied base could put missing cards under the one dealt card.
        base = base or (tops[0].rank if len(tops) == 1 else _implied_base(piles))
        faults += _missing_from({*in_play, *cards_up(base, tops)})
    raise InputError("; ".join(faults))


def _named_piles(board: Board[Any]) -> dict[str, Sequence[str]]:
    return {
        "foundations": cards_up(board.base, board.foundations),
        "reserve": board.reserve,
        **dict(zip(COLUMN_LABELS, board.columns, strict=True)),
        "waste": board.waste,
        "stock": board.stock,
    }


def _missing_from(cards: Collection[str]) -> list[str]:
    missing = [card for card in PACK if card not in cards]
    return [f"{' '.join(missing)} {'are' if missing[1:] else 'is'} missing"] if missing else []


def _check_cards(board: Board[Any]) -> None:
    """Each must be there once, or be one of the unseen."""
    if not board.foundations:
        raise InputError("foundations: there must be at least one card, as the deal starts one")
    for first, second in pairwise(board.foundations):
        if first.suit == second.suit:
            raise InputError(f"foundations: {first} and {second} share a suit; give only top cards")
    cards = [*chain(*(piles := _named_piles(board)).values())]
    marked = cards.count(UNSEEN) if UNSEEN in (distinct := {*cards}) else 0
    if (known := len(distinct) - bool(marked)) + marked == len(cards) == len(PACK):
        return
    doubled = [card for card, count in Counter(cards).items() if count > 1 and card != UNSEEN]
    faults = [
        f"{card} is doubled ({', '.join(name for name in piles for c in piles[name] if c == card)})"
        for card in doubled
    ]
    if not marked:
        raise InputError("; ".join(faults + _missing_from(cards)))
    if doubled:
        doubt = [f"is {board.base} the base?"] if doubled[0] in piles["foundations"] else []
        raise InputError("; ".join(faults[:3] + doubt))
    where = ", ".join(f"{piles[name].count(UNSEEN)} in the {name}" for name in FACE_DOWN_PILES)
    raise InputError(
        f"the count doesn't add up: {known} cards are known, which leaves "
        f"{len(PACK) - known} unseen, but {marked} are written {UNSEEN} ({where})"
    )


def _check_layout(board: Board[Any]) -> None:
    if (size := len(board.reserve)) > rows.RESERVE_SIZE:
        raise InputError(f"reserve: {size} cards are more than the {rows.RESERVE_SIZE} dealt")
    if (size := len(board.waste) + len(board.stock)) > rows.STOCK_SIZE:
        raise InputError(f"stock and waste: {size} cards are more than the {rows.STOCK_SIZE} dealt")
    for name, column in zip(COLUMN_LABELS, board.columns, strict=True):
        if board.reserve and not column:
            raise InputError(f"{name} is empty, but the reserve would have filled it")
        for lower, upper in pairwise(map(CARD_NUMBERS.__getitem__, column)):
            if fault := building_fault(upper, lower):
                raise InputError(f"{name}: {in_words(fault, upper, lower)}")
