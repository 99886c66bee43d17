import json

import pytest

import canfield as cf
from support import DATA

VERDICTS = json.loads((DATA / "verdicts.json").read_text())


def rules_named(name):
    preset, change = name.split("-")
    return cf.Rules.preset(preset, **{change[:-1]: int(change[-1])})


@pytest.mark.parametrize("name", VERDICTS)
def test_reference_verdicts_are_reproduced(name, build):
    known = VERDICTS[name]
    seeds = range(known["below"]) if "below" in known else sorted(known["won"] + known["lost"])
    rules = rules_named(name)
    batch = cf.solve_many(seeds, rules=rules, scheme="solvitaire", verify=True)
    assert not batch.unknown.any()
    assert batch.seeds[batch.lost].tolist() == known["lost"]


@pytest.mark.parametrize("name", [name for name in VERDICTS if "most_cards" in VERDICTS[name]])
def test_reference_scores_are_reproduced(name):
    known = VERDICTS[name]["most_cards"]
    rules = rules_named(name)
    batch = cf.solve_many(
        map(int, known), rules=rules, scheme="solvitaire", best_score=True, verify=True
    )
    assert batch.optimal.all()
    assert batch.cards.tolist() == list(known.values())
