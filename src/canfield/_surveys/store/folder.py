"""A folder of parts, checked and indexed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from canfield._dealing.schemes import Seed
from canfield._errors import InputError
from canfield._support.checks import reason_for
from canfield._surveys.sample import common
from canfield._surveys.store.part import ForeignFileError, Layout, Part, UnreadableError, read_part

_OUR_NAME = re.compile(r"seeds-[0-9ms]{20}(?:_[0-9]+)?\.parquet")


def part_name(first_seed: Seed, attempt: int) -> str:
    suffix = f"_{attempt}" if attempt > 1 else ""
    return f"seeds-{str(first_seed).zfill(20)[:20]}{suffix}.parquet"


@dataclass(frozen=True)
class Span:
    """The lowest and highest key in a file."""

    first: int
    last: int

    @classmethod
    def of(cls, part: Part) -> Span:
        return cls(int(part.keys[0]), int(part.keys[-1]))

    def overlaps(self, other: Span) -> bool:
        return self.first <= other.last and other.first <= self.last


class Store:
    """Opening one reads every file through, and changes nothing."""

    def __init__(self, folder: Path, warn: Callable[[str], None], *, solutions: bool) -> None:
        self.folder = folder
        self.layout: Layout | None = None
        self.spans: dict[str, Span] = {}
        self.rows: dict[str, int] = {}
        self.damaged: list[Path] = []
        self.foreign: list[Path] = []  # other programs would read these as part of it
        for path in self._visible_files():
            try:
                if path.suffix != ".parquet" or not path.is_file():
                    raise UnreadableError
                self._add(path, read_part(path, solutions=solutions))
            except UnreadableError as error:
                if _OUR_NAME.fullmatch(path.name) and not isinstance(error, ForeignFileError):
                    self.damaged.append(path)
                else:
                    if path.suffix == ".parquet" or path.is_dir():
                        self.foreign.append(path)
                    warn(
                        f"{path} is no part of the store, and is left alone; "
                        "move it out before other programs read the folder"
                    )

    @classmethod
    def for_reading(
        cls, name: str, warn: Callable[[str], None], *, solutions: bool = False
    ) -> tuple[Store, Layout]:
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
        self, within: Span | None = None, *, solutions: bool = False
    ) -> Iterator[tuple[str, Part]]:
        """The files that may hold such keys, one at a time, with their names."""
        names = [name for name, span in self.spans.items() if not within or span.overlaps(within)]
        for name in sorted(names, key=lambda name: self.spans[name].first):
            yield name, self.read(name, solutions=solutions)

    def _visible_files(self) -> list[Path]:
        """All that pyarrow would take for part of the data."""
        try:
            return sorted(
                path
                for path in self.folder.iterdir()
                if not path.name.startswith((".", "_")) or path.suffix == ".parquet"
            )
        except (OSError, ValueError) as error:
            raise InputError(f"{self.folder}: can't read the folder: {reason_for(error)}") from None

    def _add(self, path: Path, part: Part) -> None:
        if path.name.startswith((".", "_")):  # DuckDB would read it, but not pyarrow
            raise UnreadableError
        if self.layout not in {None, part.layout}:
            raise InputError(
                f"{path} and {next(iter(self.spans))} differ in their rules, scheme or columns, "
                "or in their player; keep each survey in a folder of its own"
            )
        for name, other in self.parts(Span.of(part)):
            if len(twice := common(part.keys, other.keys)[0]):
                raise InputError(
                    f"{path} and {name} both hold seed {part.seeds[twice[0]]}; "
                    "move one of them out of the folder"
                )
        self.layout = part.layout
        self.spans[path.name], self.rows[path.name] = Span.of(part), len(part.keys)
