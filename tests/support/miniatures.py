"""Canfield with a pack of fewer ranks, played literally. It shares nothing with the checker."""

import random
from typing import NamedTuple


class Piles(NamedTuple):
    up: frozenset
    reserve: tuple
    columns: tuple
    waste: tuple
    stock: tuple


class Miniature:
    """A random deal, with the first of `ranks` as its base."""

    def __init__(self, seed, ranks, rules):
        rng = random.Random(seed)
        self.ranks, self.rules = ranks, rules
        pack = [rank + suit for rank in ranks for suit in "CDHS"][1:]
        # With few columns, and low cards deep in the reserve, games are narrowly won or lost.
        pack.sort(key=lambda card: ranks.index(card[0]) + rng.gauss(0, 1.5))
        columns = rng.choice([1, 1, 2, 2, 2, 3, 4])
        size = min(rng.randint(0, 4 * len(ranks)), len(pack) - columns - 3)
        rest = rng.sample(pack[size:], len(pack) - size)
        self.start = Piles(
            frozenset({ranks[0] + "C"}),
            tuple(pack[:size]),
            tuple((card,) for card in rest[:columns]),
            tuple(rest[columns : columns + seed % 4]),
            tuple(rest[columns + seed % 4 :]),
        )

    def as_position(self):
        piles = {name: list(getattr(self.start, name)) for name in ("reserve", "waste", "stock")}
        columns = [list(column) for column in self.start.columns]
        return piles | {"base": self.ranks[0], "foundations": [*self.start.up], "columns": columns}

    def can_be_won(self, most_positions=3000):
        """None if there are too many positions to tell."""
        seen, unsearched = {self.start}, [self.start]
        while unsearched and len(seen) < most_positions:
            for piles in self.after_each_move(unsearched.pop()):
                if len(piles.up) == 4 * len(self.ranks):
                    return True
                if piles not in seen:
                    seen.add(piles)
                    unsearched.append(piles)
        return None if unsearched else False

    def after_each_move(self, piles):
        """Moves up come last, so a search tries them first."""
        draw, stock = self.rules.draw, piles.stock
        if stock:
            yield piles._replace(waste=piles.waste + stock[:draw], stock=stock[draw:])
        else:
            yield piles._replace(waste=(), stock=piles.waste)
        lifted = list(self._lifted(piles))
        for run, rest, source in lifted:
            for place, column in enumerate(rest.columns):
                if place != source and self._fits(run[0], column):
                    columns = (*rest.columns[:place], column + run, *rest.columns[place + 1 :])
                    yield _filled(rest._replace(columns=columns))
        for (card, *others), rest, _ in lifted:
            if not others and all(rank + card[1] in rest.up for rank in self._below(card)):
                yield _filled(rest._replace(up=rest.up | {card}))

    def _below(self, card):
        return self.ranks[: self.ranks.index(card[0])]

    def _lifted(self, piles):
        """Each run that may move, the piles without it, and its column."""
        for suit in "CDHS" * self.rules.take_back:
            for card in [rank + suit for rank in self.ranks[1:] if rank + suit in piles.up][-1:]:
                yield (card,), piles._replace(up=piles.up - {card}), None
        for name in "waste", "reserve":
            if pile := getattr(piles, name):
                yield pile[-1:], piles._replace(**{name: pile[:-1]}), None
        for place, column in enumerate(piles.columns):
            for cut in range(len(column)):
                columns = (*piles.columns[:place], column[:cut], *piles.columns[place + 1 :])
                yield column[cut:], piles._replace(columns=columns), place

    def _fits(self, card, column):
        involved = {card[0], *(top[0] for top in column[-1:])}
        if self.rules.base_cards == "foundation-only" and self.ranks[0] in involved:
            return False
        if not column:
            return True
        higher = (self.ranks * 2)[self.ranks.index(card[0]) + 1]
        return column[-1][0] == higher and (column[-1][1] in "DH") != (card[1] in "DH")


def _filled(piles):
    if piles.reserve and not all(piles.columns):
        columns = [column or piles.reserve[-1:] for column in piles.columns]
        piles = piles._replace(columns=tuple(columns), reserve=piles.reserve[:-1])
    return piles._replace(columns=tuple(sorted(piles.columns)))
