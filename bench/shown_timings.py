"""The timed figures of the performance page, taken from pytest-benchmark's JSON."""

from statistics import median, quantiles
from typing import Any

import click

from bench.page import spread

GAMES = (
    *("canfield-draw1", "canfield", "strict", "classic", "pysol"),
    *("demon-passes3", "canfield-passes3", "casino", "rainfall"),
)


def shown_timings(run: dict[str, Any]) -> dict[str, Any]:
    benchmarks = {each["name"].removeprefix("test_"): each for each in run["benchmarks"]}

    def notes(name: str) -> dict[str, Any]:
        if name not in benchmarks:
            raise click.UsageError(f"the timings lack test_{name}")
        return dict(benchmarks[name]["extra_info"])

    def rounds(name: str) -> list[float]:
        """The seconds for one item, in each round."""
        items = notes(name)["items"]
        return [total / items for total in benchmarks[name]["stats"]["data"]]

    def seconds(name: str) -> float:
        return median(rounds(name))

    def batch(name: str) -> dict[str, Any]:
        counts = {key: notes(name)[key] for key in ("items", "nodes", "unknown")}
        return {"seconds": spread(seconds(name), rounds(name)), **counts}

    def request(name: str) -> dict[str, float]:
        percentiles = quantiles(rounds(name), n=100, method="inclusive")
        return {"median": seconds(name), "p99": percentiles[-1]}

    store = notes("survey_with_a_store")
    return {
        "batches": {game: batch(f"solve_many[{game}]") for game in GAMES},
        "replay": seconds("solve_many_and_replay[demon]") / seconds("solve_many[demon]"),
        "two_threads": seconds("threads[demon-1]") / seconds("threads[demon-2]"),
        "dask": seconds("survey_on_two_threads") / seconds("survey_on_dask"),
        "stored_bytes": store["bytes"] / store["items"],
        "shortest": notes("shortest"),
        "fewest_moves": notes("fewest_moves[demon]"),
        "chances": seconds("chances[canfield-with_moves]"),
        "difficulty": seconds("difficulty[canfield]"),
        "play_fair": seconds("play_fair[canfield]"),
        "library": seconds("make_library[draw3]"),
        "move": request("move"),
        "move_among_hints": request("move_among_hints"),
    }
