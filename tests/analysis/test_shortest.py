"""Tidy lines and shortest ones."""

import signal
import threading
from dataclasses import replace
from functools import partial

import pytest

import canfield as cf
from canfield._core.limits import Limits
from canfield._core.native import Snapshot, decode_line, make_solver
from canfield._model.position import to_row
from support.commands import run, run_json
from support.literal import MIXED_RULES, PRESETS, fewest_moves, length, played, winnable
from support.positions import along, arranged, rules_id, scattered

HARD_TO_PROVE = 1


def cards_left(position):
    return sum(map(len, [position.reserve, position.waste, position.stock, *position.columns]))


def part_way(rules, count, parts):
    """The positions after the first of so many equal parts of a win."""
    for result in winnable(rules, count):
        later = list(along(result.position, result.moves, rules))
        yield [result.position, *later][len(later) // parts]


def late_games(rules, most_cards, count_turns):
    """Winnable positions with few cards left, of which some can't go straight up."""
    for seed in range(10_000):
        solved = cf.solve(scattered(rules, seed, most_up=12), rules=rules, max_nodes=1000)
        for position in along(solved.position, solved.moves, rules):
            if cards_left(position) <= most_cards:
                found = cf.shortest(position, rules=rules, count_turns=count_turns, timeout=None)
                if found.length > cards_left(position):
                    yield found
                break


@pytest.mark.parametrize("rules", PRESETS + MIXED_RULES, ids=rules_id)
@pytest.mark.quick_cases(8)
def test_tidy_lines_have_no_detours(rules):
    for result in winnable(rules, 6)[2:4]:
        start = result.position
        raw = make_solver(rules, tidy=False).solve(to_row(start), 0).line
        assert cf.verify(start, decode_line(raw), rules=rules)
        assert length(result.moves) <= length(decode_line(raw))

        game = cf.Game(start, rules=rules)
        seen = {start}
        for move in result.moves:
            game.push(move)
            position = game.position if rules.passes else replace(game.position, redeals=0)
            assert position not in seen
            seen.add(position)


def test_no_single_move_of_a_tidy_line_can_be_left_out():
    for result in winnable(cf.Rules(), 6)[:3]:
        for index in range(len(result.moves)):
            assert not cf.verify(result.position, result.moves[:index] + result.moves[index + 1 :])


def test_wins_that_move_runs_a_card_at_a_time_are_shortened():
    batch = cf.solve_many(range(200), rules="pysol", solutions=True, verify=True, max_nodes=20_000)
    lengths = [length(batch.moves(seed)) for seed in batch.won.nonzero()[0].tolist()]
    assert len(lengths) > 150
    assert sum(lengths) <= 120 * len(lengths)


def test_batches_are_tidied_too():
    batch = cf.solve_many(range(50), solutions=True, threads=1)
    lines = [batch.moves(seed) for seed in range(50)]
    assert lines == [cf.solve(seed).moves for seed in range(50)]
    solver = make_solver(cf.Rules(), tidy=False)
    raw = [solver.solve(to_row(cf.deal(seed)), 0).line for seed in range(50)]
    assert sum(map(length, lines)) < sum(length(decode_line(line)) for line in raw)


@pytest.mark.parametrize("rules", PRESETS + MIXED_RULES[:8], ids=rules_id)
@pytest.mark.parametrize("count_turns", [False, True])
@pytest.mark.quick_cases(6)
def test_shortest_equals_breadth_first_search(rules, count_turns, effort):
    wanted = (3 if rules in PRESETS else 1) * effort
    for found in late_games(rules, 11, count_turns):
        assert found.optimal
        assert cf.verify(found.position, found.moves, rules=rules)
        fewest = fewest_moves(
            found.position,
            rules,
            count_turns=count_turns,
            at_most=found.length,
            max_positions=400 * effort,
        )
        if fewest is not None:
            assert found.length == found.lower_bound == fewest
            wanted -= 1
        if not wanted:
            break
    assert not wanted


@pytest.mark.parametrize("rules", PRESETS + MIXED_RULES, ids=rules_id)
@pytest.mark.quick_cases(8)
def test_no_technique_changes_a_proved_length(rules, effort):
    compared = 0
    for position in part_way(rules, 6 * effort, parts=8):
        found = cf.shortest(position, rules=rules, max_nodes=10_000)
        assert found.verdict != "lost"
        if not found.optimal:
            continue
        for without in ["safe_moves"], ["pointer_dominance"], ["lower_bound"], []:
            solver = make_solver(rules, Limits(20_000), without=[*without, "beam"])
            plainer = solver.shortest(to_row(position), position.redeals)
            bound, line = plainer.lower_bound, plainer.line
            if plainer.verdict == "won":
                assert cf.verify(position, decode_line(line), rules=rules)
                assert bound <= found.length <= length(decode_line(line))
                compared += bound == length(decode_line(line))
    assert compared >= 4


@pytest.mark.parametrize("rules", PRESETS + MIXED_RULES, ids=rules_id)
@pytest.mark.quick_cases(3)
def test_no_technique_changes_a_proved_length_that_counts_turns(rules, effort):
    compared = 0
    for start in map(Snapshot.of, part_way(rules, 6 * effort, parts=2)):
        found = set()
        for without in [], ["beam"], ["beam", "safe_moves"], ["beam", "lower_bound"]:
            best = make_solver(rules, Limits(30_000), without=without).shortest(*start, None, True)
            if best.verdict == "won":
                moves = decode_line(best.line)
                assert cf.verify(start.position(), moves, rules=rules)
                found.add((best.lower_bound, len(moves)))
        assert all(bound <= moves for bound, _ in found for _, moves in found)
        compared += any(bound == moves for bound, moves in found)
    assert compared >= 2


@pytest.mark.parametrize("rules", PRESETS, ids=rules_id)
@pytest.mark.parametrize("count_turns", [False, True])
@pytest.mark.quick_cases(7)
def test_the_bound_never_exceeds_a_known_line(rules, count_turns):
    shortest = partial(cf.shortest, rules=rules, count_turns=count_turns)
    for result in winnable(rules, 2):
        moves = shortest(result.position, max_nodes=100_000).moves
        for made in range(0, len(moves), 7):
            position = played(result.position, moves[:made], rules)
            bound = shortest(position, max_nodes=3000).lower_bound
            assert cards_left(position) <= bound <= (len if count_turns else length)(moves[made:])


def test_counting_turns_gives_far_fewer_moves_in_all():
    seeds = cf.solve_many(range(8), rules="demon").won.nonzero()[0].tolist()
    totals = []
    for count_turns in False, True:
        found = [
            cf.shortest(seed, rules="demon", count_turns=count_turns, max_nodes=300_000)
            for seed in seeds
        ]
        totals.append(sum(len(each.moves) for each in found))
    assert totals[0] > 1.3 * totals[1]
    assert [each.length for each in found] == [len(each.moves) for each in found]
    assert f", {found[0].length} moves (" in repr(found[0])


def test_the_command_counts_turns_too():
    line = "solve 20 --rules demon --shortest --count-turns --max-nodes 100000"
    found = run_json(line)
    assert (found["length"], found["count_turns"]) == (len(found["moves"]), True)
    assert f"the lower bound is {found['lower_bound']} moves" in run(line)
    assert "give both" in run("solve 20 --count-turns", status=2)


def test_a_column_that_wraps_round_costs_a_move():
    position = arranged(columns=("2S AH KS", "", "", ""))
    found = cf.shortest(position, rules=cf.Rules(draw=1))
    assert (found.length, found.optimal) == (cards_left(position) + 1, True)


def test_more_nodes_never_make_the_answer_worse(build):
    first = cf.solve(HARD_TO_PROVE)
    limits = [first.nodes, 20_000, 300_000]
    answers = [cf.shortest(HARD_TO_PROVE, max_nodes=limit) for limit in limits]
    assert [(each.nodes, each.optimal) for each in answers] == [(n, False) for n in limits]
    assert answers[0].moves == first.moves
    assert answers[0].length >= answers[1].length >= answers[2].length < length(first.moves)
    assert answers[0].lower_bound < answers[1].lower_bound < answers[2].lower_bound


@pytest.mark.parametrize("limit", [{"timeout": 0.05}, {"timeout": None, "memory": 2**20}])
def test_a_limit_leaves_the_best_line_so_far(limit):
    found = cf.shortest(HARD_TO_PROVE, **limit)
    assert (found.verdict, found.optimal) == ("won", False)
    assert found.lower_bound < found.length
    assert f"at least {found.lower_bound} needed" in repr(found)


def test_positions_without_a_line():
    lost = cf.shortest(499, rules="demon", scheme="solvitaire")
    assert (lost.verdict, lost.moves, lost.optimal) == ("lost", (), False)
    unknown = cf.shortest(1, max_nodes=1)
    assert (unknown.verdict, unknown.moves, unknown.optimal) == ("unknown", (), False)
    over = cf.shortest(arranged())
    assert (over.verdict, over.moves, over.lower_bound, over.optimal) == ("won", (), 0, True)


def test_a_line_that_fails_its_replay_is_never_returned(monkeypatch):
    monkeypatch.setattr(
        "canfield._solver.solve.make_solver",
        lambda _, limits: make_solver(cf.Rules(draw=1), limits),
    )
    with pytest.raises(RuntimeError, match="failed its replay"):
        cf.shortest(1, max_nodes=10_000)


def test_ctrl_c_stops_the_search():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            cf.shortest(HARD_TO_PROVE, timeout=None)
    finally:
        signal.signal(signal.SIGINT, previous)
