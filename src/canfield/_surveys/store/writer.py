"""Adding to a store.

Each deal belongs to one file for good, and the only change ever made is to replace a whole file
with one that holds all of its deals. So the folder reads soundly at every moment. A file that
has room is replaced every few seconds, which loses little to a kill without making many files.
"""

from __future__ import annotations

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np

from canfield._bulk.arrays import Seeds
from canfield._bulk.job import Job
from canfield._bulk.results import Results
from canfield._bulk.tally import Tally
from canfield._errors import InputError
from canfield._support.safe_files import hidden_beside, locked, write_errors_explained
from canfield._support.version import VERSION
from canfield._surveys.sample import Keys, common, keys_of
from canfield._surveys.store.folder import Span, Store, part_name
from canfield._surveys.store.part import TEMPORARY_SUFFIX, Layout, Part, Provenance, write_part
from canfield._surveys.tasks import Task

ROWS_IN_A_FILE = 2**18
ROWS_IN_A_FILE_OF_SOLUTIONS = 2**14
SAVE_SECONDS = 2.0
# Where saving is slow, it is done less often, down to this.
_MOST_SAVE_SECONDS = 10.0
_SHARE_FOR_SAVING = 0.02


@contextmanager
def open_writer(
    folder: Path, job: Job, warn: Callable[[str], None], *, text_seeds: bool
) -> Iterator[Writer]:
    with ExitStack() as stack:
        with write_errors_explained(folder):
            if not folder.exists():
                folder.mkdir(parents=True, exist_ok=True)
            refusal = f"{folder}: another survey is writing to this folder"
            stack.enter_context(locked(folder / ".lock", refusal))
            store = Store(folder, warn, solutions=True)
            layout = _layout_for(store, job, warn, text_seeds=text_seeds)
            _tidy(store, warn)
        writer = Writer(store, layout, job)
        stack.callback(writer.save)  # whatever ends the survey
        yield writer


class Writer:
    def __init__(self, store: Store, layout: Layout, job: Job) -> None:
        self.layout = layout
        self.job = replace(job, solutions=layout.solutions, best_score=layout.best_score)
        self.file_rows = ROWS_IN_A_FILE_OF_SOLUTIONS if layout.solutions else ROWS_IN_A_FILE
        self._store = store
        self._provenance = Provenance(VERSION, job.limits, job.verify)
        self._unsaved: defaultdict[str, list[Part]] = defaultdict(list)
        self._awaited: defaultdict[str, int] = defaultdict(int)  # rows, by file
        self._next_save = time.monotonic() + SAVE_SECONDS

    def work_for(self, seeds: Seeds, tally: Tally) -> list[Task]:
        """The work that these sorted seeds still need. Those that need none go in the tally."""
        keys = keys_of(seeds)
        is_missing = np.ones(len(seeds), bool)
        work = []
        for name, part in self._store.parts(Span(int(keys[0]), int(keys[-1]))):
            asked, rows = common(keys, part.keys)
            is_missing[asked] = False
            stored = part.results
            retry = stored.is_open & part.had_lower_limits_than(self.job.limits)
            replay = stored.has_line & ~stored.replayed & ~retry & self.job.verify
            done = rows[~(retry | replay)[rows]]
            tally.add(stored[done], part.keys[done], part.seeds[done])
            for again in rows[retry[rows]], rows[replay[rows]]:
                work.append(Task(part.seeds[again], part.keys[again], name, stored[again]))
        if is_missing.any():
            seeds, keys = seeds[is_missing], keys[is_missing]
            work.append(Task(seeds, keys, self._reserve_room(seeds, keys)))
        for task in work:
            self._awaited[task.file] += len(task)
        return work

    def add(self, task: Task, results: Results, tally: Tally) -> None:
        seeds = np.asarray(task.deals)
        part = Part.of(self.layout, self._provenance, seeds, results)
        if (is_starved := results.is_starved).any():
            # Its try counts as one with no memory, so that any later run makes another.
            starved = replace(self._provenance, limits=replace(self.job.limits, memory=1))
            part = replace(
                part, runs=[*part.runs, starved], run_of_row=is_starved.astype(np.uint16)
            )
        if task.earlier is not None:
            # Another try may have lower limits of some kind, and must not undo the first.
            is_worse = results.worth < task.earlier.worth
            tally.add(task.earlier[is_worse], task.places[is_worse], seeds[is_worse])
            part, results = part.take(np.flatnonzero(~is_worse)), results[~is_worse]
        tally.add(results, part.keys, part.seeds)
        if len(results):
            self._unsaved[task.file].append(part)
        self._awaited[task.file] -= len(task)
        if not self._awaited[task.file] and task.file in self._unsaved:
            self._save_file(task.file)

    def save_if_due(self) -> None:
        if (started := time.monotonic()) >= self._next_save:
            self.save()
            now = time.monotonic()
            pause = min((now - started) / _SHARE_FOR_SAVING, _MOST_SAVE_SECONDS)
            self._next_save = now + max(pause, SAVE_SECONDS)

    def save(self) -> None:
        for name in list(self._unsaved):
            self._save_file(name)

    def _save_file(self, name: str) -> None:
        store = self._store
        saved = [store.read(name, solutions=True)] if name in store.spans else []
        part = Part.merged(self._unsaved[name] + saved)
        with write_errors_explained(store.folder):
            write_part(store.folder / name, part)
        store.spans[name] = Span.of(part)
        self._unsaved.pop(name)

    def _reserve_room(self, seeds: Seeds, keys: Keys) -> str:
        """The name of a file for these new deals: one with room near them, or a new one."""
        store, size = self._store, self.file_rows
        nearby = Span(int(keys[0]) // size * size, int(keys[-1]) // size * size + size - 1)
        for name, span in store.spans.items():
            if span.overlaps(nearby) and store.rows[name] + len(keys) <= size:
                break
        else:
            names = (part_name(seeds.item(0), attempt) for attempt in count(1))
            free = (name for name in names if not os.path.lexists(store.folder / name))
            name = next(name for name in free if name not in store.rows)
        store.rows[name] = store.rows.get(name, 0) + len(keys)
        return name


def _layout_for(store: Store, job: Job, warn: Callable[[str], None], *, text_seeds: bool) -> Layout:
    """The store's own if it has one, since its files can't all change at once."""
    if (layout := store.layout) is None:
        return Layout(
            rules=job.rules,
            scheme=job.scheme,
            text_seeds=text_seeds,
            solutions=job.solutions,
            best_score=job.best_score,
            player=job.player,
        )
    conflicts = {
        f"is under other rules ({layout.rules}, not {job.rules})": layout.rules != job.rules,
        f"is of the {layout.scheme} scheme, not {job.scheme}": layout.scheme != job.scheme,
        f"holds {_whose(layout.player)}, not {_whose(job.player)}": layout.player != job.player,
        "holds only seeds that are numbers of 64 bits": text_seeds > layout.text_seeds,
        "was made without solutions": job.solutions > layout.solutions,
        "was made without best scores": job.best_score > layout.best_score,
    }
    for conflict, is_found in conflicts.items():
        if is_found:
            raise InputError(f"{store.folder}: this store {conflict}; use another folder")
    if layout.solutions > job.solutions:
        warn(f"{store.folder} holds solutions, so any new deals get them too")
    if layout.best_score > job.best_score:
        warn(f"{store.folder} holds best scores, so any new deals get them too")
    return layout


def _whose(player: str | None) -> str:
    return f"the {player} player's games" if player else "the solver's verdicts"


def _tidy(store: Store, warn: Callable[[str], None]) -> None:
    for path in store.folder.glob(hidden_beside(Path("seeds-*.parquet"), TEMPORARY_SUFFIX).name):
        path.unlink()
    for path in store.damaged:
        names = (f".{path.name}.damaged-{attempt}" for attempt in count(1))
        aside = next(name for name in names if not path.with_name(name).exists())
        path.rename(path.with_name(aside))
        warn(f"{path} is damaged; it is set aside as {aside}, and its deals count as missing")
