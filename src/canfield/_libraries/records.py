"""A library's line for one deal, as JSON or CSV. docs/guide/libraries.md specifies it.

Every line names its format, rules and scheme, so any one of them stands alone.
"""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable, Mapping
from operator import itemgetter
from typing import Any, NamedTuple, cast

from canfield._cards import PACK, RANKS
from canfield._dealing.schemes import as_scheme
from canfield._dealing.seeds import WHOLE_NUMBER
from canfield._errors import InputError
from canfield._fair.difficulty import as_band
from canfield._files.lines import object_in
from canfield._files.reading import rules_in_json
from canfield._formats.json_text import parse_json
from canfield._formats.rows import COLUMNS, HEADER_SIZE, RESERVE_SIZE
from canfield._libraries.numbering import Numbered, Series
from canfield._moves import TEXT_OF_RECORD
from canfield._support.checks import located, one_of, quote, whole_number

FORMAT = 1
_REQUIRED = ("number", "seed", "position", "moves", "format", "rules", "scheme")
_NAMES = tuple(map(str, PACK))
_compact = json.JSONEncoder(separators=(",", ":")).encode


class Record(NamedTuple):
    """What a line claims. Its position and its moves are as they were given."""

    line: int
    series: Series
    number: int
    seed: int
    position: Any
    moves: Any


def deal_as_dict(row: bytes) -> dict[str, Any]:
    """As `Position.to_dict`, but only for a deal, and many times as quick."""
    *cards, foundation = itemgetter(*row[HEADER_SIZE:])(_NAMES)
    return {
        "base": RANKS[row[0]],
        "foundations": [foundation],
        "reserve": cards[:RESERVE_SIZE],
        "columns": [[card] for card in cards[RESERVE_SIZE : RESERVE_SIZE + COLUMNS]],
        "waste": [],
        "stock": cards[RESERVE_SIZE + COLUMNS :],
        "redeals": 0,
    }


class Formatter:
    def __init__(self, series: Series, form: str) -> None:
        self._is_csv = form == "csv"
        rules = str(series.rules) if self._is_csv else series.rules.to_dict()
        self._shared = {"format": FORMAT, "rules": rules, "scheme": series.scheme}
        if series.only:
            self._shared["only"] = series.only
        grade = ["difficulty", "score"] if series.graded else []
        names = ["number", "seed", *grade, *self._shared, "position", "moves"]
        self.header = _csv_line(names) if self._is_csv else ""

    def line(self, deal: Numbered) -> str:
        grade = deal.difficulty
        data: dict[str, Any] = {"number": deal.number, "seed": deal.seed}
        position = deal_as_dict(deal.row)
        moves = " ".join(map(TEXT_OF_RECORD.__getitem__, deal.line))
        if self._is_csv:
            data |= {"difficulty": grade.band, "score": grade.score} if grade else {}
            shared = self._shared.values()
            return _csv_line([*data.values(), *shared, _compact(position), moves])
        data |= {"difficulty": {"band": grade.band, "score": grade.score}} if grade else {}
        head = _compact(data | self._shared | {"position": position}).removesuffix("}")
        return head + ',"moves":["' + moves.replace(" ", '","') + '"]}\n'


def record_in_json(text: str, line: int) -> Record:
    return _record(object_in(text), line)


def record_in_cells(cells: Mapping[str, str], line: int) -> Record:
    data: dict[str, Any] = {name: cell.strip() for name, cell in cells.items() if cell.strip()}
    for name in data.keys() & {"number", "seed", "format"}:
        digits = data[name].removesuffix(".0")
        if WHOLE_NUMBER.fullmatch(digits) and len(digits) < 100:
            data[name] = int(digits.replace(",", ""))
    if "position" in data:
        with located("position"):
            data["position"] = parse_json(data["position"])
    if "moves" in cells:
        data["moves"] = cells["moves"].split()
    return _record(data, line)


def _record(data: dict[str, Any], line: int) -> Record:
    if (form := _whole(data.get("format", FORMAT), "format", 1)) > FORMAT:
        raise InputError(
            f"this is format {quote(form)}, from a newer canfield; "
            f"this one reads up to format {FORMAT}, so upgrade it"
        )
    if lacking := [name for name in _REQUIRED if name not in data]:
        raise InputError(f"this is not a library's line, as it has no {one_of(lacking)}")
    scheme, rules = as_scheme(data["scheme"]), rules_in_json(data["rules"])
    if rules is None:
        raise InputError("rules: a library's line must name them")
    only = None if data.get("only") is None else as_band(data["only"])
    seeds = scheme.plain_seeds
    return Record(
        line=line,
        series=Series(rules, scheme.name, data.get("difficulty") is not None, only),
        number=_whole(data["number"], "number", 1),
        seed=_whole(data["seed"], "seed", seeds.start, seeds.stop - 1),
        position=data["position"],
        moves=data["moves"],
    )


def _whole(value: object, name: str, least: int, most: int = 2**64) -> int:
    is_plain = type(value) is int and least <= value <= most  # the full check is slow
    return cast("int", value) if is_plain else whole_number(value, name, least, most)


def _csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(cells)
    return line.getvalue()
