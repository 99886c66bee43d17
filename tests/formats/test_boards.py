"""Positions as we print them, and as other programs do."""

import re
import textwrap

import pytest

import canfield as cf
from support.positions import arranged

DEAL = cf.deal(1)
TEXT = DEAL.to_text()
UNEVEN = arranged(columns=("", "9H 8C", "", "7D 6S 5H"))


@pytest.mark.parametrize("seed", [1, 3])
def test_every_printed_board_of_a_game_reads_back(seed):
    game = cf.Game(seed)
    for move in cf.solve(seed).moves:
        assert cf.Position.parse(str(game.position)) == game.position
        game.push(move)
    assert game.is_won
    assert cf.Position.parse(str(game.position)) == game.position


def test_a_board_that_was_pasted():
    pasted = "My game\n" + textwrap.indent(str(UNEVEN), "\t").replace("\n", "\r\n\r\n").lower()
    assert cf.Position.parse(pasted) == UNEVEN
    assert cf.Position.parse(re.sub(" +", " ", str(DEAL))) == DEAL
    with pytest.raises(cf.InputError, match="line 3: it isn't clear which column"):
        cf.Position.parse(re.sub(" +", " ", str(UNEVEN)))


def bracketed(match):
    return f"{match[1]}: [{', '.join(match[2].split())}]"


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("Stock", "Talon").replace("Foundations: QS", "Foundations: H-0 C-0 D-0 S-Q"),
        TEXT.replace("Foundations: QS", "Foundations H-0 S-Q"),
        re.sub(r"(Reserve|Waste|Stock|Column \d):(.*)", bracketed, TEXT),
        re.sub(r"(Column.*\n)+", "Columns: [[3S], [TS], [3D], [2C]]\n", TEXT),
    ],
    ids=range(4),
)
def test_other_programs_spellings(text):
    assert cf.Position.parse(text) == DEAL


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            TEXT.replace("Reserve: QD", "Reserve: [QD]"),
            "line 3: a card in brackets .* must be last",
        ),
        (re.sub(r"(Column.*\n)+", "Columns: [3S] [TS] 3D 2C\n", TEXT), "line 4: it isn't clear"),
    ],
    ids=range(2),
)
def test_brackets_that_leave_doubt(text, message):
    with pytest.raises(cf.InputError, match=message):
        cf.Position.parse(text)


def test_a_draw_that_should_be_a_redeal():
    assert re.fullmatch("move 13: the stock is empty.*redeal.*", cf.verify(1, "draw " * 13).reason)


def test_moves_from_an_old_word_processor(tmp_path):
    saved = "\u2022 \u201c2C \u2013 3\u201d\xa0draw".encode("cp1252").decode(errors="replace")
    assert cf.verify(1, saved) == cf.verify(1, "2C-3 draw")


def test_the_base_may_be_given_as_its_card():
    as_card = TEXT.replace("Base: Q", "Base: QS")
    assert (
        cf.Position.parse(as_card)
        == cf.Position.parse(as_card.replace("Foundations: QS", ""))
        == DEAL
    )
    assert cf.Position.from_dict(DEAL.to_dict() | {"base": "Q♠"}) == DEAL
    assert cf.View.parse(DEAL.view().to_text().replace("Base: Q", "Base: qs")) == DEAL.view()
    with pytest.raises(cf.InputError, match="QD is doubled"):
        cf.Position.parse(TEXT.replace("Base: Q", "Base: QD"))


@pytest.mark.parametrize("mark", ["##", "#", "XX", "**", "?"])
def test_other_marks_for_unseen_cards_get_advice(mark):
    with pytest.raises(cf.InputError, match=r"line 3: .*\?\?"):
        cf.View.parse(DEAL.view().to_text().replace("??", mark))
