"""What runs on an executor's workers. It needs no extra, and writes no file."""

import math
import os
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict

from canfield._bulk.deals import DealSource
from canfield._bulk.job import Job
from canfield._bulk.results import Results
from canfield._bulk.solving import solve_blocks
from canfield._certificates import certify, fault_in, unrestricted
from canfield._dealing.schemes import playable
from canfield._errors import CanfieldError, CertificateError, NoCertificateError
from canfield._support.version import VERSION
from canfield._surveys.losses import Deal
from canfield._terms import Terms


class _CutShortError(Exception):
    pass


def solve_task(version: str, pickled_task: bytes) -> tuple[Results, float]:
    """The results of the first so many deals, and the seconds that they took.

    It stops short when its time is up, so that a hard deal holds back no other, or when it is
    called off. Keep this function's name and arguments, so that any two versions can refuse each
    other. The task stays pickled until then for the same reason.
    """
    _check_version(version)
    started = time.monotonic()
    job: Job
    source: DealSource
    job, source, seconds, stop_sign, _ = pickle.loads(pickled_task)

    def check(_done: int) -> None:
        if time.monotonic() - started > seconds or _is_called_off(stop_sign):
            raise _CutShortError

    blocks = job.deals(source).blocks()
    done = []
    with suppress(_CutShortError):
        # One thread takes the deals in order, so those that it has done are the first.
        for start, _, results in solve_blocks(job, blocks, 1, check, patience=math.inf):
            done.append((start, results))
    results = Results.gathered(sum(len(block) for _, block in done), done, job)
    return results, time.monotonic() - started


def certify_task(version: str, pickled_task: bytes) -> list[bool]:
    """Whether each of some losses has a certificate. All that do have been checked."""
    _check_version(version)
    job, losses, stop_sign, _ = pickle.loads(pickled_task)

    def check(_done: int) -> None:
        if _is_called_off(stop_sign):
            raise _CutShortError

    return [_has_sound_certificate(deal, job, check) for deal in losses]


def _has_sound_certificate(deal: Deal, job: Job, check: Callable[[int], None]) -> bool:
    check(0)
    (position, _), fault = playable(deal, Terms.of(job.rules, job.scheme)), None
    try:
        certificate = certify(position, rules=job.rules, **asdict(job.limits))
    except NoCertificateError as error:
        if error.limit or unrestricted(job.rules) != job.rules:
            return False
        fault = str(error)
    if fault := fault or fault_in(certificate, check):
        name = position.to_text() if deal == position else f"Seed {deal} of the {job.scheme} scheme"
        raise CertificateError(name, str(job.rules), fault)
    return True


def _check_version(version: str) -> None:
    if version != VERSION:
        raise CanfieldError(
            f"a worker has canfield {VERSION}, but this is {version}; "
            "install the same version on every machine"
        )


def _is_called_off(stop_sign: str) -> bool:
    """Dask can't stop a thread, but marks its task."""
    if os.path.exists(stop_sign):
        return True
    with suppress(KeyError, ValueError, AttributeError):  # this may be no task of Dask's
        worker = sys.modules["distributed"].get_worker()
        return bool(worker.state.tasks[worker.get_current_task()].state == "cancelled")
    return False
