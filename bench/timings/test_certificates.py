"""Making and checking a few certificates. `python -m bench certify` covers all the rules."""

from functools import partial

import pytest

import canfield as cf
from bench.timings.timer import Timer, in_cpu_time

pytestmark = [in_cpu_time("certificates"), pytest.mark.parametrize("rules", ["demon", "canfield"])]


def losses(rules: str, deals: int) -> list[cf.Position]:
    batch = cf.solve_many(range(deals), rules=rules, scheme="solvitaire", threads=1)
    return [cf.deal(seed, scheme="solvitaire") for seed in batch.lost.nonzero()[0].tolist()]


def test_certify(timer: Timer, rules: str) -> None:
    deals = losses(rules, 500)
    certificates = timer.time_each(partial(cf.certify, rules=rules), deals)
    assert cf.check_certificate(certificates[0])


def test_check_certificate(timer: Timer, rules: str) -> None:
    # These stop short of the first certificate that takes a second to check.
    deals = losses(rules, {"demon": 18, "canfield": 100}[rules])
    certificates = [cf.certify(deal, rules=rules) for deal in deals]
    assert all(timer.time_each(cf.check_certificate, certificates))
