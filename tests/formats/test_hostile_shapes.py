"""Each reader at its limit. No clock is needed: in quadratic time, any of these takes hours."""

import pytest

import canfield as cf
from canfield._input.records import MAX_DEALS_FILE_SIZE
from canfield._support.text import MAX_ITEM_SIZE, MAX_TEXT_SIZE
from support.commands import invoke, run

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("in_empty_folder")]

# A start, what is repeated after it, and an end that spoils any match.
SHAPES = {
    "newlines": ("", "\n", "x"),
    "spaces": ("{", " ", "x"),
    "digits": ("", "1", "x"),
    "dashes": ("6H", "-", "x"),
    "commas": ("", ",", "x"),
    "quotes": ("", '"', "x"),
    "brackets": ("", "[", "x"),
    "thousands": ("1", ",000", "x"),
    "combining marks": ("a", "\u0315\u0300", ""),
    "a colour code": ("\x1b[", "1;", "x"),
}


def filled(shape, size):
    start, part, end = SHAPES[shape]
    return start + part * ((size - len(start + end)) // len(part.encode())) + end


def save(text):
    with open("file", "w", encoding="utf-8") as stream:
        stream.write(text)


@pytest.mark.parametrize("shape", SHAPES)
def test_positions_moves_and_seeds(shape):
    text = filled(shape, MAX_TEXT_SIZE - 20)
    for command, start in [
        ("solve file", "Reserve: "),
        ("verify 1 file", ""),
        ("survey file", ""),
        ("survey file", "seed,a\n"),
    ]:
        save(start + text)
        assert len(run(command, status=2)) < 400
    for read in cf.Card, cf.Move, cf.Position.parse, cf.Rules.preset:
        with pytest.raises(cf.InputError):
            read(text)


@pytest.mark.parametrize("shape", SHAPES)
def test_games_and_libraries(shape):
    text = filled(shape, MAX_ITEM_SIZE - 40)
    for start, status in [("", 2), ("number,seed\n", 2), ('{"seed": 1}\n', 1)]:
        save(start + text)
        assert len(invoke("verify file", status=status).output) < 600


def test_a_file_of_deals_that_is_all_newlines():
    save(filled("newlines", MAX_DEALS_FILE_SIZE - 1)[:-1] + "7")
    assert cf.deal_many("file").tolist() == cf.deal_many([7]).tolist()


def test_a_wide_header_above_many_short_rows():
    save("seed" + "," * 60_000 + "\n" + "1\n" * 100_000)
    assert len(cf.deal_many("file")) == 100_000
