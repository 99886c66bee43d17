import pickle
import re
from array import array
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import canfield as cf
from canfield._model.terms import SCHEMES

DRAW_ONE = cf.Rules(draw=1)
PACKS = cf.deal_many(range(5000))
PACKS.flags.writeable = False


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_pack_is_its_deal_in_the_documented_order(scheme):
    seeds = [1, 31_999, 32_000, 2**31 - 1]
    packs = cf.deal_many(seeds, scheme=scheme)
    assert (packs.shape, packs.dtype, packs.flags.writeable) == ((4, 52), np.uint8, True)
    for seed, pack in zip(seeds, packs, strict=True):
        dealt = cf.deal(seed, scheme=scheme)
        columns = [card for (card,) in dealt.columns]
        names = ["A23456789TJQK"[card // 4] + "CDHS"[card % 4] for card in pack]
        assert names == [*dealt.foundations, *dealt.reserve, *columns, *dealt.stock]
        assert cf.Position.from_pack(pack) == cf.Position.from_pack(pack.tolist()) == dealt
        assert np.array_equal(dealt.to_pack(), pack)


def test_only_seeds_are_dealt():
    assert cf.deal_many([]).shape == (0, 52)
    for dealt in [cf.deal(1)], PACKS[:2]:
        with pytest.raises(cf.InputError, match="expected seeds"):
            cf.deal_many(dealt)


def test_only_a_deal_has_a_pack():
    for position in cf.verify(1, "draw").position, replace(cf.deal(1), redeals=1):
        with pytest.raises(cf.InputError, match="only a position at the deal"):
            position.to_pack()


@pytest.mark.parametrize(
    "convert",
    [
        np.asarray,
        np.asfortranarray,
        lambda packs: packs.astype(np.int8),
        lambda packs: packs.astype(">u8"),
        lambda packs: np.repeat(packs.astype(np.int32), 2, axis=1)[:, ::2],
        lambda packs: packs[::-1].copy()[::-1],
        lambda packs: packs.astype(object),
        np.ndarray.tolist,
        iter,
        memoryview,
        pd.DataFrame,
    ],
    ids=range(11),
)
def test_packs_in_any_layout_solve_as_their_seeds(convert):
    batch = cf.solve_many(convert(PACKS), rules=DRAW_ONE, verify=True)
    of_seeds = cf.solve_many(range(len(PACKS)), rules=DRAW_ONE)
    assert (batch.seeds, batch.scheme) == (None, None)
    assert np.array_equal(batch.won, of_seeds.won)
    assert np.array_equal(batch.nodes, of_seeds.nodes)


def test_packs_are_taken_wherever_deals_are(tmp_path):
    packs, options = PACKS[:200], {"rules": "demon"}
    batch = pickle.loads(pickle.dumps(cf.solve_many(packs, solutions=True, **options)))
    lines = [batch.moves(index) for index in range(200)]
    assert np.array_equal(cf.verify_many(packs, lines, **options), batch.won)
    assert np.array_equal(cf.check_many(packs, lines, **options).won, batch.won)
    with ThreadPoolExecutor(2) as executor:
        assert cf.survey(packs, executor=executor, **options) == batch.summary()
    assert cf.survey(packs, **options) == batch.summary()
    with pytest.raises(cf.InputError, match="not positions or packs"):
        cf.survey(packs, out=tmp_path)
    with pytest.raises(cf.InputError, match="from_pack"):
        cf.solve(packs[0])
    assert len(cf.solve_many(packs[:0])) == 0


def test_one_pack_is_not_taken_for_seeds(tmp_path):
    np.savetxt(tmp_path / "pack", PACKS[36])
    with pytest.raises(cf.InputError, match="the cards of one pack"):
        cf.solve_many(tmp_path / "pack")
    for pack in PACKS[36], PACKS[36].tolist(), PACKS[36].astype(int), array("B", PACKS[36]):
        for take in cf.solve_many, cf.survey, cf.deal_many:
            with pytest.raises(cf.InputError, match=r"give it as \[pack\]"):
                take(pack)
    assert cf.solve_many([PACKS[36]]).lost.tolist() == [True]
    for seeds in np.arange(52), [*range(52)], PACKS[36].astype(np.uint64):
        assert cf.solve_many(seeds, max_nodes=1).seeds.tolist() == list(seeds)


@pytest.mark.parametrize(
    ("dtype", "value", "message"),
    [
        (np.uint8, 3, "AS (card 3) is doubled, at places 3 and 7; 2S (card 7) is missing"),
        (np.uint8, 52, "place 7: a card must be a whole number from 0 to 51, not 52"),
        (np.int8, -1, "place 7: a card must be a whole number from 0 to 51, not -1"),
        (np.int16, 256 + 7, "not 263"),
        (np.int64, 7 - 256, "not -249"),
        (np.uint64, 2**63 + 7, f"not {2**63 + 7}"),
        (object, 7.0, "not 7.0"),
        (object, None, "not None"),
    ],
)
def test_a_bad_row_is_refused_with_its_index_and_card(dtype, value, message):
    packs = PACKS.astype(dtype)
    packs[4500] = range(52)
    packs[4500, 7] = value
    with pytest.raises(cf.InputError, match=f"^index 4500: .*{re.escape(message)}"):
        cf.solve_many(packs)
    with pytest.raises(cf.InputError, match=re.escape(message)):
        cf.Position.from_pack(packs[4500])


@pytest.mark.parametrize(
    ("packs", "message"),
    [
        (PACKS.T, r"52 columns.*\(52, 5000\)"),
        (PACKS / 1, "integers, not float64"),
        (np.ma.array(PACKS[:3], mask=np.eye(3, 52, -2)), "index 2: .*missing"),
        (np.ma.array([5, 0], mask=[False, True]), "index 1: .*missing"),
        (pd.Series([5, None], dtype="Int64"), "index 1: "),
        (PACKS > 0, "integers, not bool"),
        (PACKS[None], "two for packs, not 3"),
        ([[*range(52)], [*range(51)]], "index 1: a pack must be 52 card numbers, not 51"),
        ([[*range(52)], 5], "index 1: a pack must be 52 card numbers, not 5"),
        ([[False, *range(1, 52)]], "index 0: place 0"),
    ],
    ids=range(10),
)
def test_what_is_no_array_of_packs(packs, message):
    with pytest.raises(cf.InputError, match=message):
        cf.solve_many(packs)
