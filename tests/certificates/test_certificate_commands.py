"""Certificates on the command line, and in surveys."""

import json
import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import canfield as cf
from canfield._bulk import solving
from canfield._core.engines import LOST
from canfield._files import certificates
from canfield._surveys import worker
from support.commands import invoke, run, run_json

pytestmark = pytest.mark.usefixtures("in_empty_folder")

FILE = Path("lost.json")
QUICK = cf.Rules.preset("demon", draw=1)


@pytest.fixture
def written():
    assert "Certificate: lost.json" in run(f"solve 36 --certificate {FILE}")
    return json.loads(FILE.read_text())


def test_a_certificate_is_checked_against_the_deal_and_the_rules(written):
    assert written == cf.certify(36)
    assert run(f"verify 36 {FILE}").startswith("Verified under canfield: it is lost")
    assert run_json("verify 36 - --rules strict", FILE.read_text())["lost"] is True
    assert "another position" in run(f"verify 1 {FILE}", status=1)
    found = run_json(f"verify 36 {FILE} --draw 1", status=1)
    assert found["lost"] is False
    assert "made under other rules (canfield)" in found["reason"]
    assert "give its seed or position" in run(f"verify {FILE}", status=2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_one_that_was_saved_again_is_the_same(written, encoding):
    states = written["states"] * 15_000 if encoding == "utf-16" else written["states"]
    text = json.dumps(written | {"states": states}, indent=4, sort_keys=True)
    FILE.write_text(text, encoding=encoding, newline="\r\n")
    assert certificates.load_certificate(FILE) == written | {"states": states}
    assert "another position" in run(f"verify 1 {FILE}", status=1)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-40], "lost.json: line"),
        (
            lambda text: text.replace('"draw": 3', '"draw": 7'),
            "lost.json: rules: draw is malformed",
        ),
        (lambda text: text.replace('"format": 1', '"format": 2'), "only format 1"),
        (lambda text: text[:-3] + ",[]" * 2000 + "]}", "too many lists"),
        (lambda text: text[:-3] + ",0" * 5_002_000 + "]}", "limit of 5,000,000"),
        (lambda text: text + " " * 2**24, "limit of 12 MiB"),
    ],
)
def test_a_damaged_or_oversized_file_gets_a_message(written, monkeypatch, damage, message):
    monkeypatch.setattr(certificates, "MAX_CERTIFICATE_SIZE", 12 * 2**20)
    FILE.write_text(damage(FILE.read_text()))
    assert message in run(f"verify 36 {FILE}", status=2)


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("1", 0, "only a proved loss"),
        ("2 --rules casino", 3, "once any run may move"),
        ("36 --max-nodes 100", 3, "ran out of nodes"),
    ],
)
def test_solve_says_why_it_wrote_none(options, status, message):
    result = invoke(f"solve {options} --json --certificate {FILE}", status=status)
    assert message in result.stderr
    assert json.loads(result.stdout)["verdict"] in {"won", "lost"}
    assert not FILE.exists()


def test_solve_keeps_its_own_input(written):
    assert "would overwrite" in run(f"solve {FILE} --certificate ./{FILE}", status=2)
    assert "name of a file" in run("solve 36 --certificate -", status=2)


def test_verify_points_from_a_lost_solve_to_a_certificate():
    assert "--certificate" in run("verify 36 -", run("solve 36 --json"), status=1)


@pytest.fixture
def on_threads():
    with ThreadPoolExecutor(2) as executor:
        yield {"rules": QUICK, "executor": executor}


@pytest.fixture
def certified(monkeypatch):
    positions = []

    def certify(position, **options):
        positions.append(position)
        return cf.certify(position, **options)

    monkeypatch.setattr(worker, "certify", certify)
    return positions


def test_a_survey_checks_its_share_and_the_hardest(on_threads, certified):
    batch = cf.solve_many(range(700), rules=QUICK)
    hardest = np.argsort(batch.nodes * batch.lost, kind="stable")[-10:]
    summary = cf.survey(range(700), certify=0.25, **on_threads)
    assert 0 <= summary.certified - math.ceil(summary.lost / 4) <= 10
    assert len({*certified}) == summary.certified
    assert {*map(cf.deal, hardest)} <= {*certified}
    assert f"Certificates checked: {summary.certified} of the {summary.lost} losses" in str(summary)

    chosen = {*certified}
    cf.survey(range(400), rules=QUICK, out="store")
    for deals, out in (range(700), "store"), (cf.deal_many(range(700)), None):
        certified.clear()
        assert cf.survey(deals, certify=0.25, out=out, **on_threads).certified == len(chosen)
        assert {*certified} == chosen


def test_losses_beyond_the_scope_are_counted_apart():
    found = run_json("survey 0:40 --rules classic --certify 100% --threads 2")
    easier = cf.solve_many(range(40), rules=cf.Rules(take_back=False))
    assert found["certified"] == easier.lost.sum() > 0
    assert found["uncertified"] == found["lost"] - found["certified"] > 0
    assert "certified" not in run_json("survey 0:40")


def test_a_certificate_that_fails_is_a_bug(on_threads, monkeypatch):
    def certify(position, **options):
        certificate = cf.certify(position, **options)
        return certificate | {"states": certificate["states"][1:]}

    monkeypatch.setattr(worker, "certify", certify)
    with pytest.raises(cf.ReplayError, match=r"report this bug.*no state covers.*\nSeed \d+ of"):
        cf.survey(range(50), certify=0, **on_threads)


def test_a_false_loss_is_a_bug(monkeypatch):
    def all_lost(found, job, results_of=solving._results_of):
        results = results_of(found, job)
        return replace(results, verdicts=np.full_like(results.verdicts, LOST))

    monkeypatch.setattr(solving, "_results_of", all_lost)
    assert "it can be won" in run("survey 1:2 --certify 0", status=1, errors=True)


@pytest.mark.parametrize("options", ["5", "-1%", "101%", "some", "1% --player quick"])
def test_a_bad_share_is_refused(options):
    assert "certify" in run(f"survey 0:5 --certify {options}", status=2)


@pytest.mark.parametrize("share", [True, 2, -0.1, math.nan, "1%"])
def test_a_bad_share_is_refused_in_python(share):
    with pytest.raises(cf.InputError, match="share from 0 to 1"):
        cf.survey(range(5), certify=share)
