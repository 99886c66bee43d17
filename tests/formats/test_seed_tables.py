"""No number becomes a seed, vanishes or is split in two, in a file or in a data frame."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import canfield as cf

SEEDS = [11, 205, 1234567]


def seeds_of(source, scheme="canfield"):
    return cf.solve_many(source, scheme=scheme, max_nodes=1).seeds.tolist()


@pytest.fixture(params=["canfield", "pysol"])
def read(request, tmp_path):
    def read(text):
        (tmp_path / "deals").write_bytes(text if isinstance(text, bytes) else text.encode())
        return seeds_of(tmp_path / "deals", request.param)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "seed,score\n11.0,48\n205.0,52\n1234567.0,1",
        "Seed;Punkte\n11;4,5\n205.00;5\n1234567;1",
        'sep=,\nnote,seed\n"a\n\n7\nb",11\n"# 8, ""9""",205\nsee https://x #1,1234567',
        '"my\nnote",seed\n,11\n,205\n,1234567',
        "#,seed\n1,11\n# 2,99\n3,205 # hard\n,\n#,seed\n4,1234567",
        "\tseed\n0\t11\n1\t205\n2\t1234567",
        "2024 report\nseed,score\n11,4\n205\n1234567,1",
        'seed,position\n11,"{""a"": 1}"\n205,\n1234567,',
        "deal\n11.0\n205.0\n1234567.0",
        "deal,\n11,\n205,\n1234567,",
        "1.100000000000000000e+01\n2.05E+02\n1.234567e+06",
        "\u0661\u0661\n\uff12\uff10\uff15\n1234567",
        "Seeds:\n11, 205\n1234567,",
        "My seeds\n11, 205, 1234567",
        '["11", "205", "1234567"]',
        "[11 205\n 1234567]",
        "11,205,1234567",
        "seeds = [11, 205,\n1234567]",
        "seeds,,\n11,205,1234567",
        "Ours\n# March 3, 2024\nThe best deals\n11 205 1234567",
        "seed,note\n11,a # b, c\n205,\n1234567,",
        "\u2022 11\n205\n1234567".encode("cp1252"),
        "Café\n11\n205\n1234567".encode("cp1252"),
    ],
    ids=range(23),
)
def test_what_has_one_reading_is_read(text, read):
    assert read(text) == SEEDS


def test_a_list_may_be_wrapped_or_labelled(read):
    for text in (
        "1 2 3 4\n5 6",
        "1, 2, 3\n4, 5, 6",
        "seeds\n1 2 3\n4 5 6",
        "Seeds:\n1 2 3\n4 5 6",
        "[1,2,3,\n4,5,6,\n]",
    ):
        assert read(text) == [1, 2, 3, 4, 5, 6]
    assert read("[100,200,300]") == read("Seeds: 100 200 300") == [100, 200, 300]
    assert read(" ".join(map(str, range(100, 120)))) == list(range(100, 120))


NO_COLUMN = "this looks like a table, but no column is headed seed"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("deal,score\n11,48\n205,52", f"line 2: {NO_COLUMN}"),
        ("deal;score\n11;48", f"line 2: {NO_COLUMN}"),
        ("deal score\n11 48", f"line 2: {NO_COLUMN}"),
        ("11\t48\n205\t", f"line 1: {NO_COLUMN}"),
        ("11 48\n205 52\n7", f"line 1: {NO_COLUMN}"),
        ("11,52,80\n12,7\n13", f"line 1: {NO_COLUMN}"),
        ("# seed,score\n11,52", f"line 2: {NO_COLUMN}"),
        ("11;52,5", "line 1: '52,5' may be one seed or several"),
        ("11,won\nseed,verdict\n12,lost", "line 1: .* may be a title or hold seeds"),
        ("seed,11,12\n14", "line 1: the seeds must be below"),
        ("seed,a\n########,2", "line 2: this may be a row or a comment"),
        ("seed\n########\n7", "line 2: this may be a row or a comment"),
        ("won 11, 12\n13", "line 1: .* may be a title or hold seeds"),
        ("Hard: 11\nseed\n13", "line 1: .* may be a title or hold seeds"),
        ("[[11, 48], [205, 52]]", "line 1: there is more than one list"),
        ("seed\n11,5", "line 2: this row has more cells"),
        ("seed,score\n1,11,48", "line 2: this row has more cells"),
        ("seed,Seed\n1,2", "line 1: two columns are headed seed"),
        ("7\nseed,score\n11,48", "line 1: .* may be a title or hold seeds"),
        ("name,seed\n#alice,11", "line 2: this may be a row or a comment"),
        ('seed,note\n11,"open\n205,x', "line 2: the CSV is malformed"),
        ("seed,scheme\n11,solvitaire", "line 2: this line is of the solvitaire scheme"),
        ("Deal 36: hard\n17", "line 1: .* may be a title or hold seeds"),
        ("Deals of 2024\n17", "line 1: .* may be a title or hold seeds"),
        ("Seed 36\nseed,note\n17,a", "line 1: .* may be a title or hold seeds"),
        ("From PySol\n17", "line 1: .* may be a title or hold seeds"),
        ("Seeds: 12,345", "line 1: '12,345' may be one seed or several"),
        ("Schema: pysol\n17", "line 1: .* may be a title or hold seeds"),
        ("deal, score\n11, 48\n205, 52", f"line 2: {NO_COLUMN}"),
        (",0\n0,36\n1,17", f"line 2: {NO_COLUMN}"),
        ("[1, 2]\n[3]", "line 2: there is more than one list"),
        ("seed;score\n11,0;4", "line 2: '11,0' is not a seed"),
        ("seed;score\n1.234.567;4", "line 2: '1.234.567' is not a seed"),
        ('seed,score\n"12,345",4', "line 2: '12,345' is not a seed"),
        ("7\n1'234", "line 2: .* is not a seed"),
        ("7\n1_234", "line 2: '1_234' is not a seed"),
        ("7\n11\xa0".encode("cp1252"), "line 2: .* save it as UTF-8"),
        ("seed,score\n#WERT!,48", "line 2: '#WERT!' is not a seed"),
        ("seed;score\n11 48;1", "line 2: '11 48' is not a seed"),
        ("seed;score\n12,345;1", "line 2: '12,345' is not a seed"),
        ("7\n12.000", "line 2: '12.000' is not a seed"),
        ("7\n12\xa0345", "line 2: '12 345' may be one seed or several"),
        ("7\n1,23,456", "line 2: '1,23,456' may be one seed or several"),
        ("7\n11,0", "line 2: '11,0' may be one seed or several"),
        ("7\n1.23457E+11", "line 2: .* may have been rounded"),
        ("7\n9007199254740992.0", "line 2: .* may have been rounded"),
        ("7\n11²", "line 2: '11²' is not a seed"),
        ("My seeds: 11, 205\n7", "line 1: .* may be a title or hold seeds"),
        ("Game 11\n205", "line 1: .* may be a title or hold seeds"),
        ("$5\n7", r"line 1: '\$5' is not a seed"),
        ("1\u201350".encode("cp1252"), "line 1: .* save it as UTF-8"),
        (b"PAR1\x15\x00\n11\n", "this is not a text file"),
    ],
    ids=range(52),
)
def test_what_has_two_readings_is_refused(text, message, read):
    with pytest.raises(cf.InputError, match=f"deals: {message}"):
        read(text)


@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame, pa.table])
def test_data_frames(table):
    assert seeds_of(table({"deal": SEEDS})) == SEEDS
    assert seeds_of(table({"score": [0.5, 1.0, 2.0], "Seed": [*map(float, SEEDS)]})) == SEEDS
    assert seeds_of(table({"seed": [2**53 + 1], "score": [0.5]})) == [2**53 + 1]
    for columns, message in [
        ({"deal": [11], "score": [48]}, "must have a column named seed"),
        ({"seed": [11], "scheme": ["pysol"]}, "index 0: this row is of the pysol scheme"),
        ({"11": [205]}, "may be a seed that was read as a header"),
        ({"seed": [11, None]}, "index 1: a seed or a card is missing"),
        ({"seed": [11.0, 11.5]}, "index 1: 11.5 is not a whole number"),
        ({"seed": [float(2**53)]}, "index 0: .* may have been rounded"),
        ({"seed": np.array([2**24], np.float32)}, "index 0: .* may have been rounded"),
        ({"seed": [True]}, "index 0: "),
        ({"seed": np.array([5], "timedelta64[ns]")}, "index 0: "),
    ]:
        with pytest.raises(cf.InputError, match=message):
            seeds_of(table(columns))
    with pytest.raises(cf.InputError, match="one column of a table"):
        cf.check_many([1], table({"solution": ["draw"]}))


def test_labels_are_never_seeds():
    assert seeds_of(pd.DataFrame([5, 6, 7])) == [5, 6, 7]
    assert seeds_of(np.array([(48, 11)], [("score", int), ("seed", int)])) == [11]
    scores = pd.DataFrame({"seed": SEEDS, "score": [1, 2, 3]}).set_index("seed")
    assert seeds_of(scores.index) == SEEDS
    for source in scores, scores["score"], scores.reset_index().iloc[0]:
        with pytest.raises(cf.InputError, match="this table's index"):
            seeds_of(source)


def test_text_is_not_read_as_other_numbers():
    with pytest.raises(cf.InputError, match=r"index 0: '11\.0' is not a seed"):
        seeds_of(["11.0"], "pysol")
    with pytest.raises(cf.InputError, match="expected seeds"):
        seeds_of(bytearray(b"11"))
