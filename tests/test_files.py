import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

import canfield as cf
from canfield._files import moves_in

POSITION = cf.deal(7)
TEXT = POSITION.to_text()
JSON = json.dumps(POSITION.to_dict(), indent=1)


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        JSON.encode(),
        JSON.encode("utf-8-sig"),
        JSON.encode("utf-16"),
        f"```json\n{JSON}\n```".encode(),
        TEXT.encode("utf-16-le"),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.lower().encode(),
        TEXT.replace(" ", "\xa0").encode("cp1252"),
        TEXT.replace(" ", ",").replace("Column", "Tableau").encode(),
        ("My deal, 12:30\n\n" + TEXT.replace("\n", "  # note\n\n")).encode(),
        "\n".join(reversed(TEXT.splitlines())).encode(),
        "\n".join(textwrap.fill(line, 30) for line in TEXT.splitlines()).encode(),
    ],
    ids=range(13),
)
def test_load_reads_files_as_they_are_saved(content, tmp_path):
    (tmp_path / "deal").write_bytes(content)
    assert cf.load(tmp_path / "deal") == POSITION


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("hello", "no position"),
        ('{"base": "J",\n oops}', "line 2, column 2"),
        ('{"base": "J", "base": "Q"}', "'base' twice"),
        ("// my deal\n" + JSON, "line 1, column 1: the JSON is malformed"),
        ("[" * 100_000, "nested too deeply"),
        ('{"redeals": ' + "9" * 5000 + "}", "too long"),
        (" " * 5_000_000, "limit of 4 MiB"),
    ],
    ids=range(8),
)
def test_load_names_the_file_and_the_cause(content, message, tmp_path):
    (tmp_path / "deal.txt").write_text(content)
    with pytest.raises(cf.InputError, match=rf"deal\.txt: .*{message}"):
        cf.load(tmp_path / "deal.txt")


@pytest.mark.parametrize("path", ["no-such-file", ".", "nul\0", 0, None])
def test_load_refuses_what_is_not_a_file(path):
    with pytest.raises(cf.InputError, match="file"):
        cf.load(path)


@pytest.mark.parametrize(
    "text",
    [
        "draw TH-F 6H-3",
        "1. DRAW\n2. 10♥ → f  # up\n3) 6h -> 3\n",
        "draw, TH-F; 6H-3",
        '["draw", "TH-F", "6H-3"]',
        '{"moves": "draw TH-F 6H-3"}',
    ],
)
def test_moves_as_they_are_typed(text):
    assert moves_in(text).moves == ["draw", "TH-F", "6H-3"]


def test_a_malformed_move_is_placed():
    with pytest.raises(cf.InputError, match="line 2: move 3: '6H-9' is not a move"):
        cf.verify(POSITION, "draw draw\n6H-9")
    with pytest.raises(cf.InputError, match="move 2: 5 is not a move"):
        cf.verify(POSITION, ["draw", 5])


def test_endless_moves_are_refused():
    with pytest.raises(cf.InputError, match="limit of 100,000"):
        cf.verify(POSITION, iter(lambda: "draw", None))


@given(sample=st.sampled_from([TEXT, JSON]), place=st.integers(0, 400), noise=st.binary(max_size=6))
def test_damage_is_never_misread(sample, place, noise, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(sample.encode()[:place] + noise + sample.encode()[place:])
    try:
        position = cf.load(path)
    except cf.InputError:
        return
    assert position == POSITION
