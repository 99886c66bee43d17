"""Making and checking the certificates of all the losses among the first seeds."""

from functools import partial
from statistics import median

import pytest

import canfield as cf
from bench.timings.timer import Timer, in_cpu_time

pytestmark = [in_cpu_time("certificates"), pytest.mark.parametrize("rules", ["demon", "canfield"])]


def losses(rules: str, deals: int) -> list[cf.Position]:
    batch = cf.solve_many(range(deals), rules=rules, scheme="solvitaire", threads=1)
    return [cf.deal(seed, scheme="solvitaire") for seed in batch.lost.nonzero()[0].tolist()]


def test_certify(timer: Timer, rules: str) -> None:
    deals = losses(rules, timer.size(500, full=10_000))
    certificates = timer.time_each(partial(cf.certify, rules=rules), deals, full_rounds=1)
    states = [len(certificate["states"]) for certificate in certificates]
    timer.note(median_states=median(states), most_states=max(states))
    assert cf.check_certificate(certificates[0])


def test_check_certificate(timer: Timer, rules: str) -> None:
    # The usual sizes stop short of the first certificate that takes a second to check.
    deals = losses(rules, timer.size({"demon": 18, "canfield": 100}[rules], full=10_000))
    certificates = [cf.certify(deal, rules=rules) for deal in deals]
    assert all(timer.time_each(cf.check_certificate, certificates, full_rounds=1))
