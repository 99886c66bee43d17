"""What it costs to store a survey, and to spread one over a cluster."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import pytest

import canfield as cf
from bench.timings.timer import Timer, in_cpu_time, on_the_clock


def time_survey(timer: Timer, stores: Iterator[Path] | None = None, **options: Any) -> cf.Summary:
    seeds = range(timer.size(4000, full=200_000))
    options |= {"rules": "demon", "scheme": "solvitaire"}
    return timer.time(
        lambda: cf.survey(seeds, out=next(stores) if stores else None, **options), len(seeds)
    )


@in_cpu_time("surveys")
def test_survey(timer: Timer) -> None:
    assert not time_survey(timer, threads=1).unknown


@in_cpu_time("surveys")
def test_survey_with_a_store(timer: Timer, tmp_path: Path) -> None:
    # Each round needs a new store, as a finished one would leave nothing to solve.
    summary = time_survey(timer, (tmp_path / str(number) for number in count()), threads=1)
    timer.note(bytes=sum(path.stat().st_size for path in (tmp_path / "0").iterdir()))
    assert not summary.unknown


@on_the_clock("surveys on two cores")
def test_survey_on_two_threads(timer: Timer) -> None:
    assert not time_survey(timer, threads=2).unknown


@on_the_clock("surveys on two cores")
def test_survey_on_dask(timer: Timer) -> None:
    distributed = pytest.importorskip("distributed")
    from bench.cluster import two_workers

    with two_workers() as cluster, distributed.Client(cluster) as client:
        cf.survey(range(1000), executor=client)  # so that the workers' imports are not timed
        assert not time_survey(timer, executor=client).unknown
