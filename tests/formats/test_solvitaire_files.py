import dataclasses
import json

import pytest

import canfield as cf
from canfield._model.notation import write_solvitaire
from support import DATA

FLAT = json.loads((DATA / "solvitaire-input.json").read_text())
POSITION = dataclasses.replace(
    cf.deal(1, scheme="solvitaire"), columns=[["KH"], ["JH"], ["9H"], ["AH"]]
)


@pytest.mark.parametrize("name", ["solvitaire-input.json", "solvitaire-printed.json"])
def test_both_shapes_are_read(name):
    assert cf.load(DATA / name) == POSITION


def test_the_flat_shape_is_written():
    assert write_solvitaire(POSITION.to_dict()) == FLAT


def test_ranks_may_be_numbers():
    numbered = {"tableau piles": [["13H"], ["11h"], ["9H"], ["1H"]]}
    assert cf.Position.from_dict(FLAT | numbered) == POSITION


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hole": "AS"}, "no 'hole'"),
        ({"tableau piles": 5}, "tableau piles: expected"),
        ({"tableau piles": [["KH"], ["JH"], ["9H"]]}, "lacks its column 4; AH is missing"),
        ({"reserve": [[["JS"]]]}, "reserve: .* is not a card"),
        ({"foundations": ["JD", "KD"]}, "foundations: JD KD doesn't list every card"),
        ({"foundations": ["JD", "QD"]}, "QD is doubled"),
    ],
)
def test_bad_deals_name_the_cause(change, message):
    with pytest.raises(cf.InputError, match=message):
        cf.Position.from_dict(FLAT | change)
