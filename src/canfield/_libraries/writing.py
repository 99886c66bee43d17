"""Making or extending a library. The file is replaced whole, or not at all."""

from __future__ import annotations

import fcntl
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from canfield._errors import CanfieldError, InputError, quote, reason_for
from canfield._libraries.audit import Audit, audit
from canfield._libraries.numbering import Numbering, Series
from canfield._libraries.reading import Reader, opened
from canfield._libraries.records import Formatter
from canfield._support.progress import progress_bar

if TYPE_CHECKING:
    from canfield._core_portable import Solver


@dataclass(frozen=True, kw_only=True)
class Order:
    """What a library should hold, and how it is to be made."""

    series: Series
    form: str  # "jsonl" or "csv"
    count: int
    solver: Solver
    threads: int | None


@dataclass(frozen=True, kw_only=True)
class Contents:
    deals: int
    added: int
    last_number: int
    last_seed: int


def path_of(name: str) -> Path:
    if not name or "\0" in name or "://" in name:
        raise InputError(f"--out must be the path of a file on this machine, not {quote(name)}")
    path = Path(os.path.realpath(os.path.expanduser(name)))  # a link to a library stays one
    if name.endswith(os.sep) or (os.path.exists(path) and not path.is_file()):
        raise InputError(f"{name}: this is not a file; a library is one file, such as deals.jsonl")
    return path


def kind_of(path: Path) -> tuple[Series, str] | None:
    """The series and the form of the library that is there already, if any."""
    if not _has_content(path):
        return None
    with opened(str(path)) as stream:
        reader = Reader(stream)
        try:
            return next(iter(reader)).series, "csv" if reader.header else "jsonl"
        except InputError as error:
            raise InputError(f"{error}; the file is left alone, so choose another") from None


def write_library(path: Path, order: Order) -> Contents:
    with _replacement_for(path) as (stream, commit):
        earlier = _copy_library(path, stream, order) if _has_content(path) else None
        contents = write_deals(stream, order, earlier)
        if contents.added:
            commit()
        return contents


def write_deals(stream: TextIO, order: Order, earlier: Audit | None = None) -> Contents:
    formatter = Formatter(order.series, order.form)
    numbering = Numbering(order.series, order.solver, order.threads)
    before = number = seed = added = 0
    if earlier:
        before, number, seed = earlier.deals, earlier.last.number, earlier.last.seed
        numbering.resume_after(number, seed)
    else:
        stream.write(formatter.header)
    if (wanted := order.count - before) > 0:
        title = f"Finding deals under {order.series.rules}"
        with progress_bar(title, wanted, shown=stream.seekable()) as show:
            for found in numbering.deals(count=wanted):
                stream.write(formatter.line(found))
                number, seed, added = found.number, found.seed, added + 1
                show(added)
    return Contents(deals=before + added, added=added, last_number=number, last_seed=seed)


def _has_content(path: Path) -> bool:
    return os.path.isfile(path) and path.stat().st_size > 0


def _copy_library(path: Path, target: TextIO, order: Order) -> Audit:
    """It is checked on the way, since every new number rests on the old ones."""
    with opened(str(path)) as stream:
        reader = Reader(stream, copy=target.write)
        found = audit(reader)
        if found.failed:
            fault = "line {line}: {reason}".format(**found.first_failures[0])
            raise InputError(f"{fault}; a library that fails its check is not extended")
        if (found.series, reader.header) != (
            order.series,
            Formatter(order.series, order.form).header,
        ):
            raise InputError("its columns are not as they were written, so it can't be extended")
        return found


@contextmanager
def _replacement_for(path: Path) -> Iterator[tuple[TextIO, Callable[[], None]]]:
    """A stream, and a function that puts what was written to it in the file's place."""
    temporary = path.with_name(f".{path.name}.tmp")

    def commit() -> None:
        stream.flush()
        os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
        os.replace(temporary, path)

    try:
        with open(temporary, "a", encoding="utf-8", newline="") as stream:
            if not _claim(stream, temporary):
                raise InputError(f"{path}: another command is writing this library")
            try:
                stream.truncate(0)  # a run that was killed may have left it
                yield stream, commit
            finally:
                with suppress(OSError):
                    if _is_at(stream, temporary):
                        temporary.unlink()
    except OSError as error:
        raise CanfieldError(f"{path}: can't write the file: {reason_for(error)}") from None


def _claim(stream: TextIO, path: Path) -> bool:
    """The system holds the lock, so it ends when its process does."""
    try:
        fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return _is_at(stream, path)  # its last holder may have just made it the library


def _is_at(stream: TextIO, path: Path) -> bool:
    return path.exists() and os.path.samestat(os.fstat(stream.fileno()), path.stat())
