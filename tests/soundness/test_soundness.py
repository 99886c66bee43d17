"""A wrong "lost" is the worst bug, so the search is checked against plainer ones.

Every win here is replayed, which leaves only the losses to compare. Rules that restrict runs,
spaces or passes, and best scores, are in test_soundness_of_all_rules.py.
"""

import numpy as np
import pytest

import canfield as cf
from canfield._batches.solving import Job
from canfield._core.limits import Limits
from canfield._core.native import core, make_solver
from canfield._model.position import to_row
from support.jobs import run_batch
from support.positions import (
    UNRESTRICTED_RULES,
    along,
    buried,
    random_play,
    rules_id,
    scattered,
    techniques,
)

GENERAL_TECHNIQUES = techniques("general")

every_rule_set = pytest.mark.parametrize("rules", UNRESTRICTED_RULES, ids=rules_id)


def compare_with_exhaustive(positions, rules, exhaustive, max_positions=10_000):
    """Return how many wins and how many losses the exhaustive search confirmed."""
    batch = cf.solve_many(positions, rules=rules, verify=True)
    assert not batch.unknown.any()
    # Replay has proved the wins, so a few of them are enough to show that both play one game.
    compared = [*np.flatnonzero(batch.won)[:20], *np.flatnonzero(batch.lost)]
    confirmed = []
    for index in compared:
        if most_cards := exhaustive(positions[index], rules, max_positions):
            winnable = most_cards == 52
            assert batch.won[index] == winnable, positions[index].to_text()
            confirmed.append(winnable)
    return confirmed.count(True), confirmed.count(False)


@every_rule_set
@pytest.mark.quick_cases(1)
def test_deals_agree_with_exhaustive_search(rules, exhaustive, effort):
    # A loss that takes the core long is far beyond the exhaustive search.
    batch = cf.solve_many(range(effort * 20_000), rules=rules, max_nodes=500)
    losses = np.flatnonzero(batch.lost)
    plain = Job(rules=rules, limits=Limits(5000), without=("relaxations", "sleep"))
    cheapest = losses[np.argsort(run_batch(plain, losses).nodes, kind="stable")[:4]]
    deals = [cf.deal(seed) for seed in [*range(10), *losses[: effort * 20]]]
    wins, confirmed = compare_with_exhaustive(deals, rules, exhaustive)
    assert wins >= 1
    # Drawn singly, the stock offers so many moves that only the cheapest losses can be exhausted.
    assert confirmed >= {1: 0, 2: 2, 3: 7}[rules.draw]
    _, confirmed = compare_with_exhaustive([*map(cf.deal, cheapest)], rules, exhaustive, 500_000)
    assert confirmed >= (2 if rules.draw == 1 else 4)


@every_rule_set
@pytest.mark.quick_cases(1)
def test_scattered_positions_agree_with_exhaustive_search(rules, exhaustive, effort):
    positions = [scattered(rules, seed, most_up=5 + seed % 6) for seed in range(effort * 800)]
    wins, losses = compare_with_exhaustive(positions, rules, exhaustive)
    assert wins >= 5
    assert losses >= 5


@every_rule_set
@pytest.mark.quick_cases(2)
def test_played_positions_agree_with_exhaustive_search(rules, exhaustive, effort):
    positions = [random_play(rules, seed, 30 + seed % 90).position for seed in range(effort * 50)]
    positions += [random_play(rules, n, n % 9, buried(n)).position for n in range(effort * 60)]
    wins, losses = compare_with_exhaustive(positions, rules, exhaustive)
    assert wins >= 5
    assert losses >= 10


@every_rule_set
@pytest.mark.parametrize("technique", GENERAL_TECHNIQUES)
@pytest.mark.quick_cases(14)
def test_no_technique_changes_a_verdict(technique, rules, effort):
    job = Job(rules=rules, limits=Limits(100_000), verify=True, without=(technique,))
    for deals in (range(effort * 400), [scattered(rules, seed) for seed in range(effort * 200)]):
        usual = cf.solve_many(deals, rules=rules)
        plainer = run_batch(job, deals)
        decided = ~plainer.unknown
        assert decided.mean() > 0.8
        assert np.array_equal(plainer.won[decided], usual.won[decided])


@pytest.mark.parametrize("technique", GENERAL_TECHNIQUES)
def test_each_switch_changes_the_search(technique):
    plainer = run_batch(
        Job(rules=cf.Rules(), limits=Limits(50_000), without=(technique,)), range(200)
    )
    assert not np.array_equal(plainer.nodes, cf.solve_many(range(200), max_nodes=50_000).nodes)


@pytest.mark.parametrize("rules", [r for r in UNRESTRICTED_RULES if r.draw == 3], ids=rules_id)
def test_compiling_the_switches_in_changes_nothing(rules):
    usual, general = (
        run_batch(Job(rules=rules, solutions=True, without=off), range(300))
        for off in [(), ("usual",)]
    )
    assert np.array_equal(usual.nodes, general.nodes)
    assert [*map(usual.moves, range(300))] == [*map(general.moves, range(300))]


@every_rule_set
@pytest.mark.quick_cases(3)
def test_every_position_of_a_winning_line_is_winnable(rules, effort):
    solver = make_solver(rules, Limits(200_000))
    batch = cf.solve_many(range(200 * effort), rules=rules, solutions=True)
    # The dearest wins are the ones with the fewest other ways through.
    dearest = np.argsort(batch.nodes * batch.won)[-3 * effort :].tolist()
    verdicts = []
    for seed in dearest:
        line = [cf.deal(seed), *along(cf.deal(seed), batch.moves(seed), rules)]
        assert cf.solve_many(line, rules=rules, verify=True).won.all()
        for position in line:
            row = to_row(position)
            verdicts += [
                solver.solve_relaxed(row, 0, core().Level(k)) for k in (0, 1, 3, 6, 12, 18, 24, 34)
            ]
    assert "lost" not in verdicts
    assert verdicts.count("won") > 0.95 * len(verdicts)


def test_relaxations_prove_more_losses_as_they_tighten():
    solver = make_solver(cf.Rules.preset("demon"))
    rows = [to_row(cf.deal(seed)) for seed in range(200)]
    lost = [
        {row for row in rows if solver.solve_relaxed(row, 0, core().Level(k)) == "lost"}
        for k in (0, 6, 12)
    ]
    assert set() < lost[0] < lost[1] < lost[2]


@pytest.mark.parametrize("seed", [55, 495, 601, 651, 964])
def test_deals_won_through_all_26_kinds(seed):
    result = cf.solve(seed, scheme="solvitaire")
    assert result.verdict == "won"
    positions = along(result.position, result.moves, result.rules)
    assert max(len(column) for position in positions for column in position.columns) >= 26


@pytest.mark.parametrize("take_back", [False, True])
@pytest.mark.slow
def test_wins_from_columns_that_wrap_right_round(take_back, exhaustive, effort):
    rules = cf.Rules(take_back=take_back)
    candidates = (
        scattered(rules, seed, most_up=1, longest_run=36) for seed in range(effort * 2000)
    )
    positions = [each for each in candidates if max(map(len, each.columns)) >= 26]
    assert len(positions) > 200
    wins, losses = compare_with_exhaustive(positions, rules, exhaustive)
    assert wins >= 10
    assert losses >= 8
    assert cf.solve_many(positions, rules=rules, verify=True).won.sum() > 100
