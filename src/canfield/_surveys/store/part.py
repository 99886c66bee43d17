"""One Parquet file of a store. docs/formats.md specifies it, and every later version reads it."""

from __future__ import annotations

import base64
import json
import os
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from canfield._bulk.job import Limits
from canfield._bulk.results import Results
from canfield._cards import PACK_SIZE
from canfield._core.engines import LOST, UNKNOWN, WON
from canfield._dealing.bulk import Seeds
from canfield._dealing.schemes import as_scheme
from canfield._errors import InputError, quote, reason_for
from canfield._fair.play import as_strength
from canfield._rules import Rules
from canfield._surveys.sample import Keys, keys_of
from canfield._surveys.store.solution_text import solution_texts

FORMAT = 1
VERDICT_NAMES = {UNKNOWN: "unknown", WON: "won", LOST: "lost"}

_RECORD_KEY = b"canfield"


class UnreadableError(Exception):
    """The file is damaged, or was never part of a store."""


@dataclass(frozen=True, kw_only=True)
class Layout:
    """What all the files of a store share."""

    rules: Rules
    scheme: str
    text_seeds: bool
    solutions: bool
    best_score: bool
    player: str | None

    def verdict_names(self) -> pa.Array:
        """By their codes. "lost" means proved, which a player's failure is not."""
        names = VERDICT_NAMES | ({LOST: "not won"} if self.player else {})
        return pa.array([names[code] for code in range(3)])

    def schema(self) -> pa.Schema:
        columns = {
            "seed": pa.string() if self.text_seeds else pa.uint64(),
            "verdict": pa.string(),
            "nodes": pa.uint64(),
        }
        if self.best_score:
            columns |= {"best_score": pa.uint8(), "optimal": pa.bool_()}
        if self.solutions:
            columns["solution"] = pa.string()
        return pa.schema(columns)


@dataclass(frozen=True)
class Run:
    """How some rows were found. A resumed survey may mix several in a file."""

    version: str
    limits: Limits
    replayed: bool


@dataclass(frozen=True)
class Part:
    """Rows in the order of their keys, each deal once."""

    layout: Layout
    table: pa.Table
    runs: list[Run]
    run_of_row: NDArray[np.uint16]

    @classmethod
    def of(cls, layout: Layout, run: Run, seeds: Seeds, results: Results) -> Part:
        columns = [seeds, layout.verdict_names().take(results.verdicts), results.nodes]
        if layout.best_score:
            columns += [results.cards, results.optimal]
        if layout.solutions:
            columns.append(solution_texts(results))
        table = pa.table(columns, schema=layout.schema())
        return cls(layout, table, [run], np.zeros(len(seeds), np.uint16))

    @classmethod
    def merged(cls, parts: list[Part]) -> Part:
        """Of the rows for one deal, that of the earliest part is kept."""
        runs = list(dict.fromkeys(run for part in parts for run in part.runs))
        run_of_row = np.concatenate(
            [np.array([*map(runs.index, part.runs)], np.uint16)[part.run_of_row] for part in parts]
        )
        table = pa.concat_tables([part.table for part in parts])
        rows = np.unique(np.concatenate([part.keys for part in parts]), return_index=True)[1]
        return cls(parts[0].layout, table, runs, run_of_row).take(rows)

    def take(self, rows: NDArray[np.intp]) -> Part:
        run_of_row = self.run_of_row[rows]
        is_used = np.bincount(run_of_row, minlength=len(self.runs)) > 0
        runs = [run for run, used in zip(self.runs, is_used, strict=True) if used]
        renumbered = (np.cumsum(is_used) - 1).astype(np.uint16)
        return Part(self.layout, self.table.take(rows), runs, renumbered[run_of_row])

    @cached_property
    def seeds(self) -> Seeds:
        seeds: Seeds = self.table["seed"].to_numpy()
        return seeds

    @cached_property
    def keys(self) -> Keys:
        return keys_of(self.seeds)

    @cached_property
    def results(self) -> Results:
        table, has_scores = self.table, self.layout.best_score
        codes = pc.index_in(table["verdict"], self.layout.verdict_names())
        return Results(
            verdicts=codes.cast(pa.uint8()).to_numpy(),
            nodes=table["nodes"].to_numpy(),
            replayed=np.array([run.replayed for run in self.runs])[self.run_of_row],
            cards=table["best_score"].to_numpy() if has_scores else None,
            optimal=table["optimal"].to_numpy() if has_scores else None,
        )

    def had_lower_limits_than(self, limits: Limits) -> NDArray[np.bool_]:
        return np.array([limits.exceed(run.limits) for run in self.runs])[self.run_of_row]


def write_part(path: Path, part: Part) -> None:
    """The file appears whole or not at all."""
    table = part.table.replace_schema_metadata({_RECORD_KEY: json.dumps(_record_of(part))})
    temporary = temporary_path(path)
    try:
        with open(temporary, "wb") as stream:
            pq.write_table(
                table,
                stream,
                compression="zstd",
                use_dictionary=["verdict", "best_score"],
                column_encoding={} if part.layout.text_seeds else {"seed": "DELTA_BINARY_PACKED"},
                write_statistics=[name for name in table.column_names if name != "solution"],
                write_page_checksum=True,
            )
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(temporary, path)
    finally:
        with suppress(OSError):
            temporary.unlink()


def temporary_path(path: Path) -> Path:
    # Readers of a folder pass over names that start with a dot.
    return path.with_name(f".{path.name}.tmp")


def read_part(path: Path, *, solutions: bool) -> Part:
    """Read and check a file. The solutions are most of it, so they are read only on request."""
    try:
        with open(path, "rb") as stream:
            file = pq.ParquetFile(stream, page_checksum_verification=True)
            record = _record_in(file.schema_arrow, path)
            return _checked_part(file, record, solutions=solutions)
    except (_NewerFormatError, MemoryError):
        raise
    except OSError as error:
        if error.errno:  # the system's failure, which says nothing about the file
            raise InputError(f"{path}: can't read the file: {reason_for(error)}") from None
        raise UnreadableError from error
    except (pa.ArrowException, ValueError, TypeError, LookupError, zlib.error) as error:
        raise UnreadableError from error


class _NewerFormatError(InputError):
    pass


def _record_of(part: Part) -> dict[str, Any]:
    results, runs = part.results, part.runs
    all_replayed = results.replayed.any() and results.replayed[results.has_line].all()
    record = {
        "format": FORMAT,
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


def _record_in(schema: pa.Schema, path: Path) -> dict[str, Any]:
    record: dict[str, Any] = json.loads((schema.metadata or {})[_RECORD_KEY])
    if record["format"] > FORMAT:
        raise _NewerFormatError(
            f"{path}: this is format {quote(record['format'])}, from a newer canfield; "
            f"this one reads up to format {FORMAT}, so upgrade it"
        )
    return record


def _checked_part(file: pq.ParquetFile, record: dict[str, Any], *, solutions: bool) -> Part:
    schema = file.schema_arrow
    layout = Layout(
        rules=Rules.from_dict(record["rules"]),
        scheme=as_scheme(record["scheme"]).name,
        text_seeds=schema.field("seed").type != pa.uint64(),
        solutions="solution" in schema.names,
        best_score="best_score" in schema.names,
        player=as_strength(record["player"]) if "player" in record else None,
    )
    if (schema.names, schema.types) != (layout.schema().names, layout.schema().types):
        raise UnreadableError
    required = [name for name in schema.names if name != "solution"]
    table = file.read(schema.names if solutions else required, use_threads=False)
    runs = [
        Run(run["version"], Limits.checked(**run["limits"]), run["replayed"] is True)
        for run in record.get("runs", [record])
    ]
    run_of_row = np.zeros(len(table), np.uint16)
    if "runs" in record:
        run_of_row = np.frombuffer(zlib.decompress(base64.b64decode(record["run_of_row"])), "<u2")
    part = Part(layout, table, runs, run_of_row)
    is_sound = (
        0 < len(table) == record["rows"] == len(run_of_row)
        and not any(table[name].null_count for name in required)
        and pc.all(pc.is_in(table["verdict"], layout.verdict_names())).as_py()
        and (part.keys[:-1] < part.keys[1:]).all()
        and (part.results.cards is None or part.results.cards.max() <= PACK_SIZE)
    )
    if not is_sound:
        raise UnreadableError
    return part
