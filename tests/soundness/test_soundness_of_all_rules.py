"""Verdicts and best scores against plainer searches, under every combination of rules.

Every line here is replayed, so what is left to check is that no line does better.
"""

import itertools
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import canfield as cf
from canfield._batches.solving import Job
from canfield._core.limits import Limits
from canfield._core.native import core, make_solver
from canfield._model.position import to_row
from support.jobs import run_batch
from support.positions import (
    ALL_RULES,
    RESTRICTED_TECHNIQUES,
    along,
    buried,
    random_play,
    rules_id,
    scattered,
    techniques,
    wrapped,
)

# The presets, and for each technique some rules that bear on its argument.
VARIED_RULES = [
    *map(cf.Rules.preset, ["canfield", "strict", "classic", "pysol", "rainfall", "casino"]),
    cf.Rules(runs="whole"),
    cf.Rules(draw=2, runs="top-or-whole", spaces="waste"),
    cf.Rules(draw=1, passes=2),
    cf.Rules(passes=6, spaces="waste", take_back=False),
    cf.Rules.preset("strict", draw=1, passes=2, take_back=True),
    cf.Rules.preset("demon", draw=2, passes=2),
]
WRAPPING_RULES = [rules for rules in ALL_RULES if rules.base_cards == "free"]
HOPPING_WITHOUT_SPACES = [r for r in WRAPPING_RULES if r.spaces == "waste" and r.runs != "whole"]
varied_rules = pytest.mark.parametrize("rules", VARIED_RULES, ids=rules_id)


def mid_game(rules, count):
    """Odd positions, some with long runs and some in a later pass."""
    first = 1000 * ALL_RULES.index(rules) if rules in ALL_RULES else 0
    return [
        replace(
            scattered(rules, seed, most_up=4 + seed % 7, longest_run=(4, 8, 14)[seed % 3]),
            redeals=seed // 2 % (rules.passes or 1) * (seed % 2),
        )
        for seed in range(first, first + count)
    ]


def scores(deals, rules, **options):
    return cf.solve_many(deals, rules=rules, best_score=True, verify=True, **options)


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
@pytest.mark.quick_cases(12)
def test_verdicts_and_scores_agree_with_exhaustive_search(rules, exhaustive, effort):
    positions = mid_game(rules, 45 * effort)
    positions += [random_play(rules, seed, 60 + seed % 90).position for seed in range(2 * effort)]
    first = 1000 * ALL_RULES.index(rules)
    positions += map(buried, range(first, first + 40 * effort))
    scored = scores(positions, rules, max_nodes=5000)
    plain = cf.solve_many(positions, rules=rules, verify=True, max_nodes=5000)
    assert not (scored.won & plain.lost).any()
    assert not (scored.lost & plain.won).any()

    compared = [*np.flatnonzero(scored.won)[:2], *np.flatnonzero(scored.lost & scored.optimal)]
    confirmed_losses = 0
    for index in compared:
        if most_cards := exhaustive(positions[index], rules, 1500):
            assert scored.cards[index] == most_cards, positions[index].to_text()
            confirmed_losses += most_cards < 52
    assert confirmed_losses >= 5


@pytest.fixture(scope="module")
def wrapped_endings(effort):
    return [*map(wrapped, range(1000, 1000 + 300 * effort))]


@pytest.mark.parametrize("rules", WRAPPING_RULES, ids=rules_id)
@pytest.mark.quick_cases(6)
def test_long_wrapped_columns_agree_with_exhaustive_search(
    rules, wrapped_endings, exhaustive, effort
):
    positions = random.Random(ALL_RULES.index(rules)).sample(wrapped_endings, 250 * effort)
    batch = cf.solve_many(positions, rules=rules, verify=True, max_nodes=500)
    found = (
        (positions[i], exhaustive(positions[i], rules, 800)) for i in np.flatnonzero(batch.lost)
    )
    compared = list(itertools.islice((each for each in found if each[1]), 8 * effort))
    assert [position.to_text() for position, most_cards in compared if most_cards == 52] == []
    assert len(compared) >= 3


@pytest.mark.parametrize("rules", HOPPING_WITHOUT_SPACES, ids=rules_id)
@pytest.mark.quick_cases(2)
def test_a_deadlock_allows_for_every_hop(rules, wrapped_endings):
    job = Job(rules=rules, limits=Limits(3000), verify=True)
    usual = run_batch(job, wrapped_endings)
    plainer = run_batch(replace(job, without=("deadlocks",)), wrapped_endings)
    assert not (usual.lost & plainer.won).any()
    assert (usual.nodes < plainer.nodes).sum() > 20


@varied_rules
@pytest.mark.quick_cases(2)
def test_no_technique_changes_a_score(rules, effort):
    positions = mid_game(rules, 120 * effort)
    usual = scores(positions, rules, max_nodes=10_000)
    job = Job(rules=rules, limits=Limits(8000), best_score=True, verify=True)
    for technique in techniques("general", "restricted"):
        plainer = run_batch(replace(job, without=(technique,)), positions)
        assert plainer.optimal.mean() > 0.6, technique
        assert (plainer.cards <= usual.cards)[usual.optimal].all(), technique
        assert (usual.cards <= plainer.cards)[plainer.optimal].all(), technique


@pytest.mark.parametrize("technique", techniques("restricted"))
def test_each_switch_changes_the_search_but_no_verdict(technique, effort):
    rules, deals = RESTRICTED_TECHNIQUES[technique], range(200 * effort)
    job = Job(rules=rules, limits=Limits(20_000), verify=True, without=(technique,))
    plainer = run_batch(job, deals)
    usual = cf.solve_many(deals, rules=rules, max_nodes=20_000)
    assert not np.array_equal(plainer.nodes, usual.nodes)
    decided = ~plainer.unknown & ~usual.unknown
    assert decided.mean() > 0.3
    assert np.array_equal(plainer.won[decided], usual.won[decided])


@pytest.mark.parametrize(("draw", "passes"), [(1, 1), (1, 2), (2, 2), (3, 2)])
@pytest.mark.quick_cases(1)
def test_sleeping_moves_change_no_score(draw, passes, effort):
    # Relaxations would settle most of these before any move slept.
    rules = cf.Rules(draw=draw, passes=passes, take_back=False)
    positions = [each for each in mid_game(rules, 1500 * effort) if len(each.reserve) > 1]
    job = Job(rules=rules, limits=Limits(5000), best_score=True, without=("relaxations",))
    asleep = run_batch(job, positions)
    awake = run_batch(replace(job, without=("relaxations", "sleep")), positions)
    proved = asleep.optimal & awake.optimal
    assert proved.sum() > 300
    assert np.array_equal(asleep.cards[proved], awake.cards[proved])
    assert asleep.nodes[proved].sum() < awake.nodes[proved].sum()


@varied_rules
@pytest.mark.quick_cases(3)
def test_no_relaxation_rules_out_a_line_that_was_replayed(rules, effort):
    solver = make_solver(rules, Limits(2000))
    levels = [{}, {"ordered": 6}, {"ordered": 34}]
    if rules.runs != "any" or rules.spaces != "any":
        levels += [level | {"columns": True} for level in levels]
    levels += [{"keep_names": True}]
    starts = [*map(cf.deal, range(30 * effort)), *mid_game(rules, 60 * effort)]
    starts += map(wrapped, range(30 * effort * (rules.base_cards == "free")))
    batch = scores(starts, rules, max_nodes=20_000, solutions=True)
    # The dearest lines are the ones with the fewest other ways through.
    dearest = np.argsort(batch.nodes * batch.optimal)[-6 * effort :].tolist()
    verdicts = []
    for index, start in enumerate(starts):
        goal = int(batch.cards[index])
        later = along(start, batch.moves(index), rules) if index in dearest else []
        for position in (start, *later):
            for level in levels:
                relaxed = core().Level(**level)
                verdict = solver.solve_relaxed(to_row(position), position.redeals, relaxed, goal)
                assert verdict != "lost", f"{level}, {goal} cards\n{position.to_text()}"
                verdicts.append(verdict)
    assert verdicts.count("won") > 0.8 * len(verdicts)


@pytest.mark.parametrize("rules", [*VARIED_RULES, cf.Rules.preset("demon")], ids=rules_id)
@pytest.mark.quick_cases(1)
def test_the_reductions_change_no_verdict_of_a_relaxation(rules, effort):
    # Far more telling than the real verdict, which most false losses of a relaxation don't reach.
    reductions = ["subsumption", "sleep", "free_children", "pointer_dominance"]
    usual, plainer = (make_solver(rules, Limits(2000), without=off) for off in ([], reductions))
    starts = [*map(cf.deal, range(1500 * effort)), *mid_game(rules, 300 * effort)]
    starts += map(wrapped, range(300 * effort * (rules.base_cards == "free")))
    columns = rules.runs != "any" or rules.spaces != "any"
    questions = itertools.product(
        [(to_row(start), start.redeals) for start in starts],
        [core().Level(ordered=ordered, columns=columns) for ordered in (0, 12, 24)],
    )
    pairs = Counter(
        (usual.solve_relaxed(*start, level), plainer.solve_relaxed(*start, level))
        for start, level in questions
    )
    assert pairs["won", "lost"] == pairs["lost", "won"] == 0
    assert min(pairs["won", "won"], pairs["lost", "lost"]) > 150


@pytest.mark.slow
def test_a_whole_column_of_26_kinds_does_not_move_on_to_itself(exhaustive, effort):
    for runs in ("whole", "top-or-whole"):
        rules = cf.Rules(runs=runs, take_back=False)
        candidates = (
            scattered(rules, seed, most_up=1, longest_run=36) for seed in range(effort * 600)
        )
        positions = [each for each in candidates if max(map(len, each.columns)) >= 26]
        batch = scores(positions, rules, max_nodes=5000)
        proved = np.flatnonzero(batch.optimal)
        known = {index: exhaustive(positions[index], rules, 2000) for index in proved}
        assert all(cards in {None, batch.cards[index]} for index, cards in known.items())
        assert sum(cards is not None and cards < 52 for cards in known.values()) > 10
