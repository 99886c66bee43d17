"""Calling off tasks that are running, which an executor can't do itself."""

import os
import tempfile
import uuid
from collections.abc import Collection
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any


class StopSign:
    """A file, so that threads and any process on this machine see it alike."""

    def __init__(self) -> None:
        self.path = ""
        with suppress(OSError):  # with no temporary folder, the tasks run their course
            self.path = os.path.join(tempfile.gettempdir(), f"canfield-stop-{uuid.uuid4().hex}")

    def stop(self, futures: Collection[Future[Any]]) -> None:
        """Cancel these, and leave the sign up until any that have started are done."""
        running = [future for future in futures if not _is_cancelled(future)]

        def take_down(_: object) -> None:
            if all(future.done() for future in running):
                with suppress(OSError):
                    os.unlink(self.path)

        if running and self.path:
            with suppress(OSError):
                Path(self.path).touch()
        for future in running:
            future.add_done_callback(take_down)


def _is_cancelled(future: Future[Any]) -> bool:
    with suppress(Exception):  # the executor may be gone
        return future.cancel()
    return True
