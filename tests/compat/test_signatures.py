"""A refactor must leave these alone. A change to a search updates them, and says so."""

import json

import pytest

from compat.signatures import CASES, FILE, name_of

PINNED = json.loads(FILE.read_text())


@pytest.mark.parametrize(("signature", "rules"), CASES, ids=[name_of(*case) for case in CASES])
def test_signature(signature, rules, build):
    assert signature(rules) == PINNED[name_of(signature, rules)]
