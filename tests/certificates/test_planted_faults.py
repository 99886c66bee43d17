"""A core with an unsound reduction loses winnable deals, and the checker must refuse its proofs."""

import ctypes
import shutil
import subprocess
from itertools import islice

import numpy as np
import pytest

import canfield as cf
from canfield._model.position import to_row
from support import ROOT

pytestmark = pytest.mark.slow

MOVES = "        return {up, fits & (movable | state.roots)};"
# For each: its rules, a line of proof_game.h, and what is done before that line.
FAULTS = {
    "a card that can go up must": ("demon", MOVES, "if (up) return {first_of(up), 0};"),
    "the reserve's top is played first": (
        "demon",
        MOVES,
        "if (const Cards top = setup_->reserve_top(state) & fits) return {up & top, top};",
    ),
    "whole columns never move": ("demon", MOVES, "return {up, fits & movable};"),
    "a covered card needs no chain": (
        "demon",
        MOVES,
        "return {up & (in_hand | slots), fits & (movable | state.roots)};",
    ),
    "take-backs never help": (
        "canfield",
        MOVES,
        "return {up, fits & (in_hand | state.roots)};",
    ),
    "building never wraps": (
        "canfield",
        MOVES,
        "return {up, fits & (movable | state.roots) & ~kLastRank};",
    ),
    "only a redeal brings cards up": (
        "demon",
        "        const Places places = within_reach(",
        "waste_size = 0;",
    ),
    "an anonymous twin never rises": (
        "demon",
        "        const Cards next = ",
        "may_rise &= ~(state.anonymous & state.talon);",
    ),
}


@pytest.fixture(scope="module")
def faulty_core(tmp_path_factory, compiler):
    folder = tmp_path_factory.mktemp("faulty")
    source = shutil.copytree(ROOT / "src/cpp", folder / "cpp")
    game = source / "proof/proof_game.h"
    text = game.read_text().replace("const Cards may_rise", "Cards may_rise")
    for number, (_, line, fault) in enumerate(FAULTS.values(), start=1):
        assert text.count(line) == 1
        text = text.replace(line, f"if (planted_fault == {number}) {{ {fault} }}\n{line}")
    game.write_text(f"int planted_fault;\n{text}")
    flags = ["-std=c++20", "-O1", "-shared", "-fPIC", "-fvisibility-inlines-hidden", "-I", source]
    parts = [ROOT / "tests/native/false_losses.cpp", source / "proof/certificate.cpp"]
    parts += [source / "rules/row.cpp", *(source / "support").glob("*.cpp")]
    subprocess.run([*compiler, *flags, *parts, "-o", folder / "faulty.so"], check=True)
    library = ctypes.CDLL(str(folder / "faulty.so"))
    states_of_loss = library.states_of_loss
    states_of_loss.restype = ctypes.c_char_p

    def certificates(seeds, rules, fault):
        ctypes.c_int.in_dll(library, "planted_fault").value = fault
        for position in map(cf.deal, seeds):
            flags = rules.take_back, rules.base_cards == "free"
            if states := states_of_loss(to_row(position), *flags).decode().splitlines():
                head = {"format": 1, "rules": rules.to_dict(), "position": position.to_dict()}
                yield head | {"states": states}

    return certificates


def test_the_checker_refuses_every_false_loss(faulty_core):
    batches = {name: cf.solve_many(range(6000), rules=name) for name in ("demon", "canfield")}
    for batch in batches.values():
        sound = [*faulty_core(np.flatnonzero(batch.lost)[:10], batch.rules, 0)]
        assert len(sound) >= 5
        assert all(map(cf.check_certificate, sound))
        assert not [*faulty_core(np.flatnonzero(batch.won)[:200], batch.rules, 0)]

    for number, (name, (preset, *_)) in enumerate(FAULTS.items(), start=1):
        batch = batches[preset]
        false = [*islice(faulty_core(np.flatnonzero(batch.won), batch.rules, number), 10)]
        assert len(false) >= 2, name
        assert not any(map(cf.check_certificate, false)), name
