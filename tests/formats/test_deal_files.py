import json

import pytest

import canfield as cf
from canfield._model.notation import write_solvitaire
from support.positions import arranged

DICTS = [cf.deal(seed).to_dict() for seed in (12345, 7, 32000)]
LINES = [json.dumps(data) for data in DICTS]


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "deals").write_bytes(text.encode(encoding))
        return tmp_path / "deals"

    return save


@pytest.mark.parametrize("scheme", ["canfield", "pysol"])
@pytest.mark.parametrize(
    "text",
    [
        "12345\n7\n32000",
        "#12345\r\n#7\r\n#32000\r\n",
        "Deals of the year\n# 99\n\n12345  # hard\n#lucky\n7; 32000",
        "Seeds: 12345,7\xa032000",
        "[12345, 7, 32000]",
        'seed\n"12345"\n7\n32000',
        'id,"a, b",Seed,verdict\n1,,"12345",won\n2,"x,y",7,lost\n3,,32000,',
        "seed\tnodes\n12345\t1\n7\t2\n32000\t3",
    ],
    ids=range(8),
)
def test_files_of_seeds(text, scheme, saved):
    batch = cf.solve_many(str(saved(text, "utf-16")), scheme=scheme)
    assert (batch.seeds.tolist(), batch.scheme) == ([12345, 7, 32000], scheme)


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(LINES),
        "My deals\n" + "\r\n# next\r\n\r\n".join(LINES),
        "\n".join(
            map(
                json.dumps,
                [write_solvitaire(DICTS[0]), {"seed": 1, "position": DICTS[1]}, DICTS[2]],
            )
        ),
        "\n".join(json.dumps(data, indent=2) for data in DICTS),
        json.dumps(DICTS),
    ],
    ids=range(5),
)
def test_files_of_positions(text, saved):
    batch = cf.solve_many(saved(text))
    assert (batch.seeds, batch.scheme) == (None, None)
    assert batch.nodes.tolist() == cf.solve_many([12345, 7, 32000]).nodes.tolist()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("just a title", "no deals"),
        ("1\n\nx", "line 3: 'x' is not a seed"),
        ("1\n0", "line 2: .*at least 1"),
        ("sm123\n5", "line 1: 'sm123'"),
        ("#MS5\n5", "line 1: '#MS5'"),
        ("seed\nNaN\n5", "line 2: 'NaN'"),
        ("5\n#N/A", "line 2: '#N/A'"),
        ("id,seed\n1,5\n2", "line 3: '' is not a seed"),
        ("5\n12,345", "line 2: '12,345' may be one seed or several"),
        ("1-100", "line 1: '1-100' is not a seed"),
        ("5.5", "line 1: '5.5' is not a seed"),
        (f"{LINES[0]}\n5", "line 2: expected an object"),
        (f"5\n{LINES[0]}", "line 1: expected an object"),
        (f"{LINES[0][1:]}\n{LINES[1]}", "line 1"),
        (f"{LINES[0]}\n{LINES[1][:-1]}\n{LINES[2]}", "line 2: column .* the JSON is malformed"),
        (f"{LINES[0]}\n\n{LINES[1].replace('2H', '2X')}", "line 3: .*'2X' is not a card"),
        (f"[{LINES[0]}, 5]", "line 1: expected an object for one deal, not 5"),
    ],
    ids=range(17),
)
def test_errors_name_the_file_and_the_line(text, message, saved):
    with pytest.raises(cf.InputError, match=f"deals: .*{message}"):
        cf.solve_many(saved(text), scheme="pysol")


def test_a_position_that_the_rules_cannot_reach_is_placed(saved):
    built_on = json.dumps(arranged(columns=("AH KS", "", "", "")).to_dict())
    with pytest.raises(cf.InputError, match="deals: line 3: column 1: AH is of the base rank"):
        cf.solve_many(saved(f"{LINES[0]}\n\n{built_on}"), rules="demon")


@pytest.mark.slow
def test_a_file_of_many_deals_has_its_own_limit(saved):
    path = saved(LINES[0] + " " * 5_000_000)
    assert len(cf.solve_many(path)) == 1
    with path.open("ab") as stream:
        stream.truncate(256 * 2**20 + 1)
    with pytest.raises(cf.InputError, match="limit of 256 MiB"):
        cf.solve_many(path)
