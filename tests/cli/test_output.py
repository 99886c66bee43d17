"""What the commands say of a seed, and what they do with a terminal, a pipe or a full disk."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import canfield as cf
from support.commands import invoke, run, run_json

pytestmark = pytest.mark.usefixtures("in_empty_folder")

# A test run in the background hands down a Ctrl-C that is ignored.
CANFIELD = [
    sys.executable,
    "-c",
    "import signal; signal.signal(2, signal.default_int_handler); import canfield.__main__",
]
OF_A_SEED = ["solve 7", "hint 7", "hint 7 --fair", "review 7 moves", "verify 7 moves"]


@pytest.mark.parametrize("scheme", ["canfield", "pysol"])
def test_a_seed_comes_with_its_scheme(scheme):
    Path("moves").write_text(" ".join(cf.solve(7, scheme=scheme).moves))
    for command in "deal 7", *OF_A_SEED:
        assert f"Deal: seed 7 of the {scheme} scheme\n" in run(f"{command} --scheme {scheme}")
    for command in OF_A_SEED:
        data = run_json(f"{command} --scheme {scheme}")
        assert (data["seed"], data["scheme"]) == (7, scheme)


def test_pysols_rules_without_its_scheme_get_a_note():
    for command in "deal", "solve":
        assert "give --scheme pysol" in invoke(f"{command} 1 --rules pysol").stderr
    for scheme in "canfield", "pysol":
        assert not invoke(f"deal 1 --rules pysol --scheme {scheme}").stderr


def test_a_range_as_pysol_shows_it():
    assert run_json("survey #ms1:#ms3 --scheme pysol")["seeds"] == ["ms1", "ms3"]


def test_limits_as_people_write_them():
    assert run_json("solve 1 --max-nodes 1e1", status=3)["nodes"] == 10
    assert "whole number" in run("solve 1 --max-nodes 1.5", status=2)


def ending(command, stdout):
    ended = subprocess.run(
        CANFIELD + command.split(), stdout=stdout, stderr=subprocess.PIPE, check=False
    )
    return ended.returncode, ended.stderr.decode()


@pytest.mark.parametrize("command", ["--help", "library --count 1"])
@pytest.mark.slow
@pytest.mark.linux
def test_output_to_a_full_disk(command):
    with open("/dev/full", "w") as full:
        message = "Error: can't write the output: no space left on device\n"
        assert ending(command, full) == (2, message)


@pytest.mark.parametrize("command", ["--help", "library --count 1"])
@pytest.mark.slow
def test_output_to_a_closed_pipe(command):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing) as closed:
        assert ending(command, closed) == (141, "")


@pytest.mark.linux
def test_a_terminal_sees_the_line_get_shorter_and_ctrl_c_takes_it():
    ours, theirs = os.openpty()
    command = [*CANFIELD, *["solve", "1", "--shortest", "--timeout", "1000"]]
    with subprocess.Popen(command, stdout=theirs, stderr=subprocess.DEVNULL) as process:
        os.close(theirs)
        shown = b""
        while shown.count(b"So far: ") < 2:
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        with pytest.raises(OSError), open(ours, "rb", buffering=0) as rest:  # noqa: PT011, PT012
            while True:
                shown += rest.read(4096)
    assert process.returncode == 130
    assert shown.startswith(b"Verdict: won")
    assert shown.count(b"Verdict") == 1
    assert json.loads(run("verify 1 - --json", shown.rpartition(b"\x1b[K")[2]))["won"]
