"""Making or extending a library. The file is replaced whole, or not at all."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from canfield._core.limits import Limits
from canfield._errors import CanfieldError, InputError
from canfield._files.lines import opened
from canfield._libraries.audit import Audit, audit
from canfield._libraries.numbering import Numbering, Series
from canfield._libraries.reading import Reader
from canfield._libraries.records import Formatter
from canfield._support.checks import quote, reason_for
from canfield._support.progress import progress_bar
from canfield._support.safe_files import hidden_beside, locked, replacing

_SHOWN_EVERY = 16  # to show one takes a third as long as to find it


@dataclass(frozen=True, kw_only=True)
class Request:
    """What a library should hold, and how it is to be made."""

    series: Series
    form: str  # "jsonl" or "csv"
    count: int
    limits: Limits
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
    with opened(str(path)) as lines:
        reader = Reader(lines)
        try:
            return next(iter(reader)).series, "csv" if reader.header else "jsonl"
        except InputError as error:
            raise InputError(f"{error}; the file is left alone, so choose another") from None


def write_library(path: Path, request: Request) -> Contents:
    claim = hidden_beside(path, ".tmp")  # the file that version 0.1.0 locks too
    try:
        with (
            locked(claim, f"{path}: another command is writing this library", remove=True),
            replacing(path, ".new", "w", encoding="utf-8", newline="") as (stream, commit),
        ):
            earlier = _copy_library(path, stream, request) if _has_content(path) else None
            contents = write_deals(stream, request, earlier)
            if contents.added:
                commit()
            return contents
    except OSError as error:
        raise CanfieldError(f"{path}: can't write the file: {reason_for(error)}") from None


def write_deals(stream: IO[str], request: Request, earlier: Audit | None = None) -> Contents:
    formatter = Formatter(request.series, request.form)
    numbering = Numbering(request.series, request.limits, request.threads)
    before = number = seed = added = 0
    if earlier:
        before, number, seed = earlier.deals, earlier.last.number, earlier.last.seed
        numbering.resume_after(number, seed)
    else:
        stream.write(formatter.header)
    if (wanted := request.count - before) > 0:
        title = f"Finding deals under {request.series.rules}"
        with progress_bar(title, wanted, shown=stream.seekable()) as show:
            for deal in numbering.deals(count=wanted):
                stream.write(formatter.line(deal))
                number, seed, added = deal.number, deal.seed, added + 1
                if added % _SHOWN_EVERY == 0:
                    show(added)
    return Contents(deals=before + added, added=added, last_number=number, last_seed=seed)


def _has_content(path: Path) -> bool:
    return os.path.isfile(path) and path.stat().st_size > 0


def _copy_library(path: Path, target: IO[str], request: Request) -> Audit:
    """It is checked on the way, since every new number rests on the old ones."""
    with opened(str(path)) as lines:
        reader = Reader(lines, copy=target.write)
        found = audit(reader)
        if found.failed:
            fault = "line {line}: {reason}".format(**found.first_failures[0])
            raise InputError(f"{fault}; a library that fails its check is not extended")
        if (found.series, reader.header) != (
            request.series,
            Formatter(request.series, request.form).header,
        ):
            raise InputError("its columns are not as they were written, so it can't be extended")
        return found
