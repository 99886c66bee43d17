import json
from pathlib import Path

import pytest

import canfield as cf

VERDICTS = json.loads((Path(__file__).parent / "data" / "verdicts.json").read_text())


@pytest.mark.parametrize("name", VERDICTS)
def test_reference_verdicts_are_reproduced(name, build):
    preset, draw = name.split("-draw")
    known = VERDICTS[name]
    seeds = range(known["below"]) if "below" in known else sorted(known["won"] + known["lost"])
    rules = cf.Rules.preset(preset, draw=int(draw))
    batch = cf.solve_many(seeds, rules=rules, scheme="solvitaire", verify=True)
    assert not batch.unknown.any()
    assert batch.seeds[batch.lost].tolist() == known["lost"]


@pytest.mark.parametrize("name", [name for name in VERDICTS if "most_cards" in VERDICTS[name]])
def test_reference_scores_are_reproduced(name):
    preset, draw = name.split("-draw")
    known = VERDICTS[name]["most_cards"]
    rules = cf.Rules.preset(preset, draw=int(draw))
    batch = cf.solve_many(
        map(int, known), rules=rules, scheme="solvitaire", best_score=True, verify=True
    )
    assert batch.optimal.all()
    assert batch.cards.tolist() == list(known.values())


# A refactor must leave these alone. A change to the search updates them, and says so.
@pytest.mark.parametrize(
    ("preset", "draw", "nodes"),
    [
        ("demon", 3, 1448951),
        ("demon", 2, 432450),
        ("demon", 1, 69720),
        ("canfield", 3, 1342452),
        ("canfield", 1, 80746),
    ],
)
def test_node_signature(preset, draw, nodes, build):
    batch = cf.solve_many(range(1000), rules=cf.Rules.preset(preset, draw=draw))
    assert batch.nodes.sum() == nodes


@pytest.mark.parametrize(
    ("preset", "nodes"),
    [("strict", 85788), ("pysol", 304147), ("casino", 370851), ("rainfall", 553969)],
)
def test_node_signature_under_restricted_rules(preset, nodes, build):
    assert cf.solve_many(range(60), rules=preset, max_nodes=50_000).nodes.sum() == nodes
