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
    assert sum(most_cards is not None for most_cards in known.values()) >= 5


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
