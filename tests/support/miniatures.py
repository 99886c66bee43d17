"""Canfield with a pack of fewer ranks, played literally. It shares nothing with the checker."""

import random
from typing import NamedTuple


class Piles(NamedTuple):
    up: frozenset
    reserve: tuple
    columns: tuple
    waste: tuple
    stock: tuple
    redeals: int = 0  # that were made, if the rules limit them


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
        start = self.start
        piles = {name: list(getattr(start, name)) for name in ("reserve", "waste", "stock")}
        tops = {card[1]: card for card in sorted(start.up, key=lambda up: self.ranks.index(up[0]))}
        rest = {"columns": [list(column) for column in start.columns], "redeals": start.redeals}
        return piles | rest | {"base": self.ranks[0], "foundations": [*tops.values()]}

    def wander(self, moves, rng):
        """Moves the start on, by play that builds more than it sends up."""
        for _ in range(moves):
            choices = [*self.after_each_move(self.start)] or [self.start]
            self.start = max(choices, key=lambda each: rng.random() - len(each.up) / 3)

    def can_be_won(self, most_positions=3000):
        """None if there are too many positions to tell."""
        seen, unsearched = {self.start}, [self.start]
        if len(self.start.up) == 4 * len(self.ranks):
            return True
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
        elif not self.rules.passes:
            yield piles._replace(waste=(), stock=piles.waste)
        elif piles.redeals + 1 < self.rules.passes:
            yield piles._replace(waste=(), stock=piles.waste, redeals=piles.redeals + 1)
        lifted = list(self._lifted(piles))
        for run, rest, source, may_be_built in lifted:
            for place, column in enumerate(rest.columns * may_be_built):
                may_fill = self.rules.spaces == "any" or run[0] in piles.waste
                if place != source and (column or may_fill) and self._fits(run[0], column):
                    columns = (*rest.columns[:place], column + run, *rest.columns[place + 1 :])
                    yield _filled(rest._replace(columns=columns))
        for (card, *others), rest, *_ in lifted:
            if not others and all(rank + card[1] in rest.up for rank in self._below(card)):
                yield _filled(rest._replace(up=rest.up | {card}))

    def _below(self, card):
        return self.ranks[: self.ranks.index(card[0])]

    def _lifted(self, piles):
        """Each run, the piles without it, its column, and whether it may move to another."""
        for suit in "CDHS" * self.rules.take_back:
            for card in [rank + suit for rank in self.ranks[1:] if rank + suit in piles.up][-1:]:
                yield (card,), piles._replace(up=piles.up - {card}), None, True
        for name in "waste", "reserve":
            if pile := getattr(piles, name):
                yield pile[-1:], piles._replace(**{name: pile[:-1]}), None, True
        for place, column in enumerate(piles.columns):
            cuts = {"whole": {0}, "top-or-whole": {0, len(column) - 1}, "any": range(len(column))}
            for cut in range(len(column)):
                columns = (*piles.columns[:place], column[:cut], *piles.columns[place + 1 :])
                yield (
                    column[cut:],
                    piles._replace(columns=columns),
                    place,
                    cut in cuts[self.rules.runs],
                )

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
