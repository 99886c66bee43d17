"""Cards and moves. Inside the package each is also a number; a card's is 4 * rank + suit."""

import re
from functools import lru_cache

from canfield._errors import InputError, quote
from canfield._pickles import public
from canfield._support.text import in_plain_characters

RANKS = "A23456789TJQK"
SUITS = "CDHS"
RED_SUITS = "DH"
PACK_SIZE = 52
UNSEEN = "??"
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


def is_card(text: str) -> bool:
    return plain_spelling(text) in CARD_NUMBERS


def parse_rank(text: object) -> str:
    if isinstance(text, str) and (rank := plain_spelling(text)) in tuple(RANKS):
        return rank
    raise InputError(f"{quote(text)} is not a rank; write one of {' '.join(RANKS)}")


@lru_cache(maxsize=1024)
def cards_up(base: str, tops: tuple[Card, ...]) -> tuple[Card, ...]:
    """The cards of the foundations that have these tops, each from the base rank up."""
    ranks = (RANKS * 2)[RANKS.index(base) :]
    return tuple(Card(rank + top[1]) for top in tops for rank in ranks[: ranks.index(top[0]) + 1])


# A move's code is TARGETS * card + target, where the target is the foundation (0) or a column.
TARGETS = 5
DRAW_CODE = TARGETS * PACK_SIZE
REDEAL_CODE = DRAW_CODE + 1
# In an encoded line, the bits from here up count the draws that come before the move.
DRAWS_SHIFT = 9
MAX_MOVES = 100_000

_DASH = "[-\u2010-\u2015\u2212]"
_ARROW = re.compile(
    rf"(?i) ?(?:(?:{_DASH}{{1,2}}|=)?>|{_DASH}|[→⇒⇨⟶⟹➔➜➝➞➡⮕]\ufe0f?) ?| to (?=[1-4f]\b)"
)


def with_plain_arrows(text: str) -> str:
    return _ARROW.sub("-", text)


@public
class Move(str):
    """A move, which is also its own notation: ``draw``, ``redeal``, ``8H-F`` or ``6H-3``."""

    __slots__ = ()

    def __new__(cls, text: str) -> "Move":  # noqa: PYI034 (there is one shared instance of each)
        if isinstance(text, str):
            name = text if text in _MOVES else plain_spelling(with_plain_arrows(text))
            if name in _MOVES:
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


_CARD_MOVES = [f"{card}-{target}" for card in PACK for target in "F1234"]
MOVES = tuple(str.__new__(Move, text) for text in (*_CARD_MOVES, "draw", "redeal"))
MOVE_CODES: dict[str, int] = {move: code for code, move in enumerate(MOVES)}
_MOVES = {name: move for move in MOVES for name in (move, move.upper())}
