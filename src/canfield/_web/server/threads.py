"""Threads for slow work, so that it never holds up a move."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import TypeVar

from canfield._web.refusal import RefusalError

Answer = TypeVar("Answer")

PATIENCE_SECONDS = 20.0


class ThreadQueue:
    def __init__(self, name: str, count: int) -> None:
        self.count = count
        self._threads = ThreadPoolExecutor(count, name)
        self._free = asyncio.Semaphore(count)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait for a free thread, but not for long."""
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._free.acquire()
        except TimeoutError:
            message = "the server is busy; try again in a moment"
            raise RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, message, retry_after=5) from None
        try:
            yield
        finally:
            self._free.release()

    async def run(self, work: Callable[[], Answer]) -> Answer:
        """Call this during a turn."""
        return await asyncio.wrap_future(self._threads.submit(work))

    def close(self) -> None:
        self._threads.shutdown()
