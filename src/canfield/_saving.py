"""The one way to write a file: whole or not at all, and never over something else."""

import errno
import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from canfield._errors import CanfieldError, InputError, quote, reason_for

_LOOKED_AT = 2**22
_NO_LOCKS = {errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP}
_READERS_HOLD_FILES = os.name == "nt"
SECONDS_FOR_A_READER = 60.0


class FileInUseError(CanfieldError):
    """Windows replaces no file that a program has open."""


@dataclass(frozen=True)
class Output:
    """A file that a user named. Making one checks it, so that a refusal comes before the work."""

    name: str
    kind: str
    is_of_its_kind: Callable[[bytes], bool]
    inputs: Iterable[str] = ()

    def __post_init__(self) -> None:
        path = local_path(self.name, "file")
        with explained(self.name, f"the {self.kind}"):
            if not path.is_file():
                return
            in_use: list[int | str] = [*self.inputs, 0, 1, 2]  # the standard streams too
            for other in in_use:
                with suppress(OSError):
                    if os.path.samestat(os.stat(other), path.stat()):
                        raise InputError(f"{self.name} is in use, and this would overwrite it")
            with open(path, "rb") as stream:
                if (start := stream.read(_LOOKED_AT)) and not self.is_of_its_kind(start):
                    raise InputError(
                        f"{self.name} is not a {self.kind}, and this would overwrite it; "
                        "give another name, or remove it first"
                    )

    def write(self, content: bytes) -> None:
        self.__post_init__()  # the work may have been long
        path = local_path(self.name, "file")
        with explained(self.name, f"the {self.kind}"):
            if os.path.exists(self.name) and not os.path.isfile(self.name):  # a device or a pipe
                Path(self.name).write_bytes(content)
                return
            with replacing(path, f".{os.getpid()}.tmp") as (stream, commit):
                stream.write(content)
                commit()


def local_path(name: object, kind: str) -> Path:
    """Links are followed, so that they stay links."""
    text = os.fsdecode(name) if isinstance(name, str | os.PathLike) else ""
    if text in {"", "-"} or "\0" in text or "://" in text:
        raise InputError(f"expected the path of a {kind} on this machine, not {quote(name)}")
    path = Path(os.path.realpath(os.path.expanduser(text)))
    if kind == "file" and (text.endswith(os.sep) or os.path.isdir(path)):
        raise InputError(f"{text}: this is not a file, but a folder")
    return path


@contextmanager
def locked(path: Path, refusal: str, *, remove: bool = False) -> Iterator[None]:
    """The system holds the lock, so it ends when this process does, whatever that has forked.

    Where the file system has no locks, it is a file that names its process.
    """
    from filelock import FileLock, SoftFileLock, Timeout

    os.stat(os.path.join(path.parent, ""))  # filelock would make a folder that is missing
    path = path.resolve()  # it follows no link itself
    with ExitStack() as stack:
        try:
            try:
                # Its own fallback uses the same file, which it then can't tell from a held lock.
                stack.enter_context(FileLock(path, blocking=False, fallback_to_soft=False))
            except OSError as error:
                if error.errno not in _NO_LOCKS:
                    raise
                refusal += f"; if none is, remove {path}-held"
                stack.enter_context(SoftFileLock(f"{path}-held", timeout=0.2))
        except Timeout:
            raise InputError(refusal) from None
        if remove:
            stack.callback(_discard, path)
        yield


def hidden_beside(path: Path, suffix: str) -> Path:
    # Readers of a folder pass over names that start with a dot.
    return path.with_name(f".{path.name}{suffix}")


@contextmanager
def replacing(
    path: Path, suffix: str, *, wait: bool = True
) -> Iterator[tuple[IO[bytes], Callable[[], None]]]:
    """A temporary file, and a function that puts it in the place of `path`."""
    temporary = hidden_beside(path, suffix)

    def commit() -> None:  # it may be called again if Ctrl-C cut it short
        if not stream.closed:
            stream.flush()
            os.fsync(stream.fileno())
            stream.close()
        _replace(temporary, path, SECONDS_FOR_A_READER if wait else 0)

    if path.exists() and not os.access(path, os.W_OK):  # renaming would take no notice
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    _discard(temporary)  # that of a killed run, which may be a link by now
    try:
        with open(temporary, "xb", buffering=2**18) as stream:
            if path.exists():
                shutil.copymode(path, temporary)
            yield stream, commit
    finally:
        _discard(temporary)


def _replace(new: Path, path: Path, patience: float) -> None:
    deadline = time.monotonic() + patience
    while True:
        try:
            return os.replace(new, path)
        except PermissionError:
            if not _READERS_HOLD_FILES:
                raise
        if time.monotonic() >= deadline:
            raise FileInUseError(f"{path}: another program has it open; close that, and try again")
        time.sleep(0.05)


def _discard(path: Path) -> None:
    with suppress(OSError):  # Windows keeps a file that is locked
        path.unlink()


@contextmanager
def explained(name: object, what: str = "the file", advice: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CanfieldError(f"{name}: can't write {what}: {reason_for(error)}{advice}") from None
