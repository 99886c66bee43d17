"""The core's literal board against the reference engine, move for move."""

from dataclasses import replace

import pytest

import canfield as cf
from canfield._core.native import decode_line, make_solver
from canfield._model.position import to_row
from support.literal import MIXED_RULES, PRESETS
from support.positions import rules_id, scattered


def first_chances(position, rules):
    """Each card move that turning the stock can make legal, after the fewest turns."""
    game, lines = cf.Game(position, rules=rules), {}
    while game.moves.count("redeal") < 2:
        legal = game.legal_moves()
        for move in legal:
            if move.card and is_worth_offering(move, position):
                lines.setdefault(move, (*game.moves, move))
        if not legal or legal[-1].card:
            break
        game.push(legal[-1])
    return set(lines.values())


def is_worth_offering(move, position):
    """Of the spaces, the core offers only the first, and not to a whole column."""
    columns = position.columns
    if move.column is None or columns[move.column - 1]:
        return True
    return columns.index(()) == move.column - 1 and all(c[:1] != (move.card,) for c in columns)


@pytest.mark.parametrize("rules", PRESETS + MIXED_RULES, ids=rules_id)
def test_the_steps_are_the_legal_moves(rules):
    solver, compared = make_solver(rules), 0
    for seed in range(30):
        position = scattered(rules, seed, longest_run=(4, 30)[seed % 2])
        position = replace(position, redeals=seed % (rules.passes or 1))
        steps = list(map(decode_line, solver.steps(to_row(position), position.redeals)))
        assert sorted(steps) == sorted(first_chances(position, rules)), position.to_text()
        compared += len(steps)
    assert compared > 30
