"""A deal that outlasts any test, and ways to stop it."""

import signal
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

import pytest

import canfield as cf
from canfield._batches.solving import Job
from canfield._core.limits import Limits
from support.jobs import run_batch

HARD_LOSS = 254008
# With these off, the hard loss takes far longer than any test waits.
SLOWLY = Job(
    rules=cf.Rules.preset("demon"),
    scheme="solvitaire",
    limits=Limits(memory=2**32),
    without=("relaxations", "safe_moves", "pointer_dominance"),
)


@cache
def easy_neighbours():
    """Seeds on both sides of the hard loss, which are quick even so."""
    seeds = range(HARD_LOSS - 30, HARD_LOSS + 30)
    batch = run_batch(replace(SLOWLY, limits=Limits(10_000)), seeds)
    easy = batch.seeds[~batch.unknown].tolist()
    assert easy[2] < HARD_LOSS < easy[-3]
    return easy


@contextmanager
def expecting_ctrl_c():
    # A test run in the background hands down a Ctrl-C that is ignored.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            yield
    finally:
        signal.signal(signal.SIGINT, previous)
