"""Feeding the core's threads with blocks of work, and collecting what they finish."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from canfield._cards import PACK_SIZE
from canfield._core.machine import default_threads
from canfield._engine_compiled import Piles
from canfield._errors import InputError
from canfield._formats.packs import row_of_pack
from canfield._replay import Snapshot
from canfield._rules import Rules
from canfield._support.checks import whole_number

if TYPE_CHECKING:
    from canfield._core._portable import Pool

Tag = TypeVar("Tag")
Work = TypeVar("Work", bound=tuple[object, ...])
Outcomes = TypeVar("Outcomes")
SomePool = TypeVar("SomePool")

MAX_THREADS = 1024
# Python handles Ctrl-C between waits.
_WAIT_SECONDS = 0.05
# Each thread can hold up one block with a hard deal, so this many more keep them all busy.
_SPARE_BLOCKS = 3


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return whole_number(threads, "threads", 1, MAX_THREADS)
    return min(default_threads(), MAX_THREADS)


def piles_for_threads(rules: Rules, threads: int) -> list[Piles]:
    """Each thread lays out every deal that it replays on piles of its own."""
    anywhere = Snapshot(row_of_pack(bytes(range(PACK_SIZE))))
    return [anywhere.piles(rules) for _ in range(threads)]


def run_pool(
    start_pool: Callable[[int], Pool[Outcomes]], blocks: Iterable[tuple[Tag, Work]], threads: int
) -> Generator[tuple[Tag, Outcomes], None, None]:
    with closing(started(start_pool, threads)) as pool:
        yield from filter(None, feed(pool, blocks, threads, {}))


def started(start_pool: Callable[[int], SomePool], threads: int) -> SomePool:
    try:
        return start_pool(threads)
    except RuntimeError as error:
        raise InputError(f"can't start {threads} threads: {error}") from None


def feed(
    pool: Pool[Outcomes],
    blocks: Iterable[tuple[Tag, Work]],
    threads: int,
    in_flight: dict[int, Tag],
) -> Iterator[tuple[Tag, Outcomes] | None]:
    """Yield each block as it is finished, and None after each wait for one that was in vain.

    One pool takes all the blocks, so it runs on past any hard deal. `in_flight` is kept to the tags
    of those that it has, by their numbers there.
    """
    unsent = enumerate(blocks)
    while True:
        for number, (tag, block) in islice(unsent, threads + _SPARE_BLOCKS - len(in_flight)):
            in_flight[number] = tag
            pool.submit(number, block)
        if not in_flight:
            return
        finished = pool.take(_WAIT_SECONDS)
        yield finished and (in_flight.pop(finished[0]), finished[1])
