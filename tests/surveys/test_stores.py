"""What a store holds, and what a later survey adds to it."""

import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import canfield as cf
from support import DATA
from support.stores import (
    FAST,
    FAST_FLAGS,
    command,
    command_json,
    contents,
    files,
    record,
    rows,
    rows_of_batch,
    survey,
)

FORMAT_1 = DATA / "store-format-1"


def solved(arguments, status=0):
    return command_json(f"survey {arguments} --out store {FAST_FLAGS}", status)["solved"]


def test_other_programs_read_a_store_as_it_is(store):
    summary = survey(range(100, 700), verify=True)
    assert summary == cf.solve_many(range(100, 700), rules=FAST, verify=True).summary()
    expected = rows_of_batch(range(100, 700))
    assert rows() == pd.read_parquet(store).to_dict("list") == expected
    assert duckdb.sql("from 'store/*.parquet' order by seed").df().to_dict("list") == expected
    assert pq.read_table(store).schema.types == [pa.uint64(), pa.string(), pa.uint64()]
    assert [record(path)["rows"] for path in files(store)] == [156, 256, 188]
    assert record(files(store)[0]) == {
        "format": 1,
        "rules": FAST.to_dict(),
        "scheme": "canfield",
        "rows": 156,
        "version": cf.__version__,
        "limits": {"max_nodes": None, "timeout": None, "memory": 2**30},
        "replayed": True,
    }


def test_solutions_are_plain_moves():
    survey(range(300), solutions=True)
    batch = cf.solve_many(range(300), rules=FAST, solutions=True)
    assert rows()["solution"] == [" ".join(batch.moves(i)) or None for i in range(300)]


def test_solutions_of_a_task_with_no_win():
    survey(range(3), solutions=True, max_nodes=1)
    assert rows()["solution"] == [None] * 3
    assert command_json("verify store")["solutions"] == 0


@pytest.mark.parametrize(
    "seeds",
    [
        range(0),
        range(900, 0, -3),
        range(2**64 - 5, 2**64),
        [5, 2**63, 5, 1, 1],
        np.array([9, 3, 9], np.int16),
    ],
    ids=str,
)
def test_seeds_are_stored_in_order_and_once(seeds):
    distinct = sorted(set(map(int, seeds)))
    assert survey(seeds).deals == len(distinct)
    assert rows() == (rows_of_batch(distinct) if distinct else {})
    assert survey(seeds, out=None) == cf.solve_many(seeds, rules=FAST).summary()


def test_scattered_seeds_share_files(store):
    seeds = np.random.default_rng(1).integers(2**64, size=600, dtype=np.uint64)
    for some in np.split(seeds, 6):
        survey(some)
    assert sorted(rows()["seed"]) == sorted(seeds.tolist())
    assert len(files(store)) == 3


def test_a_file_of_seeds():
    Path("seeds.txt").write_text("# mine\n9\n4\n9\n")
    data = command_json("survey seeds.txt --out store --max-nodes 1", status=3)
    assert (data["first_unknown_seeds"], data["first_unknown_lines"]) == ([4, 9], [3, 2])
    assert survey("seeds.txt", rules="canfield").deals == len(rows()["seed"]) == 2


def test_pysol_names_for_one_deal_are_stored_once():
    seeds = ["ms32000", 10**20, "#32000", "ms123", 123]
    assert survey(seeds, scheme="pysol").deals == 4
    assert solved("123:125 --scheme pysol") == 1
    assert solved("ms31999:ms32002 --scheme pysol") == 2
    stored = ["ms123", "124", "ms31999", "32000", "ms32000", "ms32001", str(10**20)]
    assert rows() == rows_of_batch(stored, scheme="pysol")


def test_only_what_is_missing_is_solved(store):
    assert solved("300:400") == 100
    before = contents(store)
    assert (solved("300:400"), contents(store)) == (0, before)
    assert solved("350:600") == 200
    assert solved("900:1000") == 100
    assert command_json(f"survey 310:320 --out store {FAST_FLAGS}")["deals"] == 10
    assert solved("0:1024") == 624
    assert rows() == rows_of_batch(range(1024))
    assert len(files(store)) == 4


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(
            st.builds(range, st.integers(0, 600), st.integers(0, 900), st.sampled_from([1, 1, 7]))
            | st.lists(st.integers(0, 2000)),
            st.sampled_from([1, 40, None]),
            st.booleans(),
        ),
        max_size=4,
    )
)
def test_any_series_of_surveys_gives_each_deal_its_best_result(store, series):
    shutil.rmtree(store, ignore_errors=True)
    best = {}
    for seeds, max_nodes, verify in series:
        summary = survey(seeds, max_nodes=max_nodes, verify=verify)
        for seed, verdict, _ in zip(
            *rows_of_batch(seeds, max_nodes=max_nodes).values(), strict=True
        ):
            if best.get(seed, "unknown") == "unknown":
                best[seed] = verdict
        verdicts = [best[seed] for seed in set(seeds)]
        assert (summary.won, summary.deals) == (verdicts.count("won"), len(verdicts))
    if best:
        assert sorted(zip(rows()["seed"], rows()["verdict"], strict=True)) == sorted(best.items())


def test_unknowns_are_retried_only_under_a_higher_limit():
    unknown = survey(range(600), max_nodes=30).unknown
    assert unknown
    assert solved("0:600 --max-nodes 30", status=3) == 0
    assert solved("0:600 --max-nodes 20 --timeout 9", status=3) == 0
    assert solved("0:600 --max-nodes 60", status=3) == unknown
    assert solved("0:600 --max-nodes 60", status=3) == 0
    assert 0 < solved("0:600") < unknown
    assert rows() == rows_of_batch(range(600))


def test_wins_count_as_replayed_only_when_all_were(store):
    assert survey(range(100), verify=True).replayed
    assert survey(range(100)).replayed
    assert not survey(range(200)).replayed
    assert not record(files(store)[0])["replayed"]
    assert not command_json("report store")["replayed"]

    # Too low a limit to find those wins again: they stay won, and not replayed.
    assert not survey(range(200), verify=True, max_nodes=1).replayed
    assert rows() == rows_of_batch(range(200))

    assert 0 < solved("0:200 --verify") <= rows()["verdict"][100:].count("won")
    assert record(files(store)[0])["replayed"]
    assert command_json("report store")["replayed"]


def test_a_store_keeps_its_columns():
    survey(range(10), solutions=True)
    with pytest.warns(UserWarning, match="holds solutions"):
        summary = survey(range(300))
    assert command_json("verify store")["solutions"] == summary.won


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("1:20 --scheme pysol", "other rules (demon with draw=1, not canfield)"),
        (f"1:20 {FAST_FLAGS}", "of the pysol scheme"),
        (f"1:20 {FAST_FLAGS} --scheme pysol --solutions", "without solutions"),
        (f"ms1:ms20 {FAST_FLAGS} --scheme pysol", "numbers of 64 bits"),
    ],
)
def test_another_kind_of_survey_is_refused(store, arguments, message):
    survey(range(1, 10), scheme="pysol")
    before = contents(store)
    assert message in command(f"survey {arguments} --out store", status=2).stderr
    assert contents(store) == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seeds": [cf.deal(1)]}, "not positions"),
        ({"seeds": range(-1, 5)}, "seed"),
        ({"seeds": 5}, "expected seeds"),
        ({"out": None, "solutions": True}, "folder"),
        ({"out": 5}, "path of a folder"),
        ({"out": "s3://bucket/study"}, "on this machine"),
        ({"out": __file__}, "this is a file"),
        (
            {"out": f"{__file__}/below"},
            "file already exists" if sys.platform == "win32" else "not a directory",
        ),
        ({"threads": 0}, "threads"),
        ({"timeout": "soon"}, "timeout"),
        ({"precision": 5}, "precision"),
        ({"precision": float("nan")}, "precision"),
        ({"executor": "dask"}, "Executor"),
    ],
)
def test_bad_input_makes_no_folder(store, options, message):
    with pytest.raises(cf.CanfieldError, match=message):
        survey(**{"seeds": range(5)} | options)
    assert not store.exists()


@pytest.mark.parametrize(
    ("library", "line", "extra"),
    [
        ("pyarrow", "survey 0:5 --out store", "parquet"),
        ("pyarrow", "report .", "parquet"),
        ("pyarrow", "verify .", "parquet"),
        ("matplotlib", "report . --plot a.png", "plot"),
        ("distributed", "survey 0:5 --scheduler 127.0.0.1:1", "dask"),
    ],
)
def test_a_missing_extra_is_named(monkeypatch, library, line, extra):
    monkeypatch.setitem(sys.modules, library, None)
    assert f"canfield[{extra}]" in command(line, status=2).stderr


def test_a_survey_without_a_store_needs_no_extra():
    code = "import sys, canfield; canfield.survey(range(5)); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pyarrow", "distributed", "matplotlib"}.intersection(loaded)


def test_format_1_opens_and_resumes(store):
    shutil.copytree(FORMAT_1, store)
    data = command_json("report store", status=3)
    assert (data["won"], data["lost"], data["unknown"]) == (15, 2, 13)
    assert (data["replayed"], data["versions"]) == (False, ["0.1.0"])
    assert command_json("verify store")["solutions"] == data["won"]

    resume = "survey 16370:16400 --rules demon --out store --solutions --memory 1G"
    assert command_json(f"{resume} --max-nodes 150", status=3)["solved"] == 0
    assert command_json(resume)["solved"] == data["unknown"]
    assert rows()["verdict"] == rows_of_batch(range(16370, 16400), rules="demon")["verdict"]
