"""Hints, reviews, and the reasons for losses."""

import pickle
import random
import re
from dataclasses import replace
from unittest import mock

import pytest

import canfield as cf
from canfield._core.limits import Limits
from canfield._core.native import make_solver
from canfield._model.cards import cards_up
from canfield._model.position import from_row, to_row
from canfield._solver.analysis import Oracle
from canfield._solver.reasons import explain
from support.literal import MIXED_RULES, PRESETS, played, reachable_piles, winnable
from support.positions import arranged, buried, random_play, rules_id, scattered


def follow_best(position, rules):
    """Play `best` to the end, without the cost of deciding every other move."""
    game = cf.Game(position, rules=rules)
    seen = set()
    with mock.patch.object(Oracle, "of_each_move", return_value={}):
        while not game.is_won:
            position = game.position
            here = position if rules.passes else to_row(position)
            assert here not in seen
            seen.add(here)
            game.push(cf.analyse(position, rules=rules).best)


def verdicts_by_solving(position, rules):
    moves = cf.Game(position, rules=rules).legal_moves()
    return {move: cf.solve(played(position, [move], rules), rules=rules).verdict for move in moves}


def planted_loss(result, rng):
    """The start of a winning line, and then a move that loses, if the line offers one."""
    for index in rng.sample(range(len(result.moves) // 2), len(result.moves) // 2):
        position = played(result.position, result.moves[:index], result.rules)
        verdicts = cf.analyse(position, rules=result.rules, max_nodes=20_000).verdicts
        if "lost" in verdicts.values() and "unknown" not in verdicts.values():
            losing = [move for move in verdicts if verdicts[move] == "lost"]
            return [*result.moves[:index], rng.choice(losing)]
    return None


@pytest.mark.parametrize("rules", PRESETS + MIXED_RULES, ids=rules_id)
@pytest.mark.quick_cases(6)
def test_following_best_wins(rules, effort):
    for result in winnable(rules, 6 * effort):
        follow_best(result.position, rules)


@pytest.mark.parametrize("preset", ["canfield", "demon"])
@pytest.mark.slow
def test_following_best_wins_from_many_more_positions(preset):
    rules = cf.Rules.preset(preset)
    for result in winnable(rules, 30)[3:]:
        follow_best(result.position, rules)


@pytest.mark.parametrize("base_cards", ["free", "foundation-only"])
def test_following_best_wins_where_a_take_back_is_needed(base_cards):
    rules = cf.Rules(base_cards=base_cards)
    options = {"threads": 1, "max_nodes": 20_000}
    without = cf.solve_many(range(1500), rules=replace(rules, take_back=False), **options)
    with_them = cf.solve_many(without.seeds[without.lost], rules=rules, **options)
    seeds = with_them.seeds[with_them.won].tolist()
    assert len(seeds) >= 3
    for seed in seeds[:5]:
        follow_best(cf.deal(seed), rules)


@pytest.mark.parametrize("rules", PRESETS, ids=rules_id)
def test_every_hint_of_a_game_is_sound_and_explained(rules):
    game = cf.Game(winnable(rules, 1)[0].position, rules=rules)
    while not game.is_won:
        found = cf.analyse(game.position, rules=rules)
        assert found.verdicts[found.best] == "won"
        assert found.line[0] == found.best
        assert (
            found.best.card or next(move.card for move in found.line if move.card)
        ) in found.reason
        game.push(found.best)
    over = cf.analyse(game.position, rules=rules)
    assert (over.verdict, over.best, over.line, over.reason) == ("won", None, (), "the game is won")


@pytest.mark.parametrize("rules", PRESETS + MIXED_RULES[:6], ids=rules_id)
def test_verdicts_are_those_of_solve(rules):
    positions = [random_play(rules, seed, 8).position for seed in range(4)]
    positions += [*map(buried, range(4)), *(scattered(rules, seed) for seed in range(4))]
    compared = []
    for position in [*positions, winnable(rules, 1)[0].position]:
        found = cf.analyse(position, rules=rules, max_nodes=50_000)
        if "unknown" not in {found.verdict, *found.verdicts.values()}:
            assert found.verdict == cf.solve(position, rules=rules).verdict
            assert found.verdicts == verdicts_by_solving(position, rules)
            assert (found.best is None) == (found.verdict == "lost")
            compared.append(found.verdict)
    assert len(compared) >= 8
    assert set(compared) == {"won", "lost"}


def test_a_limit_never_changes_best(build):
    for result in winnable(cf.Rules(), 6):
        whole = cf.analyse(result.position)
        assert pickle.loads(pickle.dumps(whole)) == whole == cf.analyse(result.position)
        for limit in (1, result.nodes, whole.nodes // 2, whole.nodes):
            found = cf.analyse(result.position, max_nodes=limit)
            assert found.nodes <= limit
            assert found.best in {None, whole.best}
            assert found.best or "a limit was hit" in found.reason
            assert all(found.verdicts[move] in {"unknown", v} for move, v in whole.verdicts.items())
        assert found.verdicts == whole.verdicts


@pytest.mark.parametrize("limit", [{"timeout": 1e-9}, {"memory": 1}, {"max_nodes": 1}])
def test_a_spent_limit_says_unknown(limit):
    found = cf.analyse(1, **limit)
    assert (found.best, {found.verdict, *found.verdicts.values()}) == (None, {"unknown"})
    reviewed = cf.review(1, "draw", **limit)
    assert (reviewed.index, reviewed.complete) == (None, False)
    assert (reviewed.start, reviewed.end) == ("unknown", "unknown")


@pytest.mark.parametrize(
    ("piles", "rules", "best", "reason"),
    [
        (
            {"columns": ("KS", "KH", "KD", "KC"), "reserve": "QD QH QC QS"},
            "demon",
            "QS-F",
            "play QS from the reserve to its foundation, which turns up the next reserve card",
        ),
        (
            {"columns": ("KS", "KH", "KD", "KC"), "reserve": "QH QS"},
            "demon",
            "KC-F",
            "move KC to its foundation, so that QS comes off the reserve to fill the column",
        ),
        (
            {"stock": "KH QH KS QS"},
            "casino",
            "draw",
            "draw to reach KH, which comes up next and can go into empty column 1",
        ),
        (
            {"waste": "QS JS TS KS"},
            "demon",
            "redeal",
            "turn the waste over to reach TS, which comes up on draw 1 of the next pass "
            "and can go to its foundation",
        ),
    ],
)
def test_reasons_for_hints(piles, rules, best, reason):
    found = cf.analyse(arranged(**piles), rules=rules)
    assert (found.best, found.reason) == (best, reason)


def test_reasons_for_moves_that_make_way():
    position = arranged(columns=("KS QH JC", "KC", "", ""))

    def reason(*plan):
        return explain(position, [cf.Move(move) for move in plan], cf.Rules())

    purpose = "to make way for KS to go to its foundation"
    assert reason("QH-2", "KS-F") == f"move QH and the run on it onto KC, {purpose}"
    assert reason("KD-3", "QH-2", "KS-F") == (
        f"take KD back from its foundation and put it into empty column 3, "
        f"the first of 2 moves {purpose}"
    )


@pytest.mark.parametrize("rules", PRESETS + MIXED_RULES[:6], ids=rules_id)
@pytest.mark.quick_cases(4)
def test_review_finds_a_planted_move(rules):
    rng = random.Random(0)
    planted = ((result, planted_loss(result, rng)) for result in winnable(rules, 10))
    result, moves = next(pair for pair in planted if pair[1])
    game = cf.Game(result.position, rules=rules)
    for move in moves:
        game.push(move)
    while len(game.moves) < len(moves) + 15 and game.legal_moves():
        game.push(rng.choice(game.legal_moves()))

    found = cf.review(result.position, game.moves, rules=rules)
    assert (found.index, found.move) == (len(moves) - 1, moves[-1])
    assert (found.start, found.end, found.complete) == ("won", "lost", True)
    assert found.position == played(result.position, moves[:-1], rules)
    verdicts = verdicts_by_solving(found.position, rules)
    assert found.alternatives == tuple(move for move in verdicts if verdicts[move] == "won")
    assert cf.verify(result.position, [*moves[:-1], *found.line], rules=rules)
    assert found.reason.startswith(f"move {len(moves)} ({moves[-1]}) lost the game")

    for limit in range(1, found.nodes, found.nodes // 8 + 1):
        partial = cf.review(result.position, game.moves, rules=rules, max_nodes=limit)
        assert not partial.complete
        assert partial.index in {None, found.index}
        assert set(partial.alternatives) <= set(found.alternatives)


def test_review_of_games_that_no_move_lost():
    moves = cf.solve(1).moves
    for made in (0, 20, len(moves)):
        found = cf.review(1, moves[:made])
        assert (found.index, found.start, found.end, found.complete) == (None, "won", "won", True)
        assert cf.verify(cf.deal(1), moves[:made] + found.line)
    for text in ("", "draw draw draw"):
        found = cf.review(499, text, rules="demon", scheme="solvitaire")
        assert (found.index, found.start, found.end, found.line) == (None, "lost", "lost", ())
        assert found.reason.startswith("the game was lost from the start")


def test_bad_input():
    with pytest.raises(cf.IllegalMoveError, match="move 2: the waste can't be turned"):
        cf.review(1, "draw redeal")
    with pytest.raises(cf.InputError, match="move 2"):
        cf.review(1, ["draw", "jump"])
    for call in (cf.shortest, cf.analyse, lambda start, **options: cf.review(start, [], **options)):
        with pytest.raises(cf.InputError, match="timeout"):
            call(1, timeout=0)
        with pytest.raises(cf.InputError, match="expected a Position"):
            call("1")
        with pytest.raises(cf.InputError, match="base rank"):
            call(arranged(columns=("2S AH", "", "", "")), rules="demon")


@pytest.mark.parametrize("rules", PRESETS + MIXED_RULES[:2], ids=rules_id)
def test_the_reasons_for_a_loss_are_true(rules, effort):
    wanted = 2 * effort
    quick = make_solver(rules, Limits(30 * effort), without=["safe_moves"])
    for seed in range(5000):
        position = scattered(rules, seed)
        if not quick.obstacle(to_row(position), 0):
            continue  # there is too much to visit in Python
        result = cf.solve(position, rules=rules, max_nodes=100)
        if result.verdict != "lost":
            assert result.reason is None
            continue
        if not (reached := reachable_piles(position, rules, max_positions=300 * effort)):
            continue
        reason = result.reason
        if named := re.match(r"(..) can never leave the reserve", reason):
            least = min((from_row(piles.row()).reserve for piles in reached), key=len)
            assert least[-1] == named[1]
        elif named := re.match(r"(..) can never reach its foundation", reason):
            for each in (from_row(piles.row()) for piles in reached):
                assert named[1] not in cards_up(each.base, each.foundations)
        else:
            assert reason.startswith("no card can move")
            sizes = {
                (len(each.waste + each.stock), len(each.reserve), each.foundations)
                for each in (from_row(piles.row()) for piles in reached)
            }
            assert len(sizes) == 1
        if not (wanted := wanted - 1):
            break
    assert not wanted


@pytest.mark.parametrize("rules", PRESETS, ids=rules_id)
def test_safe_moves_hide_no_obstacle(rules):
    plain = make_solver(rules, Limits(1000), without=["safe_moves"])
    rows = [to_row(scattered(rules, seed)) for seed in range(200)]
    expected = {row: vars(found) for row in rows if (found := plain.obstacle(row, 0))}
    assert len(expected) >= 5
    assert {row: vars(make_solver(rules).obstacle(row, 0)) for row in expected} == expected


def test_a_loss_whatever_the_order_of_the_stock():
    rng = random.Random(0)
    results = [cf.solve(seed, rules="demon") for seed in range(30)]
    reasons = {result.position: result.reason for result in results if result.verdict == "lost"}
    hopeless = [deal for deal in reasons if "whatever the order of the stock" in reasons[deal]]
    assert 0 < len(hopeless) < len(reasons)
    for deal in hopeless:
        shuffled = [replace(deal, stock=rng.sample(deal.stock, 34)) for _ in range(30)]
        assert cf.solve_many(shuffled, rules="demon", threads=1).lost.all()
    for deal in reasons.keys() - hopeless:
        assert "the stock's order is the cause" in reasons[deal]
        assert cf.analyse(deal, rules="demon").reason == reasons[deal]
