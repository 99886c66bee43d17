"""The written forms of a position, ours and Solvitaire's, to and from its JSON form."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain
from typing import Any

from canfield._errors import InputError, located, one_of, quote
from canfield._model.cards import PACK, SUITS, UNSEEN, Card, cards_up, is_card, parse_rank
from canfield._model.terms import AS_A_COMMENT, Heading, is_title
from canfield._support.text import NumberedLine, content_of, lines_within_limit, words
from canfield._support.values import is_list

FACE_DOWN_PILES = ("reserve", "waste", "stock")
NEEDS_EVERY_CARD = (
    "this needs every card, but some are unseen; "
    "for a view, use canfield chances or hint --fair (in Python, chances or fair_hint)"
)
COLUMN_LABELS = [f"column {number}" for number in range(1, 5)]

_UNSEEN_CARDS = re.compile(r"\?\?(?: ?[xX\xd7*] ?([0-9]{1,9})(?!\w))?")
_LIKE_UNSEEN = re.compile(r"\?|^[#*_xX]++$")
_BY_NAME = {name: card for card in PACK for name in (card, card.replace("T", "10"))}
_LABEL = re.compile(
    r"(?:(?:column|col|tableau)(?: pile| column)? ?(?P<column>\d{1,9}\b)"
    r"|(?P<columns>columns?|tableaux?(?: piles)?)"
    r"|(?P<name>base|foundations?|reserve|waste|stock|talon|redeals))(?: ?(?P<colon>[:=])| |$)",
    re.IGNORECASE | re.ASCII,
)
_LABELS = "Base, Foundations, Reserve, Column N, Waste, Stock, Redeals or Rules"
_OTHER_NAMES = {"foundation": "foundations", "talon": "stock"}
_SUIT_THEN_RANK = re.compile(r"(?<!\w)([CDHS])-(10|\w)\b", re.IGNORECASE)
_MARKED_BEFORE_THE_LAST = re.compile(r"\[\w{2,3}\] [\w?]")
_BRACKETED = re.compile(r"\[([^][]*+)\]")
_NO_CARDS = re.compile(r"[-\u2013\u2014]+|\(?(?:empty|none)\)?", re.IGNORECASE)
_HASHES_FOR_CARDS = re.compile(r"[^#:]*+:[\s,;]*+#(?:#|\s++#)")
_WHICH_COLUMN = "it isn't clear which column each card is in"
_ONE_LINE_EACH = "give each column a line of its own, such as 'Column 1: KS'"
# Of the board that `pictures.board_text` prints, whose columns run down the page.
_FOUNDATIONS = re.compile(r"(foundations [^:]{1,30}?) (base \w+)(?: (redeals \S+))?", re.IGNORECASE)
_HEADING = "columns 1 2 3 4"

TABLEAU = "tableau piles"
_KEYS = (TABLEAU, "reserve", "foundations", "stock", "waste")
# Solvitaire reads these ranks as numbers too.
_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}
_NUMBERED = {number + suit: rank + suit for number, rank in _RANKS.items() for suit in "CDHScdhs"}


def parse_pile(cards: Any, name: str, *, with_unseen: bool = False) -> tuple[Any, ...]:
    """Each item is a `Card` or, if that is allowed and the pile is face down, UNSEEN."""
    with located(name):
        if not is_list(cards):
            raise InputError(f"expected a list of cards, not {quote(cards)}")
        _check_size(len(cards))
        try:
            return tuple(map(_BY_NAME.__getitem__, cards))
        except (KeyError, TypeError):
            pile = tuple(_cards_or_unseen(cards))
        if UNSEEN in pile and name not in FACE_DOWN_PILES:
            raise InputError(f"its cards are face up, so none is {UNSEEN}")
        if UNSEEN in pile and not with_unseen:
            raise InputError(NEEDS_EVERY_CARD)
        return pile


def _cards_or_unseen(items: Iterable[Any]) -> Iterator[str]:
    for item in items:
        if not (isinstance(item, str) and _LIKE_UNSEEN.search(item)):
            yield Card(item)
        elif not (unseen := _UNSEEN_CARDS.fullmatch(item.strip())):
            raise InputError(f"{quote(item)} is not a card; an unseen one is ??, and ten are ??x10")
        else:
            _check_size(count := int(unseen[1] or 1))
            yield from [UNSEEN] * count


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
                _check_size(len(sections[label]))
            else:
                raise InputError(f"{quote(line)} doesn't start with {_LABELS}; {AS_A_COMMENT}")
    if not sections:
        raise InputError("there is no position here; expected lines such as 'Reserve: 2D 9H JC'")
    columns = [sections.pop(label, None) for label in COLUMN_LABELS]
    # A bare "Tableau:" is only a heading.
    if cards := sections.pop("tableau", None):
        # Four cards are one in each column only while a reserve keeps them all filled.
        if len(cards) != len(columns) or not sections.get("reserve") or any(columns):
            raise InputError(f"line {columns_line}: {_WHICH_COLUMN}; {_ONE_LINE_EACH}")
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
        raise InputError(f"{_WHICH_COLUMN}; {_ONE_LINE_EACH}")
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
    text = _UNSEEN_CARDS.sub(lambda unseen: f" {unseen[0].replace(' ', '')} ", text)
    return words(text.replace("[", " ").replace("]", " "))


def _cards(text: str) -> list[str]:
    _check_size(len(items := _items(text)))
    with suppress(KeyError):  # only cards that are spelt some other way need reading
        return [_BY_NAME[item] for item in items]
    return [*_cards_or_unseen(item for item in items if not _NO_CARDS.fullmatch(item))]


def _check_size(count: int) -> None:
    if count > len(PACK):
        raise InputError(f"{count:,} cards are more than a pack")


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
        self._offsets = self._starts_in(heading)[1:5]

    def add(self, cards: list[str], line: str, number: int) -> None:
        """A full row needs no alignment. In any other, each card must be under its number."""
        columns = self._columns
        if len(cards) != len(columns):
            starts = self._starts_in(line)[: len(cards)]
            under = zip(columns, self._offsets, strict=False)
            columns = [column for column, at in under if {at - 1, at, at + 1}.intersection(starts)]
        if len(columns) != len(cards) or any(len(column) != self._depth for column in columns):
            raise InputError(f"line {number}: {_WHICH_COLUMN}; put each under its column's number")
        for column, card in zip(columns, cards, strict=True):
            column.append(card)
        self._depth += 1

    def lines(self) -> Iterator[NumberedLine]:
        for place, column in enumerate(self._columns, start=1):
            yield self._number, " ".join([f"Column {place}:", *column])

    def _starts_in(self, line: str) -> list[int]:
        return [word.start() for word in re.finditer(r"\S+", line.expandtabs())]


def write_solvitaire(data: Mapping[str, Any]) -> dict[str, Any]:
    """The flat shape, which Solvitaire reads. It has no place for the count of redeals."""
    written = {
        TABLEAU: [_spelled(column) for column in data["columns"]],
        "reserve": _spelled(data["reserve"]),
        "foundations": _spelled(cards_up(data["base"], tuple(data["foundations"]))),
        "stock": _spelled(reversed(data["stock"])),
    }
    return written | ({"waste": _spelled(data["waste"])} if data["waste"] else {})


def read_solvitaire(data: Mapping[str, Any]) -> dict[str, Any]:
    """Either shape: the one that Solvitaire reads, or the one that it prints."""
    for key in data:
        if key not in (*_KEYS, "rules"):
            raise InputError(f"a Solvitaire deal has no {quote(key)}; use {one_of(_KEYS)}")
    if not isinstance(data[TABLEAU], list):
        raise InputError(f"{TABLEAU}: expected lists of cards, not {quote(data[TABLEAU])}")
    read: dict[str, Any] = {key: _pile(data[key], key) for key in _KEYS[1:] if key in data}
    read["rules"] = data.get("rules")
    read["columns"] = [_pile(pile, f"tableau pile {n}") for n, pile in enumerate(data[TABLEAU], 1)]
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
        cards = [_NUMBERED.get(c, c) if isinstance(c, str) else c for c in chain(*piles)]
    return parse_pile(cards, name)


def _tops(cards: tuple[Card, ...]) -> list[Card]:
    base = cards[0].rank
    piles = [pile for suit in SUITS if (pile := [card for card in cards if card.suit == suit])]
    for pile in piles:
        if tuple(pile) != cards_up(base, (pile[-1],)):
            raise InputError(f"{' '.join(pile)} doesn't list every card from the base, {base}, up")
    return [pile[-1] for pile in piles]


def with_base_rank(data: Mapping[str, Any]) -> Mapping[str, Any]:
    """A card given as the base is the one that was dealt, so it is on its foundation."""
    if not (isinstance(base := data.get("base"), str) and is_card(base)):
        return data
    card, tops = Card(base), parse_pile(data.get("foundations", ()), "foundations")
    is_listed = any(top.suit == card.suit for top in tops)
    return {**data, "base": card.rank, "foundations": tops if is_listed else (*tops, card)}
