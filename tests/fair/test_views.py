"""Views, fair hints from them, and their chances."""

import json
import math
import pickle
import random
from collections import Counter
from dataclasses import replace
from itertools import permutations
from xml.etree import ElementTree

import numpy as np
import pytest

import canfield as cf
from support.commands import run, run_json
from support.positions import buried, random_play

PILES = "reserve", "waste", "stock"
DEMON = cf.Rules.preset("demon")


def hiding(position, cards):
    data = position.to_dict()
    hidden = {name: ["??" if card in cards else card for card in data[name]] for name in PILES}
    return cf.View.from_dict(data | hidden)


def covered_cards(position):
    return [*position.reserve[:-1], *position.waste[:-1], *position.stock]


def moved(position, cards, others):
    places = dict(zip(cards, others, strict=True))
    piles = {name: [places.get(card, card) for card in getattr(position, name)] for name in PILES}
    return replace(position, **piles)


def mid_game(seed, rules=DEMON):
    return random_play(rules, seed, 3 + seed * 7 % 40).position


@pytest.mark.parametrize("seed", range(12))
def test_any_mix_survives_every_form(seed):
    position, rng = mid_game(seed), random.Random(seed)
    cards = [card for name in PILES for card in getattr(position, name) if rng.random() < seed / 11]
    view = hiding(position, cards)
    assert sorted(view.unseen) == sorted(cards)
    assert cf.View.parse(view.to_text()) == cf.View.parse(str(view)) == view
    assert cf.View.from_dict(json.loads(json.dumps(view.to_dict()))) == view
    assert {pickle.loads(pickle.dumps(view))} == {view}
    assert "".join(ElementTree.fromstring(view._repr_svg_()).itertext()).count("??") == len(cards)
    assert hiding(view.sample(seed), cards) == view


@pytest.mark.parametrize("twelve", ["??x12", "?? X 12", "??\xd712", "??x5, ?? ??x6", "??" * 12])
def test_runs_of_unseen_cards_may_be_counted(twelve):
    view = cf.deal(1).view()
    text = f"Reserve {twelve} 9c\nFoundations: QS\nTableau: 3S 10S 3D 2C\nStock: ??x34"
    assert cf.View.parse(text) == view
    assert cf.View.from_dict(view.to_dict() | {"reserve": ["??x12", "9C"]}) == view


def test_a_player_remembers_the_stock_after_a_redeal():
    position = cf.deal(1)
    assert len(position.view().unseen) == 46
    assert {*replace(position, redeals=1).view().unseen} == {*position.reserve[:-1]}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"stock": ["??x33"]}, r"6 cards are known, which leaves 46 unseen, but 45 are written"),
        ({"waste": ["??"]}, r"47 .* \(12 in the reserve, 1 in the waste, 34 in the stock\)"),
        ({"stock": ["??x33"], "base": None}, "give it, as in 'Base: Q'"),
        ({"stock": ["??x33", "9C"]}, r"9C is doubled \(reserve, stock\)"),
        ({"stock": ["??x999"]}, "stock: 999 cards are more than a pack"),
        ({"stock": ["?"]}, "stock: '\\?' is not a card"),
        ({"reserve": ["??x13", "9C"], "stock": ["??x33"]}, "reserve: 14 cards"),
        ({"columns": [["??"], ["TS"], ["3D"], ["2C"]]}, "column 1: its cards are face up"),
        ({"columns": [["3S"], ["TS"], ["3D"]]}, "lacks its column 4"),
        ({"stok": []}, "has no 'stok'"),
    ],
)
def test_a_wrong_view_is_refused(change, message):
    with pytest.raises(cf.InputError, match=message):
        cf.View.from_dict(cf.deal(1).view().to_dict() | change)


def test_what_needs_every_card_says_so():
    view = cf.deal(1).view()
    for call in cf.solve, cf.analyse, cf.Game, cf.play_fair, cf.certify, cf.shortest:
        with pytest.raises(cf.InputError, match="needs every card"):
            call(view)
    with pytest.raises(cf.InputError, match="needs every card"):
        cf.solve_many([view])
    for command in "solve -", "hint -":
        for text in view.to_text(), json.dumps(view.to_dict()):
            assert "chances or hint --fair" in run(command, text, status=2)


def test_samples_are_uniform():
    view = hiding(
        position := mid_game(4), [*position.reserve[:2], position.waste[0], position.stock[1]]
    )
    counts = Counter(view.sample(seed) for seed in range(2400))
    assert len(counts) == 24
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 50  # chi-square, 0.1%
    assert view.sample(7) == view.sample(7)


def test_nothing_depends_on_where_a_hidden_card_is():
    position = mid_game(3)
    unseen = position.view().unseen
    other = moved(position, unseen, unseen[::-1])
    assert other != position
    assert pickle.dumps(other.view()) == pickle.dumps(position.view())
    assert cf.chances(other, samples=50) == cf.chances(position, samples=50)


def test_few_arrangements_are_all_solved():
    in_doubt = 0
    for seed in range(40):
        rules = cf.Rules.preset(["demon", "canfield", "rainfall", "strict"][seed % 4])
        position = random_play(rules, seed, seed % 9, buried(seed)).position
        cards = random.Random(seed).sample(covered_cards(position), seed % 5)
        found = cf.chances(hiding(position, cards), rules=rules, samples=24)
        every = [moved(position, cards, order) for order in permutations(cards)]
        share = cf.solve_many(every, rules=rules).won.mean()
        assert (found.exact, found.samples) == (True, math.factorial(len(cards)))
        assert (found.winnable, found.interval) == (share, (share, share))
        assert list(found.moves) == cf.Game(position, rules=rules).legal_moves()
        for move, share_after in found.moves.items():
            after = [cf.verify(each, [move], rules=rules).position for each in every]
            assert share_after == cf.solve_many(after, rules=rules).won.mean()
        in_doubt += 0 < share < 1
    assert in_doubt >= 4


def test_samples_estimate_the_exact_share_on_any_threads():
    view = hiding(position := cf.deal(36), position.reserve[5:12])
    exact = cf.chances(view, samples=5040, moves=False)
    found = cf.chances(view, samples=300, threads=1)
    assert exact.exact > found.exact
    assert 0.05 < found.interval[0] < exact.winnable < found.interval[1] < 0.95
    assert found == cf.chances(view, samples=300, threads=3)
    assert found != cf.chances(view, samples=300, seed=1)
    assert max(found.moves.values()) == found.winnable


def test_unknown_verdicts_widen_the_interval():
    for view in cf.deal(2).view(), hiding(cf.deal(2), cf.deal(2).reserve[8:12]):
        full, cut = (cf.chances(view, samples=100, max_nodes=most) for most in (None, 30))
        assert cut.unknown > full.unknown == 0
        assert cut.interval[0] < full.interval[0] <= full.interval[1] <= cut.interval[1]


def test_a_move_of_an_unseen_card_is_not_offered():
    position = cf.deal(1)
    view = hiding(position, [*position.reserve, *position.stock])
    assert all(move.card not in view.unseen for move in cf.chances(view, samples=9).moves)
    with pytest.raises(cf.InputError, match="reserve: a hint needs its top card"):
        cf.fair_hint(view)


@pytest.mark.parametrize("preset", ["demon", "classic", "rainfall"])
def test_the_hint_for_a_positions_own_view_is_the_fair_players(preset):
    rules = cf.Rules.preset(preset)
    for position in (mid_game(seed, rules) for seed in range(4)):
        hint = cf.fair_hint(cf.View.parse(position.view().to_text()), rules=rules)
        assert hint.line == cf.play_fair(position, rules=rules).moves[: len(hint.line) or None]
        assert hint == cf.fair_hint(position, rules=rules)


def test_known_reserve_cards_are_used():
    def is_won_by_hints(position, unseen):
        game = cf.Game(position, rules=DEMON)
        while line := cf.fair_hint(hiding(game.position, unseen), rules=DEMON).line:
            for move in line:
                game.push(move)
            unseen = {*unseen} & {*game.position.reserve[:-1]}
        return game.is_won

    winnable = np.flatnonzero(cf.solve_many(range(40), rules=DEMON).won)
    deals = (replace(cf.deal(seed), redeals=1) for seed in winnable)
    missed = [deal for deal in deals if not cf.play_fair(deal, rules=DEMON).won][:4]
    assert len(missed) == 4
    assert all(is_won_by_hints(deal, deal.reserve[:1]) for deal in missed)
    assert sum(is_won_by_hints(deal, deal.reserve[:3]) for deal in missed) >= 3


@pytest.mark.parametrize("seed", range(8))
def test_a_hint_is_legal_wherever_the_unseen_cards_are(seed):
    position, rng = mid_game(seed), random.Random(seed)
    view = hiding(position, [card for card in covered_cards(position) if rng.random() < 0.6])
    hint = cf.fair_hint(view, rules=DEMON)
    assert hint.line
    assert not any(card in hint.reason for card in view.unseen)
    assert all(cf.verify(view.sample(n), hint.line, rules=DEMON).legal for n in range(20, 40))


@pytest.mark.parametrize("seed", [0, 2])
@pytest.mark.slow
def test_hints_end_the_game_of_one_who_sees_only_top_cards(seed):
    game = cf.Game(seed, rules=DEMON)
    unseen = {*game.position.view().unseen}
    while line := cf.fair_hint(hiding(game.position, unseen), rules=DEMON).line:
        for move in line:
            game.push(move)
            unseen -= {*game.position.reserve[-1:], *game.position.waste[-1:]}
            unseen -= {card for column in game.position.columns for card in column}
        assert len(game.moves) < 1000
    assert len(unseen) < 30


def test_the_commands_take_a_view(tmp_path):
    view = hiding(position := cf.deal(36), position.reserve[8:12])
    found, printed = cf.chances(view), run_json("chances -", view.to_text())
    assert (printed["winnable"], printed["moves"]) == (found.winnable, found.moves)
    assert run_json("hint - --fair", json.dumps(printed))["best"] == cf.fair_hint(view).best
    text = run("chances -", view.to_text())
    assert "upper bound" in text
    assert f"(exact: {found.winnable * 24:.0f} of 24)" in text
    assert "Unknown: " in run("chances 2 --samples 20 --max-nodes 5", status=3)
    whole = run_json("chances - --samples 20 --no-moves", position.to_text())
    assert (whole["view"], whole["moves"]) == (position.to_dict(), {})
    assert (whole["winnable"], whole["exact"]) == (0, True)
    assert "taken as unseen" in run("hint - --fair", position.to_text())
    assert "samples must be" in run("chances 2 --samples 0", status=2)
    (tmp_path / "view").write_text(view.to_text())
    assert "give the view as it is now" in run(f"hint {tmp_path}/view - --fair", "draw", status=2)


@pytest.mark.slow
def test_with_every_card_known_a_hint_wins_whatever_the_solver_can():
    batch = cf.solve_many(seeds := range(1000), rules="rainfall", max_nodes=10**6)
    hard = [seed for seed, nodes in zip(seeds, batch.nodes * batch.won, strict=True) if nodes > 4e5]
    assert hard
    for seed in hard:
        hint = cf.fair_hint(cf.View.from_dict(cf.deal(seed).to_dict()), rules="rainfall")
        assert cf.verify(seed, hint.line, rules="rainfall")
