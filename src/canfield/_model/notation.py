"""The written forms of a position, ours and Solvitaire's, to and from its JSON form."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from canfield._errors import InputError
from canfield._model.cards import (
    PACK_SIZE,
    SUITS,
    UNSEEN_CARDS,
    Card,
    cards_or_unseen,
    foundation_pile,
    is_card,
    parse_pile,
    parse_rank,
)
from canfield._model.terms import AS_A_COMMENT, Heading, is_title
from canfield._support.text import NumberedLine, content_of, lines_within_limit, words
from canfield._support.values import located, one_of, quote

COLUMN_LABELS = [f"column {number}" for number in range(1, 5)]
_LABEL = re.compile(
    r"(?:(?:column|col|tableau)(?: pile| column)? ?(?P<column>\d{1,9}\b)"
    r"|(?P<columns>columns?|tableaux?(?: piles)?)"
    r"|(?P<name>base|foundations?|reserve|waste|stock|talon|redeals))(?: ?(?P<colon>[:=])| |$)",
    re.IGNORECASE | re.ASCII,
)
_LABELS = ("Base", "Foundations", "Reserve", "Column N", "Waste", "Stock", "Redeals", "Rules")
_OTHER_NAMES = {"foundation": "foundations", "talon": "stock"}
_SUIT_THEN_RANK = re.compile(r"(?<!\w)([CDHS])-(10|\w)\b", re.IGNORECASE)
_MARKED_BEFORE_THE_LAST = re.compile(r"\[\w{2,3}\] [\w?]")
_BRACKETED = re.compile(r"\[([^][]*+)\]")
_NO_CARDS = re.compile(r"[-\u2013\u2014]+|\(?(?:empty|none)\)?", re.IGNORECASE)
_HASHES_FOR_CARDS = re.compile(r"[^#:]*+:[\s,;]*+#(?:#|\s++#)")
_ONE_LINE_EACH = "give each column a line of its own, such as 'Column 1: KS'"
# Of the board that `pictures.board_text` prints, whose columns run down the page.
_FOUNDATIONS = re.compile(r"(foundations [^:]{1,30}?) (base \w+)(?: (redeals \S+))?", re.IGNORECASE)
_HEADING = "columns 1 2 3 4"
_WORD = re.compile(r"\S+")


def write_position(data: Mapping[str, Any]) -> str:
    sections = {
        "Base": [data["base"]],
        "Foundations": data["foundations"],
        "Reserve": data["reserve"],
        **dict(zip(map(str.title, COLUMN_LABELS), data["columns"], strict=True)),
        "Waste": data["waste"],
        "Stock": data["stock"],
    }
    if data["redeals"]:
        sections["Redeals"] = [str(data["redeals"])]
    return "".join(" ".join([f"{label}:", *items]) + "\n" for label, items in sections.items())


def read_position(text: str) -> dict[str, Any]:
    """The piles that the text gives. A column that it leaves out is None."""
    if not isinstance(text, str):
        raise InputError(f"expected the text of a position, not {quote(text)}")
    sections: dict[str, Any] = {}
    label, columns_line, heading = None, 0, Heading()
    for number, line in _lines_of_piles(text):
        with located(f"line {number}"):
            match = _LABEL.match(line)
            if heading.takes(line) or (label is None and _is_title(line, match)):
                continue
            if match:
                label = _label_of(match)
                if label in sections:
                    again = f"; {_ONE_LINE_EACH}" if label == "tableau" else ""
                    raise InputError(f"{label} is given twice{again}")
                sections |= _read_line(label, line[match.end() :].strip(), sections)
                columns_line = number if label == "tableau" else columns_line
            elif label and ":" not in line and isinstance(sections[label], list):
                sections[label] += _cards(line)  # a long pile that was wrapped
                _check_size(sections[label])
            else:
                raise InputError(
                    f"{quote(line)} doesn't start with {one_of(_LABELS)}; {AS_A_COMMENT}"
                )
    if not sections:
        raise InputError("there is no position here; expected lines such as 'Reserve: 2D 9H JC'")
    columns = [sections.pop(label, None) for label in COLUMN_LABELS]
    # A bare "Tableau:" is only a heading.
    if cards := sections.pop("tableau", None):
        # Four cards are one in each column only while a reserve keeps them all filled.
        if len(cards) != len(columns) or not sections.get("reserve") or any(columns):
            raise InputError(
                f"line {columns_line}: it isn't clear which column each card is in; "
                + _ONE_LINE_EACH
            )
        columns = [[card] for card in cards]
    return sections | {"columns": columns, "rules": heading.terms.stated_rules}


def _is_title(line: str, match: re.Match[str] | None) -> bool:
    """A title may begin with the name of a pile, as in "Tableau from Tuesday"."""
    rest = line[match.end() :] if match else ""
    is_pile = match and (match["colon"] or len(_items(rest)) < 2 or _SUIT_THEN_RANK.match(rest))
    return is_title(line) and not is_pile


def _label_of(match: re.Match[str]) -> str:
    if match["columns"]:
        return "tableau"
    if match["name"]:
        name = match["name"].lower()
        return _OTHER_NAMES.get(name, name)
    label = f"column {int(match['column'])}"
    if label not in COLUMN_LABELS:
        raise InputError(f"there is no {label}; they run from 1 to 4")
    return label


def _read_line(label: str, text: str, earlier: Mapping[str, Any]) -> dict[str, Any]:
    """One pile, or the columns of a line such as "Tableau: [KS] [9H 8C] [] [2D]"."""
    if label != "tableau" or len(piles := _BRACKETED.findall(text)) < 2:
        return {label: _read_section(label, text)}
    has_loose_cards = _cards(_BRACKETED.sub(" ", text))
    if len(piles) != len(COLUMN_LABELS) or has_loose_cards or earlier.keys() & COLUMN_LABELS:
        raise InputError(f"it isn't clear which column each card is in; {_ONE_LINE_EACH}")
    return {label: [], **dict(zip(COLUMN_LABELS, map(_cards, piles), strict=True))}


def _read_section(label: str, text: str) -> object:
    if label == "base":
        return text if is_card(text) else parse_rank(text)
    if label == "redeals":
        if not re.fullmatch(r"[0-9]{1,9}", text):
            raise InputError(f"redeals must be a whole number, not {quote(text)}")
        return int(text)
    if label == "foundations":  # S-Q is a suit that is up to its queen, and H-0 is empty
        text = _SUIT_THEN_RANK.sub(lambda top: "" if top[2] == "0" else top[2] + top[1], text)
    if label in {"reserve", "waste"} and _MARKED_BEFORE_THE_LAST.search(text):
        raise InputError(f"a card in brackets is the top of the {label}, so it must be last")
    return _cards(text)


def _items(text: str) -> list[str]:
    text = UNSEEN_CARDS.sub(lambda unseen: f" {unseen[0].replace(' ', '')} ", text)
    return words(text.replace("[", " ").replace("]", " "))


def _cards(text: str) -> list[str]:
    _check_size(items := _items(text))
    return [*cards_or_unseen(item for item in items if not _NO_CARDS.fullmatch(item))]


def _check_size(pile: list[str]) -> None:
    if len(pile) > PACK_SIZE:
        raise InputError(f"{len(pile):,} cards are more than a pack")


def _lines_of_piles(text: str) -> Iterator[NumberedLine]:
    """The meaningful lines of a position, with a line for each part of a printed board."""
    grid: _Grid | None = None
    for number, line in lines_within_limit(text):
        if _HASHES_FOR_CARDS.match(line):
            raise InputError(f"line {number}: # starts a comment; write ?? for each unseen card")
        if not (content := content_of(line)):
            continue
        if grid and all(map(is_card, cards := words(content))):
            grid.add(cards, line, number)
            continue
        yield from grid.lines() if grid else ()
        grid = _Grid(line, number) if content.lower() == _HEADING else None
        if match := _FOUNDATIONS.fullmatch(content):
            yield from ((number, part) for part in match.groups() if part)
        elif not grid:
            yield number, content
    yield from grid.lines() if grid else ()


class _Grid:
    def __init__(self, heading: str, number: int) -> None:
        self._number, self._depth = number, 0
        self._columns: list[list[str]] = [[], [], [], []]
        self._offsets = _offsets(heading)[1:5]

    def add(self, cards: list[str], line: str, number: int) -> None:
        """A full row needs no alignment. In any other, each card must be under its number."""
        columns = self._columns
        if len(cards) != len(columns):
            starts = _offsets(line)[: len(cards)]
            under = zip(columns, self._offsets, strict=False)
            columns = [column for column, at in under if {at - 1, at, at + 1}.intersection(starts)]
        if len(columns) != len(cards) or any(len(column) != self._depth for column in columns):
            raise InputError(
                f"line {number}: it isn't clear which column each card is in; "
                "put each under its column's number"
            )
        for column, card in zip(columns, cards, strict=True):
            column.append(card)
        self._depth += 1

    def lines(self) -> Iterator[NumberedLine]:
        for place, column in enumerate(self._columns, start=1):
            yield self._number, " ".join([f"Column {place}:", *column])


def _offsets(line: str) -> list[int]:
    return [word.start() for word in _WORD.finditer(line.expandtabs())]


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
