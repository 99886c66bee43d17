"""Surveys of iterators, which are read only as far as they are needed."""

import itertools
import random

import pytest

import canfield as cf
from canfield._surveys import sample
from support.stores import contents, rows, rows_of_batch, survey


@pytest.fixture(autouse=True)
def small_windows(monkeypatch):
    monkeypatch.setattr(sample, "FIRST_WINDOW", 50)
    monkeypatch.setattr(sample, "_WIDEST_WINDOW", 100)


@pytest.mark.parametrize("out", [None, "store"])
def test_an_endless_iterator_stops_where_a_range_does(out):
    seeds, options = itertools.count(), {"rules": "demon", "precision": 0.1}
    summary = survey(seeds, out=out, **options)
    assert summary == survey(range(10**9), out=None, **options)
    assert 200 < summary.deals <= next(seeds) <= summary.deals + 100


@pytest.mark.parametrize("size", [0, 50, 51, 420])
def test_an_iterator_gives_what_a_list_does(size):
    seeds = random.Random(size).choices(range(300), k=size)
    for deals in [seeds, [*map(cf.deal, seeds)], cf.deal_many(seeds)] if size else [seeds]:
        assert survey(iter(deals), out=None) == survey(deals, out=None)


def test_a_store_counts_a_repeat_once_however_late_it_comes(store):
    seeds = random.Random(1).choices(range(700), k=2000)
    survey(range(100, 200))
    assert survey(iter(seeds)) == survey(seeds, out="whole")
    expected = rows_of_batch(sorted({*seeds, *range(100, 200)}))
    assert sorted(zip(*rows().values(), strict=True)) == [*zip(*expected.values(), strict=True)]
    assert all(name.endswith(".parquet") for name in contents(store))


@pytest.mark.parametrize(
    ("late", "message"),
    [(-1, "index 150: a seed"), (cf.deal(1), "index 150: positions start here, after seeds")],
)
def test_a_bad_item_is_placed(late, message):
    with pytest.raises(cf.InputError, match=message):
        survey(itertools.chain(range(150), [late]))


def test_a_store_of_numbers_takes_no_text_later():
    with pytest.raises(cf.InputError, match="only seeds that are numbers"):
        survey(itertools.chain(range(1, 99), ["ms40000"]), scheme="pysol")


def test_a_batch_refuses_what_is_plainly_endless():
    with pytest.raises(cf.InputError, match="limit of 1,000,000,000"):
        cf.solve_many(itertools.count())
