"""Pictures of a position, drawn from its JSON form: text for terminals and SVG for notebooks."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from canfield._model.cards import RED_SUITS, SUITS

_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
_WIDTH, _HEIGHT, _GAP, _FAN_DOWN, _FAN_ACROSS = 44, 60, 12, 20, 22
_LABEL_HEIGHT = 22


def board_text(data: Mapping[str, Any]) -> str:
    redeals = f"   redeals {data['redeals']}" if data["redeals"] else ""
    lines = [
        f"Foundations  {'  '.join(top or '--' for top in _foundation_tops(data))}"
        f"   base {data['base']}{redeals}",
        "Columns      1   2   3   4",
        *(" " * 13 + "  ".join(row) for row in zip_longest(*data["columns"], fillvalue="  ")),
        f"Reserve      {_with_top_marked(data['reserve'])}",
        f"Waste        {_with_top_marked(data['waste'])}",
        f"Stock        {' '.join(data['stock'][:18]) or '--'}",
        f"             {' '.join(data['stock'][18:])}",
    ]
    return "\n".join(line.rstrip() for line in lines if line.strip())


def board_svg(data: Mapping[str, Any]) -> str:
    step = _WIDTH + _GAP
    row_height = _LABEL_HEIGHT + _HEIGHT + _GAP
    right = _GAP + 5 * step
    shapes = [_label("Columns", _GAP, 0), _label(f"Foundations, from {data['base']}", right, 0)]
    for place, top in enumerate(_foundation_tops(data)):
        shapes += _fan(data["columns"][place], _GAP + place * step, 0, down=True)
        shapes += _fan([top] if top else [], right + place * step, 0)
    rows = {
        "Reserve, top card last": data["reserve"],
        "Waste, top card last": data["waste"],
        "Stock, next card first": data["stock"],
    }
    for place, (label, cards) in enumerate(rows.items(), start=1):
        shapes.append(_label(label, right, place * row_height))
        shapes += _fan(cards, right, place * row_height)
    width = right + max(4 * step, step + _FAN_ACROSS * max(map(len, rows.values())))
    height = max(4 * row_height, row_height + _FAN_DOWN * max(map(len, data["columns"])))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        'style="max-width:100%" font-family="sans-serif" font-size="13" role="img">'
        "<title>A Canfield position</title>"
        f'<rect width="{width}" height="{height}" rx="8" fill="#1d5c3a"/>{"".join(shapes)}</svg>'
    )


def _foundation_tops(data: Mapping[str, Any]) -> list[str | None]:
    by_suit = {top[1]: top for top in data["foundations"]}
    return [by_suit.get(suit) for suit in SUITS]


def _with_top_marked(pile: Sequence[str]) -> str:
    return " ".join([*pile[:-1], f"[{pile[-1]}]"]) if pile else "--"


def _label(text: str, x: int, y: int) -> str:
    return f'<text x="{x}" y="{y + _LABEL_HEIGHT - 6}" fill="#fff">{text}</text>'


def _fan(cards: Sequence[str], x: int, y: int, *, down: bool = False) -> Iterator[str]:
    y += _LABEL_HEIGHT
    outline = f'width="{_WIDTH}" height="{_HEIGHT}" rx="4"'
    yield f'<rect x="{x}" y="{y}" {outline} fill="none" stroke="#8fbfa3"/>'
    for card in cards:
        colour = "#c1121f" if card[1] in RED_SUITS else "#111"
        yield (
            f'<rect x="{x}" y="{y}" {outline} fill="#fff" stroke="#555"/>'
            f'<text x="{x + 2}" y="{y + 15}" fill="{colour}" font-size="12">'
            f"{card[0]}{_SYMBOLS.get(card[1], card[1])}</text>"
        )
        x, y = (x, y + _FAN_DOWN) if down else (x + _FAN_ACROSS, y)
