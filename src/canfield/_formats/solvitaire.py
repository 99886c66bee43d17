"""Solvitaire's deal files, to and from the JSON form of a position."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from canfield._cards import SUITS, Card, foundation_pile, parse_pile
from canfield._errors import InputError
from canfield._support.checks import located, one_of, quote

TABLEAU = "tableau piles"

_KEYS = (TABLEAU, "reserve", "foundations", "stock", "waste")
# Solvitaire reads these ranks as numbers too.
_NUMBERED_RANK = re.compile(r"\A1[123]?(?=[CDHScdhs]\Z)")
_RANK_LETTERS = {"1": "A", "11": "J", "12": "Q", "13": "K"}


def write_solvitaire(data: Mapping[str, Any]) -> dict[str, Any]:
    """The flat shape, which Solvitaire reads. It has no place for the count of redeals."""
    piles = (foundation_pile(data["base"], top) for top in data["foundations"])
    written = {
        TABLEAU: [_spelled(column) for column in data["columns"]],
        "reserve": _spelled(data["reserve"]),
        "foundations": _spelled(card for pile in piles for card in pile),
        "stock": _spelled(reversed(data["stock"])),
    }
    if data["waste"]:
        written["waste"] = _spelled(data["waste"])
    return written


def read_solvitaire(data: Mapping[str, Any]) -> dict[str, Any]:
    """Either shape: the one that Solvitaire reads, or the one that it prints."""
    for key in data:
        if key not in (*_KEYS, "rules"):
            raise InputError(f"a Solvitaire deal has no {quote(key)}; use {one_of(_KEYS)}")
    if not isinstance(data[TABLEAU], list):
        raise InputError(f"{TABLEAU}: expected lists of cards, not {quote(data[TABLEAU])}")
    read: dict[str, Any] = {key: _pile(data[key], key) for key in _KEYS[1:] if key in data}
    read["rules"] = data.get("rules")
    read["columns"] = [
        _pile(cards, f"tableau pile {number}") for number, cards in enumerate(data[TABLEAU], 1)
    ]
    if "stock" in read:
        read["stock"] = read["stock"][::-1]
    if cards := read.get("foundations"):
        with located("foundations"):
            read["base"], read["foundations"] = cards[0].rank, _tops(cards)
    return read


def _spelled(cards: Iterable[str]) -> list[str]:
    return [card.replace("T", "10") for card in cards]


def _pile(given: Any, name: str) -> tuple[Card, ...]:
    """A pile, or several end to end. As printed, an empty one is an empty string."""
    cards = [] if given == "" else given
    if isinstance(cards, list):
        piles = (item if isinstance(item, list) else [item] for item in cards if item != "")
        cards = [_with_rank_letter(card) for pile in piles for card in pile]
    return parse_pile(cards, name)


def _with_rank_letter(card: object) -> object:
    if isinstance(card, str) and card.startswith("1"):
        return _NUMBERED_RANK.sub(lambda match: _RANK_LETTERS[match[0]], card)
    return card


def _tops(cards: tuple[Card, ...]) -> list[Card]:
    base = cards[0].rank
    piles = [pile for suit in SUITS if (pile := [card for card in cards if card.suit == suit])]
    for pile in piles:
        if pile != foundation_pile(base, pile[-1]):
            raise InputError(f"{' '.join(pile)} doesn't list every card from the base, {base}, up")
    return [pile[-1] for pile in piles]
