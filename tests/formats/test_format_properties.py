"""Whatever is written is read back, and whatever is read gives a value or a CanfieldError."""

import json
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import canfield as cf
from canfield._input.records import load_deals
from canfield._model.cards import MOVES
from canfield._model.notation import write_solvitaire
from canfield._model.terms import Terms
from support.files import moves_in, saved_as
from support.positions import scattered

positions = st.builds(scattered, st.just(cf.Rules()), st.integers(0, 10**6), most_up=st.just(13))
SUIT_SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))


def position_in(content):
    with saved_as(content) as path:
        return cf.load(path)


def read_deals(content):
    with saved_as(content) as path:
        return load_deals(path, Terms.of(scheme="pysol")).deals


@st.composite
def saved(draw, text):
    """A text, after a trip through the bytes that some program might save it as."""
    title = draw(st.sampled_from(["", "My game, 2024\n\n", "# a note\n"]))
    ending = draw(st.sampled_from(["\n", "\r\n", "\r", "\n\n"]))
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]))
    return (title + text).replace("\n", ending).encode(encoding)


@st.composite
def typed(draw, text):
    ten = draw(st.sampled_from(["T", "10"]))
    selector = draw(st.sampled_from([None, "", "\ufe0f"]))

    def respell(card):
        suit = card[2] if selector is None else SUIT_SYMBOLS[card[2]] + selector
        return card[1].replace("T", ten) + suit

    text = re.sub(r"\b([A2-9TJQK])([CDHS])\b", respell, text)
    text = text.replace(" ", draw(st.sampled_from([" ", ", ", ";", "\t", "\xa0"])))
    return draw(saved(draw(st.sampled_from([text, text.lower(), text.upper()]))))


@given(positions, st.data())
def test_any_position_survives_each_format(position, data):
    lines = data.draw(st.permutations(position.to_text().splitlines()))
    text = "\n".join(lines).replace("Column", data.draw(st.sampled_from(["Column", "Tableau"])))
    assert position_in(data.draw(typed(text))) == position
    for form in position.to_dict(), write_solvitaire(position.to_dict()):
        assert position_in(data.draw(saved(json.dumps(form, indent=1)))) == position
        many = data.draw(saved(f"{json.dumps(form)}\n" * 2))
        assert read_deals(many) == [position] * 2


@given(st.lists(st.sampled_from(MOVES), min_size=1), st.data())
def test_any_moves_survive_each_format(moves, data):
    arrow = data.draw(st.sampled_from(["-", "->", " -> ", " → "]))
    form = data.draw(st.sampled_from(["{1} ", "{1}\n", "{0}. {1}\n", "{0}) {1} ", "{0} {1}\n"]))
    text = "".join(form.format(n, move.replace("-", arrow)) for n, move in enumerate(moves, 1))
    assert moves_in(data.draw(typed(text))) == moves
    for form in moves, {"moves": moves}:
        assert moves_in(data.draw(saved(json.dumps(form)))) == moves


DEAL = cf.deal(7)
SAMPLES = [
    "",
    DEAL.to_text(),
    json.dumps({"moves": ["draw"], "rules": cf.Rules().to_dict(), "position": DEAL.to_dict()}),
    json.dumps(write_solvitaire(DEAL.to_dict())),
    "Rules: demon with draw=1\nMoves:\n1. draw 8H-F",
    "id,seed\n1,#12345\n2,ms7",
]
noise = st.binary() | st.text('{}[]":,;#-\n 019msTH♥²', max_size=8).map(str.encode)


def write_deals(deals):
    return "\n".join(
        json.dumps(each.to_dict()) if isinstance(each, cf.Position) else str(each) for each in deals
    )


@pytest.mark.parametrize(
    ("read", "write"),
    [
        (position_in, cf.Position.to_text),
        (moves_in, json.dumps),
        (read_deals, write_deals),
    ],
    ids=["position", "moves", "deals"],
)
def test_any_bytes_give_a_sound_value_or_a_printable_message(read, write):
    outcomes = Counter()

    @settings(max_examples=300)
    @given(st.sampled_from(SAMPLES), st.integers(0, 600), st.integers(0, 20), noise)
    def check(sample, place, cut, noise):
        place %= len(sample) + 1
        content = sample.encode()[:place] + noise + sample.encode()[place + cut :]
        try:
            value, message = read(content), None
        except cf.CanfieldError as error:
            value, message = None, str(error)
        if message is None:
            assert read(write(value)) == value
        else:
            assert message.isprintable()
            assert 10 < len(message) < 500
        outcomes["read" if message is None else "refused"] += 1

    check()
    assert min(outcomes["read"], outcomes["refused"]) >= 3
