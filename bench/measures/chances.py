"""What `chances` costs beyond solving its samples."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np

import canfield as cf
from bench.figures import Row, Section, cost, require, spread
from bench.machine import on_one_core, timed
from bench.turns import FIRST_SEED, ROUNDS
from canfield._cards import CARD_NUMBERS
from canfield._view import filled, random_orders

DEALS = 20
SAMPLES = 1000


def measure() -> Section:
    with on_one_core():
        return {
            "`canfield`": _row(cf.Rules()),
            "`demon`": _row(cf.Rules.preset("demon")),
            "`demon`, draw 1": _row(cf.Rules.preset("demon", draw=1)),
        }


def _row(rules: cf.Rules) -> Row:
    seconds = np.zeros((3, ROUNDS))
    for round_number, seed in product(range(ROUNDS), range(FIRST_SEED, FIRST_SEED + DEALS)):
        view = cf.deal(seed).view()
        unseen = np.array([CARD_NUMBERS[card] for card in view.unseen])
        packs = np.tile(filled(view).to_pack(), (SAMPLES, 1))
        packs[:, np.isin(packs[0], unseen)] = unseen[random_orders(len(unseen), SAMPLES, 0)]
        options: dict[str, Any] = {"rules": rules, "threads": 1, "max_nodes": 10**6}
        as_packs = partial(cf.solve_many, packs, **options)
        chances = partial(cf.chances, view, samples=SAMPLES, **options)
        require(chances(moves=False).winnable == as_packs().won.mean(), "the samples are the packs")
        times = timed(as_packs), timed(chances, moves=False), timed(chances)
        seconds[:, round_number] += [each.all_threads / DEALS for each in times]
    return {
        "alone": cost(seconds[1]),
        "ratio": spread(seconds[1] / seconds[0]),
        "with_moves": cost(seconds[2]),
    }
