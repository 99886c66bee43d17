import dataclasses
import random
import signal

import pytest

import canfield as cf
from canfield._core.native import available_builds
from canfield._model.rules import PRESETS
from support.positions import ALL_RULES, arranged, random_play, scattered

STRENGTHS = ["quick", "strong"]


def unseen_of(position):
    return [*position.reserve[:-1], *(() if position.redeals else position.stock)]


def with_unseen(position, cards):
    hidden = len(position.reserve[:-1])
    return dataclasses.replace(
        position,
        reserve=[*cards[:hidden], *position.reserve[-1:]],
        stock=cards[hidden:] or position.stock,
    )


def moves_until_shown(position, moves, cards, rules):
    """How many moves are made before the player has seen any of these cards."""
    game = cf.Game(position, rules=rules)
    for count, move in enumerate(moves, start=1):
        game.push(move)
        if not cards <= set(unseen_of(game.position)):
            return count
    return len(moves) + 1  # it must give up at the same point too


@pytest.mark.parametrize("strength", STRENGTHS)
@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.quick_cases(4)
def test_no_peeking(rules, strength):
    rng = random.Random(rules)
    compared = differing = 0
    for seed in range(12 if strength == "quick" else 2):
        position = random_play(PRESETS[rules], seed, seed % 3 * 12).position
        moves = cf.play_fair(position, rules=rules, strength=strength, seed=seed).moves
        unseen = unseen_of(position)
        # The deepest cards show last, so shuffling only those leaves most moves to compare.
        everywhere = rng.sample(range(len(unseen)), len(unseen))
        for places in (everywhere, [0, 1, 2], [0, len(unseen) - 1]):
            cards = list(unseen)
            for place, source in zip(places, places[1:] + places[:1], strict=True):
                cards[place] = unseen[source]
            moved = {card for card, old in zip(cards, unseen, strict=True) if card != old}
            other = with_unseen(position, cards)
            others = cf.play_fair(other, rules=rules, strength=strength, seed=seed).moves
            count = moves_until_shown(position, moves, moved, rules)
            assert others[:count] == moves[:count]
            compared += count
            differing += others != moves
    assert compared > 40
    assert differing


def test_it_remembers_the_stock_after_a_redeal():
    def looks_through_the_stock(game):
        return cf.play_fair(game.position, rules="demon").moves[:13].count("draw") == 12

    games = [cf.Game(cf.deal(seed), rules="demon") for seed in range(5)]
    assert all(map(looks_through_the_stock, games))
    for game in games:
        for move in ["draw"] * 12 + ["redeal"]:
            game.push(move)
    # The card that it wants may be the last.
    assert sum(map(looks_through_the_stock, games)) <= 2


@pytest.mark.parametrize("strength", STRENGTHS)
@pytest.mark.slow
def test_games_end_and_replay_under_all_rules_from_any_position(strength):
    wins = 0
    for seed, rules in enumerate(ALL_RULES):
        positions = [scattered(rules, seed)]
        if strength == "quick":
            positions += [cf.deal(seed), random_play(rules, seed, 15).position]
        for position in positions:
            game = cf.play_fair(position, rules=rules, strength=strength, seed=seed)
            check = cf.verify(position, game.moves, rules=rules)
            assert check.legal
            assert game.won is bool(check) is (game.cards == 52)
            wins += game.won
    assert wins > 50


def test_columns_that_hold_every_kind_of_card():
    ranks = "KQJT98765432A" * 2
    run = " ".join(rank + "SH"[place % 2] for place, rank in enumerate(ranks))
    position = arranged(columns=(run, "", "", ""))
    for strength in STRENGTHS:
        assert cf.play_fair(position, strength=strength).won


def test_a_game_that_is_over():
    game = cf.play_fair(arranged())
    assert (game.won, game.moves, game.cards) == (True, (), 52)


@pytest.mark.parametrize("strength", STRENGTHS)
def test_the_seed_alone_decides(strength, monkeypatch):
    def games(seed):
        return [cf.play_fair(deal, strength=strength, seed=seed) for deal in range(5)]

    first = games(7)
    assert games(2**64 - 1) != first
    for build in available_builds():
        monkeypatch.setenv("CANFIELD_BUILD", build)
        assert games(7) == first


@pytest.mark.slow
def test_strong_beats_quick_and_neither_beats_the_solver():
    winnable = cf.solve_many(range(100), rules="demon").won
    wins = {}
    for strength in STRENGTHS:
        won = [cf.play_fair(seed, rules="demon", strength=strength).won for seed in range(100)]
        assert all(winnable[won])
        wins[strength] = sum(won)
        summary = cf.survey(range(100), rules="demon", player=strength, verify=True, threads=2)
        assert (summary.won, summary.unknown, summary.player) == (sum(won), 0, strength)
    assert 20 < wins["quick"] < wins["strong"] - 10 < winnable.sum() - 10


def test_a_seed_stands_for_its_deal():
    position = cf.deal("ms1", scheme="pysol")
    game = cf.play_fair("ms1", scheme="pysol", strength="quick")
    assert game == cf.play_fair(position, strength="quick")
    assert cf.difficulty("ms1", scheme="pysol") == cf.difficulty(position)
    assert "by the quick player under canfield" in repr(game)


@pytest.mark.unix
def test_ctrl_c_ends_a_survey_of_long_games():
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        with pytest.raises(KeyboardInterrupt):
            cf.survey(range(10**6), rules="rainfall", player="strong", threads=1)
    finally:
        signal.signal(signal.SIGALRM, previous)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"strength": "best"}, "unknown player 'best'; choose quick or strong"),
        ({"seed": -1}, "seed must be a whole number from 0"),
        ({"seed": 2**64}, "seed must be a whole number from 0"),
        ({"rules": "casino"}, "redeals: 1 is more than the 0"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(cf.InputError, match=message):
        cf.play_fair(dataclasses.replace(cf.deal(1), redeals=1), **options)


def test_a_score_is_the_share_of_quick_games_not_won():
    bands = set()
    for seed in range(20):
        games = [cf.play_fair(seed, rules="demon", strength="quick", seed=n) for n in range(50)]
        score = sum(not game.won for game in games) / 50
        band = ["easy", "medium", "hard", "expert"][(score > 0.2) + (score > 0.8) + (score == 1)]
        band = band if cf.solve(seed, rules="demon") else "lost"
        assert cf.difficulty(seed, rules="demon") == cf.Difficulty(score=score, band=band)
        bands.add(band)
    assert len(bands) == 5


def test_a_deal_that_is_not_proved_winnable_has_no_grade():
    assert cf.difficulty(36) == cf.Difficulty(score=1, band="lost")
    assert cf.difficulty(36, max_nodes=1).band == "unknown"
