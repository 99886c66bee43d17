"""The sweep and the last pass's safe cards, against searches that have neither."""

from dataclasses import replace

import numpy as np
import pytest

import canfield as cf
from canfield._batches.solving import Job
from canfield._core.limits import Limits
from support.jobs import run_batch
from support.positions import ALL_RULES, along, rules_id, scattered

LIMITED_RULES = [rules for rules in ALL_RULES if rules.passes]
UNSWEPT = "sweep", "last_pass"


def in_the_last_two_passes(rules, count):
    """Odd positions and fresh deals, after as many redeals as leave one or none."""
    first = 10_000 * LIMITED_RULES.index(rules)
    for seed in range(first, first + count):
        odd = scattered(rules, seed, most_up=2 + seed % 11, longest_run=(2, 5, 9, 14)[seed % 4])
        redeals = max(rules.passes - 1 - seed // 4 % 2, 0)
        yield replace(odd if seed % 5 else cf.deal(seed), redeals=redeals)


@pytest.mark.parametrize("rules", LIMITED_RULES, ids=rules_id)
@pytest.mark.quick_cases(4)
def test_no_score_is_swept_away(rules, exhaustive, effort):
    positions = [*in_the_last_two_passes(rules, 250 * effort)]
    job = Job(rules=rules, limits=Limits(3000), best_score=True, verify=True)
    swept, plain = run_batch(job, positions), run_batch(replace(job, without=UNSWEPT), positions)
    assert (plain.cards <= swept.cards)[swept.optimal].all()
    assert not (plain.won & swept.lost).any()

    pruned = np.flatnonzero(swept.optimal & ~swept.won & (swept.nodes < plain.nodes))
    known = {index: exhaustive(positions[index], rules, 1500) for index in pruned[: 40 * effort]}
    for index, most_cards in known.items():
        assert most_cards in {None, swept.cards[index]}, positions[index].to_text()
    assert sum(most_cards is not None for most_cards in known.values()) >= 10


@pytest.mark.parametrize("rules", LIMITED_RULES, ids=rules_id)
@pytest.mark.quick_cases(4)
def test_no_position_of_a_narrow_win_is_lost(rules, effort):
    starts = [*in_the_last_two_passes(rules, 150 * effort)]
    job = Job(rules=rules, limits=Limits(5000), solutions=True, verify=True, without=UNSWEPT)
    plain = run_batch(job, starts)
    # The wins that were hardest to find have the fewest other ways through.
    narrow = [index for index in np.argsort(plain.nodes).tolist() if plain.won[index]]
    lines = (along(starts[index], plain.moves(index), rules) for index in narrow[-5 * effort :])
    positions = [starts[index] for index in narrow] + [each for line in lines for each in line]
    assert len(positions) > 50
    assert not cf.solve_many(positions, rules=rules, max_nodes=2000).lost.any()


def test_a_reserve_card_may_fill_a_column_though_later_ones_are_crowded():
    position = cf.Position.parse("""
        Base: A
        Foundations: 4C AD AH AS
        Reserve: KS KC 7C 7S 6S 9C 9S 8C 8S 5C
        Column 1: 9H
        Column 2: QS
        Column 3: QC
        Column 4: 2S
        Waste: 2H 3H 3S 4H 4S 5D 5H 5S 6C 6D 6H 7D 7H 8D 8H 9D TC TD TH TS JC JD JH JS QD QH KD KH 3D 2D 4D
        Stock:
    """)  # noqa: E501
    # 2S goes up, 5C fills its column, and 4D goes on that.
    assert cf.best_score(position, rules="casino").cards == 12
