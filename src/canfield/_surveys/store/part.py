"""One Parquet file of a store, as docs/reference/formats.md has it. Later versions read it too."""

from __future__ import annotations

import base64
import json
import zlib
from dataclasses import asdict, dataclass
from functools import cached_property
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from canfield._bulk.arrays import Seeds
from canfield._bulk.columns import schema_of, table_of
from canfield._bulk.frames import ARROW_KEY, metadata_of
from canfield._bulk.results import Results
from canfield._cards import PACK_SIZE
from canfield._core.engines import VERDICT_NAMES, as_strength
from canfield._core.limits import Limits
from canfield._dealing.schemes import as_scheme
from canfield._errors import InputError
from canfield._rules import Rules
from canfield._support.checks import quote, reason_for
from canfield._support.safe_files import replacing
from canfield._surveys.sample import Keys, keys_of

FORMAT = 1
TEMPORARY_SUFFIX = ".tmp"

_LIMITS = itemgetter("max_nodes", "timeout", "memory")


class UnreadableError(Exception):
    """The file is damaged, or was never part of a store."""


class ForeignFileError(UnreadableError):
    """The file is sound Parquet, but another program wrote it."""


@dataclass(frozen=True, kw_only=True)
class Layout:
    """What all the files of a store share."""

    rules: Rules
    scheme: str
    text_seeds: bool
    solutions: bool
    best_score: bool
    player: str | None

    def verdict_names(self) -> tuple[str, ...]:
        """By their codes. "lost" means proved, which a player's failure is not."""
        return tuple(
            "not won" if self.player and name == "lost" else name for name in VERDICT_NAMES
        )

    def schema(self) -> pa.Schema:
        return schema_of(
            text_seeds=self.text_seeds, best_score=self.best_score, solutions=self.solutions
        )


@dataclass(frozen=True)
class Provenance:
    """The run that found some rows. A resumed survey may mix several in a file."""

    version: str
    limits: Limits
    replayed: bool


@dataclass(frozen=True)
class Part:
    """Rows in the order of their keys, each deal once."""

    layout: Layout
    frame: pa.Table
    runs: list[Provenance]
    run_of_row: NDArray[np.uint16]

    @classmethod
    def of(cls, layout: Layout, run: Provenance, seeds: Seeds, results: Results) -> Part:
        frame = table_of(seeds, results, layout.verdict_names()).cast(layout.schema())
        return cls(layout, frame, [run], np.zeros(len(seeds), np.uint16))

    @classmethod
    def merged(cls, parts: list[Part]) -> Part:
        """Of the rows for one deal, that of the earliest part is kept."""
        runs = list(dict.fromkeys(run for part in parts for run in part.runs))
        run_of_row = np.concatenate(
            [np.array([*map(runs.index, part.runs)], np.uint16)[part.run_of_row] for part in parts]
        )
        frame = pa.concat_tables([part.frame for part in parts])
        rows = np.unique(np.concatenate([part.keys for part in parts]), return_index=True)[1]
        return cls(parts[0].layout, frame, runs, run_of_row).take(rows)

    def take(self, rows: NDArray[np.intp]) -> Part:
        run_of_row = self.run_of_row[rows]
        is_used = np.bincount(run_of_row, minlength=len(self.runs)) > 0
        runs = [run for run, used in zip(self.runs, is_used, strict=True) if used]
        renumbered = (np.cumsum(is_used) - 1).astype(np.uint16)
        return Part(self.layout, self.frame.take(rows), runs, renumbered[run_of_row])

    @cached_property
    def seeds(self) -> Seeds:
        seeds: Seeds = self.frame["seed"].to_numpy()
        return seeds

    @cached_property
    def keys(self) -> Keys:
        return keys_of(self.seeds)

    @cached_property
    def results(self) -> Results:
        frame, has_scores = self.frame, self.layout.best_score
        codes = pc.index_in(frame["verdict"], pa.array(self.layout.verdict_names()))
        return Results(
            verdicts=codes.cast(pa.uint8()).to_numpy(),
            nodes=frame["nodes"].to_numpy(),
            replayed=np.array([run.replayed for run in self.runs])[self.run_of_row],
            cards=frame["best_score"].to_numpy() if has_scores else None,
            optimal=frame["optimal"].to_numpy() if has_scores else None,
        )

    def had_lower_limits_than(self, limits: Limits) -> NDArray[np.bool_]:
        return np.array([limits.exceed(run.limits) for run in self.runs])[self.run_of_row]


def write_part(path: Path, part: Part) -> None:
    """The file appears whole or not at all."""
    frame = part.frame.replace_schema_metadata(metadata_of(_record_of(part)))
    with replacing(path, TEMPORARY_SUFFIX) as (stream, commit):
        pq.write_table(
            frame,
            stream,
            compression="zstd",
            use_dictionary=["verdict", "best_score"],
            column_encoding={} if part.layout.text_seeds else {"seed": "DELTA_BINARY_PACKED"},
            write_statistics=[name for name in frame.column_names if name != "solution"],
            write_page_checksum=True,
        )
        commit()


def read_part(path: Path, *, solutions: bool) -> Part:
    """Read and check a file. The solutions are most of it, so they are read only on request."""
    try:
        with open(path, "rb") as stream:
            file = pq.ParquetFile(stream, page_checksum_verification=True)
            return _checked_part(file, solutions=solutions)
    except InputError as error:  # it is sound, but says what this version doesn't know
        raise InputError(
            f"{path}: it may be from a newer canfield, so upgrade; it is left alone ({error})"
        ) from None
    except MemoryError:
        raise
    except OSError as error:
        if error.errno:  # the system's failure, which says nothing about the file
            raise InputError(f"{path}: can't read the file: {reason_for(error)}") from None
        raise UnreadableError from error
    except (pa.ArrowException, ValueError, TypeError, LookupError, zlib.error) as error:
        raise UnreadableError from error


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


def _checked_part(file: pq.ParquetFile, *, solutions: bool) -> Part:
    record = json.loads(((schema := file.schema_arrow).metadata or {}).get(ARROW_KEY, "{}"))
    if "format" not in record:
        raise ForeignFileError
    if record["format"] > FORMAT:
        raise InputError(f"this is format {quote(record['format'])}, from a newer canfield")
    layout = Layout(
        rules=Rules.from_dict(record["rules"]),
        scheme=as_scheme(record["scheme"]).name,
        text_seeds=schema.field("seed").type != pa.uint64(),
        solutions="solution" in schema.names,
        best_score="best_score" in schema.names,
        player=as_strength(record["player"]) if "player" in record else None,
    )
    if (schema.names, schema.types) != (layout.schema().names, layout.schema().types):
        raise InputError(f"its columns are not those of format {FORMAT}")
    required = [name for name in schema.names if name != "solution"]
    frame = file.read(schema.names if solutions else required, use_threads=False)
    runs = [
        Provenance(run["version"], Limits.checked(*_LIMITS(run["limits"])), run["replayed"] is True)
        for run in record.get("runs", [record])
    ]
    run_of_row = np.zeros(len(frame), np.uint16)
    if "runs" in record:
        run_of_row = np.frombuffer(zlib.decompress(base64.b64decode(record["run_of_row"])), "<u2")
    part = Part(layout, frame, runs, run_of_row)
    is_sound = (
        0 < len(frame) == record["rows"] == len(run_of_row)
        and not any(frame[name].null_count for name in required)
        and pc.all(pc.is_in(frame["verdict"], pa.array(layout.verdict_names()))).as_py()
        and (part.keys[:-1] < part.keys[1:]).all()
        and (part.results.cards is None or part.results.cards.max() <= PACK_SIZE)
    )
    if not is_sound:
        raise UnreadableError
    return part
