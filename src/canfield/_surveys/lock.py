"""One writer for each folder. The system holds the lock, so it ends when its process does."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO
from pathlib import Path

from canfield._errors import InputError

_held: set[FileIO] = set()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    # The file stays: with it removed, two writers could each lock one of their own.
    with FileIO(folder / ".lock", "a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"{folder}: another survey is writing to this folder") from None
        _held.add(file)
        try:
            yield
        finally:
            _held.remove(file)


def _close_in_child() -> None:
    """A forked worker may outlive a killed survey, and would keep its lock alive."""
    for file in _held:
        file.close()


os.register_at_fork(after_in_child=_close_in_child)
