import dataclasses
import json
import pickle
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import canfield as cf
from canfield._model.rules import rules_in
from support.positions import ALL_RULES, arranged, scattered

TEXT = """\
Base: J
Foundations: JD
Reserve: 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC
Column 1: KS
Column 2: 2S
Column 3: 3H
Column 4: KH
Waste:
Stock: 9D QD JS AS AH 3C 4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C \
TC 6S 9C 2H 6H
"""
POSITION = cf.Position.parse(TEXT)

positions = st.builds(
    lambda seed, redeals: dataclasses.replace(
        scattered(cf.Rules(), seed, most_up=13), redeals=redeals
    ),
    st.integers(0, 10**6),
    st.integers(0, 3),
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["JD", "", "x"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner),
)


@pytest.mark.parametrize("text", ["TH", "th", "10H", "10♥", "T♥\ufe0f", " t♡ "])
def test_card_spellings(text):
    card = cf.Card(text)
    assert (card, card.rank, card.suit) == ("TH", "T", "H")


@pytest.mark.parametrize("text", ["", "1H", "TX", "THH", "110H", 5, None])
def test_bad_cards(text):
    with pytest.raises(cf.InputError, match="is not a card"):
        cf.Card(text)


@pytest.mark.parametrize(
    ("text", "name", "card", "column"),
    [
        ("DRAW", "draw", None, None),
        ("redeal", "redeal", None, None),
        ("10h-f", "TH-F", "TH", None),
        ("6♥ -> 3", "6H-3", "6H", 3),
    ],
)
def test_moves(text, name, card, column):
    move = cf.Move(text)
    assert (str(move), move.card, move.column) == (name, card, column)
    assert pickle.loads(pickle.dumps(move)) is move


@pytest.mark.parametrize("text", ["", "6H", "6H-0", "6H-5", "6H-F-", "drew", 3, None])
def test_bad_moves(text):
    with pytest.raises(cf.InputError, match="is not a move"):
        cf.Move(text)


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("canfield", (3, None, "any", True, "free", "any")),
        ("demon", (3, None, "any", False, "foundation-only", "any")),
        ("strict", (3, None, "whole", False, "foundation-only", "waste")),
        ("pysol", (3, None, "top-or-whole", False, "free", "any")),
        ("classic", (3, None, "whole", False, "free", "waste")),
        ("rainfall", (1, 3, "top-or-whole", False, "free", "any")),
        ("casino", (1, 1, "top-or-whole", False, "free", "any")),
    ],
)
def test_presets(name, fields):
    rules = cf.Rules.preset(name)
    assert dataclasses.astuple(rules) == fields
    assert str(rules) == name


def test_rules_are_values():
    assert len(set(ALL_RULES)) == len({str(rules) for rules in ALL_RULES}) == 216
    assert all(cf.Rules.from_dict(rules.to_dict()) == rules for rules in ALL_RULES)
    assert all(rules_in(str(rules)) == rules for rules in ALL_RULES)
    assert str(cf.Rules.preset("demon", draw=1)) == "demon with draw=1"
    with pytest.raises(dataclasses.FrozenInstanceError):
        cf.Rules().draw = 1


def test_a_stored_spelling_is_read_after_it_has_become_a_preset():
    assert str(rules_in("strict with base_cards=free")) == "classic"


@pytest.mark.parametrize(
    "change",
    [
        {"draw": 4},
        {"draw": True},
        {"draw": 3.0},
        {"passes": 0},
        {"runs": "some"},
        {"take_back": 1},
        {"base_cards": None},
        {"spaces": []},
        {"colour": "red"},
    ],
)
def test_bad_rules_name_the_field(change):
    with pytest.raises(cf.InputError, match=next(iter(change))):
        cf.Rules.preset("demon", **change)


def test_unknown_preset_lists_the_choices():
    with pytest.raises(cf.InputError, match=r"'klondike'.*demon"):
        cf.solve(1, rules="klondike")


def test_text_form_is_exact():
    assert POSITION.to_text() == TEXT
    assert dataclasses.replace(POSITION, redeals=2).to_text() == TEXT + "Redeals: 2\n"


def test_dict_form_has_every_key():
    data = POSITION.to_dict()
    assert list(data) == ["base", "foundations", "reserve", "columns", "waste", "stock", "redeals"]
    assert data["columns"] == [["KS"], ["2S"], ["3H"], ["KH"]]
    assert type(data["stock"][0]) is str


@given(positions)
def test_positions_survive_every_form(position):
    data = json.loads(json.dumps(position.to_dict()))
    copies = [
        cf.Position.from_dict(data),
        cf.Position.from_dict({key: data[key] for key in data if key != "base"}),
        cf.Position.from_dict(data | {"foundations": data["foundations"][::-1]}),
        cf.Position.parse(position.to_text()),
        pickle.loads(pickle.dumps(position)),
    ]
    assert {*copies} == {position}


@given(positions)
def test_boards_show_every_card_in_play(position):
    piles = [position.foundations, position.reserve, position.waste, position.stock]
    cards = sorted(card for pile in [*piles, *position.columns] for card in pile)
    assert sorted(re.findall(r"\b[A2-9TJQK][CDHS]\b", str(position))) == cards
    texts = ElementTree.fromstring(position._repr_svg_()).itertext()
    assert sum(text[-1] in "♣♦♥♠" for text in texts) == len(cards)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (" 6H\n", "\n", "6H is missing"),
        (" 6H\n", " KS\n", r"KS is doubled \(column 1, stock\); 6H is missing"),
        ("Column 2: 2S", "Column 2: 2X", "line 5: '2X' is not a card"),
        ("Column 2: 2S", "Column 1: 2S", "line 5: column 1 is given twice"),
        ("Column 2: 2S", "Column 5: 2S", "line 5: there is no column 5"),
        ("Column 2: 2S\n", "", "lacks its column 2"),
        ("KS\nColumn 2: 2S", "KS 2S\nColumn 2:", "column 1: 2S can't go on KS"),
        ("Column 4: KH\nWaste:", "Column 4:\nWaste: KH", "more than the 34"),
        ("QC\nColumn 1: KS", "\nColumn 1: KS\nHand: QC", "line 5: 'Hand: QC'"),
        ("Base: J", "Base: 1", "line 1: '1' is not a rank"),
        ("Foundations: JD", "Foundations: JD QD", "share a suit"),
        ("Foundations: JD", "Foundations:", "at least one card"),
        ("Waste:", "Redeals: -1", "line 8: redeals"),
    ],
)
def test_bad_positions_name_the_cause_and_place(old, new, message):
    with pytest.raises(cf.InputError, match=message):
        cf.Position.parse(TEXT.replace(old, new))


def test_a_column_cannot_be_empty_beside_a_reserve():
    with pytest.raises(cf.InputError, match="column 2 is empty"):
        arranged(columns=("KS", "", "KH", "KD"), reserve="KC")


@given(st.sampled_from(list(POSITION.to_dict())), json_values)
def test_any_json_gives_a_position_or_an_input_error(key, value):
    try:
        position = cf.Position.from_dict(POSITION.to_dict() | {key: value})
    except cf.InputError:
        return
    assert dataclasses.replace(position, redeals=0) == POSITION


@pytest.mark.parametrize(
    "use", [cf.Game, cf.solve, lambda p, rules: cf.solve_many([p], rules=rules)]
)
def test_positions_that_the_rules_cannot_reach_are_refused(use):
    with pytest.raises(cf.InputError, match="column 1: AH is of the base rank"):
        use(arranged(columns=("AH KS", "", "", "")), rules="demon")


def test_too_many_redeals_are_refused():
    assert not cf.verify(arranged(stock="KS", redeals=2), [], rules="rainfall")
    with pytest.raises(cf.InputError, match="redeals: 3"):
        cf.verify(arranged(stock="KS", redeals=3), [], rules="rainfall")
