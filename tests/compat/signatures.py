"""Counts and digests that a refactor must leave alone, and that every build must agree on.

Unlike verdicts, they are no promise to users. After a change to a search, `make signatures`
writes them anew, and the commit says so.
"""

import json
import zlib
from pathlib import Path

import canfield as cf
from canfield._core.limits import Limits
from canfield._core.native import decode_line, make_solver
from canfield._model.position import to_row
from canfield._model.rules import PRESETS
from support.positions import rules_id, scattered

FILE = Path(__file__).with_name("signatures.json")
RULES = [
    *PRESETS.values(),
    cf.Rules(draw=1),
    cf.Rules(draw=2, passes=2, runs="top-or-whole", spaces="waste"),
]


def starts(rules, count):
    """Deals, and odd positions with long runs and spaces."""
    return [
        position
        for seed in range(count)
        for position in (cf.deal(seed), scattered(rules, seed, longest_run=(4, 30)[seed % 2]))
    ]


def digest(lines):
    """How many moves there are, and a checksum of them."""
    lines = list(lines)
    return [sum(map(len, lines)), zlib.crc32("\n".join(map(" ".join, lines)).encode())]


def literal_perft(rules):
    """The lines of each length in the reference engine, draws and redeals included."""

    def lines(position, depth):
        moves = cf.Game(position, rules=rules).legal_moves()
        if depth == 1:
            return len(moves)
        after = (cf.verify(position, [move], rules=rules).position for move in moves)
        return sum(lines(each, depth - 1) for each in after)

    return [sum(lines(each, depth) for each in starts(rules, 4)) for depth in (1, 2, 3)]


def packed_perft(rules):
    solver = make_solver(rules)
    rows = [to_row(position) for position in starts(rules, 10)]
    return [sum(solver.perft(row, depth) for row in rows) for depth in (1, 3, 5)]


def nodes(rules):
    return int(cf.solve_many(range(60), rules=rules, max_nodes=50_000).nodes.sum())


def nodes_with_no_limit(rules):
    return int(cf.solve_many(range(1000), rules=rules).nodes.sum())


def raw_lines(rules):
    solver = make_solver(rules, Limits(10_000), tidy=False)
    found = (solver.solve(to_row(position), 0).line for position in starts(rules, 60))
    return digest(decode_line(line) for line in found)


def tidied_lines(rules):
    batch = cf.solve_many(starts(rules, 60), rules=rules, solutions=True, max_nodes=10_000)
    return digest(map(batch.moves, range(len(batch))))


def best_scores(rules):
    found = [cf.best_score(each, rules=rules, max_nodes=5000) for each in starts(rules, 15)]
    return [sum(each.nodes for each in found), *digest(each.moves for each in found)]


def shortest_wins(rules, **counting):
    found = [
        cf.shortest(each, rules=rules, max_nodes=30_000, **counting) for each in starts(rules, 10)
    ]
    totals = [sum(each.nodes for each in found), sum(each.lower_bound for each in found)]
    return [*totals, *digest(each.moves for each in found)]


def fewest_moves(rules):
    return shortest_wins(rules, count_turns=True)


def hints(rules):
    found = [cf.analyse(each, rules=rules, max_nodes=20_000) for each in starts(rules, 10)]
    said = ([*each.line, *each.verdicts.values(), each.reason] for each in found)
    return [sum(each.nodes for each in found), *digest(said)]


def quick_games(rules):
    return digest(
        cf.play_fair(each, rules=rules, strength="quick", seed=seed).moves
        for seed, each in enumerate(starts(rules, 30))
    )


def strong_games(rules):
    return digest(cf.play_fair(each, rules=rules).moves for each in starts(rules, 2))


def grades(rules):
    return [round(50 * cf.difficulty(each, rules=rules).score) for each in starts(rules, 4)]


SIGNATURES = [
    literal_perft,
    packed_perft,
    nodes,
    raw_lines,
    tidied_lines,
    best_scores,
    shortest_wins,
    fewest_moves,
    hints,
    quick_games,
    strong_games,
    grades,
]
CASES = [(signature, rules) for signature in SIGNATURES for rules in RULES] + [
    (nodes_with_no_limit, cf.Rules.preset(name, draw=draw))
    for name, draw in [("demon", 3), ("demon", 2), ("demon", 1), ("canfield", 3), ("canfield", 1)]
]


def name_of(signature, rules):
    return f"{signature.__name__} under {rules_id(rules)}"


if __name__ == "__main__":
    lines = [f'"{name_of(s, r)}": {json.dumps(s(r))}' for s, r in CASES]
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")
