"""A library's line for one deal, as JSON or CSV. docs/guide/libraries.md specifies it.

Every line names its format, rules and scheme, so any one of them stands alone.
"""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from canfield._core.native import text_of_line
from canfield._errors import InputError, located, one_of, quote
from canfield._input.json_text import or_raise, parsed_if_text
from canfield._input.records import Records
from canfield._input.seeds import number_in
from canfield._libraries.winnable import Numbered, Series
from canfield._model.cards import CARD_NUMBERS, PACK
from canfield._model.position import Position
from canfield._model.rows import pack_of_row
from canfield._model.terms import SCHEMES, Terms
from canfield._solver.fair import BANDS
from canfield._support.values import chosen, whole_number

FORMAT = 1
_REQUIRED = ("number", "seed", "position", "moves", "format", "rules", "scheme")
_NO_TERMS = Terms()
_compact = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode
# A deal as `Position.to_dict` has it. Each byte beyond ASCII is a gap for a card's rank or suit.
_RANK_GAP, _SUIT_GAP = 128, 192
_GAPS = {name: chr(_RANK_GAP + card) + chr(_SUIT_GAP + card) for name, card in CARD_NUMBERS.items()}
_IN_ORDER = _compact(Position.from_pack(range(len(PACK))).to_dict())
_WITH_GAPS = re.sub("[2-9ATJQK][CDHS]?", lambda name: _GAPS.get(name[0], chr(_RANK_GAP)), _IN_ORDER)
_DEAL_JSON, _ASCII = _WITH_GAPS.encode("latin-1"), bytes(range(_RANK_GAP))
_RANK_OF, _SUIT_OF = ("".join(part).encode().ljust(256) for part in zip(*PACK, strict=True))


class Entry(NamedTuple):
    """What a line claims. Its position, moves and grade have yet to be checked."""

    line: int
    series: Series
    number: int
    seed: int
    position: Any
    moves: Any
    band: Any
    score: Any
    skipped: list[int] | None


def deal_as_json(row: bytes) -> str:
    cards = pack_of_row(row).ljust(_SUIT_GAP - _RANK_GAP)
    fillings = _ASCII + cards.translate(_RANK_OF) + cards.translate(_SUIT_OF)
    return _DEAL_JSON.translate(fillings).decode()


class Columns(NamedTuple):
    """How a CSV library is laid out."""

    names: list[str]
    delimiter: str = ","
    has_decimal_commas: bool = False

    @classmethod
    def of(cls, series: Series, *, skips: bool = False) -> "Columns":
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


def library_in(records: Records) -> Iterator[Entry]:
    if not records.first():
        raise InputError('there is no library here, nor any game with "moves"')
    for line, data in records:
        try:
            yield _entry(or_raise(data), line, records)
        except InputError as error:
            raise InputError(f"line {line}: {error}") from None


def _entry(data: dict[str, Any], line: int, records: Records) -> Entry:
    if (form := _whole(data.get("format", FORMAT), "format", 1)) > FORMAT:
        raise InputError(
            f"this is format {quote(form)}, from a newer canfield; "
            f"this one reads up to format {FORMAT}, so upgrade it"
        )
    if None in map(data.get, _REQUIRED):
        lacking = [name for name in _REQUIRED if data.get(name) is None]
        raise InputError(f"this is not a library's line, as it has no {one_of(lacking)}")
    terms = records.terms_of(data, _NO_TERMS)
    band, score = data.get("difficulty"), data.get("score")
    only = None if data.get("only") is None else chosen(data["only"], BANDS, "difficulty")
    series = Series(terms.rules, terms.scheme, band is not None, only)
    if isinstance(band, dict):
        score, band = band.get("score"), band.get("band")
    seeds = SCHEMES[terms.scheme]
    number, skipped = _whole(data["number"], "number", 1), _seeds_in(data.get("skipped"))
    seed = _whole(data["seed"], "seed", seeds.start, seeds.stop - 1)
    return Entry(line, series, number, seed, data["position"], data["moves"], band, score, skipped)


def _whole(value: Any, name: str, least: int, most: int = 2**64) -> int:
    if type(value) is int and least <= value <= most:  # the full check is slow
        return value
    return whole_number(number_in(value), name, least, most)


def _seeds_in(skipped: object) -> list[int] | None:
    if skipped is None:
        return None
    with located("skipped"):
        if not isinstance(seeds := parsed_if_text(skipped), list):
            raise InputError(f"expected a list of seeds, not {quote(seeds)}")
        return [whole_number(seed, "a seed", 0) for seed in seeds]
