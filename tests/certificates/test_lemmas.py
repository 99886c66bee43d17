"""The checker's games against the real one. Nothing here calls the core."""

import random
from collections import Counter
from math import inf

import pytest

import canfield as cf
from canfield._checker import (
    Deal,
    Game,
    State,
    as_written,
    fails_the_sweep,
    is_deadlocked,
    successors,
)
from canfield._model.cards import PACK
from support.miniatures import Miniature, Piles
from support.positions import ALL_RULES, rules_id, scattered

every_rule_set = pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)


def deal_of(miniature):
    return Deal(miniature.as_position(), miniature.rules.to_dict(), miniature.ranks)


def in_game(deal, state, game):
    """The state that a certificate would have to list."""
    return State(game, *as_written(deal, state, game), state.turned_to & ~deal.free[game.level])


def an_easier_game(game, rng):
    is_linked = game.is_linked and rng.random() < 0.6
    if rng.random() < 0.4:
        return Game(game.level, game.redeals, is_linked)
    return Game(rng.choice([0, rng.randint(0, game.level), game.level]), inf, is_linked)


def is_dead_end(deal, state):
    return fails_the_sweep(deal, state) or is_deadlocked(deal, state)


def is_won_in(deal, game):
    unsearched = [in_game(deal, deal.start, game)]
    seen = set(unsearched)
    while unsearched:
        if deal.is_won(state := unsearched.pop()):
            return True
        if not is_dead_end(deal, state):
            new = {in_game(deal, after, after.game) for _, after in successors(deal, state)} - seen
            unsearched += sorted(new, key=lambda each: (each.up.bit_count(), each))
            seen |= new
    return False


@every_rule_set
@pytest.mark.quick_cases(6)
def test_no_game_loses_what_a_literal_search_wins_and_the_hardest_is_exact(rules, effort):
    found, rng = Counter(), random.Random(rules_id(rules))
    for seed in rng.sample(range(10**6), effort * 24):
        miniature = Miniature(seed, "A23456"[: 3 + seed % 4], rules)
        miniature.wander(rng.choice([0, 4, 12]), rng)
        deal = deal_of(miniature)
        found[winnable := miniature.can_be_won(1500)] += 1
        if winnable is not None:
            assert is_won_in(deal, deal.start.game) == winnable, miniature.start
        if winnable:
            games = {an_easier_game(deal.start.game, rng) for _ in range(3)}
            assert all(is_won_in(deal, game) for game in games), miniature.start
    assert found[True] + found[False] >= 8


@pytest.mark.parametrize(
    ("is_dead", "rule_sets"),
    [
        (fails_the_sweep, [rules for rules in ALL_RULES if rules.passes]),
        (is_deadlocked, [r for r in ALL_RULES if (r.runs, r.base_cards) == ("whole", "free")]),
    ],
    ids=["sweep", "deadlock"],
)
@pytest.mark.parametrize("games", [500, pytest.param(20_000, marks=pytest.mark.slow)])
def test_a_dead_end_is_lost(is_dead, rule_sets, games, effort):
    found, rng = Counter(), random.Random(games)
    for seed in range(effort * games):
        miniature = Miniature(seed, "A234567"[: 3 + seed % 5], rng.choice(rule_sets))
        miniature.wander(rng.randint(0, 20), rng)
        deal = deal_of(miniature)
        game = deal.start.game
        if is_dead is is_deadlocked:  # with anonymous twins too
            game = Game(rng.choice([0, game.level]), inf, is_linked=True)
        if is_dead(deal, in_game(deal, deal.start, game)):
            found[miniature.can_be_won(1000)] += 1
    assert not found[True]
    assert found[False] > games / 50


def redeals_to_bring_up(piles, draw):
    cards, waste, stock, redeals = {}, piles.waste, piles.stock, 0
    for _ in range(2 * len(waste + stock) + 2):
        cards = dict.fromkeys(waste[-1:], redeals) | cards
        redeals += not stock
        waste, stock = (waste + stock[:draw], stock[draw:]) if stock else ((), waste)
    return cards


def names_in(deal, cards):
    return {name for name, card in deal.card.items() if card & cards}


def kind_of(name):
    return name[0], name[1] in "DH"


def describes(deal, state, piles, passes):
    """The conditions, as the page of lemmas has them."""
    free, up, columns, roots = (
        names_in(deal, cards) for cards in (deal.free[state.game.level], *state[1:4])
    )
    in_columns = {card for run in piles.columns for card in run}
    has_reserve = bool(piles.reserve)
    return (
        (up - free, columns - free) == (piles.up - free, in_columns - free)
        and (not has_reserve or roots == {run[0] for run in piles.columns})
        and up <= piles.up
        and Counter(map(kind_of, columns & free)) <= Counter(map(kind_of, in_columns & free))
        and reaches_as_much(deal, state, piles, free, passes)
        and (not state.game.is_linked or has_parts_of(deal, state, piles))
    )


def reaches_as_much(deal, state, piles, free, passes):
    ordered = [card for card in piles.waste + piles.stock if card not in free]
    left = dict.fromkeys(ordered[deal.draw - 1 :: deal.draw], state.game.redeals - 1)
    left |= dict.fromkeys([*ordered[-1:], *names_in(deal, state.turned_to)], state.game.redeals)
    really_left = passes - 1 - piles.redeals if passes else inf
    return all(
        left.get(card, -1) >= really_left - redeals
        for card, redeals in redeals_to_bring_up(piles, deal.draw).items()
        if card in ordered and redeals <= really_left
    )


def has_parts_of(deal, state, piles):
    """Whether each column is an unbroken part of a different real one, but for anonymous names."""
    anonymous = names_in(deal, deal.anonymous(state))

    def spelt(run):
        return "".join(f"<{kind_of(name) if name in anonymous else name}>" for name in run)

    def fit(parts, runs):
        return not parts or any(
            parts[0] in run and fit(parts[1:], runs[:place] + runs[place + 1 :])
            for place, run in enumerate(runs)
        )

    lying_on = {
        deal.under(card, state): name for name, card in deal.card.items() if card & state.columns
    }
    parts = [[root] for root in names_in(deal, state.roots)]
    for part in parts:
        while above := lying_on.get(deal.card[part[-1]]):
            part.append(above)
    is_whole = sum(map(len, parts)) == state.columns.bit_count()
    return is_whole and fit([*map(spelt, parts)], [*map(spelt, piles.columns)])


def follow(deal, passes, steps, rng):
    """Lemmas 4 to 6, by way of the state that says most. Returns how often it had to move.

    Each step has some positions that one move leads to, of which play goes on from the last.
    """
    state, moved = in_game(deal, deal.start, an_easier_game(deal.start.game, rng)), 0
    for positions in steps:
        if rng.random() < 0.03:
            state = in_game(deal, state, an_easier_game(state.game, rng))
        # A forger may put a T on any card that is still where it started.
        forged = rng.getrandbits(52) & rng.getrandbits(52) & rng.getrandbits(52)
        state = state._replace(
            turned_to=(state.turned_to | forged) & deal.pack & ~(state.up | state.columns)
        )
        moves = [*successors(deal, state)]
        moves += [each for card, joined in moves if not card for each in successors(deal, joined)]
        candidates = [state, *(in_game(deal, after, after.game) for _, after in moves)]
        for piles in positions:
            fitting = [each for each in candidates if describes(deal, each, piles, passes)]
            assert fitting, (state, piles)
        moved += state not in fitting
        state = max(fitting, key=lambda each: each.up.bit_count() + each.columns.bit_count())
    return moved


@every_rule_set
@pytest.mark.quick_cases(4)
def test_a_state_keeps_up_with_random_play_in_miniature(rules, effort):
    moved, rng = 0, random.Random(rules_id(rules))
    for seed in rng.sample(range(10**6), effort * 12):
        miniature = Miniature(seed, "A234567"[: 3 + seed % 5], rules)
        deal, steps = deal_of(miniature), []
        for _ in range(25):
            choices = [*miniature.after_each_move(miniature.start)]
            miniature.wander(1, rng)
            steps.append([*choices, miniature.start])
        moved += follow(deal, rules.passes, steps, rng)
    assert moved > 5


@every_rule_set
@pytest.mark.quick_cases(4)
def test_a_state_keeps_up_with_the_reference_engine(rules, effort):
    moved, rng = 0, random.Random(rules_id(rules))
    for seed in rng.sample(range(10**6), effort * 5):
        start = (
            scattered(rules, seed, longest_run=rng.choice([4, 30])) if seed % 3 else cf.deal(seed)
        )
        play, steps = cf.Game(start, rules=rules), []
        while len(steps) < 100 and (moves := play.legal_moves()):
            play.push(rng.choice(moves))
            now = play.position
            up = frozenset(PACK) - {*now.reserve, *now.waste, *now.stock}.union(*now.columns)
            steps.append([Piles(up, now.reserve, now.columns, now.waste, now.stock, now.redeals)])
        moved += follow(Deal(start.to_dict(), rules.to_dict()), rules.passes, steps, rng)
    assert moved


def test_a_run_is_never_put_on_its_own_top():
    """That would free a column, which only a column of all 26 kinds could be tempted to."""
    rules = cf.Rules.preset("classic")
    ring = [rank + "SH"[place % 2] for place, rank in enumerate("KQJT98765432A" * 2)]
    rest = [card for card in PACK if card not in ring and card != "AC"]
    position = cf.Position(
        base="A", foundations=["AC"], reserve=[], columns=[ring, [], [], []], waste=[], stock=rest
    )
    deal = Deal(position.to_dict(), rules.to_dict())
    moved = {deal.name(card) for card, _ in successors(deal, deal.start)}
    assert moved
    assert ring[0] not in moved
