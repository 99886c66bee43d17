"""Choosing some losses of a survey, and having their certificates made, checked and kept."""

import heapq
import math
import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from threading import Thread
from typing import Any

import numpy as np

from canfield._batches.deals import Deals
from canfield._batches.results import Results
from canfield._batches.solving import Job, Task
from canfield._core.limits import measured, thread_count
from canfield._core.native import LOST
from canfield._errors import InputError, quote
from canfield._saving import Output, explained
from canfield._support.extras import progress_bar, unshown
from canfield._support.values import is_real
from canfield._surveys.executors import Workers
from canfield._surveys.worker import certify_some

HARDEST = 10
_GOLDEN_RATIO = np.uint64(0x9E37_79B9_7F4A_7C15)  # its multiples spread evenly over 64 bits


class Losses:
    """A deal's place gives it a lot, so the choice doesn't depend on the order of the results."""

    def __init__(self, share: Any, job: Job, folder: Path | None) -> None:
        if job.player:
            raise InputError("a fair player proves no loss, so there is nothing to certify")
        if not (is_real(share) and 0 <= share <= 1):
            raise InputError(
                f"certify must be a share from 0 to 1, such as 0.01, not {quote(share)}"
            )
        self._share, self._job, self._count = float(share), job, 0
        self._folder = folder
        self.uncertified_seeds: list[Any] = []
        self._by_lot: list[tuple[float, int, Deals]] = []  # each with its place
        self._by_nodes: list[tuple[int, int, Deals]] = []

    def make_folder(self) -> None:
        """Before the solving, so that a refusal wastes no work."""
        if self._folder is not None:
            with explained(self._folder, "the certificates"):
                self._folder.mkdir(parents=True, exist_ok=True)
                TemporaryFile(dir=self._folder).close()

    def add(self, task: Task, results: Results) -> None:
        rows = np.flatnonzero(results.verdicts == LOST)
        places, self._count = task.places[rows], self._count + len(rows)
        lots = (places % 2**64 if places.dtype == object else places).astype(np.uint64)
        lots = lots * _GOLDEN_RATIO / 2.0**64
        # How many will be chosen is known only at the end, so a few too many are kept.
        for at in np.flatnonzero(lots < 1.1 * self._share + 100 / max(self._count, 1)):
            self._by_lot.append((lots.item(at), places.item(at), task.deals[rows[at : at + 1]]))
        for at in np.argsort(nodes := results.nodes[rows], kind="stable")[-HARDEST:]:
            self._by_nodes.append((nodes.item(at), places.item(at), task.deals[rows[at : at + 1]]))
        self._by_nodes = heapq.nlargest(HARDEST, self._by_nodes)

    def certify(self, executor: Executor | None, threads: int | None, progress: bool) -> list[bool]:
        """Whether each chosen loss has a certificate. One that fails its check raises an error."""
        by_lot = heapq.nsmallest(math.ceil(self._share * self._count), self._by_lot)
        if not (chosen := {place: deal for _, place, deal in self._by_nodes + by_lot}):
            return []
        places, losses = [*chosen], [*chosen.values()]
        whole = Deals(np.concatenate([each.array for each in losses]), losses[0].terms)
        task = Task(whole, np.arange(len(whole)))
        tasks = [*(task[at : at + 1] for at in range(HARDEST)), task[HARDEST:]]
        found: list[bool] = []
        with ExitStack() as stack:
            if executor is None:
                # Processes can't take turns with memory. Each needs it to search, and to check.
                _, free_memory = measured()
                room = max(free_memory // (2 * self._job.limits.memory), 1)
                threads = min(thread_count(threads), len(whole), room)
                executor = stack.enter_context(local_workers(threads))
            show = stack.enter_context(progress_bar("Certifying", len(whole), shown=progress))
            work = partial(certify_some, keep=self._folder is not None)
            pieces = Workers(executor, threads, self._job, work).run(tasks, unshown)
            for piece, files in stack.enter_context(closing(pieces)):
                for at, file in zip(piece.places.tolist(), files, strict=True):
                    found.append(file is not None)
                    if file and self._folder is not None:
                        _keep(file, self._folder, losses[at], places[at])
                    elif file is None and losses[at].seeds is not None:
                        self.uncertified_seeds.append(losses[at].source_of(0))
                show(len(found))
        return found


def _keep(file: bytes, folder: Path, loss: Deals, place: int) -> None:
    """It may replace a certificate of the same claim, but not one from another study."""
    name = f"position-{place + 1}" if loss.seeds is None else loss.source_of(0)
    claim = file[file.index(b'"rules"') : file.index(b'"states"')]
    kind = "certificate of this deal under these rules"
    Output(str(folder / f"{name}.json"), kind, lambda start: claim in start).write(file)


@contextmanager
def local_workers(count: int) -> Iterator[Executor]:
    """The checker is plain Python, so threads would only take turns."""
    from multiprocessing import Pipe

    from loky import ProcessPoolExecutor

    theirs, ours = Pipe(duplex=False)
    executor = ProcessPoolExecutor(count, initializer=_end_with_the_parent, initargs=(theirs,))
    with theirs, ours:
        try:
            yield executor
        finally:
            executor.shutdown(kill_workers=True)


def _end_with_the_parent(lifeline: Any) -> None:
    """The system closes the pipe's other end however the parent dies."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
