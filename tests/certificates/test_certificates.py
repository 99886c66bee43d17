"""Making certificates, and what the checker makes of sound, damaged and forged ones."""

import ast
import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import canfield as cf
from canfield import _checker
from support import ROOT
from support.positions import UNRESTRICTED_RULES, random_play, rules_id, scattered, wrapped

LOST = 36  # under canfield, and so under demon


@pytest.fixture
def certificate():
    return cf.certify(LOST)


def small_certificates(deals, rules, most_states=400):
    batch = cf.solve_many(deals, rules=rules, max_nodes=most_states)
    found = (cf.certify(deals[index], rules=rules) for index in np.flatnonzero(batch.lost))
    return (each for each in found if len(each["states"]) <= most_states)


@pytest.mark.parametrize("rules", UNRESTRICTED_RULES, ids=rules_id)
@pytest.mark.quick_cases(3)
def test_losses_are_certified_from_any_position(rules, effort):
    deals = range(effort * (1200 if rules.base_cards == "free" and rules.draw == 1 else 150))
    positions = [scattered(rules, seed, longest_run=4 + seed % 30) for seed in range(effort * 200)]
    positions += [random_play(rules, seed, 60).position for seed in range(effort * 20)]
    if rules.base_cards == "free":
        positions += [wrapped(seed) for seed in range(effort * 30)]
    for some in deals, positions:
        checks = [cf.check_certificate(each) for each in small_certificates(some, rules)]
        assert len(checks) >= 3
        assert {check.reason for check in checks} == {None}


def test_each_build_certifies(build):
    assert cf.check_certificate(cf.certify(LOST, rules="demon"))


def test_a_certificate_of_format_1_stays_sound():
    assert cf.check_certificate(ROOT / "tests/data/certificate-1.json")


@pytest.mark.parametrize("rules", ["demon", "canfield"])
def test_no_state_can_be_spared(rules):
    removed = levels = 0
    for certificate in small_certificates(range(900), rules, most_states=50):
        states = certificate["states"]
        assert cf.check_certificate(certificate | {"states": states[::-1]})
        levels = max(levels, len({state.split()[0] for state in states}))
        for state in states:
            check = cf.check_certificate(certificate | {"states": [*{*states} - {state}]})
            assert "no state covers" in check.reason
            removed += 1
    assert removed > 80
    assert levels >= 2


def test_it_proves_nothing_of_a_winnable_deal_or_easier_rules():
    refused = 0
    for certificate in small_certificates(range(700), "demon", most_states=100):
        position = cf.Position.from_dict(certificate["position"])
        stock = list(position.stock)
        forgeries = [
            {"rules": cf.Rules.preset("demon", **change).to_dict()}
            for change in ({"draw": 1}, {"draw": 2}, {"take_back": True}, {"base_cards": "free"})
        ]
        forgeries += [
            {"position": position.to_dict() | change}
            for change in (
                {"stock": stock[1:] + stock[:1]},
                {"waste": stock[:1], "stock": stock[1:]},
                {"reserve": [*position.reserve[-2::-1], position.reserve[-1]]},
            )
        ]
        for forged in (certificate | each for each in forgeries):
            moved, rules = cf.Position.from_dict(forged["position"]), cf.Rules(**forged["rules"])
            if cf.solve(moved, rules=rules).verdict == "won":
                assert "no state covers" in cf.check_certificate(forged).reason
                refused += 1
    assert refused > 100


def test_a_set_that_is_closed_may_hold_no_win():
    position = cf.Position.parse(
        "Foundations: KC KD KH QS\nReserve:\nTableau: [KS] [] [] []\nStock:\nBase: A"
    )
    states = ["0 " + "F" * 51 + "C", "0 " + "F" * 52]
    rules = cf.Rules.preset("demon").to_dict()
    forged = {"format": 1, "rules": rules, "position": position.to_dict(), "states": states}
    assert cf.check_certificate(forged).reason == "state 2 is a win"


@pytest.mark.parametrize(
    ("part", "change", "reason"),
    [
        ("", {"format": 2}, "only format 1"),
        ("", {"format": True}, "only format 1"),
        ("", {"states": None}, "states: expected a list"),
        ("", {"states": []}, "no state covers the position itself"),
        ("", {"states": [7]}, "state 1 is not a level"),
        ("", {"states": ["35 " + "." * 52]}, "state 1 is not a level"),
        ("", {"states": ["3 " + "." * 52 + "\n"]}, "state 1 is not a level"),
        ("", {"states": ["3 " + "." * 52, "3 T" + "." * 51]}, "state 2 differs"),
        ("", {"rules": "demon"}, "rules: expected just these fields"),
        ("", {"position": None}, "position: expected just these fields"),
        ("rules", {"jokers": 2}, "rules: expected just these fields"),
        ("rules", {"draw": 0}, "draw is malformed"),
        ("rules", {"take_back": 0}, "take_back is malformed"),
        ("rules", {"base_cards": ["free"]}, "base_cards is malformed"),
        ("position", {"base": ""}, "base is malformed"),
        ("position", {"columns": [["TS"], ["AH"], ["6C"]]}, "columns is malformed"),
        ("position", {"waste": [["2C"]]}, "waste is malformed"),
        ("position", {"stock": []}, "each card once"),
        ("position", {"foundations": ["5C", "5C"]}, "each card once"),
        ("position", {"columns": [["TS", "AH"], [], ["6C"], ["JD"]]}, "isn't built"),
        ("position", {"columns": [["JD", "TS"], ["AH"], ["6C"], []]}, "empty beside"),
    ],
)
def test_nothing_in_it_is_trusted(certificate, part, change, reason):
    (certificate[part] if part else certificate).update(change)
    check = cf.check_certificate(certificate)
    assert not check
    assert reason in check.reason


@pytest.mark.parametrize("other", [None, [], 3, {}, cf.deal(LOST)])
def test_what_is_no_certificate_is_refused(other):
    assert "this is no certificate" in cf.check_certificate(other).reason


def test_too_many_states_are_refused_or_not_made(certificate, monkeypatch):
    monkeypatch.setattr(_checker, "MAX_STATES", 3)
    monkeypatch.setattr("canfield._solver.certificates.MAX_STATES", 3)
    assert "limit of 3" in cf.check_certificate(certificate).reason
    with pytest.raises(cf.NoCertificateError, match="limit of 3 states"):
        cf.certify(LOST)


@pytest.mark.parametrize("preset", ["strict", "classic", "pysol", "rainfall", "casino"])
def test_harder_rules_have_the_certificates_of_the_easier(preset):
    rules = cf.Rules.preset(preset)
    easier = cf.Rules.preset(preset, runs="any", spaces="any", passes=None)
    deals = range(600 if rules.draw == 1 else 60)
    position = next(small_certificates(deals, easier))["position"]
    certificate = cf.certify(cf.Position.from_dict(position), rules=rules)
    assert certificate["rules"] == rules.to_dict()
    assert cf.check_certificate(certificate)


@pytest.mark.parametrize("rules", ["strict", "classic", "casino"])
def test_a_loss_that_needs_the_harder_rules_has_none(rules):
    easier = cf.Rules.preset(rules, runs="any", spaces="any", passes=None)
    own = cf.solve_many(range(30), rules=rules, max_nodes=2000)
    seed = np.flatnonzero(own.lost & cf.solve_many(range(30), rules=easier).won)[0]
    with pytest.raises(cf.NoCertificateError, match="it can be won once any run may move"):
        cf.certify(seed, rules=rules)


@pytest.mark.parametrize(
    ("seed", "limits", "message", "limit"),
    [
        (1, {}, "it can be won under canfield", None),
        (LOST, {"max_nodes": 2}, "ran out of nodes", "nodes"),
        (LOST, {"max_nodes": 100}, "ran out of nodes", "nodes"),  # which is enough to solve it
        (LOST, {"memory": "200K"}, "ran out of memory", "memory"),
    ],
)
def test_it_says_why_there_is_none(seed, limits, message, limit):
    with pytest.raises(cf.NoCertificateError, match=message) as raised:
        cf.certify(seed, **limits)
    assert pickle.loads(pickle.dumps(raised.value)).limit == limit


def test_the_checker_stands_alone(certificate, tmp_path):
    source = Path(_checker.__file__).read_text()
    nodes = list(ast.walk(ast.parse(source)))
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    imported |= {node.names[0].name for node in nodes if isinstance(node, ast.Import)}
    assert {name.partition(".")[0] for name in imported} <= sys.stdlib_module_names

    (tmp_path / "checker.py").write_text(source)
    for states, status, words in (None, 0, "Lost, as"), (-1, 1, "Refused: "):
        given = certificate | {"states": certificate["states"][:states]}
        (tmp_path / "lost.json").write_text(json.dumps(given))
        command = [sys.executable, "-IS", "checker.py", "lost.json"]
        ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert ended.returncode == status
        assert (ended.stdout + ended.stderr).startswith(words)
