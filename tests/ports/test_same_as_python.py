"""The JavaScript package, and so the C library under it, must answer as Python does."""

import random
from itertools import islice

import pytest

import canfield as cf
from canfield._model.cards import MOVES
from canfield._model.rules import PRESETS
from support.positions import ALL_RULES, random_play, scattered, wrapped

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1200)]


def odd_positions(rules, seed):
    yield scattered(rules, seed, longest_run=30)
    yield random_play(rules, seed, 60, scattered(rules, seed + 1)).position
    yield random_play(rules, seed, 80).position
    if rules.base_cards == "free":
        yield wrapped(seed)


def cases(every=1):
    """Positions under all the rules."""
    numbered = islice(enumerate(ALL_RULES), 0, None, every)
    return [(each, rules) for seed, rules in numbered for each in odd_positions(rules, seed)]


@pytest.mark.parametrize("rules", PRESETS)
def test_verdicts_lines_and_nodes(ask, rules):
    seeds, limit = range(2000), 200_000
    deals = ask(["deal", seed] for seed in seeds)
    found = ask(["solve", each, {"rules": rules, "maxNodes": limit}] for each in deals)
    batch = cf.solve_many(seeds, rules=rules, max_nodes=limit, solutions=True)
    assert [each["nodes"] for each in found] == batch.nodes.tolist()
    assert [each["verdict"] == "lost" for each in found] == batch.lost.tolist()
    assert [each["limit"] == "nodes" for each in found] == batch.unknown.tolist()
    lines = [each["moves"] for each in found]
    assert lines == [list(batch.moves(index)) for index in seeds]
    wins = [seed for seed in seeds if found[seed]["verdict"] == "won"]
    assert wins == batch.seeds[batch.won].tolist()
    assert wins
    assert all(cf.verify_many(wins, [lines[seed] for seed in wins], rules=rules))


@pytest.mark.parametrize(
    ("rules", "scheme", "count"),
    [
        *((rules, "canfield", 2000) for rules in ("canfield", "demon", "strict", "classic")),
        ("pysol", "pysol", 1000),
        ("demon", "solvitaire", 200),
        ("rainfall", "canfield", 30),
        ("casino", "solvitaire", 4),
    ],
)
def test_numbered_deals(ask, rules, scheme, count):
    deals = list(islice(cf.winnable_deals(rules=rules, scheme=scheme), count))
    random.Random(1).shuffle(deals)
    options = {"rules": rules, "scheme": scheme}
    asked = [["winnableDeal", 3, {"rules": "demon with draw=2"}]]
    _, *found = ask(asked + [["winnableDeal", deal.number, options] for deal in deals])
    assert found == [
        {"number": deal.number, "seed": deal.seed, "position": deal.position.to_dict()}
        for deal in deals
    ]


def test_seeds(ask):
    seeds = {
        "canfield": [0, 2**53 - 1, 2**63, 2**64 - 1],
        "solvitaire": [0, 12345, 2**31 - 1],
        "pysol": [1, 31_999, 32_000, 2**32 - 1, 2**32, 2**64, 10**1000 - 1, "#12345", "0032000"],
    }
    seeds["pysol"] += [
        "ms1",
        "#ms32000",
        f"ms{2**31}",
        f"ms{2**33 - 1}",
        "#1234-5678-9012-3456-7890",
    ]
    given = [(seed, scheme) for scheme in seeds for seed in seeds[scheme]]
    found = ask(["deal", str(seed), {"scheme": scheme}] for seed, scheme in given)
    assert found == [cf.deal(seed, scheme=scheme).to_dict() for seed, scheme in given]


def test_every_move_under_all_the_rules(ask):
    games = [cf.Game(position, rules=rules) for position, rules in cases()]
    legal = [game.legal_moves() for game in games]
    assert ask(["legalMoves", game.position, {"rules": game.rules}] for game in games) == legal

    choose = random.Random(2).choice
    tries = [
        (game, move)
        for game, moves in zip(games, legal, strict=True)
        for move in [*moves, choose(MOVES)]
    ]
    # The rules go by their name this time, and the base has to be found.
    found = ask(
        ["play", game.position.to_dict() | {"base": None}, move, {"rules": str(game.rules)}]
        for game, move in tries
    )
    for (game, move), after in zip(tries, found, strict=True):
        check = cf.verify(game.position, [move], rules=game.rules)
        assert after == check.position.to_dict() if check.legal else "illegal-move" in after


def test_long_random_games(ask):
    games = [random_play(rules, seed, 300) for seed, rules in enumerate(ALL_RULES)]
    found = ask(
        ["play", cf.deal(seed), game.moves, {"rules": game.rules}]
        for seed, game in enumerate(games)
    )
    assert found == [game.position.to_dict() for game in games]


def test_hints(ask):
    asked = [*cases(), *((cf.deal(seed), rules) for rules in PRESETS for seed in range(20))]
    found = ask(["hint", each, {"rules": rules, "maxNodes": 30_000}] for each, rules in asked)
    wanted = [cf.analyse(each, rules=rules, max_nodes=30_000) for each, rules in asked]
    assert [(each["verdict"], each["move"]) for each in found] == [
        (each.verdict, each.best) for each in wanted
    ]
    assert {each["verdict"] for each in found} == {"won", "lost", "unknown"}


def test_fair_hints_go_by_the_view_alone(ask):
    asked = [*cases(5), *((cf.deal(seed), rules) for rules in PRESETS for seed in range(10))]
    found = ask(["fairHint", each.view().sample(1), {"rules": rules}] for each, rules in asked)
    wanted = [cf.fair_hint(each, rules=rules) for each, rules in asked]
    assert found == [{"move": each.best, "line": [*each.line], "limit": None} for each in wanted]
