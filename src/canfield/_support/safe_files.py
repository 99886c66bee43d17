"""Files that have one writer at a time, and that appear whole or not at all."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from filelock import FileLock, Timeout

from canfield._errors import CanfieldError, InputError
from canfield._support.checks import reason_for


@contextmanager
def locked(path: Path, refusal: str, *, remove: bool = False) -> Iterator[None]:
    """The system holds the lock, so it ends when this process does, whatever that has forked."""
    os.stat(os.path.join(path.parent, ""))  # filelock would make a folder that is missing
    try:
        held = FileLock(path.resolve(), blocking=False).acquire()  # it follows no link itself
    except Timeout:
        raise InputError(refusal) from None
    with held:
        try:
            yield
        finally:
            if remove:
                with suppress(OSError):  # Windows keeps a file that is locked
                    path.unlink()


def hidden_beside(path: Path, suffix: str) -> Path:
    # Readers of a folder pass over names that start with a dot.
    return path.with_name(f".{path.name}{suffix}")


@contextmanager
def replacing(
    path: Path, suffix: str, mode: str, **options: Any
) -> Iterator[tuple[IO[Any], Callable[[], None]]]:
    """A temporary file, and a function that puts it in the place of `path`. Hold a lock."""
    temporary = hidden_beside(path, suffix)

    def commit() -> None:
        stream.flush()
        os.fsync(stream.fileno())
        stream.close()
        if path.exists():
            shutil.copymode(path, temporary)
        os.replace(temporary, path)

    try:
        with open(temporary, mode, **options) as stream:
            yield stream, commit
    finally:
        with suppress(OSError):
            temporary.unlink()


@contextmanager
def write_errors_explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CanfieldError(
            f"{folder}: can't write to the folder: {reason_for(error)}. "
            "What was saved is safe; mend that and run the same survey again"
        ) from None
