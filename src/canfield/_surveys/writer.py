"""Adding to a store.

Each deal belongs to one file for good, and the only change ever made is to replace a whole file
with one that holds all of its deals. So the folder reads soundly at every moment. A file that
has room is replaced every few seconds, which loses little to a kill without making many files.
"""

import base64
import os
import time
import zlib
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import asdict, replace
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.parquet as pq

from canfield._batches.deals import Deals
from canfield._batches.frames import metadata_of
from canfield._batches.results import Results
from canfield._batches.solving import Job, Task
from canfield._errors import InputError
from canfield._saving import FileInUseError, hidden_beside, locked, replacing
from canfield._support import VERSION
from canfield._surveys.sample import common, keys_of, write_errors_explained
from canfield._surveys.store import Layout, Part, Provenance, Store, overlap, span_of

ROWS_IN_A_FILE = 2**18
ROWS_IN_A_FILE_OF_SOLUTIONS = 2**14
SAVE_SECONDS = 2.0
# Where saving is slow, it is done less often, down to this.
_MOST_SAVE_SECONDS = 10.0
_SHARE_FOR_SAVING = 0.02
_SOLVED = "the solver's verdicts"
_TEMPORARY_SUFFIX = ".tmp"


class Writer:
    """It holds the folder until `stack` closes, and gives `count` each deal's final result once."""

    def __init__(
        self,
        folder: Path,
        job: Job,
        stack: ExitStack,
        count: Callable[[Task, Results], None],
        warn: Callable[[str], None],
        *,
        text_seeds: bool,
    ) -> None:
        with write_errors_explained(folder):
            if not folder.exists():
                folder.mkdir(parents=True, exist_ok=True)
            refusal = f"{folder}: another survey is writing to this folder"
            stack.enter_context(locked(folder / ".lock", refusal))
            self._store = Store(folder, warn, solutions=True)
            self.layout = layout = _layout_for(self._store, job, warn, text_seeds=text_seeds)
            _tidy(self._store, warn)
        asked: dict[str, Any] = {"solutions": layout.solutions, "best_score": layout.best_score}
        self.job = replace(job, **asked, counts_cards=layout.cards)
        self.file_rows = ROWS_IN_A_FILE_OF_SOLUTIONS if layout.solutions else ROWS_IN_A_FILE
        self._provenance, self._count = Provenance(VERSION, job.limits, job.verify), count
        self._unsaved: defaultdict[str, list[Part]] = defaultdict(list)
        self._awaited: defaultdict[str, int] = defaultdict(int)  # rows, by file
        self._next_save = time.monotonic() + SAVE_SECONDS
        stack.callback(self.save)  # whatever ends the survey

    def work_for(self, deals: Deals) -> list[Task]:
        """The work that these sorted seeds still need. Those that need none are counted."""
        keys, is_missing, work = keys_of(deals.array), np.ones(len(deals), bool), []
        for name, part in self._store.parts(span_of(keys)):
            asked, rows = common(keys, part.keys)
            is_missing[asked] = False
            stored, task = part.results[rows], Task(part.deals, part.keys, part.results, name)[rows]
            retry = stored.is_undecided & part.had_lower_limits_than(self.job.limits)[rows]
            replay = stored.has_line & ~stored.replayed & ~retry & self.job.verify
            self._count(task[~(retry | replay)], stored[~(retry | replay)])
            work += [task[retry], task[replay]]
        if len(new := Task(deals, keys)[is_missing]):
            work.append(replace(new, home=self._reserve_room(new)))
        for task in work:
            self._awaited[task.home] += len(task)
        return work

    def add(self, task: Task, results: Results) -> None:
        self._awaited[task.home] -= len(task)
        if task.earlier is not None:
            # Another try may have lower limits of some kind, and must not undo the first.
            is_worse = results.worth < task.earlier.worth
            self._count(task[is_worse], task.earlier[is_worse])
            task, results = task[~is_worse], results[~is_worse]
        if len(task):
            # A starved try counts as one with no memory, so that any later run makes another.
            starved = replace(self._provenance, limits=replace(self.job.limits, memory=1))
            runs, run_of_row = [self._provenance, starved], results.is_starved.astype(np.uint16)
            frame = results.table(task.deals.array, self.layout.verdict_names())
            part = Part(self.layout, frame.cast(self.layout.schema()), runs, run_of_row)
            self._unsaved[task.home].append(part)
            self._count(replace(task, deals=part.deals), results)
        if not self._awaited[task.home] and task.home in self._unsaved:
            self._save_file(task.home, is_last=False)

    def save_if_due(self) -> None:
        if (started := time.monotonic()) >= self._next_save:
            self.save(is_last=False)
            now = time.monotonic()
            pause = min((now - started) / _SHARE_FOR_SAVING, _MOST_SAVE_SECONDS)
            self._next_save = now + max(pause, SAVE_SECONDS)

    def save(self, *, is_last: bool = True) -> None:
        for name in list(self._unsaved):
            self._save_file(name, is_last=is_last)

    def _save_file(self, name: str, *, is_last: bool) -> None:
        """One that a reader holds is left to the next save, so only the last has to wait."""
        store = self._store
        saved = [store.read(name, solutions=True)] if name in store.spans else []
        part = Part.merged(self._unsaved[name] + saved)
        with write_errors_explained(store.folder), suppress(*[] if is_last else [FileInUseError]):
            _write_part(store.folder / name, part, wait=is_last)
            store.spans[name] = span_of(part.keys)
            self._unsaved.pop(name)

    def _reserve_room(self, new: Task) -> str:
        """The name of a file for these new deals: one with room near them, or a new one."""
        store, size, keys = self._store, self.file_rows, span_of(new.places)
        nearby = range(keys.start // size * size, keys[-1] // size * size + size)
        for name, span in store.spans.items():
            if overlap(span, nearby) and store.rows[name] + len(new) <= size:
                break
        else:
            stem = f"seeds-{str(new.deals.array[0]).zfill(20)[:20]}"
            names = (f"{stem}{f'_{attempt}' * (attempt > 1)}.parquet" for attempt in count(1))
            free = (name for name in names if not os.path.lexists(store.folder / name))
            name = next(name for name in free if name not in store.rows)
        store.rows[name] = store.rows.get(name, 0) + len(new)
        return name


def _layout_for(store: Store, job: Job, warn: Callable[[str], None], *, text_seeds: bool) -> Layout:
    """The store's own if it has one, since its files can't all change at once."""
    if (layout := store.layout) is None:
        columns = job.solutions, job.best_score, job.player, job.player is not None
        return Layout(job.rules, job.scheme, text_seeds, *columns)
    players = layout.player, job.player
    theirs, ours = (f"the {name} player's games" if name else _SOLVED for name in players)
    conflicts = {
        f"is under other rules ({layout.rules}, not {job.rules})": layout.rules != job.rules,
        f"is of the {layout.scheme} scheme, not {job.scheme}": layout.scheme != job.scheme,
        f"holds {theirs}, not {ours}": layout.player != job.player,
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


def _write_part(path: Path, part: Part, *, wait: bool) -> None:
    """The file appears whole or not at all."""
    frame = part.frame.replace_schema_metadata(metadata_of(_record_of(part)))
    with replacing(path, _TEMPORARY_SUFFIX, wait=wait) as (stream, commit):
        pq.write_table(
            frame,
            stream,
            compression="zstd",
            use_dictionary=["verdict", "best_score", "cards"],
            column_encoding={} if part.layout.text_seeds else {"seed": "DELTA_BINARY_PACKED"},
            write_statistics=[name for name in frame.column_names if name != "solution"],
            write_page_checksum=True,
        )
        commit()


def _record_of(part: Part) -> dict[str, Any]:
    results, runs = part.results, part.runs
    all_replayed = results.replayed.any() and results.replayed[results.has_line].all()
    record = {
        "format": part.layout.format,
        "rules": part.layout.rules.to_dict(),
        "scheme": part.layout.scheme,
        "rows": len(results),
        **asdict(runs[0]),
        "replayed": bool(all_replayed),
    }
    if part.layout.player is not None:
        record["player"] = part.layout.player
    if len(runs) > 1:
        record["runs"] = list(map(asdict, runs))
        packed = zlib.compress(part.run_of_row.astype("<u2").tobytes())
        record["run_of_row"] = base64.b64encode(packed).decode()
    return record


def _tidy(store: Store, warn: Callable[[str], None]) -> None:
    for path in store.folder.glob(hidden_beside(Path("seeds-*.parquet"), _TEMPORARY_SUFFIX).name):
        path.unlink()
    for path in store.damaged:
        names = (f".{path.name}.damaged-{attempt}" for attempt in count(1))
        aside = next(name for name in names if not path.with_name(name).exists())
        path.rename(path.with_name(aside))
        warn(f"{path} is damaged; it is set aside as {aside}, and its deals count as missing")
