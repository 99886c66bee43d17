"""Plain searches over the reference engine, with which the analyses are compared."""

import random
from collections import deque
from functools import cache
from itertools import islice

import canfield as cf
from canfield._core.native import Snapshot
from canfield._model.cards import DRAW_CODE
from canfield._model.rows import join_row, split_row
from canfield._model.rules import PRESETS as NAMED
from support.positions import ALL_RULES, scattered

PRESETS = [cf.Rules.preset(name) for name in NAMED]
# Every value of every field, in many combinations.
MIXED_RULES = random.Random(0).sample([each for each in ALL_RULES if each not in PRESETS], 24)


def successors(snapshot, rules):
    """For each legal move: whether it moves a card, the cards that are then up, and the result."""
    for code in snapshot.piles(rules).legal_moves():
        piles = snapshot.piles(rules)
        piles.play(code)
        base, (reserve, *columns, waste, stock, up) = split_row(piles.row(), range(52))
        row = join_row(base, [reserve, *sorted(columns), waste, stock, up])
        redeals = 0 if rules.passes is None else piles.redeals
        yield code < DRAW_CODE, piles.cards_up(), Snapshot(row, redeals)


def fewest_moves(position, rules, *, count_turns, at_most, max_positions):
    """By breadth-first search. It drops only what can't win in time even if every move goes up."""
    start = Snapshot.of(position)
    queue = deque([(0, start.piles(rules).cards_up(), start)])
    done = set()
    while queue and len(done) < max_positions:
        length, cards_up, snapshot = queue.popleft()
        if cards_up == 52:
            return length
        if snapshot in done:
            continue
        done.add(snapshot)
        for moves_a_card, up, after in successors(snapshot, rules):
            if not (moves_a_card or count_turns):
                queue.appendleft((length, up, after))
            elif length + 1 + 52 - up <= at_most:
                queue.append((length + 1, up, after))
    assert queue, "no line is as short as was claimed"
    return None


def reachable_piles(position, rules, *, max_positions):
    """Every position that play can lead to, or None if there are too many."""
    unexplored = [Snapshot.of(position)]
    seen = set(unexplored)
    while unexplored:
        fresh = {after for *_, after in successors(unexplored.pop(), rules)} - seen
        seen |= fresh
        unexplored += fresh
        if len(seen) > max_positions:
            return None
    return [snapshot.piles(rules) for snapshot in seen]


@cache
def winnable(rules, count):
    """Results that are won without much search: for deals if the rules let any, and odd ones."""

    def won(positions):
        results = (cf.solve(position, rules=rules, max_nodes=3000) for position in positions)
        return (result for result in results if result.verdict == "won")

    found = list(islice(won(range(2 * count)), count // 2))
    found += islice(won(scattered(rules, seed) for seed in range(5000)), count - len(found))
    assert len(found) == count
    return found


def played(position, moves, rules):
    check = cf.verify(position, moves, rules=rules)
    assert check.legal
    return check.position


def length(moves):
    return sum(move.card is not None for move in moves)
