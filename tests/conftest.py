import ctypes
import os
import random
import shlex
import shutil
import subprocess
import sys
from collections import defaultdict
from contextlib import closing

import pytest
from filelock import FileLock
from hypothesis import settings

from canfield._core.native import available_builds, first_core
from canfield._model.position import to_row
from support import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SYSTEMS = {"unix": os.name == "posix", "linux": sys.platform == "linux"}


def pytest_addoption(parser):
    parser.addoption(
        "--effort", type=int, default=1, help="multiply the positions in the soundness tests"
    )
    parser.addoption(
        "--require-programs", action="store_true", help="fail, not skip, where a program is missing"
    )


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    sampled = defaultdict(list)
    lacking = [name for name, is_here in SYSTEMS.items() if not is_here]
    for item in items:
        for name in filter(item.get_closest_marker, lacking):
            item.add_marker(pytest.mark.skip(reason=f"it needs {name.title()}"))
        if marker := item.get_closest_marker("quick_cases"):
            sampled[item.path.name, item.originalname, *marker.args].append(item)
    for (_, name, count), cases in sampled.items():
        for case in random.Random(name).sample(cases, max(len(cases) - count, 0)):
            case.add_marker("slow")


@pytest.fixture(scope="session")
def effort(request):
    return request.config.getoption("--effort")


@pytest.fixture(scope="session")
def give_up(request):
    """For a test that lacks the program that it needs."""
    return pytest.fail if request.config.getoption("--require-programs") else pytest.skip


# Playwright keeps an event loop running in this thread, which other modules' tests can't share.
@pytest.fixture(scope="module")
def browser(give_up):
    from playwright.sync_api import expect, sync_playwright

    from support.browsers import find_chromium, launch

    if not find_chromium():
        give_up("the browser tests need Chromium: put it on the PATH, or its path in CHROMIUM")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright, closing(launch(playwright.chromium)) as chromium:
        yield chromium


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
def compiler(give_up):
    command = shlex.split(os.environ.get("CXX", "c++"))
    if os.name == "nt" or not shutil.which(command[0]):
        give_up("this needs Unix and a C++ compiler")
    return command


@pytest.fixture(scope="session")
def exhaustive(compiler):
    """A search with no reductions: the most cards that can go up, or None if it is too large."""
    source, library = ROOT / "tests/native/exhaustive.cpp", ROOT / "build/exhaustive.so"
    library.parent.mkdir(exist_ok=True)
    with FileLock(f"{library}.lock"):  # the workers share it, and so do later runs
        if not library.exists() or library.stat().st_mtime < source.stat().st_mtime:
            flags = "-std=c++20", "-O2", "-shared", "-fPIC"
            subprocess.run([*compiler, *flags, source, "-o", library], check=True)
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
