"""The option `--full`, and the fixture through which the timings use pytest-benchmark."""

import warnings
from typing import Any

import pytest
from pytest_benchmark.logger import PytestBenchmarkWarning

import canfield as cf
from bench.timings.timer import Timer


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--full", action="store_true", help="use the performance page's sizes, and skip nothing"
    )


def pytest_configure() -> None:
    # The tests make warnings errors, but the plugin warns if only the clock rate has changed.
    warnings.simplefilter("default", PytestBenchmarkWarning)


@pytest.fixture
def timer(benchmark: Any, pytestconfig: pytest.Config) -> Timer:
    return Timer(benchmark, is_full=pytestconfig.getoption("full"))


def pytest_benchmark_update_json(config: pytest.Config, output_json: dict[str, Any]) -> None:
    output_json.update(canfield=cf.__version__, full=config.getoption("full"))


def pytest_benchmark_compare_machine_info(
    config: pytest.Config, compared_benchmark: dict[str, Any]
) -> None:
    """A benchmark has the same name at both sizes, so the plugin would compare unlike work."""
    if compared_benchmark.get("full") != config.getoption("full"):
        raise pytest.UsageError("only one of this run and the saved run has --full")
