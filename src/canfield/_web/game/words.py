"""Cards and moves in words, which read well aloud."""

import re

from canfield import Move

_RANKS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_CARD = re.compile(r"\b([2-9ATJQK])([CDHS])\b")


def spelled_out(text: str) -> str:
    """The text with "the 8 of hearts" for 8H, and so on."""
    return _CARD.sub(lambda card: f"the {_RANKS.get(card[1], card[1])} of {_SUITS[card[2]]}", text)


def move_in_words(move: Move) -> str:
    if move.card is None:
        return "draw from the stock" if move == "draw" else "turn the waste over"
    target = f"column {move.column}" if move.column else "its foundation"
    return spelled_out(f"move {move.card} to {target}")
