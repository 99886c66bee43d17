"""Reading and checking a store, as docs/reference/formats.md has it. Later versions read it too."""

import base64
import json
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from canfield._batches.deals import Deals, Seeds
from canfield._batches.frames import ARROW_KEY
from canfield._batches.results import Results
from canfield._core.limits import Limits
from canfield._core.native import LOST, STRENGTHS, VERDICT_NAMES
from canfield._errors import InputError, quote, reason_for
from canfield._model.cards import PACK_SIZE
from canfield._model.rules import Rules
from canfield._model.terms import SCHEMES, Terms
from canfield._support.values import chosen
from canfield._surveys.sample import Keys, common, keys_of

STORE_FORMAT = 2

_OUR_NAME = re.compile(r"seeds-[0-9ms]{20}(?:_[0-9]+)?\.parquet")
_LIMITS = itemgetter("max_nodes", "timeout", "memory")


class UnreadableError(Exception):
    """The file is damaged, or was never part of a store."""


class ForeignFileError(UnreadableError):
    """The file is sound Parquet, but another program wrote it."""


class Layout(NamedTuple):
    """What all the files of a store share."""

    rules: Rules
    scheme: str
    text_seeds: bool
    solutions: bool
    best_score: bool
    player: str | None
    cards: bool  # whether it has the scores of its player

    @property
    def format(self) -> int:
        """The oldest that has its columns, so that as many versions as can read it do."""
        return 2 if self.cards else 1

    def verdict_names(self) -> tuple[str, ...]:
        """By their codes. "lost" means proved, which a player's failure is not."""
        return (*VERDICT_NAMES[:LOST], "not won") if self.player else VERDICT_NAMES

    def schema(self) -> pa.Schema:
        seed = pa.string() if self.text_seeds else pa.uint64()
        columns = {"seed": seed, "verdict": pa.string(), "nodes": pa.uint64()}
        columns |= {"best_score": pa.uint8(), "optimal": pa.bool_()} if self.best_score else {}
        columns |= {"cards": pa.uint8()} if self.cards else {}
        return pa.schema(columns | ({"solution": pa.string()} if self.solutions else {}))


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
    def merged(cls, parts: list["Part"]) -> "Part":
        """Of the rows for one deal, that of the earliest part is kept."""
        runs = list(dict.fromkeys(run for part in parts for run in part.runs))
        renumbered = [np.array([*map(runs.index, p.runs)], np.uint16)[p.run_of_row] for p in parts]
        frame = pa.concat_tables([part.frame for part in parts])
        rows = np.unique(np.concatenate([part.keys for part in parts]), return_index=True)[1]
        return cls(parts[0].layout, frame, runs, np.concatenate(renumbered)).take(rows)

    def take(self, rows: NDArray[np.intp]) -> "Part":
        run_of_row = self.run_of_row[rows]
        is_used = np.bincount(run_of_row, minlength=len(self.runs)) > 0
        runs = [run for run, used in zip(self.runs, is_used, strict=True) if used]
        renumbered = (np.cumsum(is_used) - 1).astype(np.uint16)
        return Part(self.layout, self.frame.take(rows), runs, renumbered[run_of_row])

    @cached_property
    def seeds(self) -> Seeds:
        return np.asarray(self.frame["seed"].to_numpy())

    @cached_property
    def keys(self) -> Keys:
        return keys_of(self.seeds)

    @cached_property
    def results(self) -> Results:
        frame, layout = self.frame, self.layout
        scores = "best_score" if layout.best_score else "cards" if layout.cards else None
        codes = pc.index_in(frame["verdict"], pa.array(layout.verdict_names()))
        return Results(
            verdicts=codes.cast(pa.uint8()).to_numpy(),
            nodes=frame["nodes"].to_numpy(),
            replayed=np.array([run.replayed for run in self.runs])[self.run_of_row],
            limits=np.zeros(len(frame), np.uint8),
            cards=frame[scores].to_numpy() if scores else None,
            optimal=frame["optimal"].to_numpy() if layout.best_score else None,
        )

    @property
    def deals(self) -> Deals:
        return Deals(self.seeds, Terms.of(self.layout.rules, self.layout.scheme))

    def had_lower_limits_than(self, limits: Limits) -> NDArray[np.bool_]:
        return np.array([limits.exceed(run.limits) for run in self.runs])[self.run_of_row]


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


def _checked_part(file: pq.ParquetFile, *, solutions: bool) -> Part:
    record = json.loads(((schema := file.schema_arrow).metadata or {}).get(ARROW_KEY, "{}"))
    if "format" not in record:
        raise ForeignFileError
    if record["format"] > STORE_FORMAT:
        raise InputError(f"this is format {quote(record['format'])}, from a newer canfield")
    layout = Layout(
        rules=Rules.from_dict(record["rules"]),
        scheme=chosen(record["scheme"], SCHEMES, "scheme"),
        text_seeds=schema.field("seed").type != pa.uint64(),
        solutions="solution" in schema.names,
        best_score="best_score" in schema.names,
        player=chosen(record["player"], STRENGTHS, "player") if "player" in record else None,
        cards="player" in record and record["format"] > 1,
    )
    if (schema.names, schema.types) != (layout.schema().names, layout.schema().types):
        raise InputError(f"its columns are not those of format {layout.format}")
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
        and all(isinstance(run.version, str) for run in runs)
        and not any(frame[name].null_count for name in required)
        and pc.all(pc.is_in(frame["verdict"], pa.array(layout.verdict_names()))).as_py()
        and (part.keys[:-1] < part.keys[1:]).all()
        and (part.results.cards is None or part.results.cards.max() <= PACK_SIZE)
    )
    if not is_sound:
        raise UnreadableError
    return part


def span_of(keys: Keys) -> range:
    return range(int(keys[0]), int(keys[-1]) + 1)


def overlap(first: range, second: range) -> bool:
    return first.start < second.stop and second.start < first.stop


class Store:
    """Opening one reads every file through, and changes nothing."""

    def __init__(self, folder: Path, warn: Callable[[str], None], *, solutions: bool) -> None:
        self.folder = folder
        self.layout: Layout | None = None
        self.spans: dict[str, range] = {}
        self.rows: dict[str, int] = {}
        self.damaged: list[Path] = []
        self.foreign: list[Path] = []  # other programs would read these as part of it
        for path in self._visible_files():
            try:
                # DuckDB would read one whose name is hidden, but pyarrow would not.
                if path.suffix != ".parquet" or path.name[0] in "._" or not path.is_file():
                    raise UnreadableError
                self._add(path, read_part(path, solutions=solutions))
            except UnreadableError as error:
                if _OUR_NAME.fullmatch(path.name) and not isinstance(error, ForeignFileError):
                    self.damaged.append(path)
                    continue
                if path.suffix == ".parquet" or path.is_dir():
                    self.foreign.append(path)
                advice = "move it out before other programs read the folder"
                warn(f"{path} is no part of the store, and is left alone; {advice}")

    @classmethod
    def for_reading(
        cls, name: str, warn: Callable[[str], None], *, solutions: bool = False
    ) -> tuple["Store", Layout]:
        store = cls(Path(name), warn, solutions=solutions)
        for path in store.damaged:
            warn(f"{path} is damaged, so its deals are left out; run the survey again to mend it")
        if store.layout is None:
            raise InputError(f"{name}: there is no survey here; make one with survey --out")
        return store, store.layout

    def read(self, name: str, *, solutions: bool = False) -> Part:
        try:
            return read_part(self.folder / name, solutions=solutions)
        except UnreadableError:
            raise InputError(f"{self.folder / name} was damaged while it was in use") from None

    def parts(
        self, within: range | None = None, *, solutions: bool = False
    ) -> Iterator[tuple[str, Part]]:
        """The files that may hold such keys, one at a time, with their names."""
        names = [name for name, span in self.spans.items() if not within or overlap(span, within)]
        for name in sorted(names, key=lambda name: self.spans[name].start):
            yield name, self.read(name, solutions=solutions)

    def _visible_files(self) -> list[Path]:
        """All that pyarrow would take for part of the data."""
        try:
            paths = sorted(self.folder.iterdir())
        except (OSError, ValueError) as error:
            raise InputError(f"{self.folder}: can't read the folder: {reason_for(error)}") from None
        return [path for path in paths if path.name[0] not in "._" or path.suffix == ".parquet"]

    def _add(self, path: Path, part: Part) -> None:
        if self.layout not in {None, part.layout}:
            raise InputError(
                f"{path} and {next(iter(self.spans))} differ in their rules, scheme or columns, "
                "or in their player; keep each survey in a folder of its own"
            )
        for name, other in self.parts(span_of(part.keys)):
            if len(twice := common(part.keys, other.keys)[0]):
                raise InputError(
                    f"{path} and {name} both hold seed {part.seeds[twice[0]]}; "
                    "move one of them out of the folder"
                )
        self.layout = part.layout
        self.spans[path.name], self.rows[path.name] = span_of(part.keys), len(part.keys)
