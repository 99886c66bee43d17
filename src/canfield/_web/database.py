"""Opening the database, and running transactions off the event loop."""

import asyncio
import os
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from importlib.resources import files
from itertools import count
from pathlib import Path
from typing import TypeVar

from canfield._errors import CanfieldError, reason_for
from canfield._saving import replacing
from canfield._web import RefusalError
from canfield._web.players import likeness

Answer = TypeVar("Answer")

FILE_NAME = "records.sqlite3"
SCHEMA = 2
OLDEST_SQLITE = (3, 8, 0)  # for partial indexes
MAX_BYTES = 2**30
_APPLICATION_ID = int.from_bytes(b"CANF")


class Database:
    """One connection on one thread, so transactions never overlap."""

    def __init__(self, folder: Path) -> None:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            needed, found = ".".join(map(str, OLDEST_SQLITE)), sqlite3.sqlite_version
            raise CanfieldError(f"the table needs SQLite {needed}, and this Python has {found}")
        path = folder / FILE_NAME
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
            self._connection, self.old_copy = _connect(path)
        except (OSError, sqlite3.Error, CanfieldError) as error:
            raise CanfieldError(f"can't keep records in {path}: {reason_for(error)}") from None
        self._thread = ThreadPoolExecutor(1, "records")

    async def run(self, work: Callable[[sqlite3.Connection], Answer]) -> Answer:
        """Do the work in a transaction, which is on the disk before this returns."""

        def transaction() -> Answer:
            with self._connection as db:
                db.execute("BEGIN IMMEDIATE")
                return work(db)

        try:
            return await asyncio.wrap_future(self._thread.submit(transaction))
        except sqlite3.OperationalError as error:
            message = f"the records can't be written ({error}), so nothing has changed"
            raise RefusalError(507, message) from None

    def close(self) -> None:
        """Afterwards the file holds everything, even if another program has it open too."""
        self._thread.shutdown()
        with closing(self._connection) as db, suppress(sqlite3.OperationalError):
            db.execute("PRAGMA wal_checkpoint(FULL)")


def _connect(path: Path) -> tuple[sqlite3.Connection, Path | None]:
    """With the copy that was kept, if the file had to be upgraded."""
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        old_copy = _bring_up_to_date(db, path)
        (page_size,) = db.execute("PRAGMA page_size").fetchone()
        db.execute(f"PRAGMA max_page_count = {MAX_BYTES // page_size}")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA secure_delete = ON")
    except BaseException:
        db.close()
        raise
    db.row_factory = sqlite3.Row
    return db, old_copy


def _bring_up_to_date(db: sqlite3.Connection, path: Path) -> Path | None:
    if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
        _run_script(db, "schema.sql")
    if db.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
        raise CanfieldError("it is another program's database")
    (schema,) = db.execute("PRAGMA user_version").fetchone()
    if schema == SCHEMA:
        return None
    if schema != 1:
        raise CanfieldError(f"it has schema {schema}, and this version reads {SCHEMA}; upgrade")
    names = (path.with_stem(f"{path.stem}-schema-{schema}{'-again' * more}") for more in count())
    copy = next(name for name in names if not os.path.lexists(name))
    with replacing(copy, ".tmp") as (stream, commit):
        os.chmod(stream.name, 0o600)
        with closing(sqlite3.connect(stream.name)) as target:
            db.backup(target)
        commit()
    try:
        db.create_function("likeness_of", 1, likeness)
        _run_script(db, "upgrade-1.sql")
    except sqlite3.Error:
        copy.unlink()  # the file itself is as it was
        raise
    return copy


def _run_script(db: sqlite3.Connection, name: str) -> None:
    """All of it or none."""
    script = files(__package__).joinpath(name).read_text(encoding="utf-8")
    db.executescript(
        f"BEGIN; {script} PRAGMA application_id = {_APPLICATION_ID};"
        f"PRAGMA user_version = {SCHEMA}; COMMIT;"
    )
