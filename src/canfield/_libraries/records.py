"""A library's line for one deal, as JSON or CSV. docs/guide/libraries.md specifies it.

Every line names its format, rules and scheme, so any one of them stands alone.
"""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, cast

from canfield._cards import PACK
from canfield._core.lines import read_list, text_of_line
from canfield._dealing.schemes import as_scheme
from canfield._errors import InputError
from canfield._fair.difficulty import as_band
from canfield._files.lines import object_in
from canfield._files.reading import rules_in_json
from canfield._formats.json_text import parse_json
from canfield._formats.packs import pack_of_row
from canfield._formats.rows import RESERVE_SIZE, STOCK_SIZE
from canfield._formats.tables import plain_number
from canfield._libraries.numbering import Numbered, Series
from canfield._support.checks import located, one_of, quote, whole_number

FORMAT = 1
_REQUIRED = ("number", "seed", "position", "moves", "format", "rules", "scheme")
_compact = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode
# A deal as `Position.to_dict` has it. Each byte beyond ASCII is a gap for a card's rank or suit.
_RANK_GAP, _SUIT_GAP = 128, 192
_GAPS = [chr(_RANK_GAP + place) + chr(_SUIT_GAP + place) for place in range(len(PACK))]
_DEAL_JSON = _compact(
    {
        "base": chr(_RANK_GAP),
        "foundations": _GAPS[:1],
        "reserve": _GAPS[1 : 1 + RESERVE_SIZE],
        "columns": [[gap] for gap in _GAPS[1 + RESERVE_SIZE : -STOCK_SIZE]],
        "waste": [],
        "stock": _GAPS[-STOCK_SIZE:],
        "redeals": 0,
    }
).encode("latin-1")
_ASCII = bytes(range(_RANK_GAP))
_RANK_OF, _SUIT_OF = ("".join(part).encode().ljust(256) for part in zip(*PACK, strict=True))

_OUR_START = re.compile(r'\{"number":([1-9][0-9]{0,8}),"seed":([1-9][0-9]{0,8}),(.{1,400})')


class Record(NamedTuple):
    """What a line claims. Its position and its moves have yet to be checked."""

    line: int
    series: Series
    number: int
    seed: int
    position: str  # as JSON
    moves: Any
    skipped: list[int] | None


def deal_as_json(row: bytes) -> str:
    cards = pack_of_row(row).ljust(_SUIT_GAP - _RANK_GAP)
    fillings = _ASCII + cards.translate(_RANK_OF) + cards.translate(_SUIT_OF)
    return _DEAL_JSON.translate(fillings).decode()


@dataclass(frozen=True)
class Columns:
    """How a CSV library is laid out."""

    names: list[str]
    delimiter: str = ","
    has_decimal_commas: bool = False

    @classmethod
    def of(cls, series: Series, *, skips: bool = False) -> Columns:
        grade = ["difficulty", "score"] if series.graded else []
        names = ["number", "seed", *grade, *_shared_by(series), "position", "moves"]
        return cls([*names, "skipped"] if skips else names)

    def line(self, cells: Iterable[object]) -> str:
        line = io.StringIO()
        csv.writer(line, delimiter=self.delimiter, lineterminator="\n").writerow(cells)
        return line.getvalue()


def _shared_by(series: Series) -> dict[str, object]:
    shared = {"format": FORMAT, "rules": series.rules.to_dict(), "scheme": series.scheme}
    return shared | {"only": series.only} if series.only else shared


class Formatter:
    """It writes JSON Lines, unless it has columns."""

    def __init__(self, series: Series, columns: Columns | None) -> None:
        self._columns = columns
        self._shared_cells = _shared_by(series) | {"rules": str(series.rules)}
        self._shared_json = _compact(_shared_by(series))[1:-1]

    def line(self, deal: Numbered) -> str:
        if self._columns:
            return self._row(deal, self._columns)
        number, seed, row, line, grade, skipped = deal
        difficulty = grade and _compact({"band": grade.band, "score": grade.score})
        graded_json = f'"difficulty":{difficulty},' if grade else ""
        skipped_json = "" if skipped is None else f'"skipped":{_compact(skipped)},'
        moves = text_of_line(line, '","')
        return (
            f'{{"number":{number},"seed":{seed},{skipped_json}{graded_json}{self._shared_json},'
            f'"position":{deal_as_json(row)},"moves":["{moves}"]}}\n'
        )

    def _row(self, deal: Numbered, columns: Columns) -> str:
        cells = self._shared_cells | {
            "number": deal.number,
            "seed": deal.seed,
            "position": deal_as_json(deal.row),
            "moves": text_of_line(deal.line),
            "skipped": None if deal.skipped is None else _compact(deal.skipped),
        }
        if grade := deal.difficulty:
            point = "," if columns.has_decimal_commas else "."
            cells |= {"difficulty": grade.band, "score": str(grade.score).replace(".", point)}
        return columns.line(map(cells.get, columns.names))


def record_in_json(text: str, line: int) -> Record:
    if record := _as_we_write_it(text, line):
        return record
    data = object_in(text)
    if "position" in data:
        data["position"] = _compact(data["position"])
    return _record(data, line)


def _as_we_write_it(text: str, line: int) -> Record | None:
    """To take a line apart where `Formatter` joined it is far quicker than to parse it."""
    start, _, rest = text.partition(',"position":{')
    piles, _, listed = rest.partition('},"moves":[')
    ours = _OUR_START.fullmatch(start)
    if ours and "}" not in piles and listed.endswith("]}\n"):
        like, moves = _record_with(ours[3]), read_list(listed[:-3])
        if like and moves:
            number, seed = int(ours[1]), int(ours[2])
            return Record(line, like.series, number, seed, f"{{{piles}}}", moves, like.skipped)
    return None


@lru_cache(maxsize=1024)
def _record_with(shared: str) -> Record | None:
    with suppress(InputError):
        line = f'{{"number":1,"seed":1,{shared},"position":0,"moves":0}}'
        return _record(object_in(line), 0)
    return None


def record_in_cells(cells: Mapping[str, str], line: int, delimiter: str) -> Record:
    data: dict[str, Any] = {name: cell for name, cell in cells.items() if cell}
    for name in data.keys() & {"number", "seed", "format"}:
        digits = plain_number(data[name], delimiter).replace("_", "")
        if digits.isdecimal() and len(digits) < 100:
            data[name] = int(digits)
    if "skipped" in data:
        with located("skipped"):
            data["skipped"] = parse_json(data["skipped"])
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
        skipped=_seeds_in(data.get("skipped")),
    )


def _seeds_in(skipped: object) -> list[int] | None:
    if skipped is None:
        return None
    if not isinstance(skipped, list):
        raise InputError(f"skipped must be a list of seeds, not {quote(skipped)}")
    return [_whole(seed, "a skipped seed", 0) for seed in skipped]


def _whole(value: object, name: str, least: int, most: int = 2**64) -> int:
    is_plain = type(value) is int and least <= value <= most  # the full check is slow
    return cast("int", value) if is_plain else whole_number(value, name, least, most)
