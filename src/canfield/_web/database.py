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
SCHEMA = 3
OLDEST_SQLITE = (3, 8, 8)  # to empty the log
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
        self._log_has_secrets = True  # as it may after a crash

    async def run(self, work: Callable[[sqlite3.Connection], Answer]) -> Answer:
        """Do the work in a transaction, which is on the disk before this returns."""

        def transaction() -> Answer:
            with self._connection as db:
                db.execute("BEGIN IMMEDIATE")
                answer = work(db)
            self._log_has_secrets = self._log_has_secrets and not self._empty_the_log()
            return answer

        try:
            return await asyncio.wrap_future(self._thread.submit(transaction))
        except sqlite3.OperationalError as error:
            message = f"the records can't be written ({error}), so nothing has changed"
            raise RefusalError(507, message) from None
        except sqlite3.DatabaseError as error:
            if type(error) is not sqlite3.DatabaseError:  # its other kinds are bugs of ours
                raise
            remedy = f"whoever runs this table should restore {FILE_NAME} from a backup"
            raise RefusalError(507, f"the records are damaged ({error}); {remedy}") from None

    def forget_old_pages(self) -> None:
        """Call this in a transaction that removes a name or a hash, which the log would keep."""
        self._log_has_secrets = True

    def _empty_the_log(self) -> bool:
        """It can't while another program reads, and no move should wait for that."""
        db = self._connection
        (patience,) = db.execute("PRAGMA busy_timeout").fetchone()
        try:
            db.execute("PRAGMA busy_timeout = 0")
            return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()["busy"]
        except sqlite3.DatabaseError:  # the transaction stands all the same
            return False
        finally:
            db.execute(f"PRAGMA busy_timeout = {patience}")

    def close(self) -> None:
        """Afterwards the file holds everything, even if another program has it open too."""
        self._thread.shutdown()
        with closing(self._connection) as db, suppress(sqlite3.DatabaseError):
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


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
        _run_scripts(db, "schema.sql")
    if db.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
        raise CanfieldError("it is another program's database")
    (schema,) = db.execute("PRAGMA user_version").fetchone()
    if schema == SCHEMA:
        return None
    if schema not in range(1, SCHEMA):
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
        _run_scripts(db, *(f"upgrade-{older}.sql" for older in range(schema, SCHEMA)))
    except sqlite3.Error:
        copy.unlink()  # the file itself is as it was
        raise
    return copy


def _run_scripts(db: sqlite3.Connection, *names: str) -> None:
    """All of them or none."""
    script = "".join((files(__package__) / name).read_text(encoding="utf-8") for name in names)
    db.executescript(
        f"BEGIN; {script} PRAGMA application_id = {_APPLICATION_ID};"
        f"PRAGMA user_version = {SCHEMA}; COMMIT;"
    )
