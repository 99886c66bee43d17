import json
import sys
from importlib import resources

import pytest

import canfield as cf
from canfield._cli import bench, peer
from canfield._model.rules import PRESETS
from support.commands import run, run_json

pytestmark = pytest.mark.usefixtures("in_empty_folder")

HARD_DEALS = json.loads((resources.files("canfield._cli") / "hard_deals.json").read_bytes())
WON = cf.solve_many(range(10), rules="demon", scheme="solvitaire").won.tolist()
TRUTH = ["solved" if won else "unsolvable" for won in WON]

# It prints as Solvitaire does, and logs its options and its cap.
MOCK_PEER = """#!{python} -S
import os, resource, sys, time
with open("calls", "a") as calls:
    print(*sys.argv[1:], resource.getrlimit(resource.RLIMIT_AS)[0], file=calls)
seed = int(sys.argv[sys.argv.index("--resume") + 4])
answer = {answers}[seed]
print("Calculating solvability percentage...")
if answer == "no memory":
    sys.exit("terminate called after throwing an instance of 'std::bad_alloc'")
if answer == "crash":
    sys.exit("unrecognised option")
if answer == "hang":
    time.sleep(60)
print(f"{{seed}}, {{answer}}, 12, 3456, {{answer}}")
"""


@pytest.fixture
def mock_peer(tmp_path):
    def install(answers):
        (tmp_path / "peer").write_text(MOCK_PEER.format(python=sys.executable, answers=answers))
        (tmp_path / "peer").chmod(0o755)

    return install


def test_the_help_names_its_own_default_rules():
    assert "[default: demon]" in " ".join(run("bench --help").split())
    assert "[default: demon]" not in " ".join(run("solve --help").split())


def test_the_standard_run_suits_the_rules(monkeypatch):
    monkeypatch.setattr(bench, "STANDARD_DEALS", 10)
    monkeypatch.setattr(bench, "RESTRICTED_RUNS_DEALS", 5)
    monkeypatch.setattr(bench, "FEW_PASSES_DEALS", 2)
    for options, expected in {
        "--scheme pysol": ([1, 11], None),
        "--rules strict": ([0, 5], 10**6),
        "--rules casino --max-nodes 7": ([0, 2], 7),
        "--rules strict --seeds 3:4": ([3, 4], None),
    }.items():
        data = run_json(f"bench {options}")
        assert (data["seeds"], data["max_nodes"]) == expected


def test_threads_and_replay_leave_the_signature_alone():
    plain = run_json("bench --seeds 0:200")
    other = run_json("bench --seeds 0:200 --threads 2 --verify")
    assert (other["threads"], other["replayed"], plain["replayed"]) == (2, True, False)
    assert other["signature"] == plain["signature"]
    assert "every win replayed" in run("bench --seeds 0:20 --verify")


def test_comparing_with_a_saved_run(build, tmp_path):
    saved = run_json("bench --seeds 0:200")
    nodes = cf.solve_many(range(200), rules="demon", scheme="solvitaire").nodes
    assert (saved["build"], saved["signature"]) == (build, nodes.sum())
    assert saved["median_nodes"] < saved["p99_nodes"] <= saved["worst_nodes"] == nodes.max()

    (tmp_path / "saved").write_text(json.dumps(saved))
    assert "unchanged" in run("bench --seeds 0:200 --compare saved")
    for options, key in (
        ("--seeds 0:100", "seeds"),
        ("--max-nodes 9", "max_nodes"),
        ("--draw 1", "rules"),
    ):
        assert f"differs in its {key}" in run(f"bench {options} --compare saved", status=2)
    (tmp_path / "saved").write_text(json.dumps(saved | {"signature": 1}))
    assert not run_json("bench --seeds 0:200 --compare saved")["comparison"]["same_signature"]


def test_a_saved_run_is_repeated_as_it_was(tmp_path):
    saved = run("bench --rules pysol --scheme pysol --seeds ms1:ms9 --max-nodes 300 --json")
    (tmp_path / "saved").write_text(saved)
    again = run_json("bench --compare saved")
    assert (again["seeds"], again["max_nodes"]) == (["ms1", "ms9"], 300)
    assert again["comparison"]["same_signature"]


def test_a_run_saved_before_there_were_caps_has_none(tmp_path):
    saved = run_json("bench --rules strict --seeds 0:20")
    del saved["max_nodes"], saved["replayed"]
    (tmp_path / "saved").write_text(json.dumps(saved))
    again = run_json("bench --rules strict --compare saved")
    assert (again["deals"], again["max_nodes"]) == (20, None)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_has_hard_deals(preset, tmp_path):
    assert [len(set(seeds)) for seeds in HARD_DEALS[preset].values()] == [10, 10]
    data = run_json(f"bench --rules {preset} --hard --max-nodes 1000")
    assert (data["seeds"], data["deals"], data["unexpected_seeds"]) == ("hard", 20, [])
    assert data["unknown"] > 10
    (tmp_path / "saved").write_text(json.dumps(data))
    assert "20 hard deals" in run("bench --compare saved")


def test_a_hard_deal_with_another_verdict_fails(monkeypatch):
    monkeypatch.setattr("canfield._cli.bench.hard_deals", lambda *_: {1: WON[1], 2: not WON[2]})
    assert "Not the known verdict, by seed: 2\n" in run("bench --hard", status=1)


@pytest.mark.linux
def test_against_a_peer_that_agrees(mock_peer, tmp_path):
    mock_peer([*TRUTH[:3], "timed-out", "no memory", *TRUTH[5:]])
    data = run_json("bench --seeds 2:50 --against peer --against-deals 4")
    theirs = data["against"]
    assert (theirs["deals"], theirs["unknown"], theirs["differing_seeds"]) == (4, 2, [])
    assert theirs["ratio"] == pytest.approx(data["deals_per_second"] / theirs["deals_per_second"])
    assert (tmp_path / "calls").read_text().splitlines()[0] == (
        f"--type canfield --solvability 3 --resume 0 0 0 2 --cores 1 --timeout 10000 {4 * 2**30}"
    )


@pytest.mark.linux
def test_the_peer_gets_the_rules_and_limits_that_are_asked(mock_peer, tmp_path):
    mock_peer(["timed-out"])
    options = "--rules strict --against-timeout 2 --against-memory 1G"
    assert "no verdict differs" in run(f"bench --seeds 0:1 --against peer {options}")
    call = (tmp_path / "calls").read_text().split()
    assert (call[1], call[-2:]) == ("canfield-strict", ["2000", str(2**30)])


@pytest.mark.linux
def test_a_peer_that_differs_fails(mock_peer):
    mock_peer([TRUTH[0], "unsolvable" if WON[1] else "solved"])
    assert "verdict differs, by seed: 1\n" in run("bench --seeds 0:2 --against peer", status=1)
    assert run_json("bench --seeds 0:2 --against peer --max-nodes 1")["unknown"] == 2


@pytest.mark.linux
@pytest.mark.slow
def test_a_peer_that_hangs_leaves_the_deal_unknown(mock_peer, monkeypatch):
    mock_peer(["hang"])
    monkeypatch.setattr(peer, "_GRACE_SECONDS", 0)
    data = run_json("bench --seeds 0:1 --against peer --against-timeout 1")
    assert data["against"]["unknown"] == 1


@pytest.mark.linux
@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            "--seeds 0:1 --against peer",
            "exit status was 1, and its last line 'unrecognised option'",
        ),
        ("--seeds 0:1 --against text", "text: can't run it"),
        ("--against missing", "does not exist"),
        ("--against peer --rules classic", "demon and strict, but not classic"),
        ("--against peer --scheme canfield", "solvitaire scheme"),
        ("--against peer --threads 2", "conflicts with --threads"),
        ("--against peer --seeds 2147483647:2147483648", "last seed"),
        ("--against-deals 5", "--against-deals needs --against"),
        ("--hard --seeds 0:5", "conflicts with --seeds"),
        ("--hard --draw 2", "none for demon with draw=2"),
        ("--hard --scheme pysol", "of the solvitaire scheme"),
        ("--seeds hard", "expected a range"),
        ("--compare missing", "can't read"),
        ("--compare text", "text: this is not a run"),
    ],
)
def test_bad_input_exits_with_2(options, message, mock_peer, tmp_path):
    mock_peer(["crash"])
    (tmp_path / "text").write_text('{"format": 1}')
    (tmp_path / "text").chmod(0o755)
    assert message in run(f"bench {options}", status=2)
