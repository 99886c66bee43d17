"""The text form of a position, to and from its JSON form."""

import re
from collections.abc import Mapping
from typing import Any

from canfield._cards import Card, parse_rank
from canfield._errors import InputError, located, quote
from canfield._lines import meaningful_lines, words

_COLUMN_LABELS = [f"column {number}" for number in range(1, 5)]
_LABEL = re.compile(
    r"(?:(?:column|tableau) ?(?P<column>\d{1,9})"
    r"|(?P<name>base|foundations?|reserve|waste|stock|redeals))(?: ?:| |$)",
    re.IGNORECASE | re.ASCII,
)


def write_position(data: Mapping[str, Any]) -> str:
    sections = {
        "Base": [data["base"]],
        "Foundations": data["foundations"],
        "Reserve": data["reserve"],
        **dict(zip(map(str.title, _COLUMN_LABELS), data["columns"], strict=True)),
        "Waste": data["waste"],
        "Stock": data["stock"],
    }
    if data["redeals"]:
        sections["Redeals"] = [str(data["redeals"])]
    return "".join(" ".join([f"{label}:", *items]) + "\n" for label, items in sections.items())


def read_position(text: str) -> dict[str, Any]:
    if not isinstance(text, str):
        raise InputError(f"expected the text of a position, not {quote(text)}")
    sections: dict[str, Any] = {}
    label = None
    for number, line in meaningful_lines(text):
        with located(f"line {number}"):
            if match := _LABEL.match(line):
                label = _label_of(match)
                if label in sections:
                    raise InputError(f"{label} is given twice")
                sections[label] = _read_section(label, words(line[match.end() :]))
            elif label is None:
                continue  # a title
            elif ":" not in line and isinstance(sections[label], list):
                sections[label] += map(Card, words(line))  # a long pile that was wrapped
            else:
                raise InputError(f"{quote(line)} doesn't start with the name of a pile")
    if not sections:
        raise InputError("there is no position here; expected lines such as 'Reserve: 2D 9H JC'")
    for label in _COLUMN_LABELS:
        if label not in sections:
            raise InputError(f"the position lacks its {label}")
    columns = [sections.pop(label) for label in _COLUMN_LABELS]
    return sections | {"columns": columns}


def _label_of(match: re.Match[str]) -> str:
    if match["name"]:
        name = match["name"].lower()
        return "foundations" if name == "foundation" else name
    label = f"column {int(match['column'])}"
    if label not in _COLUMN_LABELS:
        raise InputError(f"there is no {label}; they run from 1 to 4")
    return label


def _read_section(label: str, items: list[str]) -> object:
    text = " ".join(items)
    if label == "base":
        return parse_rank(text)
    if label == "redeals":
        if not re.fullmatch(r"[0-9]{1,9}", text):
            raise InputError(f"redeals must be a whole number, not {quote(text)}")
        return int(text)
    return [Card(item) for item in items]
