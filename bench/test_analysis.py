"""The targets for the lengths of lines, and for the speed of hints."""

import time
from statistics import mean, median

import pytest

import canfield as cf
from canfield._analysis.shortest import length_of
from canfield._core.engines import make_solver
from canfield._core.lines import decode_line
from canfield._position import to_row

DEALS = 200
ROUNDS = 5


@pytest.fixture(scope="module")
def deals():
    batch = cf.solve_many(range(2 * DEALS), rules="demon", scheme="solvitaire", threads=1)
    seeds = batch.seeds[batch.won][:DEALS].tolist()
    assert len(seeds) == DEALS
    return [cf.deal(seed, scheme="solvitaire") for seed in seeds]


def test_the_length_of_solutions(deals, report):
    solver = make_solver(cf.Rules.preset("demon"), tidy=False)
    lines = [solver.solve(to_row(deal), 0).line for deal in deals]
    untidied = mean(length_of(decode_line(line)) for line in lines)
    length = mean(length_of(cf.solve(deal, rules="demon").moves) for deal in deals)
    report(f"solve: {length:.1f} card moves (target 86), {untidied:.1f} before tidying")
    assert length <= 86


def test_shortest_in_a_second(deals, report):
    started = time.process_time()
    found = [cf.shortest(deal, rules="demon", timeout=1) for deal in deals]
    seconds = (time.process_time() - started) / DEALS
    length = mean(each.length for each in found)
    proved = sum(each.optimal for each in found)
    report(
        f"shortest: {length:.1f} card moves (target 72), "
        f"lower bound {mean(each.lower_bound for each in found):.1f}, "
        f"{proved} of {DEALS} proved optimal (target {DEALS // 2}), {seconds:.2f} s a deal"
    )
    assert length <= 72
    assert 2 * proved >= DEALS


@pytest.mark.parametrize("moves_made", [0, 30])
def test_the_speed_of_analyse(deals, report, moves_made):
    def seconds_for(call, position):
        started = time.process_time()
        for _ in range(ROUNDS):
            call(position, rules="demon")
        return (time.process_time() - started) / ROUNDS

    positions = [
        cf.verify(deal, cf.solve(deal, rules="demon").moves[:moves_made], rules="demon").position
        for deal in deals
    ]
    times = [(seconds_for(cf.solve, each), seconds_for(cf.analyse, each)) for each in positions]
    solve, analyse = map(median, zip(*times, strict=True))
    report(
        f"analyse after {moves_made} moves: a median of {analyse * 1e3:.2f} ms, "
        f"{analyse / solve:.1f} times that of solve (target 5)"
    )
    assert analyse <= 5 * solve
