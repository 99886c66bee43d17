import json
import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

import canfield as cf
from support.files import moves_in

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
        f"My deal\n// from Tuesday\n{JSON}\n# the end".encode(),
        JSON.replace('"redeals": 0', '"redeals": 0.0').encode(),
        f"[draft] Tuesday\n{TEXT}".replace("\n", "\r").encode(),
        f"Tableau from Tuesday\n{TEXT}".encode(),
        TEXT.replace("Column 1", "Tableau:\nColumn 1").encode(),
        re.sub(r"\nColumn [234]:", "", TEXT).replace("Column 1", "Tableau").encode(),
        TEXT.replace("Waste:", "Waste: (empty)").replace(":", "\uff1a").encode(),
        textwrap.indent(TEXT, "- ").encode(),
        f"\x1b[32m{TEXT}\x1b[0m".encode(),
        re.sub(r"(?<= \w)H", " ♥\ufe0f", TEXT).encode(),
    ],
    ids=range(23),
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
        (JSON + "\n" + JSON, "line 74: a second JSON value"),
        ("[" * 100_000, "nested too deeply"),
        ('{"redeals": ' + "9" * 5000 + "}", "too long"),
        (" " * 5_000_000, "limit of 4 MiB"),
        ("[" * 21 + "]" * 21, "limit is 20 levels"),
        (TEXT.replace("Column 1", "Tableau"), "line 4: it isn't clear which column"),
        (re.sub(r"Column \d", "Tableau", TEXT), "line 5: .*a line of its own"),
        (re.sub(r"Column 2.*\n", "", TEXT), f"column 2; {POSITION.columns[1][0]} is missing"),
        (TEXT.partition("Stock")[0], r"lacks its stock; (\w\w ){34}are missing"),
    ],
    ids=range(13),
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
        "My game as played\n\nMove 1: draw\n(2) TH to F\n3.6H \u27a1\ufe0f 3",
        "$ canfield solve 7\nMoves: draw TH\u2014>F 6H > 3",
        "1\tdraw\n2 - TH-F\n3,6H-3",
        "- draw\n- TH-F\n- 6H-3",
        '["draw", "TH-F", "6H-3"]',
        '{"moves": "draw TH-F 6H-3"}',
    ],
)
def test_moves_as_they_are_typed(text):
    assert moves_in(text) == ["draw", "TH-F", "6H-3"]


def test_a_malformed_move_is_placed():
    with pytest.raises(cf.InputError, match="line 2: move 3: '6H-9' is not a move"):
        cf.verify(POSITION, "draw draw\n6H-9")
    with pytest.raises(cf.InputError, match="move 2: 5 is not a move"):
        cf.verify(POSITION, ["draw", 5])


@pytest.mark.parametrize(
    "line", ["drwa", "6H-9", "6X-3", "6H 3", "3 draw", "1. pass", "then draw", "Waste 8H-F"]
)
def test_a_bad_first_move_is_not_taken_for_a_title(line):
    with pytest.raises(cf.InputError, match=r"line 1: move 1: .* is not a move"):
        moves_in(f"{line}\ndraw")


def test_a_title_alone_is_not_a_list_of_moves():
    with pytest.raises(cf.InputError, match="'hello' is not a move"):
        moves_in("hello")


def test_rules_that_differ_within_a_file_are_refused():
    with pytest.raises(cf.InputError, match="line 2: the rules"):
        moves_in("Rules: demon\nRules: casino\ndraw")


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
