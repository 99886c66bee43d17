"""Seeded positions and rule sets for tests."""

import itertools
import random

import canfield as cf
from canfield._core.native import core

RANKS = "A23456789TJQK"

# Any run may move, any card may fill a space, and the passes are unlimited.
UNRESTRICTED_RULES = [
    cf.Rules(draw=draw, take_back=take_back, base_cards=base_cards)
    for draw, take_back, base_cards in itertools.product(
        (1, 2, 3), (False, True), ("free", "foundation-only")
    )
]
ALL_RULES = [
    cf.Rules(**rules.to_dict() | {"passes": passes, "runs": runs, "spaces": spaces})
    for rules, passes, runs, spaces in itertools.product(
        UNRESTRICTED_RULES, (None, 1, 3), ("any", "whole", "top-or-whole"), ("any", "waste")
    )
]

# The techniques that only some rules use, each with such rules.
RESTRICTED_TECHNIQUES = {
    "burial": cf.Rules.preset("casino"),
    "caution": cf.Rules.preset("pysol"),
    "dash": cf.Rules(draw=1),
    "deadlocks": cf.Rules.preset("classic"),
    "easier_first": cf.Rules.preset("pysol"),
    "last_pass": cf.Rules.preset("demon", passes=3),
    "real_columns": cf.Rules.preset("strict"),
    "sleep_in_sweeps": cf.Rules.preset("casino"),
    "spare_passes": cf.Rules(passes=100),
    "sweep": cf.Rules.preset("casino"),
}


def techniques(*scopes):
    return [name for name, scope in core().TECHNIQUES.items() if scope in scopes]


def rules_id(rules):
    return str(rules).replace(" with ", "-").replace(", ", "-")


def children_of(card):
    return [RANKS[RANKS.index(card[0]) - 1] + suit for suit in ("CS" if card[1] in "DH" else "DH")]


def arranged(*, base="A", columns=("", "", "", ""), reserve="", waste="", stock="", redeals=0):
    """A position from a few piles. Each foundation is built as far as the other cards let it."""
    used = " ".join([*columns, reserve, waste, stock]).split()
    ranks = (RANKS * 2)[RANKS.index(base) :][:13]
    tops, loose = [], []
    for suit in "CDHS":
        cards = [rank + suit for rank in ranks]
        up = list(itertools.takewhile(lambda card: card not in used, cards))
        tops += up[-1:]
        loose += [card for card in cards[len(up) :] if card not in used]
    return cf.Position(
        base=base,
        foundations=tops,
        reserve=reserve.split(),
        columns=[column.split() for column in columns],
        waste=waste.split(),
        stock=stock.split() + loose,
        redeals=redeals,
    )


def scattered(rules, seed, *, most_up=9, longest_run=4):
    """A legal position that is made at random rather than played into, so it may be very odd."""
    rng = random.Random(seed)
    while True:
        base = rng.randrange(13)
        ranks = (RANKS * 2)[base : base + 13]
        heights = {suit: rng.randint(0, most_up) for suit in "CDHS"}
        loose = [rank + suit for suit, height in heights.items() for rank in ranks[height:]]
        rng.shuffle(loose)
        # High cards at the start of the stock and in the columns make losses common.
        loose.sort(key=lambda card: ranks.index(card[0]) + rng.gauss(0, 8))
        barred = ranks[0] if rules.base_cards == "foundation-only" else None
        columns = [_run(loose, rng.randint(1, longest_run), barred) for _ in range(4)]
        reserve_size = rng.choice([0, rng.randint(0, 4), rng.randint(0, 13)])
        if not reserve_size and rng.random() < 0.3:
            loose += columns[0]
            columns[0] = []
        rng.shuffle(loose)
        reserve, talon = loose[:reserve_size], loose[reserve_size:]
        if len(talon) <= 34 and any(heights.values()) and (all(columns) or not reserve):
            waste_size = rng.randint(0, len(talon))
            return cf.Position(
                base=ranks[0],
                foundations=[
                    ranks[height - 1] + suit for suit, height in heights.items() if height
                ],
                reserve=reserve,
                columns=columns,
                waste=talon[:waste_size],
                stock=talon[waste_size:],
            )


def _run(loose, length, barred_rank):
    run = [loose.pop()] if loose else []
    while run and len(run) < length and run[0][0] != barred_rank:
        fitting = [
            card for card in loose if card in children_of(run[-1]) and card[0] != barred_rank
        ]
        if not fitting:
            break
        run.append(fitting[0])
        loose.remove(fitting[0])
    return run


def buried(seed):
    """An ending with its low cards deep in the reserve: often lost, and small enough to exhaust."""
    rng = random.Random(seed)
    ranks = (RANKS * 2)[rng.randrange(13) :][:13]
    loose = [rank + suit for suit in "CDHS" for rank in ranks[rng.randint(7, 9) :]]
    loose.sort(key=lambda card: ranks.index(card[0]) + rng.gauss(0, 2.5))
    size = min(len(loose) - 4 - rng.randint(1, 5), 13)
    rest = rng.sample(loose[size:], len(loose) - size)
    piles = {"reserve": " ".join(loose[:size]), "stock": " ".join(rest[4:])}
    return arranged(base=ranks[0], columns=rest[:4], **piles)


def wrapped(seed):
    """An ending for free base cards, in which a long column runs on past the base rank.

    It is a win played backwards with some twins exchanged, so it is narrowly won or lost.
    """
    rng = random.Random(seed)
    while True:
        ranks = (RANKS * 2)[rng.randrange(13) :][:13]
        up = {suit: [rank + suit for rank in ranks] for suit in "CDHS"}
        delay = dict(zip("CDHS", (0, 0, rng.uniform(0, 6), rng.uniform(1, 6)), strict=True))
        columns, loose, stay_up = [[], [], [], []], [], rng.randint(1, 12)
        while sum(map(len, up.values())) > stay_up and len(loose) < 7:
            ways = [
                (delay[suit] + 2 * (not column) + rng.gauss(0, 0.7), suit, index)
                for suit, cards in up.items()
                for index, column in enumerate([*columns, None])
                if cards and (not column or cards[-1] in children_of(column[-1]))
            ]
            _, suit, index = min(ways)
            [*columns, loose][index].append(up[suit].pop())
        if not all(columns) or all(c[0] != ranks[0] for run in columns for c in run[:-1]):
            continue
        rng.shuffle(loose)
        size = rng.choice([0, rng.randint(0, len(loose))])
        text = "|".join(map(" ".join, [*columns, loose[:size], loose[size:]]))
        for rank in rng.sample(ranks, rng.choice([0, 1, 1, 2, 4, 8])):
            one, other = (rank + suit for suit in rng.choice(["CS", "DH"]))
            if one in text and other in text:
                text = other.join(part.replace(other, one) for part in text.split(one))
        *runs, reserve, stock = text.split("|")
        return arranged(base=ranks[0], columns=runs, reserve=reserve, stock=stock)


def random_play(rules, seed, length, start=None):
    """A game after random legal moves, from the deal of the seed unless a start is given."""
    rng = random.Random(seed)
    game = cf.Game(start or cf.deal(seed), rules=rules)
    for _ in range(length):
        if moves := game.legal_moves():
            game.push(rng.choice(moves))
    return game


def along(position, moves, rules):
    """Every position of a line that a card move leads to."""
    game = cf.Game(position, rules=rules)
    for move in moves:
        game.push(move)
        if move.card:
            yield game.position
