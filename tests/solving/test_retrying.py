"""Which limit a deal hit, and solving it again."""

import pickle

import numpy as np
import pytest

import canfield as cf
from support import ROOT

DEMON = {"rules": "demon", "scheme": "solvitaire"}
HARD_LOSS = 254008
PICKLES = ROOT / "tests/compat/releases/0.1.0/pickles"


@pytest.mark.parametrize(
    ("limit", "name"),
    [({"max_nodes": 5000}, "nodes"), ({"timeout": 1e-9}, "time"), ({"memory": 300_000}, "memory")],
)
def test_an_unknown_deal_names_its_limit(limit, name):
    result = cf.solve(HARD_LOSS, **DEMON, **limit)
    assert (result.verdict, result.limit) == ("unknown", name)
    assert pickle.loads(pickle.dumps(result)) == result
    assert cf.best_score(HARD_LOSS, **DEMON, **limit).limit == name
    batch = cf.solve_many([HARD_LOSS, *range(50)], **DEMON, **limit)
    assert batch.limit[0] == name
    assert batch.limit.tolist() == [name if unknown else None for unknown in batch.unknown]
    assert not batch.unknown.all()


def test_a_decided_deal_has_no_limit():
    assert cf.solve(1).limit is cf.best_score(0, rules="casino").limit is None


def contents(batch):
    return batch.to_pandas().to_dict("list"), batch.limit.tolist(), batch.summary()


@pytest.mark.parametrize(
    "deals",
    [range(4000, 9000), cf.deal_many(range(300)), [*map(cf.deal, range(300))]],
    ids=["seeds", "packs", "positions"],
)
def test_a_retry_equals_a_first_try_under_the_higher_limits(deals):
    options = {"rules": cf.Rules.preset("demon", draw=2), "solutions": True, "verify": True}
    first = cf.solve_many(deals, max_nodes=120, **options)
    before = contents(first)
    second = pickle.loads(pickle.dumps(first)).retry(max_nodes=400)
    assert first.unknown.sum() > second.unknown.sum() > 0
    assert contents(second) == contents(cf.solve_many(deals, max_nodes=400, **options))
    whole = contents(cf.solve_many(deals, **options))
    assert contents(second.retry()) == contents(first.retry(threads=1).retry()) == whole
    assert contents(first) == before


def test_a_retry_keeps_to_the_packs_as_they_were():
    packs = cf.deal_many(range(100))
    batch = cf.solve_many(packs, max_nodes=1)
    packs[:] = packs[0]
    assert np.array_equal(batch.retry().won, cf.solve_many(range(100)).won)


@pytest.mark.slow
def test_a_retry_proves_scores_and_never_loses_one():
    options = {"rules": "casino", "best_score": True, "solutions": True}
    first = cf.solve_many(range(40), max_nodes=1500, **options)
    assert (first.lost & ~first.optimal).any()
    assert np.array_equal(first.limit == "nodes", ~first.optimal)
    worse = first.retry(max_nodes=1)
    assert np.array_equal(worse.cards, first.cards)
    assert np.array_equal(worse.lost, first.lost)
    assert contents(first.retry()) == contents(cf.solve_many(range(40), **options))


def test_pickles_from_before_limits_were_named():
    result, score, batch = (
        pickle.loads((PICKLES / f"{name}.pickle").read_bytes())
        for name in ("Result", "Score", "Batch")
    )
    assert result.limit is score.limit is None
    assert batch.unknown.any()
    assert set(batch.limit) == {None}
    assert "nodes" in batch.retry(max_nodes=1).limit
    assert np.array_equal(batch.retry().lost, cf.solve_many(batch.seeds, rules=batch.rules).lost)
