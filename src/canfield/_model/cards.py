"""Cards and moves. Inside the package each is also a number; a card's is 4 * rank + suit."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from canfield._errors import InputError
from canfield._pickles import public
from canfield._support.text import in_plain_characters
from canfield._support.values import is_list, located, quote

RANKS = "A23456789TJQK"
SUITS = "CDHS"
RED_SUITS = "DH"
PACK_SIZE = 52
UNSEEN = "??"
FACE_DOWN_PILES = ("reserve", "waste", "stock")
NEEDS_EVERY_CARD = (
    "this needs every card, but some are unseen; "
    "for a view, use canfield chances or hint --fair (in Python, chances or fair_hint)"
)

UNSEEN_CARDS = re.compile(r"\?\?(?: ?[xX\xd7*] ?([0-9]{1,9})(?!\w))?")
_LIKE_UNSEEN = re.compile(r"\?|^[#*_xX]++$")
_PLAIN_SUITS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2)


def plain_spelling(text: str) -> str:
    """Upper case, with letters for suit symbols and T for 10."""
    return in_plain_characters(text).strip().translate(_PLAIN_SUITS).upper().replace("10", "T")


@public
class Card(str):
    """A card, which is also its own name: ``Card("10♥") == "TH"``."""

    __slots__ = ()

    def __new__(cls, text: str) -> "Card":  # noqa: PYI034 (there is one shared instance of each)
        if isinstance(text, str):
            name = text if text in CARD_NUMBERS else plain_spelling(text)
            if name in CARD_NUMBERS:
                return PACK[CARD_NUMBERS[name]]
        raise InputError(f"{quote(text)} is not a card; write a rank and a suit, such as TH or 10h")

    @property
    def rank(self) -> str:
        """One of ``A23456789TJQK``."""
        return self[0]

    @property
    def suit(self) -> str:
        """One of ``CDHS``."""
        return self[1]


PACK = tuple(str.__new__(Card, rank + suit) for rank in RANKS for suit in SUITS)
CARD_NUMBERS: dict[str, int] = {card: number for number, card in enumerate(PACK)}
_BY_NAME = {name: card for card in PACK for name in (card, card.replace("T", "10"))}


def is_card(text: str) -> bool:
    return plain_spelling(text) in CARD_NUMBERS


def parse_pile(cards: Any, name: str, *, with_unseen: bool = False) -> tuple[Any, ...]:
    """Each item is a `Card` or, if that is allowed and the pile is face down, UNSEEN."""
    with located(name):
        if not is_list(cards):
            raise InputError(f"expected a list of cards, not {quote(cards)}")
        if len(cards) > PACK_SIZE:
            raise InputError(f"{len(cards)} cards are more than a pack")
        try:
            return tuple(map(_BY_NAME.__getitem__, cards))
        except (KeyError, TypeError):
            pile = tuple(cards_or_unseen(cards))
        if UNSEEN in pile and name not in FACE_DOWN_PILES:
            raise InputError(f"its cards are face up, so none is {UNSEEN}")
        if UNSEEN in pile and not with_unseen:
            raise InputError(NEEDS_EVERY_CARD)
        return pile


def cards_or_unseen(items: Iterable[Any]) -> Iterator[str]:
    for item in items:
        if not (isinstance(item, str) and _LIKE_UNSEEN.search(item)):
            yield Card(item)
        elif not (unseen := UNSEEN_CARDS.fullmatch(item.strip())):
            raise InputError(f"{quote(item)} is not a card; an unseen one is ??, and ten are ??x10")
        elif (count := int(unseen[1] or 1)) > PACK_SIZE:
            raise InputError(f"{count:,} cards are more than a pack")
        else:
            yield from [UNSEEN] * count


def parse_rank(text: object) -> str:
    if isinstance(text, str) and (rank := plain_spelling(text)) in tuple(RANKS):
        return rank
    raise InputError(f"{quote(text)} is not a rank; write one of {' '.join(RANKS)}")


def foundation_pile(base: str, top: str) -> list[Card]:
    """A foundation's cards, from the base rank up to `top`."""
    ranks = (RANKS * 2)[RANKS.index(base) :]
    return [PACK[CARD_NUMBERS[rank + top[1]]] for rank in ranks[: ranks.index(top[0]) + 1]]


# A move's code is TARGETS * card + target, where the target is the foundation (0) or a column.
TARGETS = 5
DRAW_CODE = TARGETS * PACK_SIZE
REDEAL_CODE = DRAW_CODE + 1
# In an encoded line, the bits from here up count the draws that come before the move.
DRAWS_SHIFT = 9
MAX_MOVES = 100_000

_DASH = "[-\u2010-\u2015\u2212]"
_ARROW = re.compile(
    rf" ?(?:(?:{_DASH}{{1,2}}|=)?>|{_DASH}|[→⇒⇨⟶⟹➔➜➝➞➡⮕]\ufe0f?) ?| to (?=[1-4f]\b)", re.IGNORECASE
)


def with_plain_arrows(text: str) -> str:
    return _ARROW.sub("-", text)


@public
class Move(str):
    """A move, which is also its own notation: ``draw``, ``redeal``, ``8H-F`` or ``6H-3``."""

    __slots__ = ()

    def __new__(cls, text: str) -> "Move":  # noqa: PYI034 (there is one shared instance of each)
        if isinstance(text, str) and (name := plain_spelling(with_plain_arrows(text))) in _MOVES:
            return _MOVES[name]
        raise InputError(
            f"{quote(text)} is not a move; write draw, redeal, "
            "or a card and F or a column from 1 to 4, such as 8H-F or 6H-3"
        )

    @property
    def card(self) -> Card | None:
        """The card that moves, or None for a draw or a redeal."""
        code = MOVE_CODES[self]
        return PACK[code // TARGETS] if code < DRAW_CODE else None

    @property
    def column(self) -> int | None:
        """The column that the card goes to, from 1 to 4, or None for any other move."""
        return int(self[-1]) if self[-1].isdigit() else None


MOVES = tuple(
    str.__new__(Move, text)
    for text in (*(f"{card}-{target}" for card in PACK for target in "F1234"), "draw", "redeal")
)
MOVE_CODES: dict[str, int] = {move: code for code, move in enumerate(MOVES)}
_MOVES = {move.upper(): move for move in MOVES}
