"""Checking a file of games, a few lines at a time."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from canfield._bulk.checking import check_all
from canfield._bulk.deals import Deals
from canfield._dealing.schemes import Seed
from canfield._errors import InputError
from canfield._files.games import Entry, Options, entry_in
from canfield._position import Position
from canfield._rules import Rules
from canfield._support.text import NumberedLine

# Reading the JSON is most of the work, so more lines or threads would gain little.
_LINES_AT_ONCE = 128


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
    def __init__(self, options: Options, *, supply_turns: bool) -> None:
        self._options, self._supply_turns = options, supply_turns
        self.games = 0
        self.under: set[Rules] = set()

    def failures(self, lines: Iterator[NumberedLine]) -> Iterator[Failure]:
        while some := list(islice(lines, _LINES_AT_ONCE)):
            self.games += len(some)
            yield from sorted(self._failures_among(some), key=lambda failure: failure.line)

    def _failures_among(self, lines: list[NumberedLine]) -> Iterator[Failure]:
        alike: defaultdict[tuple[Rules, str | None], dict[int, Entry]] = defaultdict(dict)
        for number, line in lines:
            try:
                entry = entry_in(line, self._options)
                alike[entry.rules, entry.scheme][number] = entry
            except InputError as error:
                yield Failure(line=number, reason=str(error))
        for (rules, scheme), entries in alike.items():
            self.under.add(rules)
            yield from self._failures_under(rules, scheme or "canfield", entries)

    def _failures_under(
        self, rules: Rules, scheme: str, entries: dict[int, Entry]
    ) -> Iterator[Failure]:
        *_, starts, moves = zip(*entries.values(), strict=True)
        deals = Deals(starts, rules, scheme)
        found = check_all(deals, moves, rules, threads=1, supply_turns=self._supply_turns)
        for row, (line, won) in enumerate(zip(entries, found.won.tolist(), strict=True)):
            if not won:
                index, has_seed = found.index.item(row), not isinstance(starts[row], Position)
                yield Failure(
                    line=line,
                    seed=starts[row] if has_seed else None,
                    scheme=scheme if has_seed else None,
                    legal=index < 0,
                    index=None if index < 0 else index,
                    cards=found.cards.item(row),
                    reason=found.reason(row),
                )
