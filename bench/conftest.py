"""Options for the benchmarks, and the table of figures that ends a run."""

from pathlib import Path

import pytest

FIGURES = pytest.StashKey[list[str]]()


def pytest_addoption(parser):
    parser.addoption("--solvitaire", type=Path, help="a Solvitaire binary to time in the same run")
    parser.addoption("--baseline", help="the Python of another install, to take turns with")


@pytest.fixture(scope="session")
def report(request):
    """Give this a line to print at the end of the run."""
    return request.config.stash.setdefault(FIGURES, []).append


def pytest_terminal_summary(terminalreporter, config):
    if lines := config.stash.get(FIGURES, []):
        terminalreporter.section("figures")
        for line in lines:
            terminalreporter.line(line)
