"""A survey from start to end."""

import math
import os
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from canfield._batches.deals import DealSource, check_size
from canfield._batches.results import Results
from canfield._batches.solving import Job, Pieces, Task, solve_tasks
from canfield._batches.summary import Z_95, Summary, Tally, wilson_floor
from canfield._core.limits import Count, Limits, Size, thread_count
from canfield._errors import EXAMPLES, InputError, StoreWarning, quote
from canfield._input.records import DealsFile
from canfield._input.seeds import SeedRange
from canfield._model.rules import Rules
from canfield._model.terms import DEFAULT, Terms
from canfield._saving import local_path
from canfield._support.extras import ShowProgress, progress_bar, require_extra
from canfield._support.values import is_real
from canfield._surveys.executors import TASK_SECONDS, Workers
from canfield._surveys.losses import Losses
from canfield._surveys.sample import ENDLESS, Sample, key_of

if TYPE_CHECKING:
    from canfield._surveys.writer import Writer

_CHUNK_SIZE = 2**16
_FIRST_LOOK = 100
_MOST_GROWTH = 10
_ENOUGH_UNKNOWNS = 10  # to judge their share by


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
    certificates: str | os.PathLike[str] | None = None,
    precision: float | None = None,
    executor: Executor | None = None,
    threads: int | None = None,
    progress: bool = False,
    max_nodes: Count | None = None,
    timeout: float | None = None,
    memory: Size | None = None,
) -> Summary:
    """Decide any number of deals and count the wins. With `out`, store them, or resume.

    The counts are for these seeds, whether they were solved now or found in the store. The
    arguments that aren't listed here are those of `solve_many`.

    Args:
        seeds: Seeds of `scheme` (a range, an array or any iterable), or the path of a file of
            them. Without `out`, packs and positions serve too. An iterator may be endless.
        out: A folder of Parquet files, with a row for each deal. Only what it lacks is solved:
            missing deals, and unknown ones if a limit is now higher. Repeated seeds count once.
        solutions: Store the moves too.
        player: Count the wins and scores of the "quick" or "strong" fair player instead of solving.
            Each game is that of `play_fair` with its default seed.
        certify: Make and check certificates for this share of the losses, from 0 to 1, and for the
            ten hardest. Without an executor, this starts a process for each thread that has memory.
        certificates: A folder to keep those certificates in, each as SEED.json.
        precision: Stop once the 95% interval is no wider than this; 0.001 is 0.1%, or ±0.05%.
        executor: Solve on its workers, each task on one thread. Only this process writes.
        threads: How many to use; the default is one for each core. With an executor, how many
            tasks it runs at once, which the standard ones and Dask's needn't be told.
    """
    terms, limits = Terms.of(rules, scheme), Limits.checked(max_nodes, timeout, memory)
    asked = bool(verify), bool(solutions), bool(best_score), player
    job = Job(terms.rules, terms.scheme, limits, *asked)
    warn = partial(warnings.warn, category=StoreWarning, stacklevel=1)
    study = Survey(
        seeds,
        job,
        terms,
        out=out,
        precision=precision,
        certify=certify,
        certificates=certificates,
        warn=warn,
    )
    return study.run(executor, threads, progress=progress)


class Survey:
    """It checks its input when it is made, and touches nothing until it is run."""

    def __init__(
        self,
        source: DealSource | DealsFile,
        job: Job,
        terms: Terms,
        *,
        out: str | os.PathLike[str] | None,
        precision: Any,
        warn: Callable[[str], None],
        certify: float | None = None,
        certificates: str | os.PathLike[str] | None = None,
    ) -> None:
        """The terms and the source settle the job's rules and scheme."""
        if precision is not None and not (is_real(precision) and 1e-9 <= precision < 1):
            raise InputError(
                "precision must be a width between 0 and 1, such as 0.001 for 0.1%, "
                f"not {quote(precision)}"
            )
        if out is None and precision is None and isinstance(source, range | SeedRange):
            check_size(source)  # more than a batch's worth is a slip, when nothing is kept
        self._sample = sample = Sample(source, terms, is_stored=out is not None)
        self._job = job = replace(job, rules=sample.terms.rules, scheme=sample.terms.scheme)
        self._folder = None if out is None else _folder_for(out, sample)
        if out is None and job.solutions:
            raise InputError("solutions need a folder to be stored in; give one as out, or --out")
        if certify is None and certificates is not None:
            raise InputError(
                "certificates need a share of the losses; give one as certify, or --certify"
            )
        kept_in = None if certificates is None else _folder_for_certificates(certificates, out)
        self._losses = None if certify is None else Losses(certify, job, kept_in)
        self._precision, self._warn = precision and float(precision), warn
        self._writer: Writer | None = None
        self._goal, self.solved = sample.size, 0  # in this run
        scheme = job.scheme if sample.has_seeds else None
        self.tally = Tally(job.rules, scheme, job.player, verify=job.verify)

    def run(self, executor: Executor | None, threads: int | None, *, progress: bool) -> Summary:
        solve, starved = _solver_for(self._job, executor, threads), 0  # refused before any file
        if self._losses:
            self._losses.make_folder()
        with ExitStack() as stack:
            if self._folder is not None:
                self._writer = self._open_store(self._folder, stack)
                solve = _solver_for(self._writer.job, executor, threads)
            title = f"{'Playing' if self._job.player else 'Solving'} under {self._job.rules}"
            show = stack.enter_context(progress_bar(title, self._to_solve(), shown=progress))
            keep = self._writer.add if self._writer else self._count
            while (stop := self._next_stop()) > self.tally.deals:
                with closing(solve(self._work(stop, show), lambda _: self._tick(show))) as finished:
                    for task, results in finished:
                        self.solved += len(task)
                        starved += int(results.is_starved.sum())
                        keep(task, results)
                if self._writer:
                    self._writer.save()
        if starved:
            self._warn(
                f"the machine ran out of memory below the limit, or workers kept dying, on "
                f"{starved:,} of the deals; they are left open, and the same survey will try "
                "them again"
            )
        if not self._losses:
            return self.tally.summary()
        found = self._losses.certify(executor, threads, progress)
        return replace(self.tally.summary(), certified=sum(found), uncertified=found.count(False))

    def first_uncertified_seeds(self) -> list[Any]:
        seeds = self._losses.uncertified_seeds if self._losses else []
        return sorted(seeds, key=key_of)[:EXAMPLES]

    def is_precise(self) -> bool | None:
        """Whether the precision was reached, if one was asked for."""
        low, high = self.tally.summary().interval
        return high - low <= self._precision if self._precision else None

    def _count(self, task: Task, results: Results) -> None:
        self.tally.add(results, task.places, task.deals.seeds)
        if self._losses:
            self._losses.add(task, results)

    def _open_store(self, folder: Path, stack: ExitStack) -> "Writer":
        from canfield._surveys.writer import Writer

        text_seeds = self._sample.has_text_seeds
        writer = Writer(folder, self._job, stack, self._count, self._warn, text_seeds=text_seeds)
        self._sample.prepare_for_store(folder, stack, text_seeds=writer.layout.text_seeds)
        return writer

    def _next_stop(self) -> int:
        """The precision is tested only once all earlier deals are in.

        To stop on those that happen to finish first would favour easy ones, and would not stop at
        the same deal twice.
        """
        if self._precision is None:
            self._goal = self._sample.size
            return self._goal
        self._goal = min(_deals_needed(self.tally.summary(), self._precision), self._sample.size)
        # An early estimate is rough, so go only part of the way on it.
        return min(self._goal, max(self.tally.deals * _MOST_GROWTH, _FIRST_LOOK))

    def _work(self, stop: int, show: ShowProgress) -> Iterator[Task]:
        size = self._writer.file_rows if self._writer else _CHUNK_SIZE
        for task in self._sample.take(stop, size):
            yield from self._writer.work_for(task.deals) if self._writer else [task]
            self._tick(show)

    def _to_solve(self) -> int | None:
        # Deals found in the store would count as speed, and spoil the time left.
        return None if self._goal == ENDLESS else self._goal - (self.tally.deals - self.solved)

    def _tick(self, show: ShowProgress) -> None:
        show(self.solved, self._to_solve())
        if self._writer:
            self._writer.save_if_due()


def _solver_for(job: Job, executor: Executor | None, threads: int | None) -> Callable[..., Pieces]:
    if executor is not None:
        return Workers(executor, threads, job).run
    count = thread_count(threads)
    return lambda tasks, tick: solve_tasks(job, tasks, count, tick, patience=TASK_SECONDS)


def _deals_needed(summary: Summary, precision: float) -> int:
    """An estimate of the total. It is the deals so far if they suffice, or if more can't help."""
    deals, unknown, (low, high) = summary.deals, summary.unknown, summary.interval
    if not deals:
        return max(math.ceil((Z_95 / precision) ** 2), _FIRST_LOOK)
    is_hopeless = unknown >= _ENOUGH_UNKNOWNS and wilson_floor(unknown, deals) >= precision
    if is_hopeless or high - low <= precision:
        return deals
    # More deals narrow only the part of the width that isn't the share of unknowns.
    narrowing = (high - low - unknown / deals) / max(precision - unknown / deals, precision / 4)
    return max(math.ceil(deals * narrowing**2 * 1.001), deals)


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


def _folder_for_certificates(
    name: str | os.PathLike[str], out: str | os.PathLike[str] | None
) -> Path:
    folder = local_path(name, "folder")
    if os.path.isfile(folder):
        raise InputError(f"{name}: this is a file, but certificates are kept in a folder")
    # Readers of Parquet take every file under a folder for part of its table.
    if out is not None and folder.is_relative_to(local_path(out, "folder")):
        raise InputError(
            f"{name}: a store holds only its own files; keep the certificates outside it"
        )
    return folder
