"""The time that a technique saves, where its nodes don't tell. An older release skips this."""

import pytest

import canfield as cf
from bench.timings.timer import Timer, in_cpu_time

private = pytest.importorskip("bench.private")


# Any switch that is off turns `usual` off too, so a technique is compared with that row.
@in_cpu_time("switched off")
@pytest.mark.parametrize("switch", ["nothing", "usual", "sleep"])
@pytest.mark.parametrize("preset", ["demon", "canfield"])
def test_switched_off(timer: Timer, preset: str, switch: str) -> None:
    seeds, rules = timer.seeds(2000, 20_000), cf.Rules.preset(preset)
    without = [] if switch == "nothing" else [switch]
    batch = timer.time(lambda: private.solve_without(seeds, rules, 10**8, *without), len(seeds))
    timer.note(nodes=int(batch.nodes.sum()))
    assert not batch.unknown.any()
