"""No sweep may rule out a state that is won, whichever of its losing moves are asleep."""

import ctypes
from dataclasses import replace

import pytest

from canfield._model.position import to_row
from support.faults import FaultyCore, c_arguments
from support.positions import ALL_RULES, scattered

pytestmark = pytest.mark.slow

LIMITED_RULES = [rules for rules in ALL_RULES if rules.passes]
# For each: a piece of the core, and what takes its place.
FAULTS = {
    "a parent that goes up uses no slot": ("| left;", "| only_if(!FAULT, left);"),
    "a second parent brings no slot back": ("& (pairs |", "& (only_if(!FAULT, pairs) |"),
    "a child that goes up frees no slot": ("parents(left)", "only_if(!FAULT, parents(left))"),
    "a parent never hops": ("|= hops |", "|= only_if(!FAULT, hops) |"),
    "either parent will do": ("| with_other_parent", "| only_if(!FAULT, with_other_parent)"),
    "a card that can go up fills no column": ("emptied, passed_", "emptied && !FAULT, passed_"),
    "the reserve's top needs a column": ("+ !built", "+ (FAULT || !built)"),
    "a card sleeps before its turn": ("still_to_come = ", "still_to_come = !FAULT * "),
    "a card sleeps that was never turned past": (
        "| passed_by(step)",
        "| (FAULT ? kAllCards : passed_by(step))",
    ),
    "a parent never comes back down": (
        "only_if(V::take_back, left)",
        "only_if(V::take_back && !FAULT, left)",
    ),
    "the foundation never shrinks": (
        "only_if(V::take_back, successors",
        "only_if(V::take_back && !FAULT, successors",
    ),
    "talon cards sleep under any draw": ("draw > 1,", "draw > 1 && !FAULT,"),
}


@pytest.fixture(scope="module")
def audit(tmp_path_factory, compiler):
    folder = tmp_path_factory.mktemp("sweeps")
    headers = "reductions/sweep.h", "search/sweeper.h", "games/game_base.h"
    core = FaultyCore(folder, compiler, "sweeps.cpp", headers, FAULTS.values())

    def tallies(positions, fault):
        """After each position: how many states had a move asleep, and how many sweeps erred."""
        core.switch_to(fault)
        tally = (ctypes.c_int * 2)()
        for seed in range(positions):
            rules = LIMITED_RULES[seed % len(LIMITED_RULES)]
            odd = scattered(rules, seed, most_up=3 + seed % 7, longest_run=2 + seed % 5)
            position = replace(odd, redeals=seed % 11 % rules.passes)
            core.library.audit_sweeps(
                to_row(position), position.redeals, tally, *c_arguments(rules)
            )
            yield tuple(tally)

    return tallies


def test_no_sweep_errs_until_a_fault_is_planted(audit, effort):
    *_, (with_sleep, wrong) = audit(10_000 * effort, fault=0)
    assert with_sleep > 3000
    assert wrong == 0
    for number, name in enumerate(FAULTS, start=1):
        assert any(wrong for _, wrong in audit(30_000, number)), name
