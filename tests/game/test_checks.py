"""Checking many lines. `verify`, in the plain engine, says what each answer should be."""

import itertools
import json
import math
import pickle
import random

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import canfield as cf
from canfield._input import moves as reading
from canfield._model.cards import MAX_MOVES, MOVES
from canfield._model.terms import Heading
from support import DATA
from support.literal import MIXED_RULES, PRESETS, winnable
from support.positions import arranged, rules_id

WIN = cf.solve(1).moves
TYPED_WORDS = [
    *["draw", "DRAW", "redeal", "ReDeal", "2c-3", "10h-f"],
    *["rede", "2C-5", "0H-F", "1H-F", "10", "10draw", "1redeal"],
]


def row_of(checks, row):
    arrays = checks.won, checks.legal, checks.index, checks.cards
    return *(array.item(row) for array in arrays), checks.reason(row)


def as_a_row(check):
    position = check.position
    piles = position.reserve, *position.columns, position.waste, position.stock
    index = -1 if check.legal else check.index
    return bool(check), check.legal, index, 52 - sum(map(len, piles)), check.reason


def spoilt(line, rng):
    line, place = list(line), rng.randrange(len(line))
    line[place : place + rng.choice([0, 1, 1, 999])] = rng.sample(MOVES, rng.randint(0, 1))
    return line


@pytest.mark.parametrize("supply_turns", [False, True])
@pytest.mark.parametrize("rules", [*PRESETS, *MIXED_RULES[:8]], ids=rules_id)
@pytest.mark.quick_cases(8)
def test_every_row_is_what_verify_says(rules, supply_turns):
    rng = random.Random(2)
    games = [
        (result.position, spoilt(line, rng) if tries else line)
        for result in winnable(rules, 6)
        for line in (result.moves, [move for move in result.moves if move.card])
        for tries in range(8 * bool(line))
    ]
    options = {"rules": rules, "supply_turns": supply_turns}
    expected = [as_a_row(cf.verify(*game, **options)) for game in games]
    assert len({row[:2] for row in expected}) == 3
    positions, lines = zip(*games, strict=True)
    forms = list, " ".join, "\n".join, np.array, json.dumps, lambda line: pa.scalar(" ".join(line))
    for form in *forms, lambda line: ", ".join(line).lower():
        checks = cf.check_many(positions, map(form, lines), **options)
        assert [row_of(checks, row) for row in range(len(games))] == expected
    assert np.array_equal(cf.verify_many(positions, lines, **options), checks.won)


def test_rows_keep_their_places_across_blocks_and_threads():
    options = {"rules": cf.Rules(draw=1), "scheme": "solvitaire"}
    frame = cf.solve_many(range(13_000), solutions=True, **options).to_pandas()
    frame.loc[[5000, 9000], "solution"] = ["draw what", "redeal"]
    checks = cf.check_many(frame["seed"], frame["solution"], threads=3, **options)
    assert np.flatnonzero(checks.won != (frame["verdict"] == "won")).tolist() == [5000, 9000]
    assert checks.index[[5000, 9000]].tolist() == [1, 0]
    assert "'what' is not a move" in checks.reason(5000)
    assert checks.reason(9000) == cf.verify(9000, "redeal", **options).reason


@pytest.mark.parametrize(
    ("line", "index", "reason"),
    [
        (None, 0, "the moves are missing"),
        (math.nan, 0, "the moves are missing"),
        (np.float32("nan"), 0, "the moves are missing"),
        (pd.NA, 0, "the moves are missing"),
        (7, 0, "moves must be a list of moves or one text, not 7"),
        (pa.scalar(None, pa.list_(pa.string())), 0, "the moves are missing"),
        (np.array("draw"), 0, "moves must be a list"),
        (b"draw", 0, "moves must be a list"),
        (["draw", None], 1, "move 2: None is not a move"),
        (["draw draw"], 0, "move 1: 'draw draw' is not a move"),
        (["draw", ["draw"]], 1, "move 2: ['draw'] is not a move"),
        ("2C-3 draw\n1X-F draw", 2, "line 2: move 3: '1X-F' is not a move"),
        ("draw redeal 1X-F", 1, "move 2: the waste can't be turned over"),
        ("draw \ud800", 1, "is not a move"),
        (itertools.cycle([*["draw"] * 12, "redeal"]), MAX_MOVES, "the limit of 100,000"),
        (("draw " * 12 + "redeal ") * 8000, MAX_MOVES, "the limit of 100,000"),
    ],
    ids=range(16),
)
def test_a_bad_line_fails_its_own_row_and_no_other(line, index, reason):
    checks = pickle.loads(pickle.dumps(cf.check_many([1, 1, 1], [WIN, line, " ".join(WIN)])))
    assert checks.won.tolist() == checks.legal.tolist() == [True, False, True]
    assert (checks.index.tolist(), checks.cards.tolist()) == ([-1, index, -1], [52, 1, 52])
    assert checks.reason(0) is checks.reason(-1) is None
    assert reason in checks.reason(1)
    assert not checks


def test_checks_sum_themselves_up():
    checks = cf.check_many([1] * 4, [WIN, WIN[:-1], [], ["redeal"]])
    assert repr(checks) == "<Checks of 4 lines under canfield: 1 won, 2 legal but not won, 1 bad>"
    assert cf.check_many([1], [WIN])
    assert len(cf.check_many([], [])) == 0
    with pytest.raises(cf.InputError, match="index"):
        checks.reason(4)


def test_a_missing_line_never_wins():
    won = cf.verify(1, WIN).position
    assert cf.verify_many([won] * 3, ["", None, math.nan]).tolist() == [True, False, False]


def test_the_columns_of_a_store_go_straight_in(tmp_path):
    cf.survey(range(100), out=tmp_path, solutions=True)
    frame = pd.read_parquet(tmp_path)
    won = (frame["verdict"] == "won").tolist()
    assert not all(won)
    masked = duckdb.sql(f"from '{tmp_path}/*.parquet'").fetchnumpy()
    others = (
        pa.table(frame),
        pytest.importorskip("polars").read_parquet(tmp_path / "*.parquet"),
        masked,
    )
    for table in frame, frame.convert_dtypes(), frame.astype(object), *others:
        assert cf.verify_many(table["seed"], table["solution"]).tolist() == won


def test_each_line_is_read_before_the_next_is_asked_for():
    log = [(game, move) for game in range(3) for move in WIN]
    lines = ((move for _, move in some) for _, some in itertools.groupby(log, lambda at: at[0]))
    assert cf.verify_many([1] * 3, lines).all()


@given(
    st.lists(st.sampled_from([*MOVES[::20], *TYPED_WORDS]), max_size=9),
    st.sampled_from([" ", "\n", "  ", "\r\n", "\x1c", "", ",", ", ", ";\t"]),
)
def test_the_quick_ways_to_read_a_text_agree_with_the_thorough_one(words, gap):
    text = gap.join(words)
    try:
        moves = list(reading._moves_in_text(text, Heading()))
    except cf.InputError:
        with pytest.raises(cf.InputError):
            cf.verify_many([1], [text])
    else:
        assert reading.line_of(text) == reading.line_of(moves)
        assert row_of(cf.check_many([1], [text]), 0) == as_a_row(cf.verify(1, moves))


@pytest.mark.parametrize("check", [cf.verify_many, cf.check_many])
@pytest.mark.parametrize(
    ("solutions", "message"),
    [([[]], "2 deals but 1 solutions"), ([[]] * 3, "more solutions"), ("draw", "list of move")],
)
def test_each_deal_needs_one_solution(check, solutions, message):
    with pytest.raises(cf.InputError, match=message):
        check([1, 2], solutions)


def test_verify_many_refuses_a_malformed_line():
    with pytest.raises(cf.InputError, match="index 1: move 1"):
        cf.verify_many([1, 2], [[], ["x"]])


def test_earlier_redeals_count():
    positions = [arranged(waste="KS", redeals=redeals) for redeals in (1, 2)]
    wins = cf.verify_many(positions, ["redeal draw KS-F"] * 2, rules="rainfall")
    assert wins.tolist() == [True, False]


def test_turns_are_supplied_only_on_request_and_to_a_line_with_none():
    text = (DATA / "card-moves-only.txt").read_text()
    assert cf.verify(1, text).reason == "move 2: 8D is still in the stock"
    assert cf.verify(1, text, supply_turns=True)
    checks = cf.check_many([1, 1], [text, f"{text} draw"], supply_turns=True)
    assert checks.index.tolist() == [-1, 1]


@pytest.mark.parametrize("rules", [*PRESETS, *MIXED_RULES], ids=rules_id)
def test_supplied_turns_win_whatever_some_turns_win(rules):
    positions, lines = zip(*((win.position, win.moves) for win in winnable(rules, 6)), strict=True)
    bare = [[move for move in line if move.card] for line in lines]
    assert cf.verify_many(positions, bare, rules=rules, supply_turns=True).all()


@pytest.mark.parametrize(
    ("piles", "changes", "wins"),
    [
        ({"stock": "KS QS"}, {"draw": 3}, True),
        ({"stock": "QS KS"}, {"draw": 3}, False),
        ({"waste": "QS KS"}, {"draw": 1, "passes": 2}, True),
        ({"waste": "QS KS"}, {"draw": 1, "passes": 1}, False),
    ],
)
def test_supplied_turns_obey_the_rules(piles, changes, wins):
    position = arranged(**piles)
    check = cf.verify(position, "QS-F KS-F", rules=cf.Rules(**changes), supply_turns=True)
    assert bool(check) == wins
    if not wins:
        assert check.reason == "move 1: no draws or redeals bring QS to the top of the waste"
        assert check.position == position


@pytest.mark.parametrize("redeal", [["draw"], []])
def test_a_redeal_may_be_left_out_or_called_a_draw(redeal):
    line = [each for move in WIN for each in (redeal if move == "redeal" else [move])]
    assert not cf.verify(1, line)
    for rules, wins in ("canfield", True), (cf.Rules(passes=WIN.count("redeal")), False):
        check = cf.verify(1, line, rules=rules, supply_turns=True)
        assert bool(check) == wins
        assert row_of(cf.check_many([1], [line], rules=rules, supply_turns=True), 0) == as_a_row(
            check
        )
    assert cf.verify(1, [*line[:-1], "AS-1"], supply_turns=True).index == len(line) - 1


def test_the_core_reads_the_usual_ways_to_type_moves(monkeypatch):
    monkeypatch.setattr("canfield._batches.checks.read_codes", None)
    tens = [move.replace("T", "10") for move in WIN]
    lines = [tens, " ".join(tens), ", ".join(WIN), ",".join(tens).lower(), "\r\n".join(WIN).upper()]
    assert cf.check_many([1] * len(lines), lines)
