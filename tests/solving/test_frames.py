"""Batches as data frames and Arrow tables."""

import sys

import duckdb
import pandas as pd
import pyarrow as pa
import pytest

import canfield as cf


@pytest.mark.parametrize(
    ("seeds", "options"),
    [
        (range(50), {"max_nodes": 200}),
        (range(5000), {"rules": cf.Rules(draw=1), "solutions": True}),
        (range(30), {"rules": "casino", "solutions": True, "best_score": True}),
        (["5", "ms40000"], {"scheme": "pysol"}),
    ],
    ids=range(4),
)
def test_a_frame_equals_a_store(seeds, options, tmp_path):
    cf.survey(seeds, out=tmp_path, **options)
    batch = cf.solve_many(seeds, **options)
    pd.testing.assert_frame_equal(batch.to_pandas(), pd.read_parquet(tmp_path))


def test_the_columns_are_what_the_batch_holds():
    batch = cf.solve_many(cf.deal_many(range(40)), solutions=True)
    assert pa.table(batch).to_pydict() == {
        "verdict": ["won" if won else "lost" for won in batch.won],
        "nodes": batch.nodes.tolist(),
        "solution": [" ".join(batch.moves(index)) or None for index in range(40)],
    }
    assert (
        pytest.importorskip("polars").DataFrame(batch).to_dict(as_series=False)
        == pa.table(batch).to_pydict()
    )
    assert duckdb.sql("select count(solution) from batch").fetchall() == [(batch.won.sum(),)]


@pytest.mark.parametrize("seeds", [[], [1]])
def test_a_batch_with_no_line(seeds):
    frame = cf.solve_many(seeds, solutions=True, max_nodes=1).to_pandas()
    assert list(frame) == ["seed", "verdict", "nodes", "solution"]
    assert frame["solution"].isna().tolist() == [True] * len(seeds)


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(cf.CanfieldError, match=r"canfield\[pandas\]"):
        cf.solve_many([1]).to_pandas()


def test_a_library_that_is_there_but_broken_is_not_called_missing(monkeypatch, tmp_path):
    (tmp_path / "pyarrow.py").write_text("raise ImportError('it needs NumPy 2')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "pyarrow")
    with pytest.raises(cf.CanfieldError, match=r"installed but can't be imported \(it needs NumPy"):
        cf.survey([1], out=tmp_path / "store")


@pytest.mark.filterwarnings("ignore:Determining the|Resolving the schema")
def test_a_lazy_frame_is_refused_with_the_reason():
    with pytest.raises(cf.InputError, match=r"can't be made an array of seeds.*LazyFrame"):
        cf.solve_many(pytest.importorskip("polars").LazyFrame({"seed": [1, 2]}))
