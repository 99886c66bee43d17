"""The sections of a run. Each gives its rows, or none if it can't be measured here."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bench.figures import Section
from bench.measures import (
    analysis,
    around_the_search,
    certificates,
    chances,
    fair_play,
    millions,
    peer,
    rule_costs,
    search,
    surveys,
    table,
    techniques,
)


class Others(NamedTuple):
    baseline: str | None  # the Python of another install
    solvitaire: Path | None


Measure = Callable[[Others], Section]

USUAL: dict[str, Measure] = {
    "search": lambda others: search.unrestricted(others.baseline),
    "presets": lambda others: search.restricted(others.baseline),
    "peer": lambda others: peer.measure(others.solvitaire),
    "jobs": lambda others: around_the_search.jobs(others.baseline),
    "dealing": lambda _: around_the_search.dealing(),
    "threads": lambda _: around_the_search.threads(),
    "million": lambda _: millions.one_million(),
    "memory": lambda _: millions.memory(),
    "surveys": lambda _: surveys.measure(),
    "analysis": lambda _: analysis.measure(),
    "fair_play": lambda _: fair_play.measure(),
    "chances": lambda _: chances.measure(),
    "table": lambda _: table.measure(),
}
LONG: dict[str, Measure] = {
    "hard": lambda _: search.hard(),
    "ten_million": lambda _: millions.ten_million(),
    "certificates": lambda _: certificates.measure(),
    "techniques": lambda _: techniques.general(),
    "restricted_techniques": lambda _: techniques.restricted(),
    "rule_costs": lambda _: rule_costs.measure(),
}
