"""A library's line for one deal, as JSON or CSV. docs/guide/libraries.md specifies it.

Every line names its format, rules and scheme, so any one of them stands alone.
"""

from __future__ import annotations

import csv
import io
import json
from array import array
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, cast

from canfield._dealing.schemes import as_scheme
from canfield._dealing.seeds import WHOLE_NUMBER
from canfield._errors import InputError
from canfield._fair.difficulty import as_band
from canfield._formats.json_text import parse_json
from canfield._libraries.numbering import Series, WinnableDeal
from canfield._moves import move_codes
from canfield._rules import Rules, rules_named
from canfield._support.checks import located, one_of, quote, whole_number

FORMAT = 1
_REQUIRED = ("number", "seed", "position", "moves", "format", "rules", "scheme")


@dataclass(frozen=True)
class Record:
    """What a line claims. Its position is checked only against the deal of its seed."""

    line: int
    series: Series
    number: int
    seed: int
    position: Any
    moves: array[int]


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

    def line(self, deal: WinnableDeal) -> str:
        grade = deal.difficulty
        data: dict[str, Any] = {"number": deal.number, "seed": deal.seed}
        position = deal.position.to_dict()
        if self._is_csv:
            data |= {"difficulty": grade.band, "score": grade.score} if grade else {}
            shared = self._shared.values()
            return _csv_line([*data.values(), *shared, _compact(position), " ".join(deal.moves)])
        data |= {"difficulty": {"band": grade.band, "score": grade.score}} if grade else {}
        return _compact(data | self._shared | {"position": position, "moves": deal.moves}) + "\n"


def record_in_json(text: str, line: int) -> Record:
    try:
        data = json.loads(text.rstrip().removesuffix(","))
    except json.JSONDecodeError as error:
        raise InputError(
            f"column {error.colno}: the JSON is malformed ({error.msg}); "
            "a library has one whole deal on each line"
        ) from None
    except (ValueError, RecursionError):
        raise InputError("the JSON is nested too deeply, or holds too long a number") from None
    if not isinstance(data, dict):
        raise InputError(f"expected an object for one deal, not {quote(data)}")
    return _record(data, line)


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
    scheme = as_scheme(data["scheme"])
    with located("rules"):
        rules = _rules_in(json.dumps(data["rules"]))
    only = None if data.get("only") is None else as_band(data["only"])
    seeds = scheme.plain_seeds
    return Record(
        line=line,
        series=Series(rules, scheme.name, data.get("difficulty") is not None, only),
        number=_whole(data["number"], "number", 1),
        seed=_whole(data["seed"], "seed", seeds.start, seeds.stop - 1),
        position=data["position"],
        moves=array("H", move_codes(data["moves"])),
    )


@lru_cache(maxsize=1)
def _rules_in(text: str) -> Rules:
    """Every line has the same rules, which are slow to check."""
    rules = parse_json(text)
    return rules_named(rules) if isinstance(rules, str) else Rules.from_dict(rules)


def _whole(value: object, name: str, least: int, most: int = 2**64) -> int:
    if isinstance(value, float) and value.is_integer():  # JSON has one kind of number
        value = int(value)
    is_plain = type(value) is int and least <= value <= most  # the full check is slow
    return cast("int", value) if is_plain else whole_number(value, name, least, most)


def _compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(cells)
    return line.getvalue()
