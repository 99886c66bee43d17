"""Making and verifying a library of winnable deals, with no grades."""

from pathlib import Path
from typing import Any

import pytest

from bench.command import command
from bench.timings.timer import Timer, in_cpu_time

pytestmark = in_cpu_time("libraries")

DEALS_BY_DRAW = {1: 5000, 3: 1000}


def make_library(path: Path, draw: int) -> dict[str, Any]:
    path.unlink(missing_ok=True)
    deals = DEALS_BY_DRAW[draw]
    return command("library", "--count", deals, "--draw", draw, "--threads", 1, "--out", path)


@pytest.mark.parametrize("draw", DEALS_BY_DRAW, ids="draw{}".format)
def test_make_library(timer: Timer, tmp_path: Path, draw: int) -> None:
    made = timer.time(lambda: make_library(tmp_path / "deals.jsonl", draw), DEALS_BY_DRAW[draw])
    assert made["added"] == DEALS_BY_DRAW[draw]


def test_verify_library(timer: Timer, tmp_path: Path) -> None:
    path = tmp_path / "deals.jsonl"
    deals = make_library(path, draw=1)["deals"]
    audit = timer.time(lambda: command("verify", path, "--threads", 1), deals)
    assert (audit["verified"], audit["deals"]) == (True, deals)
