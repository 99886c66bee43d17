"""Reaching a Dask cluster from the command line."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from canfield._errors import InputError
from canfield._files.opening import opened
from canfield._formats.json_text import parse_json
from canfield._support.extras import require_extra

CONNECT_SECONDS = 10


@contextmanager
def dask_executor(address: str, warn: Callable[[str], None]) -> Iterator[Executor]:
    require_extra("dask")
    import distributed

    # It logs a lost connection with a traceback, and the survey's own error says enough.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    if not address.strip():
        raise InputError("the scheduler's address is empty; give one such as tcp://127.0.0.1:8786")
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # a bad address raises many kinds
        raise InputError(f"can't reach a Dask scheduler at {address}: {error}") from None
    with client:
        if not client.nthreads():
            warn(f"the scheduler at {address} has no workers yet; waiting for some")
        yield client.get_executor()


def address_in(scheduler_file: str) -> str:
    """The scheduler may still be writing it. Dask's own client would wait for that for ever."""
    deadline = time.monotonic() + CONNECT_SECONDS
    while True:
        try:
            with opened(scheduler_file) as text:
                data = parse_json(text.whole())
            break
        except InputError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)
    if not (isinstance(data, dict) and isinstance(address := data.get("address"), str)):
        raise InputError(f'{scheduler_file}: it has no "address", as Dask\'s file would')
    return address
