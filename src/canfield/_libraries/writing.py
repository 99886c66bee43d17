"""Making or extending a library. The file is only ever replaced by a whole library."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from canfield._core.limits import Limits
from canfield._errors import InputError, UndecidedError, one_of
from canfield._input.files import decoded, opened
from canfield._input.records import Header, Records
from canfield._input.seeds import COMMENT
from canfield._libraries.audit import Audit
from canfield._libraries.records import Columns, Formatter, library_in
from canfield._libraries.winnable import Numbering, Series
from canfield._model.terms import Terms
from canfield._saving import explained, hidden_beside, locked, replacing
from canfield._support.extras import progress_bar

_FAILED = "line {line}: {reason}; a library that fails its check is not extended"
_KEEP = "surrogateescape"  # the bytes of a note in some other encoding
_SHOWN_EVERY = 16  # to show one takes a third as long as to find it


@dataclass
class Request:
    """What a library should hold, and how it is to be made. One that exists has a say too."""

    terms: Terms
    limits: Limits
    count: int
    grade: bool
    only: str | None
    form: str | None  # "jsonl" or "csv"
    threads: int | None
    skip_unknown: bool

    @property
    def series(self) -> Series:
        return Series(self.terms.rules, self.terms.scheme, self.grade or bool(self.only), self.only)

    def follow(self, series: Series, form: str) -> None:
        self.terms = self.terms.settled(Terms.of(series.rules, series.scheme), "the library")
        conflicts = {
            f"is {form}, not {self.form}": self.form not in {None, form},
            f"is not one of {self.only} deals only": self.only not in {None, series.only},
            "was made without grades": self.grade > series.graded,
        }
        for conflict, is_found in conflicts.items():
            if is_found:
                raise InputError(f"this library {conflict}; use another file")
        self.grade, self.only = series.graded, series.only


@dataclass(kw_only=True)
class Contents:
    """It is kept up as deals are added, so that a run that stops can tell what it did."""

    deals: int = 0
    added: int = 0
    last_number: int = 0
    last_seed: int = 0
    skipped_seeds: list[int] = field(default_factory=list)


def write_library(
    path: Path, request: Request, contents: Contents, warn: Callable[[str], None]
) -> None:
    """Ctrl-C, or a seed that stays unknown, keeps the deals before it."""
    if os.path.exists(path) and not path.is_file():
        raise InputError(f"{path}: this is not a file; a library is one file, such as deals.jsonl")
    claim = hidden_beside(path, ".tmp")
    with (
        explained(path),
        locked(claim, f"{path}: another command is writing this library", remove=True),
        replacing(path, ".new") as (stream, commit),
    ):
        if path.exists() and path.stat().st_size:
            columns = _copy_checked(path, stream, request, contents, warn)
        else:
            columns = begin(stream, request, path.name)
        try:
            add_deals(stream, request, columns, contents)
            if contents.added:
                commit()
        except (KeyboardInterrupt, UndecidedError):
            if contents.added:
                commit()
            raise


def begin(stream: IO[bytes], request: Request, name: str = "") -> Columns | None:
    if (request.form or Path(name).suffix.lower()[1:]) != "csv":
        return None
    columns = Columns.of(request.series, skips=request.skip_unknown)
    stream.write(columns.line(columns.names).encode())
    return columns


def add_deals(
    stream: IO[bytes], request: Request, columns: Columns | None, contents: Contents
) -> None:
    formatter = Formatter(request.series, columns)
    numbering = Numbering(request.series, request.limits, request.threads, request.skip_unknown)
    if contents.deals:
        has_skipped = bool(contents.skipped_seeds)
        numbering.resume_after(contents.last_number, contents.last_seed, has_skipped=has_skipped)
    if (wanted := request.count - contents.deals) <= 0:
        return
    title = f"Finding deals under {request.series.rules}"
    with progress_bar(title, wanted, shown=stream.seekable()) as show:
        for deal in numbering.deals(count=wanted):
            # Ctrl-C can't part a line, as a buffered write to a file is not interrupted.
            stream.write(formatter.line(deal).encode())
            contents.deals, contents.added = contents.deals + 1, contents.added + 1
            contents.last_number, contents.last_seed = deal.number, deal.seed
            contents.skipped_seeds += deal.skipped or ()
            if contents.added % _SHOWN_EVERY == 0:
                show(contents.added)


def _copy_checked(
    path: Path, target: IO[bytes], request: Request, contents: Contents, warn: Callable[[str], None]
) -> Columns | None:
    with opened(path) as text:
        try:
            found = Audit(library_in(records := Records(text)))
        except InputError as error:
            raise InputError(f"{error}; the file is left alone, so choose another") from None
        request.follow(found.series, "csv" if records.header else "jsonl")
        # Its seeds were decided once, maybe under higher limits than the new ones get.
        limits = Limits(memory=max(request.limits.memory, Limits.memory))
        for failure in found.failures(limits, request.threads):  # every new number rests on the old
            raise InputError(_FAILED.format(**failure))
        if found.lacks_its_start:
            raise InputError(
                f"line {found.first.line}: it starts at deal {found.first.number:,}, so its first "
                "lines are missing and it is not extended; put them back, or make a new library"
            )
        if records.heading.has_list:
            raise InputError(
                "it is one JSON list, to which no line can be added; "
                "save it with an object on each line and no brackets, or make a new library"
            )
        header = records.header
        columns = _columns_of(header, found, request) if header else None
    if found.unknown_seeds:
        raise UndecidedError(
            f"{path}: seed {found.unknown_seeds[0]} is unknown, so the numbers after it can't be "
            "checked; raise --memory"
        )
    if (seed := _first_seed_of_the_band(request)) is not None and seed < found.first.seed:
        warn(
            f"{path} starts at deal {found.first.number:,}, but seed {seed} of the "
            f"{request.series.scheme} scheme gives an earlier {request.series.only} deal; "
            "either its first lines were deleted, or another version graded it"
        )
    _copy(path, target, header if columns and header and columns.names != header.names else None)
    contents.deals, contents.skipped_seeds = found.deals, found.skipped_seeds
    contents.last_number, contents.last_seed = found.last.number, found.last.seed
    return columns


def _first_seed_of_the_band(request: Request) -> int | None:
    """A library of one band has gaps, so its numbers can't show that its start is missing."""
    if request.series.only:
        with suppress(UndecidedError):
            return next(Numbering(request.series, request.limits, request.threads).deals()).seed
    return None


def _columns_of(header: Header, found: Audit, request: Request) -> Columns:
    """New rows follow a spreadsheet's order of columns and its marks."""
    if lacking := [name for name in Columns.of(request.series).names if name not in header.names]:
        raise InputError(f"it has no column named {one_of(lacking)}, so it can't be extended")
    columns = Columns(header.names, header.delimiter, found.has_decimal_commas)
    if request.skip_unknown and "skipped" not in header.names:
        return columns._replace(names=[*header.names, "skipped"])
    return columns


def _copy(path: Path, target: IO[bytes], to_widen: Header | None) -> None:
    """All that the file holds, titles and notes too. A table may gain the column "skipped"."""
    in_quotes = False
    with decoded(path) as text:
        if text.encoding.startswith("utf-8"):
            text.reconfigure(errors=_KEEP)
        if text.encoding == "utf-8-sig":  # Excel needs it
            target.write("\ufeff".encode())
        for number, ended in enumerate(text, start=1):
            line = ended.removesuffix("\n")
            if to_widen and number >= to_widen.first_line:
                content = line.strip(" \t,;")
                is_row = in_quotes or (bool(content) and not COMMENT.match(content))
                in_quotes ^= is_row and line.count('"') % 2 == 1
                if is_row and not in_quotes:
                    line += to_widen.delimiter + ("skipped" if number == to_widen.last_line else "")
            target.write(f"{line}\n".encode(errors=_KEEP))
