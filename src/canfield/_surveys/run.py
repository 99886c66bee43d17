"""A survey from start to end."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from canfield._bulk.deals import DealSource, check_size
from canfield._bulk.job import Job
from canfield._bulk.pool import thread_count
from canfield._bulk.tally import Tally
from canfield._core.limits import Count, Limits, Size
from canfield._dealing.seeds import SeedRange
from canfield._errors import InputError, StoreWarning
from canfield._rules import Rules
from canfield._summary import Summary
from canfield._support.extras import require_extra
from canfield._support.progress import ShowProgress, progress_bar
from canfield._support.safe_files import local_path
from canfield._surveys.executors.certifying import certify_on, local_workers, room_for
from canfield._surveys.executors.on_executor import OnExecutor
from canfield._surveys.executors.on_threads import OnThreads
from canfield._surveys.losses import TallyOfLosses, checked_share
from canfield._surveys.precision import checked_precision, deals_needed, is_precise, next_look
from canfield._surveys.sample import ENDLESS, Sample
from canfield._surveys.tasks import Task
from canfield._terms import DEFAULT, Terms

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from canfield._surveys.store.writer import Writer

_CHUNK_SIZE = 2**16


def survey(
    seeds: DealSource,
    *,
    rules: Rules | str = DEFAULT,
    scheme: str = DEFAULT,
    out: str | os.PathLike[str] | None = None,
    solutions: bool = False,
    best_score: bool = False,
    player: str | None = None,
    verify: bool = False,
    certify: float | None = None,
    precision: float | None = None,
    executor: Executor | None = None,
    threads: int | None = None,
    progress: bool = False,
    max_nodes: Count | None = None,
    timeout: float | None = None,
    memory: Size | None = None,
) -> Summary:
    """Decide any number of deals and count the wins. With `out`, store them, or resume.

    The limits are those of `solve`, for each deal.

    Args:
        seeds: Seeds of `scheme` (a range, an array or any iterable), or the path of a file of
            them. Without `out`, packs and positions serve too. An iterator may be endless.
        rules: Rules, or the name of a preset.
        scheme: How a seed becomes a deal.
        out: A folder of Parquet files, with a row for each deal. Only what it lacks is solved:
            missing deals, and unknown ones if a limit is now higher. Repeated seeds count once.
        solutions: Store the moves too.
        best_score: Find the most cards that can reach the foundations in each deal.
        player: Count the wins of the "quick" or "strong" fair player instead of solving. Each game
            is that of `play_fair` with its default seed.
        verify: Replay every win, and the line to every score, in the reference engine.
        certify: Make and check certificates for this share of the losses, from 0 to 1, and for the
            ten hardest. Without an executor, this starts a process for each thread that has memory.
        precision: Stop once the 95% interval is no wider than this; 0.001 is 0.1%, or ±0.05%.
        executor: Solve on its workers, each task on one thread. Only this process writes.
        threads: How many to use; the default is one for each core. With an executor, how many
            tasks it runs at once, which the standard ones and Dask's needn't be told.
        progress: Show a progress bar with the time left, in a terminal or a notebook.

    Returns:
        The counts for these seeds, whether they were solved now or found in the store.
    """
    terms = Terms.of(rules, scheme)
    job = Job(
        rules=terms.rules,
        limits=Limits.checked(max_nodes, timeout, memory),
        verify=bool(verify),
        solutions=bool(solutions),
        best_score=bool(best_score),
        player=player,
    )
    study = Survey(seeds, job, terms, out=out, precision=precision, certify=certify, warn=_warn)
    study.run(executor, threads, progress=progress)
    return study.tally.summary()


def _warn(message: str) -> None:
    warnings.warn(message, StoreWarning, stacklevel=2)


class Survey:
    """Checks its input when it is made, and touches nothing until it is run."""

    def __init__(
        self,
        source: DealSource,
        job: Job,
        terms: Terms | None = None,
        *,
        out: str | os.PathLike[str] | None,
        precision: float | None,
        warn: Callable[[str], None],
        certify: float | None = None,
    ) -> None:
        """Given `terms`, those and the source settle the job's rules and scheme."""
        self._precision = None if precision is None else checked_precision(precision)
        if out is None and precision is None and isinstance(source, range | SeedRange):
            check_size(source)  # more than a batch's worth is a slip, when nothing is kept
        self._sample = sample = Sample(source, terms or Terms.of(job.rules, job.scheme))
        self._job = job = replace(job, rules=sample.terms.rules, scheme=sample.terms.scheme)
        self._warn = warn
        self._folder = None if out is None else _folder_for(out, sample)
        if out is None and job.solutions:
            raise InputError("solutions need a folder to be stored in; give one as out, or --out")
        self._writer: Writer | None = None
        self._goal = sample.size
        scheme = job.scheme if sample.has_seeds else None
        self.tally = Tally(job.rules, scheme, job.player, verify=job.verify)
        if certify is not None:
            if job.player:
                raise InputError("a fair player proves no loss, so there is nothing to certify")
            self.tally = TallyOfLosses(job.rules, scheme, checked_share(certify), verify=job.verify)
        self.solved = self._starved = 0  # in this run

    def run(self, executor: Executor | None, threads: int | None, *, progress: bool) -> None:
        solver = _solver_for(self._job, executor, threads)  # refused before the folder is touched
        with ExitStack() as stack:
            if self._folder is not None:
                self._writer = self._open_store(self._folder, stack)
                solver = _solver_for(self._writer.job, executor, threads)
            title = f"{'Playing' if self._job.player else 'Solving'} under {self._job.rules}"
            show = stack.enter_context(progress_bar(title, self._to_solve(), shown=progress))
            while (stop := self._next_stop()) > self.tally.deals:
                work = self._work(self.tally.deals, stop, show)
                with closing(solver.solve(work, lambda: self._tick(show))) as finished:
                    for task, results in finished:
                        self.solved += len(task)
                        self._starved += int(results.is_starved.sum())
                        if self._writer:
                            self._writer.add(task, results, self.tally)
                        else:
                            self.tally.add(results, task.places, task.deals)
                if self._writer:
                    self._writer.save()
        if self._starved:
            self._warn(
                f"the machine ran out of memory below the limit, or workers kept dying, on "
                f"{self._starved:,} of the deals; they are left open, and the same survey will try "
                "them again"
            )
        if isinstance(self.tally, TallyOfLosses):
            self._certify(self.tally, executor, threads, progress)

    def is_precise(self) -> bool | None:
        """Whether the precision was reached, if one was asked for."""
        return is_precise(self.tally.summary(), self._precision) if self._precision else None

    def _certify(
        self, tally: TallyOfLosses, executor: Executor | None, threads: int | None, progress: bool
    ) -> None:
        if not (losses := tally.chosen()):
            return
        with ExitStack() as stack:
            if executor is None:
                threads = min(thread_count(threads), len(losses), room_for(self._job.limits))
                executor = stack.enter_context(local_workers(threads))
            show = stack.enter_context(progress_bar("Certifying", len(losses), shown=progress))
            found = certify_on(OnExecutor(self._job, executor, threads), self._job, losses)
            for is_certified in stack.enter_context(closing(found)):
                tally.certified += is_certified
                tally.uncertified += not is_certified
                show(tally.certified + tally.uncertified)

    def _open_store(self, folder: Path, stack: ExitStack) -> Writer:
        from canfield._surveys.store.writer import open_writer

        sample = self._sample
        writer = stack.enter_context(
            open_writer(folder, self._job, self._warn, text_seeds=sample.has_text_seeds)
        )
        sample.prepare_for_store(folder, stack, text_seeds=writer.layout.text_seeds)
        return writer

    def _next_stop(self) -> int:
        if self._precision is None:
            self._goal = self._sample.size
            return self._goal
        self._goal = min(deals_needed(self.tally.summary(), self._precision), self._sample.size)
        return next_look(self.tally.deals, self._goal)

    def _work(self, start: int, stop: int, show: ShowProgress) -> Iterator[Task]:
        size = self._writer.file_rows if self._writer else _CHUNK_SIZE
        for first, deals in self._sample.chunks(start, stop, size):
            if self._writer:
                yield from self._writer.work_for(np.asarray(deals), self.tally)
                self._tick(show)
            else:
                yield Task(deals, np.arange(first, first + len(deals)))

    def _to_solve(self) -> int | None:
        # Deals found in the store would count as speed, and spoil the time left.
        found = self.tally.deals - self.solved
        return None if self._goal == ENDLESS else self._goal - found

    def _tick(self, show: ShowProgress) -> None:
        show(self.solved, self._to_solve())
        if self._writer:
            self._writer.save_if_due()


def _solver_for(job: Job, executor: Executor | None, threads: int | None) -> OnThreads | OnExecutor:
    if executor is None:
        return OnThreads(job, thread_count(threads))
    return OnExecutor(job, executor, threads)


def _folder_for(out: str | os.PathLike[str], sample: Sample) -> Path:
    local_path(out, "folder")
    name = os.path.expanduser(out)
    if os.path.exists(name) and not os.path.isdir(name):
        raise InputError(f"{name}: this is a file, but a store is a folder")
    if not sample.has_seeds:
        raise InputError(
            "a store holds seeds, not positions or packs; solve_many keeps each one's result"
        )
    require_extra("parquet")
    return Path(name)
