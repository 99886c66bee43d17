"""A core with an unsound reduction loses winnable deals, and the checker must refuse its proofs."""

import ctypes
from itertools import islice

import numpy as np
import pytest

import canfield as cf
from canfield._model.position import to_row
from support.faults import FaultyCore, c_arguments

pytestmark = pytest.mark.slow

MOVES = "        return {up, fits & (movable | state.roots)};"
THREE_PASSES = cf.Rules.preset("canfield", passes=3)
PUT = "        const auto put = "
# For each: its rules, a line of a file in proof/, and what is done before that line.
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
        "        const Places places = within_reach(setup_",
        "waste_size = 0;",
    ),
    "an anonymous twin never rises": (
        "demon",
        "        const Cards next = ",
        "may_rise &= ~(state.anonymous & state.talon);",
    ),
    "the sweep ends with this pass": (THREE_PASSES, "        grow(0);", "redeals = 0;"),
    "the sweep sees only the waste's top": (
        THREE_PASSES,
        "            const Cards fitting = can_go_on<V>(slots_);",
        "if (in_view & (in_view - 1)) return;",
    ),
    "the sweep needs a spare column": (
        THREE_PASSES,
        "        return count(roots_ &",
        "return count(roots_ & ~(fitting | up_)) < kColumns - 1;",
    ),
    "all twins are crowded": (
        THREE_PASSES,
        "        return count(roots_ &",
        "if (staying) return false;",
    ),
    "going up uncovers nothing": (THREE_PASSES, "        grow(0);", "attached_ = 0;"),
    "the last redeal is never made": (
        THREE_PASSES,
        "                game_.play_from_talon({listing.cards}",
        "if (redeals_ == 0) continue;",
    ),
    "a state is lost wherever the stock is": (
        THREE_PASSES,
        "            const Cards in_hand_too",
        "return true;",
    ),
    "a deadlock trusts anonymous names": (
        "classic",
        "    for (Cards left = cards.columns;",
        "anonymous = 0;",
    ),
    "no card may lie on a lower one": (
        "classic",
        "    for (Cards left = cards.columns;",
        "if (cards.columns & ~cards.roots & kLastRank) return true;",
    ),
    "a chain is a single card": (
        "classic",
        "                chained.cards.columns |= connector;",
        "if (!(top & cards.columns)) break;",
    ),
    "whole columns stay where they are": ("classic", PUT, "movable &= ~cards.roots;"),
    "top cards never hop": ("pysol", PUT, "movable &= ~cards.columns | cards.roots;"),
    "a deadlock holds where cards hop": (
        "pysol",
        "        return setup_->rules.passes &&",
        "return is_deadlocked(cards, anonymous(cards));",
    ),
}


@pytest.fixture(scope="module")
def faulty_core(tmp_path_factory, compiler):
    faults = [(line, f"if (FAULT) {{ {fault} }}\n{line}") for _, line, fault in FAULTS.values()]
    faults.append(("const Cards may_rise", "Cards may_rise"))  # one of them assigns to it
    folder = tmp_path_factory.mktemp("faulty")
    core = FaultyCore(folder, compiler, "false_losses.cpp", ["proof/*.h"], faults)
    states_of_loss = core.library.states_of_loss
    states_of_loss.restype = ctypes.c_char_p

    def certificates(seeds, rules, fault):
        core.switch_to(fault)
        fields = c_arguments(rules)
        for position in map(cf.deal, seeds):
            if states := states_of_loss(to_row(position), *fields).decode().splitlines():
                head = {"format": 2, "rules": rules.to_dict(), "position": position.to_dict()}
                yield head | {"states": states}

    return certificates


def test_the_checker_refuses_every_false_loss(faulty_core):
    rule_sets = {rules for rules, *_ in FAULTS.values()}
    batches = {each: cf.solve_many(range(6000), rules=each, max_nodes=20_000) for each in rule_sets}
    for batch in batches.values():
        sound = [*faulty_core(np.flatnonzero(batch.lost)[:20], batch.rules, 0)]
        assert len(sound) >= 5
        assert all(map(cf.check_certificate, sound))
        assert not [*faulty_core(np.flatnonzero(batch.won)[:100], batch.rules, 0)]

    for number, (name, (rules, *_)) in enumerate(FAULTS.items(), start=1):
        batch = batches[rules]
        false = [*islice(faulty_core(np.flatnonzero(batch.won), batch.rules, number), 5)]
        assert len(false) >= 2, name
        assert not any(map(cf.check_certificate, false)), name
