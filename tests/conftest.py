import ctypes
import os
import shlex
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

from canfield._core.native import available_builds, first_core
from canfield._model.position import to_row

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--effort", type=int, default=1, help="multiply the positions in the soundness tests"
    )
    parser.addoption(
        "--require-programs", action="store_true", help="fail, not skip, without Chromium or nginx"
    )


@pytest.fixture(scope="session")
def effort(request):
    return request.config.getoption("--effort")


@pytest.fixture
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=["portable", "tuned"])
def build(request, monkeypatch):
    if request.param not in available_builds():
        pytest.skip(f"no {request.param} build runs here; make check-install tests both")
    monkeypatch.setenv("CANFIELD_BUILD", request.param)
    first_core.cache_clear()
    return request.param


@pytest.fixture(scope="session")
def exhaustive(tmp_path_factory):
    """A search with no reductions: the most cards that can go up, or None if it is too large."""
    library = tmp_path_factory.mktemp("exhaustive") / "exhaustive.so"
    source = Path(__file__).parent / "native" / "exhaustive.cpp"
    compiler = shlex.split(os.environ.get("CXX", "c++"))
    subprocess.run(
        [*compiler, "-std=c++20", "-O2", "-shared", "-fPIC", source, "-o", library], check=True
    )
    search = ctypes.CDLL(str(library)).most_cards

    def most_cards(position, rules, max_positions=10_000):
        fields = (ctypes.c_int * 6)(
            rules.draw,
            rules.take_back,
            rules.base_cards == "free",
            rules.runs != "whole",
            rules.runs == "any",
            rules.spaces == "waste",
        )
        redeals_left = -1 if rules.passes is None else rules.passes - 1 - position.redeals
        return search(to_row(position), redeals_left, fields, max_positions) or None

    return most_cards
