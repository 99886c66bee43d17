"""Checking a file of games, a few at a time. Each has moves, and their seed or position."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from canfield._bulk.deals import Deals
from canfield._checks import check_all
from canfield._dealing.schemes import Seed, as_scheme, deal, playable
from canfield._errors import InputError
from canfield._files.deals import DealsFile
from canfield._files.records import Record, Records
from canfield._formats.json_text import or_raise, parsed_if_text
from canfield._formats.tables import seed_in
from canfield._position import Position
from canfield._rules import Rules
from canfield._support.checks import located
from canfield._terms import Terms

LIBRARY_KEYS = {"number", "format"}

# Reading the JSON is most of the work, so more games or threads would gain little.
_GAMES_AT_ONCE = 128

_Games = dict[int, tuple[int, Seed | Position, Any]]  # by their order: the line, start and moves


@dataclass(frozen=True, kw_only=True)
class Failure:
    """A game that doesn't win. A line with no deal to play has no `index` or `cards`."""

    line: int
    seed: Seed | None = None
    scheme: str | None = None
    legal: bool = False
    index: int | None = None
    cards: int | None = None
    reason: str | None


class GamesCheck:
    def __init__(self, records: Records, terms: Terms, *, supply_turns: bool) -> None:
        self._records, self._terms, self._supply_turns = records, terms, supply_turns
        self.games = 0
        self.under: set[Rules] = set()

    def failures(self) -> Iterator[Failure]:
        remaining = iter(self._records)
        while some := list(islice(remaining, _GAMES_AT_ONCE)):
            self.games += len(some)
            failed: dict[int, Failure] = {}
            alike: defaultdict[tuple[Terms, bool], _Games] = defaultdict(dict)
            for order, (line, record) in enumerate(some):
                try:
                    terms, start = self._start_of(record := or_raise(record))
                    games = alike[terms, isinstance(start, Position)]
                    games[order] = line, start, record.get("moves")
                except InputError as error:
                    failed[order] = Failure(line=line, reason=str(error))
            for (terms, _), games in alike.items():
                failed |= self._failures_under(terms, games)
            yield from map(failed.__getitem__, sorted(failed))

    def _start_of(self, record: Record) -> tuple[Terms, Seed | Position]:
        if record.keys() >= LIBRARY_KEYS:
            raise InputError("this is a library's line, but the file doesn't start with one")
        terms, seed = self._records.terms_of(record, self._terms), seed_in(record.get("seed"))
        if record.get("position") is None:
            if seed is None:
                raise InputError('it has no "seed" or "position"')
            return terms, as_scheme(terms.scheme).check_seed(seed)
        with located("position"):
            position = Position.from_dict(parsed_if_text(record["position"]))
            position, rules = playable(position, terms)
        if seed is not None and position != deal(seed, scheme=terms.scheme):
            raise InputError(
                f"the position is not the deal of this seed in the {terms.scheme} scheme"
            )
        return terms if rules == terms.rules else Terms.of(rules), position

    def _failures_under(self, terms: Terms, games: _Games) -> dict[int, Failure]:
        lines, starts, moves = zip(*games.values(), strict=True)
        deals = Deals(DealsFile("games", terms, [*starts], array("I", lines)), terms)
        found = check_all(deals, moves, threads=1, supply_turns=self._supply_turns)
        self.under |= found._under
        failed = {}
        for row, (order, won) in enumerate(zip(games, found.won.tolist(), strict=True)):
            if not won:
                index, has_seed = found.index.item(row), deals.seeds is not None
                failed[order] = Failure(
                    line=lines[row],
                    seed=starts[row] if has_seed else None,
                    scheme=terms.scheme if has_seed else None,
                    legal=index < 0,
                    index=None if index < 0 else index,
                    cards=found.cards.item(row),
                    reason=found.reason(row),
                )
        return failed
