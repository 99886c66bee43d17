"""Making certificates, and what the checker makes of sound, damaged and forged ones."""

import ast
import json
import pickle
import random
import re
import subprocess
import sys
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import canfield as cf
from canfield import _checker
from canfield._core.limits import Limits
from canfield._core.native import Snapshot, make_solver
from support import ROOT
from support.positions import (
    ALL_RULES,
    UNRESTRICTED_RULES,
    buried,
    random_play,
    rules_id,
    scattered,
    wrapped,
)

LOST = 36  # under canfield, and so under demon


@pytest.fixture
def certificate():
    return cf.certify(LOST)


def small_certificates(deals, rules, most_states=400):
    batch = cf.solve_many(deals, rules=rules, max_nodes=most_states)
    for index in np.flatnonzero(batch.lost):
        try:
            found = cf.certify(deals[index], rules=rules, max_nodes=100 * most_states)
        except cf.NoCertificateError as error:
            if not error.limit:
                raise
        else:
            if len(found["states"]) <= most_states:
                yield found


def games_in(certificate):
    """Whether each of its games counts the passes, and whether it is linked."""
    return {("/" in state, "*" in state) for state in certificate["states"]}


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


@pytest.mark.parametrize(
    "rules", [r for r in ALL_RULES if r not in UNRESTRICTED_RULES], ids=rules_id
)
@pytest.mark.quick_cases(6)
def test_just_the_losses_are_certified_under_restricted_rules(rules, exhaustive, effort):
    rng, found = random.Random(rules_id(rules)), Counter()
    for seed in rng.sample(range(10**6), effort * 60):
        makers = [buried, partial(scattered, rules, most_up=11, longest_run=4 + seed % 30)]
        start = rng.choice(makers + [wrapped] * (rules.base_cards == "free"))(seed)
        position = random_play(rules, seed, rng.choice([0, 5, 25]), start).position
        if (cards := exhaustive(position, rules, 2000)) is not None:
            # The core alone, so that neither the solver nor easier rules are asked first.
            solver = make_solver(rules, Limits(3000 if cards == 52 else None))
            proof = solver.certify(*Snapshot.of(position))
            assert (proof.verdict == "lost") == (cards < 52), position
            found[proof.verdict] += 1
            if cards < 52:
                certificate = cf.certify(position, rules=rules)
                assert cf.check_certificate(certificate).reason is None, position
                unlifted = certificate | {"format": 2, "states": proof.states.splitlines()}
                assert cf.check_certificate(unlifted).reason is None, position
    assert found["lost"]


@pytest.mark.parametrize(
    ("rules", "seeds", "game"),
    [
        ("classic", 20, (False, True)),
        ("casino", 12, (True, False)),
        (cf.Rules.preset("canfield", passes=3), 12, (True, False)),
        (cf.Rules.preset("classic", passes=3), 300, (True, True)),
    ],
)
def test_a_loss_that_needs_a_restricted_rule_is_proved_in_a_game_that_has_it(rules, seeds, game):
    certificate = next(c for c in small_certificates(range(seeds), rules) if game in games_in(c))
    assert certificate["format"] == 2
    assert cf.check_certificate(certificate)


def test_each_build_certifies(build):
    for seed, rules in (LOST, "demon"), (2, "casino"):
        assert cf.check_certificate(cf.certify(seed, rules=rules))


@pytest.mark.parametrize("name", ["1", "2-links", "2-passes"])
def test_a_stored_certificate_stays_sound(name):
    assert cf.check_certificate(ROOT / f"tests/data/certificate-{name}.json")


@pytest.mark.parametrize(
    ("rules", "seeds"),
    [("demon", 900), ("canfield", 900), ("classic", 400), (cf.Rules(passes=3), 60)],
)
def test_no_state_can_be_spared(rules, seeds):
    removed = games = 0
    for certificate in small_certificates(range(seeds), rules, most_states=50):
        states = certificate["states"]
        assert cf.check_certificate(certificate | {"states": states[::-1]})
        games = max(games, len({state.split()[0] for state in states}))
        for state in states:
            check = cf.check_certificate(certificate | {"states": [*{*states} - {state}]})
            assert "no state covers" in check.reason
            removed += 1
    assert removed > 50
    assert games >= 2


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


def relabelled(states, **change):
    """As a forger would have them, to go with the new rules."""
    if "passes" not in change:
        return states
    if change["passes"] is None:
        return [re.sub(r"/\d+", "", state) for state in states]
    return [re.sub(r"(?<=/)\d+", lambda left: str(int(left[0]) + 1), state) for state in states]


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("rules", "changes"),
    [
        ("casino", [{"passes": 2}, {"passes": None}]),
        (cf.Rules.preset("demon", passes=2), [{"passes": 3}, {"draw": 1}]),
        (cf.Rules.preset("canfield", passes=3), [{"passes": 4}, {"passes": None}]),
        ("classic", [{"runs": "top-or-whole"}, {"runs": "any", "spaces": "any"}]),
        (cf.Rules.preset("classic", passes=3), [{"passes": 4}, {"runs": "any", "spaces": "any"}]),
    ],
)
def test_it_proves_nothing_with_one_more_pass_or_a_freer_rule(rules, changes):
    refused = Counter()
    for certificate in small_certificates(range(1500), rules, most_states=300):
        if len(refused) == len(changes) and min(refused.values()) >= 3:
            break
        position = cf.Position.from_dict(certificate["position"])
        for number, change in enumerate(changes):
            freer = certificate["rules"] | change
            if cf.solve(position, rules=cf.Rules(**freer), max_nodes=3000):
                refused[number] += 1
                unlinked = [
                    state.replace("*", "").replace("S", "C") for state in certificate["states"]
                ]
                for states in certificate["states"], unlinked:
                    for forged in states, relabelled(states, **change):
                        assert not cf.check_certificate(
                            certificate | {"rules": freer, "states": forged}
                        )
    assert len(refused) == len(changes)


def test_it_proves_nothing_of_a_position_with_a_redeal_more_or_a_turn_fewer():
    rules, refused = cf.Rules.preset("canfield", passes=3), Counter()
    for seed in range(60):
        game = cf.Game(seed, rules=rules)
        for move in ["draw"] * 12 + ["redeal"] + ["draw"] * (seed % 6):
            game.push(move)
        for certificate in small_certificates([game.position], rules):
            now = certificate["position"]
            changes = {"redeals": 0}, {"waste": [], "stock": now["waste"] + now["stock"]}
            for number, earlier in enumerate(now | change for change in changes):
                if cf.solve(cf.Position.from_dict(earlier), rules=rules):
                    assert not cf.check_certificate(certificate | {"position": earlier})
                    refused[number] += 1
    assert len(refused) == 2


def test_a_damaged_state_is_judged_without_a_crash():
    rng, reasons = random.Random(0), set()
    for name in "links", "passes":
        certificate = json.loads((ROOT / f"tests/data/certificate-2-{name}.json").read_text())
        for _ in range(100):
            game, letters = rng.choice(certificate["states"]).split()
            noise = rng.random()
            letters = [rng.choice("FRCCSST.") if rng.random() < noise else old for old in letters]
            damaged = f"{rng.choice([game, '0*', '9', '34/3*'])} {''.join(letters)}"
            states = [damaged, *certificate["states"]]
            reasons.add(cf.check_certificate(certificate | {"states": states}).reason)
    assert len(reasons) > 10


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
        ("", {"format": 3}, "only formats 1 and 2"),
        ("", {"format": True}, "only formats 1 and 2"),
        ("", {"states": None}, "states: expected a list"),
        ("", {"states": []}, "no state covers the position itself"),
        ("", {"states": [7]}, "state 1 is not a game"),
        ("", {"states": ["35 " + "." * 52]}, "state 1 is not a game"),
        ("", {"states": ["33/2 " + "." * 52]}, "state 1 is not a game"),
        ("", {"states": ["34*/2 " + "." * 52]}, "state 1 is not a game"),
        ("", {"states": ["34/100 " + "." * 52]}, "state 1 is not a game"),
        ("", {"states": ["3 " + "." * 52 + "\n"]}, "state 1 is not a game"),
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


def test_too_many_states_are_refused(certificate, monkeypatch):
    monkeypatch.setattr(_checker, "MAX_STATES", 3)
    assert "limit of 3" in cf.check_certificate(certificate).reason


@pytest.mark.slow
def test_a_proof_that_the_checker_would_refuse_for_its_size_is_not_made():
    with pytest.raises(cf.NoCertificateError, match=r"it is lost.*limit of 5,000,000") as raised:
        cf.certify(32, rules="casino", memory="2G")
    assert raised.value.limit == "size"


@pytest.mark.parametrize("preset", ["strict", "classic", "pysol", "rainfall", "casino"])
def test_a_loss_that_needs_no_restricted_rule_has_a_certificate_of_format_1(preset):
    rules = cf.Rules.preset(preset)
    easier = cf.Rules.preset(preset, runs="any", spaces="any", passes=None)
    deals = range(600 if rules.draw == 1 else 60)
    position = next(small_certificates(deals, easier))["position"]
    certificate = cf.certify(cf.Position.from_dict(position), rules=rules)
    assert (certificate["format"], certificate["rules"]) == (1, rules.to_dict())
    assert cf.check_certificate(certificate)


@pytest.mark.parametrize(
    ("seed", "limits", "message", "limit"),
    [
        (1, {}, "it can be won under canfield", None),
        (LOST, {"max_nodes": 2}, "ran out of nodes", "nodes"),
        (
            LOST,
            {"max_nodes": 100},
            "so large that the search ran out of nodes",
            "nodes",
        ),  # which is enough to solve it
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

    assert source.count("\n") <= 650

    (tmp_path / "checker.py").write_text(source)
    (tmp_path / "lost.json").write_text(json.dumps(certificate))
    (tmp_path / "casino.json").write_text(json.dumps(cf.certify(2, rules="casino")), "utf-16")
    (tmp_path / "short.json").write_text(
        json.dumps(certificate | {"states": certificate["states"][1:]})
    )
    for names, status, words in [
        ("lost.json", 0, r"^Lost, as \d+ states prove"),
        ("short.json", 1, r"^Refused: "),
        ("lost.json casino.json", 0, r"^lost.json: Lost.*casino.json: Lost.*2 of 2"),
        ("short.json none.json lost.json", 1, r"1 of 3.*short.json: Refused.*none.json: Refused"),
        ("", 1, r"^Give the paths"),
    ]:
        command = [sys.executable, "-IS", "checker.py", *names.split()]
        ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert ended.returncode == status
        assert re.search(words, ended.stdout + ended.stderr, re.DOTALL)
