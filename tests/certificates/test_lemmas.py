"""The checker's games against the real one. Nothing here calls the core."""

import random
from collections import Counter

import pytest

import canfield as cf
from canfield._checker import Game, Moves
from canfield._model.cards import PACK
from support.miniatures import Miniature, Piles
from support.positions import UNRESTRICTED_RULES, rules_id, scattered

every_rule_set = pytest.mark.parametrize("rules", UNRESTRICTED_RULES, ids=rules_id)


def at_level(game, state, level):
    """The state that a certificate would have to list."""
    ((_, letters),) = game.spellings(state, [level])
    return game.read(level, letters)._replace(turned_to=state.turned_to - game.free[level])


def is_won_at(game, level):
    unsearched = [at_level(game, game.start, level)]
    seen = set(unsearched)
    while unsearched:
        if game.is_won(state := unsearched.pop()):
            return True
        new = dict.fromkeys(at_level(game, after, level) for _, after in Moves(game, state))
        unsearched += sorted((each for each in new if each not in seen), key=lambda s: len(s.up))
        seen.update(new)
    return False


@every_rule_set
@pytest.mark.parametrize("games", [30, pytest.param(600, marks=pytest.mark.slow)])
@pytest.mark.quick_cases(3)
def test_no_game_loses_what_a_literal_search_wins(rules, games, effort):
    found = Counter()
    for seed in range(effort * games):
        miniature = Miniature(seed, "A23456"[: 3 + seed % 4], rules)
        game = Game(miniature.as_position(), rules.to_dict(), miniature.ranks)
        found[winnable := miniature.can_be_won()] += 1
        if winnable:
            levels = {0, seed % len(game.talon), len(game.talon)}
            assert all(is_won_at(game, level) for level in levels), miniature.start
        elif winnable is False:
            found["proved"] += not is_won_at(game, len(game.talon))
    assert found[True] >= games / 3
    # A ring of so few kinds may close on itself, which makes even the exact game a little easier.
    assert found["proved"] >= max(0.9 * found[False], games / 30)


def can_be_brought_up(piles, draw):
    cards, waste, stock = set(), piles.waste, piles.stock
    for _ in range(2 * len(waste + stock) + 2):
        cards.update(waste[-1:])
        waste, stock = (waste + stock[:draw], stock[draw:]) if stock else ((), waste)
    return cards


def describes(game, state, piles):
    """The four conditions, as the page of lemmas has them."""
    free, in_columns = game.free[state.level], {card for run in piles.columns for card in run}
    roots = {run[0] for run in piles.columns if piles.reserve}

    def kinds(cards):
        return Counter((card[0], card[1] in "DH") for card in cards & free)

    return (
        (state.up - free, state.columns - free, state.roots)
        == (piles.up - free, in_columns - free, roots)
        and state.up <= piles.up
        and kinds(state.columns) <= kinds(in_columns)
        and can_be_brought_up(piles, game.draw) - free <= Moves(game, state).in_hand
    )


def follow(game, steps, rng):
    """Lemmas 4 and 5, by way of the state that says most. Returns how often it had to move.

    Each step has some positions that one move leads to, of which play goes on from the last.
    """
    state, moved = at_level(game, game.start, rng.randint(0, len(game.talon))), 0
    for positions in steps:
        if rng.random() < 0.05:
            state = at_level(game, state, rng.randint(0, state.level))
        # A forger may put a T on any card that is still where it started.
        unplayed = [card for card in game.pack if card not in state.up | state.columns]
        state = state._replace(
            turned_to=state.turned_to.union(rng.sample(unplayed, len(unplayed) // 4))
        )
        successors = list(Moves(game, state))
        joined = [after for kind, after in successors if kind not in game.pack]
        successors += [each for after in joined for each in Moves(game, after)]
        candidates = [state, *(at_level(game, after, state.level) for _, after in successors)]
        for piles in positions:
            fitting = [each for each in candidates if describes(game, each, piles)]
            assert fitting, (state, piles)
        moved += state not in fitting
        state = max(fitting, key=lambda each: len(each.up) + len(each.columns))
    return moved


@every_rule_set
@pytest.mark.quick_cases(2)
def test_a_state_keeps_up_with_random_play_in_miniature(rules, effort):
    moved = 0
    for seed in range(effort * 40):
        miniature, rng = Miniature(seed, "A234567"[: 3 + seed % 5], rules), random.Random(seed)
        steps = [[miniature.start]]
        for _ in range(30):
            steps.append([*miniature.after_each_move(steps[-1][-1])])
            # Play that builds more than it sends up makes long columns.
            steps[-1].append(max(steps[-1], key=lambda each: rng.random() - len(each.up) / 3))
        game = Game(miniature.as_position(), rules.to_dict(), miniature.ranks)
        moved += follow(game, steps, rng)
    assert moved > 40


@every_rule_set
@pytest.mark.quick_cases(2)
def test_a_state_keeps_up_with_the_reference_engine(rules, effort):
    moved = 0
    for seed in range(effort * 12):
        start, rng = scattered(rules, seed) if seed % 3 else cf.deal(seed), random.Random(seed)
        play, steps = cf.Game(start, rules=rules), []
        while len(steps) < 120 and (moves := play.legal_moves()):
            play.push(rng.choice(moves))
            now = play.position
            down = {*now.reserve, *now.waste, *now.stock}.union(*now.columns)
            up = frozenset(PACK) - down
            steps.append([Piles(up, now.reserve, now.columns, now.waste, now.stock)])
        moved += follow(Game(start.to_dict(), rules.to_dict()), steps, rng)
    assert moved > 50
