"""What runs on an executor's workers. It needs no extra, and writes no file."""

import math
import os
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

from canfield._batches.deals import Deals
from canfield._batches.results import Results
from canfield._batches.solving import Job, solve_tasks, tasks_of
from canfield._errors import CanfieldError, NoCertificateError, ReplayError
from canfield._model.dealing import Seed, deal
from canfield._model.position import Position
from canfield._model.terms import Terms
from canfield._solver.certificates import LOSS_FAILED, certificate_file, certify, judged
from canfield._solver.game import playable
from canfield._support import VERSION
from canfield._support.extras import ShowProgress

# It is given a check to call often, and gives what it found for the first so many deals.
Work: TypeAlias = Callable[[Job, Deals, ShowProgress], Any]


class _CutShortError(Exception):
    pass


def solve_task(version: str, pickled_task: bytes) -> tuple[Any, float]:
    """What the work found, and the seconds that it took.

    It stops short when its time is up, so that a hard deal holds back no other, or when it is
    called off. Keep this function's name and arguments, so that any two versions can refuse each
    other. The task stays pickled until then for the same reason.
    """
    if version != VERSION:
        raise CanfieldError(
            f"a worker has canfield {VERSION}, but this is {version}; "
            "install the same version on every machine"
        )
    started = time.monotonic()
    work, job, deals, seconds, stop_sign, _ = pickle.loads(pickled_task)

    def check(*_progress: int) -> None:
        if time.monotonic() - started > seconds or _is_called_off(stop_sign):
            raise _CutShortError

    return work(job, deals, check), time.monotonic() - started


def solve_some(job: Job, deals: Deals, check: ShowProgress) -> Results:
    results, done = job.blank_results(len(deals)), 0
    with suppress(_CutShortError):
        # One thread takes the deals in order, so those that it has done are the first.
        for task, found in solve_tasks(job, tasks_of(deals), 1, check, patience=math.inf):
            results[task.places], done = found, done + len(task)
    return results[:done]


def certify_some(job: Job, losses: Deals, check: ShowProgress, *, keep: bool) -> list[bytes | None]:
    """For each loss, None or the file of its checked certificate, which is empty unless kept."""
    found: list[bytes | None] = []
    with suppress(_CutShortError):
        for index in range(len(losses)):
            check(index)
            certificate = _checked_certificate(losses.source_of(index), job, check)
            found.append(
                None if not certificate else certificate_file(certificate) if keep else b""
            )
    return found


def _checked_certificate(
    source: Position | Seed, job: Job, check: ShowProgress
) -> dict[str, Any] | None:
    terms, fault = Terms.of(job.rules, job.scheme), None
    position, _ = playable(source, terms, deal)
    try:
        certificate = certify(position, rules=job.rules, **vars(job.limits))
    except NoCertificateError as error:
        if error.limit:
            return None
        fault = str(error)
    if fault := fault or judged(certificate, position, terms, check)[1]:
        is_a_seed = not isinstance(source, Position)
        name = f"Seed {source} of the {job.scheme} scheme" if is_a_seed else position.to_text()
        raise ReplayError(name, str(job.rules), fault, LOSS_FAILED)
    return certificate


def _is_called_off(stop_sign: str) -> bool:
    """Dask can't stop a thread, but marks its task."""
    with suppress(KeyError, ValueError, AttributeError):  # this may be no task of Dask's
        worker = sys.modules["distributed"].get_worker()
        if worker.state.tasks[worker.get_current_task()].state == "cancelled":
            return True
    return os.path.exists(stop_sign)
