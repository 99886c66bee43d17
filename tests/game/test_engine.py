import copy
import random

import pytest

import canfield as cf
from canfield._core import _engine
from canfield._core.native import make_solver
from canfield._model import engine
from canfield._model.cards import MOVES
from canfield._model.position import to_row
from support.positions import ALL_RULES, arranged, random_play, scattered

TABLE = arranged(
    columns=("9S 8H 7C", "9C", "8D", "7D"), reserve="KS 6H", waste="QS 6C", stock="QH JD 5S"
)
SPACE = arranged(columns=("9S 8H", "9C", "", "KD"), waste="QS")
WRAP = arranged(base="7", columns=("7H", "8S", "AD", "6S"), waste="KC")


@pytest.mark.parametrize(
    ("position", "move", "changes", "refusal"),
    [
        (TABLE, "6H-4", {}, "6H can't go on 7D, the colours must alternate"),
        (TABLE, "6H-2", {}, "6H can't go on 9C, it must be one rank lower"),
        (TABLE, "6H-1", {}, None),
        (TABLE, "6H-F", {}, None),
        (TABLE, "6C-4", {}, None),
        (TABLE, "KS-1", {}, "isn't the top card of the reserve"),
        (TABLE, "QS-F", {}, "isn't the top card of the waste"),
        (TABLE, "5S-F", {}, "still in the stock"),
        (TABLE, "8H-F", {}, "7C lies on top of it"),
        (TABLE, "8D-F", {}, "its foundation needs 7D"),
        (TABLE, "5H-F", {}, "already on its foundation"),
        (TABLE, "7C-1", {}, "already in column 1"),
        (TABLE, "8H-2", {}, None),
        (TABLE, "8H-2", {"runs": "top-or-whole"}, "a whole column or its top card"),
        (TABLE, "7C-3", {"runs": "top-or-whole"}, None),
        (TABLE, "7C-3", {"runs": "whole"}, "only a whole column"),
        (TABLE, "8D-2", {"runs": "whole"}, None),
        (TABLE, "6D-1", {}, None),
        (TABLE, "6D-1", {"take_back": False}, "can't come back"),
        (TABLE, "5D-1", {}, "isn't the top card of its foundation"),
        (TABLE, "redeal", {}, "until the stock is empty"),
        (SPACE, "8H-3", {}, None),
        (SPACE, "QD-3", {}, None),
        (SPACE, "8H-3", {"spaces": "waste"}, "only a card from the waste"),
        (SPACE, "QD-3", {"spaces": "waste"}, "only a card from the waste"),
        (SPACE, "QS-3", {"spaces": "waste"}, None),
        (WRAP, "KC-3", {}, None),
        (WRAP, "7H-2", {}, None),
        (WRAP, "6S-1", {}, None),
        (WRAP, "7H-2", {"base_cards": "foundation-only"}, "can only go to its foundation"),
        (WRAP, "6S-1", {"base_cards": "foundation-only"}, "nothing goes on the base rank"),
        (WRAP, "7S-3", {}, "stays on its foundation"),
        (arranged(waste="KS"), "draw", {}, "the stock is empty"),
        (arranged(waste="KS"), "redeal", {}, None),
        (arranged(waste="KS"), "redeal", {"passes": 1}, "no redeal is left"),
        (arranged(waste="KS", redeals=1), "redeal", {"passes": 3}, None),
        (arranged(waste="KS", redeals=2), "redeal", {"passes": 3}, "no redeal is left"),
        (arranged(columns=("KS", "", "", "")), "redeal", {}, "no waste"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_rules_of_play(position, move, changes, refusal):
    game = cf.Game(position, rules=cf.Rules(**changes))
    assert (move in game.legal_moves()) == (refusal is None)
    if refusal is None:
        game.push(move)
        assert game.position != position
    else:
        with pytest.raises(cf.IllegalMoveError, match=f"^move 1: .*{refusal}"):
            game.push(move)
        assert game.position == position


def test_an_emptied_column_takes_the_reserve_top_at_once():
    game = cf.Game(TABLE)
    game.push("8D-2")
    assert game.position.columns[1:3] == (("9C", "8D"), ("6H",))
    assert game.position.reserve == ("KS",)


def test_the_stock_turns_one_by_one_and_keeps_its_order():
    game = cf.Game(arranged(stock="KC KD KH KS"))
    game.push("draw")
    assert (game.position.waste, game.position.stock) == (("KC", "KD", "KH"), ("KS",))
    game.push("draw")
    game.push("redeal")
    assert game.position == arranged(stock="KC KD KH KS", redeals=1)


def test_pop_retraces_a_game():
    game = random_play(cf.Rules(), 3, 40)
    for length in reversed(range(40)):
        shorter = random_play(cf.Rules(), 3, length)
        game.pop()
        assert (game.position, game.moves) == (shorter.position, shorter.moves)
    with pytest.raises(cf.IllegalMoveError, match="no move to undo"):
        game.pop()


def test_verify_tells_a_win_from_an_illegal_or_unfinished_line():
    position = arranged(stock="QS KS", columns=("KH", "", "", ""))
    assert cf.verify(position, "KH-F draw KS-1 QS-F KS-F")

    illegal = cf.verify(position, ["draw", cf.Move("KS-F")])
    assert (bool(illegal), illegal.legal, illegal.index) == (False, False, 1)
    assert illegal.reason == "move 2: KS can't go up yet, its foundation needs QS"
    assert illegal.position.waste == ("QS", "KS")

    unfinished = cf.verify(position, ["KH-F"])
    assert (bool(unfinished), unfinished.legal, unfinished.index) == (False, True, None)
    assert "50 of 52" in unfinished.reason


def test_a_subclass_of_game_with_slots_can_be_copied():
    class Tagged(cf.Game):
        __slots__ = ("tag",)

    game = Tagged(cf.deal(1))
    game.tag = "mine"
    game.push("draw")
    copied = copy.deepcopy(game)
    assert (copied.tag, copied.position, copied.pop()) == ("mine", game.position, "draw")
    assert (copied.position, game.moves) == (cf.deal(1), ("draw",))


@pytest.mark.slow
def test_the_compiled_engine_agrees_on_every_move_under_all_rules():
    assert not _engine.__file__.endswith(".py")
    rng = random.Random(1)
    for seed, rules in enumerate(ALL_RULES):
        row = to_row(scattered(rules, seed))
        plain, compiled = engine.Piles(row, 0, rules), _engine.Piles(row, 0, rules)
        for _ in range(25):
            refusals = [plain.refusal(code) for code in range(len(MOVES))]
            assert refusals == [compiled.refusal(code) for code in range(len(MOVES))]
            if legal := [code for code, refusal in enumerate(refusals) if refusal is None]:
                move = rng.choice(legal)
                plain.play(move)
                compiled.play(move)
        assert (plain.row(), plain.redeals) == (compiled.row(), compiled.redeals)


def test_the_compiled_engine_agrees_on_encoded_lines():
    rng = random.Random(2)
    solver = make_solver(cf.Rules())
    found = []
    for row in map(to_row, map(cf.deal, range(100))):
        line = [*solver.solve(row, 0).line] or [0]
        line[rng.randrange(len(line))] ^= rng.choice([0, 1, 1 << 8, 1 << 9, 1 << 15])
        forms = engine.Piles(row, 0, cf.Rules()), _engine.Piles(row, 0, cf.Rules())
        found.append([(piles.cards_up_after(line), piles.row()) for piles in forms])
    assert all(plain == compiled for plain, compiled in found)
    assert {plain[0] for plain, _ in found} == {0, 52}


def test_verify_runs_the_engine_as_plain_python(monkeypatch):
    monkeypatch.setattr(engine, "is_red", lambda _: True)
    assert "colours must alternate" in cf.verify(1, "2C-3").reason
    assert cf.check_many([1], ["2C-3"]).legal[0]


@pytest.mark.parametrize("copied", [cf.Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_of_a_game_goes_its_own_way(copied):
    game = cf.Game(1)
    game.push("draw")
    other = copied(game)
    other.push("2C-3")
    assert (game.moves, game.position) == (("draw",), cf.verify(1, "draw").position)
    game.pop()
    assert (other.moves, other.position) == (("draw", "2C-3"), cf.verify(1, "draw 2C-3").position)


def test_a_seed_serves_for_a_position():
    dealt = cf.deal("ms7", scheme="pysol")
    assert cf.Game("ms7", scheme="pysol").position == dealt
    assert cf.verify(7, [], scheme="pysol").position == dealt
