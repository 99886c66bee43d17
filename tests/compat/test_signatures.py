"""A refactor must leave these alone. A change to a search updates them, and says so."""

import json

import pytest

import canfield as cf
from compat.signatures import FILE, RULES, SIGNATURES, name_of
from support.positions import rules_id

PINNED = json.loads(FILE.read_text())


@pytest.mark.parametrize("rules", RULES, ids=rules_id)
@pytest.mark.parametrize("signature", SIGNATURES)
def test_signature(signature, rules, build):
    assert signature(rules) == PINNED[name_of(signature, rules)]


@pytest.mark.parametrize(
    ("preset", "draw", "nodes"),
    [
        ("demon", 3, 800840),
        ("demon", 2, 180878),
        ("demon", 1, 15963),
        ("canfield", 3, 670134),
        ("canfield", 1, 19855),
    ],
)
def test_node_signature(preset, draw, nodes, build):
    batch = cf.solve_many(range(1000), rules=cf.Rules.preset(preset, draw=draw))
    assert batch.nodes.sum() == nodes
