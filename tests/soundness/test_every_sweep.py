"""No sweep may rule out a state that is won, whichever of its losing moves are asleep."""

import ctypes
import shutil
import subprocess
from dataclasses import replace

import pytest

from canfield._model.position import to_row
from support import ROOT
from support.positions import ALL_RULES, scattered

pytestmark = pytest.mark.slow

LIMITED_RULES = [rules for rules in ALL_RULES if rules.passes]
# For each: a piece of sweep.h or sweeper.h, and what takes its place.
FAULTS = {
    "a parent that goes up uses no slot": ("| left;", "| only_if(!FAULT, left);"),
    "a second parent brings no slot back": ("& (pairs |", "& (only_if(!FAULT, pairs) |"),
    "a child that goes up frees no slot": ("parents(left)", "only_if(!FAULT, parents(left))"),
    "a parent never hops": ("|= hops |", "|= only_if(!FAULT, hops) |"),
    "either parent will do": ("| with_other_parent", "| only_if(!FAULT, with_other_parent)"),
    "a card that can go up fills no column": ("emptied, passed_", "emptied && !FAULT, passed_"),
    "the reserve's top needs a column": ("+ !built", "+ (FAULT || !built)"),
    "a card sleeps before its turn": ("still_to_come = ", "still_to_come = !FAULT * "),
    "talon cards sleep under any draw": ("draw > 1,", "draw > 1 && !FAULT,"),
}


@pytest.fixture(scope="module")
def audit(tmp_path_factory, compiler):
    folder = tmp_path_factory.mktemp("sweeps")
    source = shutil.copytree(ROOT / "src/cpp", folder / "cpp")
    files = source / "reductions/sweep.h", source / "search/sweeper.h"
    text = "\0".join(file.read_text() for file in files)
    for number, (sound, faulty) in enumerate(FAULTS.values(), start=1):
        assert text.count(sound) == 1, sound
        text = text.replace(sound, faulty.replace("FAULT", f"(planted_fault == {number})"))
    for file, faulty in zip(files, text.split("\0"), strict=True):
        file.write_text(faulty)
    (switch := folder / "switch.h").write_text("[[gnu::weak]] int planted_fault;")
    flags = ["-std=c++20", "-O1", "-shared", "-fPIC", "-fvisibility-inlines-hidden", "-I", source]
    parts = [ROOT / "tests/native/sweeps.cpp", source / "rules/row.cpp"]
    parts += (source / "support").glob("*.cpp")
    command = [*compiler, *flags, "-include", switch, *parts, "-o", folder / "sweeps.so"]
    subprocess.run(command, check=True)
    library = ctypes.CDLL(str(folder / "sweeps.so"))

    def tallies(positions, fault):
        """After each position: how many states had a move asleep, and how many sweeps erred."""
        ctypes.c_int.in_dll(library, "planted_fault").value = fault
        tally = (ctypes.c_int * 2)()
        for seed in range(positions):
            rules = LIMITED_RULES[seed % len(LIMITED_RULES)]
            odd = scattered(rules, seed, most_up=3 + seed % 7, longest_run=2 + seed % 5)
            position = replace(odd, redeals=seed % 11 % rules.passes)
            given = rules.draw, rules.passes, rules.runs, rules.take_back
            given += rules.base_cards, rules.spaces
            fields = [field.encode() if isinstance(field, str) else field for field in given]
            library.audit_sweeps(to_row(position), position.redeals, tally, *fields)
            yield tuple(tally)

    return tallies


def test_no_sweep_errs_until_a_fault_is_planted(audit, effort):
    *_, (with_sleep, wrong) = audit(10_000 * effort, fault=0)
    assert with_sleep > 3000
    assert wrong == 0
    for number, name in enumerate(FAULTS, start=1):
        assert any(wrong for _, wrong in audit(10_000, number)), name
