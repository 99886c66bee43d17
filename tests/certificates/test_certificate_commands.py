"""Certificates on the command line, and in surveys."""

import json
import math
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
import pytest

import canfield as cf
from canfield._batches import solving
from canfield._core.native import LOST
from canfield._input import files
from canfield._input.files import opened
from canfield._surveys import losses, worker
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
    assert run(f"verify 36 {FILE} --loss").startswith("Verified under canfield: it is lost")
    assert run_json("verify 36 - --loss --rules strict", FILE.read_text())["lost"] is True
    assert "another position" in run(f"verify 1 {FILE} --loss", status=1)
    found = run_json(f"verify 36 {FILE} --loss --draw 1", status=1)
    assert found["lost"] is False
    assert "made under other rules (canfield)" in found["reason"]
    assert "give its seed or position" in run(f"verify {FILE}", status=2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_one_that_was_saved_again_is_the_same(written, encoding):
    states = written["states"] * 15_000 if encoding == "utf-16" else written["states"]
    text = json.dumps(written | {"states": states}, indent=4, sort_keys=True)
    FILE.write_text(text, encoding=encoding, newline="\r\n")
    with opened(FILE) as text:
        assert files.certificate_in(text) == written | {"states": states}
    assert "another position" in run(f"verify 1 {FILE} --loss", status=1)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-40], "lost.json: line"),
        (
            lambda text: text.replace('"draw": 3', '"draw": 7'),
            "lost.json: rules: draw is malformed",
        ),
        (lambda text: text.replace('"format": 1', '"format": 3'), "only formats 1 and 2"),
        (lambda text: text[:-3] + ",[]" * 2000 + "]}", "too many lists"),
        (lambda text: text[:-3] + ",0" * 5_002_000 + "]}", "limit of 5,000,000"),
        (lambda text: text + " " * 2**24, "limit of 12 MiB"),
    ],
)
def test_a_damaged_or_oversized_file_gets_a_message(written, monkeypatch, damage, message):
    monkeypatch.setattr(files, "MAX_CERTIFICATE_SIZE", 12 * 2**20)
    FILE.write_text(damage(FILE.read_text()))
    assert message in run(f"verify 36 {FILE} --loss", status=2)


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("1", 0, "only a proved loss"),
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
    assert "path of a file" in run("solve 36 --certificate -", status=2)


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


@pytest.mark.slow
def test_losses_whose_proofs_are_too_large_are_counted_apart():
    line = "survey 0:12 --rules casino --certify 100% --certificates kept --max-nodes 3000"
    found = run_json(line, status=3)
    assert found["certified"] == len([*Path("kept").iterdir()]) > 0
    assert found["uncertified"] == found["lost"] - found["certified"] > 0
    kept = {int(path.stem) for path in Path("kept").iterdir()}
    assert found["first_uncertified_seeds"]
    assert not kept & {*found["first_uncertified_seeds"]}
    assert "certified" not in run_json("survey 0:40")


@pytest.mark.parametrize(
    ("seeds", "scheme"), [(range(40), "canfield"), (["ms1", "ms2", "ms3", 40_000], "pysol")]
)
def test_a_survey_keeps_its_certificates_for_a_referee(on_threads, seeds, scheme):
    terms = {"rules": cf.Rules.preset("demon", passes=1), "scheme": scheme}
    for _ in range(2):  # the same study may replace its own
        summary = cf.survey(seeds, certify=1, certificates="new/proofs", **on_threads | terms)
        assert summary.certified == len(seeds)
    assert {path.name for path in Path("new/proofs").iterdir()} == {
        f"{seed}.json" for seed in seeds
    }
    for seed in seeds:
        assert cf.check_certificate(f"new/proofs/{seed}.json", position=seed, **terms)


def test_the_certificates_of_positions_are_named_by_their_places(on_threads):
    positions = [*map(cf.deal, (1, 36))]
    cf.survey(positions, certify=1, certificates="proofs", **on_threads | {"rules": "canfield"})
    (path,) = Path("proofs").iterdir()
    assert path.name == "position-2.json"
    assert cf.check_certificate(path, position=36)


def test_a_survey_replaces_no_certificate_of_another_study(on_threads):
    options = on_threads | {"certify": 1, "certificates": "proofs"}
    cf.survey([36], **options | {"rules": "canfield"})
    with pytest.raises(cf.InputError, match=r"36\.json is not a certificate of this deal under"):
        cf.survey([36], **options | {"rules": "demon"})
    assert cf.check_certificate("proofs/36.json", rules="canfield")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--certificates proofs", "--certify"),
        ("--certify 1% --certificates taken", "this is a file"),
        ("--certify 1% --certificates taken/proofs", "can't write the certificates"),
        ("--certify 1% --certificates store/proofs --out store", "outside it"),
        ("--certify 1% --certificates -", "path of a folder"),
    ],
)
def test_a_bad_folder_for_certificates_is_refused_before_any_work(options, message):
    Path("taken").touch()
    assert message in run(f"survey 0:5 {options}", status=2)
    assert [path.name for path in Path().iterdir()] == ["taken"]


def test_a_certificate_that_fails_is_a_bug(on_threads, monkeypatch):
    def certify(position, **options):
        certificate = cf.certify(position, **options)
        return certificate | {"states": certificate["states"][1:]}

    monkeypatch.setattr(worker, "certify", certify)
    with pytest.raises(cf.ReplayError, match=r"report this bug.*no state covers.*\nSeed \d+ of"):
        cf.survey(range(50), certify=0, **on_threads)


def test_a_false_loss_is_a_bug(monkeypatch):
    def all_lost(*arguments, results_of=solving._checked_results):
        results = results_of(*arguments)
        return replace(results, verdicts=np.full_like(results.verdicts, LOST))

    monkeypatch.setattr(solving, "_checked_results", all_lost)
    assert "it can be won" in run("survey 1:2 --certify 0", status=1, errors=True)


@pytest.mark.parametrize("options", ["5", "-1%", "101%", "some", "1% --player quick"])
def test_a_bad_share_is_refused(options):
    assert "certify" in run(f"survey 0:5 --certify {options}", status=2)


@pytest.mark.parametrize("share", [True, 2, 10**400, -0.1, math.nan, "1%"], ids=range(6))
def test_a_bad_share_is_refused_in_python(share):
    with pytest.raises(cf.InputError, match="share from 0 to 1"):
        cf.survey(range(5), certify=share)


def test_status_0_means_a_win_unless_a_loss_is_asked_for(written):
    assert "give --loss" in run(f"verify 36 {FILE}", status=2)
    assert "leave out --loss" in run("verify 1 - --loss", run("solve 1"), status=2)
    assert "certificate" in run("verify - --loss", run("solve 1 --json"), status=2)


def test_a_certificate_is_held_to_the_deal_that_is_meant():
    certificate = cf.certify(5, rules="demon")
    for meant in {}, {"position": 5}, {"position": cf.deal(5), "rules": "demon"}:
        assert cf.check_certificate(certificate, **meant)
    for meant in {"position": 36}, {"position": 5, "scheme": "pysol"}, {"rules": "canfield"}:
        assert not cf.check_certificate(certificate, **meant)
    with pytest.raises(cf.InputError, match="seed"):
        cf.check_certificate(certificate, position=-1)


def test_workers_are_no_more_than_the_memory_allows(monkeypatch):
    counts, gibibyte = [], 2**30
    monkeypatch.setattr(
        losses, "local_workers", lambda n: counts.append(n) or ThreadPoolExecutor(n)
    )
    for free in gibibyte // 2, 5 * gibibyte, 99 * gibibyte:
        monkeypatch.setattr(losses, "measured", lambda free=free: (8, free))
        cf.survey(range(200), rules=QUICK, certify=0, threads=8)
    assert counts == [1, 2, 8]


@pytest.mark.parametrize("stop", ["terminate", "kill"])
@pytest.mark.slow
@pytest.mark.unix  # under Wine, a worker that is still starting is left behind
def test_workers_end_with_their_survey(stop):
    seed = 72328  # whose certificate takes minutes to check
    line = f"survey {seed}:{seed + 9} --rules demon --certify 100%"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([sys.executable, "-m", "canfield", *line.split()], **pipes) as process:
        children = psutil.Process(process.pid).children
        while not any(sum(child.cpu_times()[:2]) > 1 for child in children()):
            assert process.poll() is None
            time.sleep(0.05)
        workers = children()
        getattr(process, stop)()
        try:
            process.communicate(timeout=30)  # until nothing holds the output
        except subprocess.TimeoutExpired:
            for each in workers:
                each.kill()
            raise
    assert process.returncode != 0
