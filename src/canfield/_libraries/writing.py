"""Making or extending a library. The file is replaced whole, or not at all."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from canfield._core.limits import Limits
from canfield._errors import CanfieldError, InputError, UndecidedError
from canfield._files.lines import holds_nothing, opened
from canfield._files.opening import as_text, open_bytes
from canfield._formats.tables import Header
from canfield._libraries.audit import Audit, audit
from canfield._libraries.numbering import Numbering, Series
from canfield._libraries.reading import Reader
from canfield._libraries.records import Columns, Formatter
from canfield._support.checks import one_of, quote, reason_for
from canfield._support.progress import progress_bar
from canfield._support.safe_files import hidden_beside, locked, replacing

_KEEP = "surrogateescape"  # the bytes of a note in some other encoding
_SHOWN_EVERY = 16  # to show one takes a third as long as to find it


@dataclass(frozen=True, kw_only=True)
class Request:
    """What a library should hold, and how it is to be made."""

    series: Series
    form: str  # "jsonl" or "csv"
    count: int
    limits: Limits
    threads: int | None
    skip_unknown: bool


@dataclass(frozen=True, kw_only=True)
class Contents:
    deals: int
    added: int
    last_number: int
    last_seed: int
    skipped_seeds: list[int]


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
    with opened(path) as lines:
        try:
            reader = Reader(lines)
            return next(iter(reader)).series, "csv" if reader.header else "jsonl"
        except InputError as error:
            raise InputError(f"{error}; the file is left alone, so choose another") from None


def write_library(path: Path, request: Request, warn: Callable[[str], None]) -> Contents:
    claim = hidden_beside(path, ".tmp")  # the file that version 0.1.0 locks too
    try:
        with (
            locked(claim, f"{path}: another command is writing this library", remove=True),
            replacing(path, ".new", "w", encoding="utf-8", errors=_KEEP, newline="") as (
                stream,
                commit,
            ),
        ):
            if _has_content(path):
                contents = _extend(path, stream, request, warn)
            else:
                contents = write_deals(stream, request)
            if contents.added:
                commit()
            return contents
    except OSError as error:
        raise CanfieldError(f"{path}: can't write the file: {reason_for(error)}") from None


def write_deals(stream: IO[str], request: Request) -> Contents:
    columns = None
    if request.form == "csv":
        columns = Columns.of(request.series, skips=request.skip_unknown)
        stream.write(columns.line(columns.names))
    nothing = Contents(deals=0, added=0, last_number=0, last_seed=0, skipped_seeds=[])
    return _add_deals(stream, request, columns, nothing)


def _add_deals(
    stream: IO[str], request: Request, columns: Columns | None, before: Contents
) -> Contents:
    formatter = Formatter(request.series, columns)
    numbering = Numbering(
        request.series, request.limits, request.threads, skip_unknown=request.skip_unknown
    )
    number, seed, skipped = before.last_number, before.last_seed, [*before.skipped_seeds]
    if before.deals:
        numbering.resume_after(number, seed, has_skipped=bool(skipped))
    added = 0
    if (wanted := request.count - before.deals) > 0:
        title = f"Finding deals under {request.series.rules}"
        with progress_bar(title, wanted, shown=stream.seekable()) as show:
            for deal in numbering.deals(count=wanted):
                stream.write(formatter.line(deal))
                number, seed, added = deal.number, deal.seed, added + 1
                skipped += deal.skipped or ()
                if added % _SHOWN_EVERY == 0:
                    show(added)
    return Contents(
        deals=before.deals + added,
        added=added,
        last_number=number,
        last_seed=seed,
        skipped_seeds=skipped,
    )


def _has_content(path: Path) -> bool:
    return os.path.isfile(path) and path.stat().st_size > 0


def _extend(path: Path, target: IO[str], request: Request, warn: Callable[[str], None]) -> Contents:
    with opened(path) as lines:
        reader = Reader(lines)
        found = audit(reader)
        _check_is_whole(found, request)
        columns = _columns_of(reader, request)
    if (seed := _first_seed_of_the_band(request)) is not None and seed < found.first.seed:
        warn(
            f"{path} starts at deal {found.first.number:,}, but seed {seed} of the "
            f"{request.series.scheme} scheme gives an earlier {request.series.only} deal; "
            "either its first lines were deleted, or another version graded it"
        )
    is_widened = columns and reader.header and columns.names != reader.header.names
    _copy(path, target, reader.header if is_widened else None)
    before = Contents(
        deals=found.deals,
        added=0,
        last_number=found.last.number,
        last_seed=found.last.seed,
        skipped_seeds=found.skipped_seeds,
    )
    return _add_deals(target, request, columns, before)


def _check_is_whole(found: Audit, request: Request) -> None:
    """Every new number rests on the old ones."""
    if found.failed:
        fault = "line {line}: {reason}".format(**found.first_failures[0])
        raise InputError(f"{fault}; a library that fails its check is not extended")
    if found.series != request.series:
        raise InputError("it was replaced by another library just now, so it is left alone")
    if found.lacks_its_start:
        raise InputError(
            f"line {found.first.line}: it starts at deal {found.first.number:,}, so its first "
            "lines are missing and it is not extended; put them back, or make a new library"
        )


def _first_seed_of_the_band(request: Request) -> int | None:
    """A library of one band has gaps, so its numbers can't show that its start is missing."""
    if request.series.only:
        with suppress(UndecidedError):
            return next(Numbering(request.series, request.limits, request.threads).deals()).seed
    return None


def _columns_of(reader: Reader, request: Request) -> Columns | None:
    """New rows follow a spreadsheet's order of columns and its marks."""
    if not (header := reader.header):
        return None
    if lacking := [name for name in Columns.of(request.series).names if name not in header.names]:
        raise InputError(f"it has no column named {one_of(lacking)}, so it can't be extended")
    columns = Columns(header.names, header.delimiter, reader.has_decimal_commas)
    if request.skip_unknown and "skipped" not in header.names:
        return replace(columns, names=[*header.names, "skipped"])
    return columns


def _copy(path: Path, target: IO[str], to_widen: Header | None) -> None:
    """All that the file holds, titles and notes too. A table may gain the column "skipped"."""
    in_quotes = False
    with open_bytes(path) as stream, as_text(stream) as text:
        if text.encoding.startswith("utf-8"):
            text.reconfigure(errors=_KEEP)
        if text.encoding == "utf-8-sig":  # Excel needs it
            target.write("\ufeff")
        for number, line in enumerate(text, start=1):
            if to_widen and number >= to_widen.first_line:
                is_row = in_quotes or not holds_nothing(line)
                in_quotes ^= is_row and line.count('"') % 2 == 1
                if is_row and not in_quotes:
                    cell = "skipped" if number == to_widen.last_line else ""
                    target.write(line.removesuffix("\n") + to_widen.delimiter + cell + "\n")
                    continue
            target.write(line.removesuffix("\n") + "\n")
