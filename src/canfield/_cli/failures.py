"""From whatever ends a command to a message and an exit status."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

import click

from canfield._cli.output import Status
from canfield._errors import CanfieldError, ReplayError
from canfield._support.checks import reason_for


@contextmanager
def errors_explained() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
        return
    except click.NoSuchOption as error:
        if not error.option_name[1:2].isdigit():
            raise
        message, status = "a seed can't be negative", Status.BAD_INPUT
    except CanfieldError as error:
        message, status = str(error), Status.BAD_INPUT
    except MemoryError:
        message, status = "there isn't enough memory for so many deals", Status.BAD_INPUT
    except ReplayError as error:
        message, status = str(error), Status.FAILED
    except KeyboardInterrupt as interrupt:
        message, status = str(interrupt) or "interrupted", Status.INTERRUPTED
    except BrokenPipeError:  # the reader has had enough, as `head` has
        _drop_unwritten(sys.stdout, sys.stderr)
        sys.exit(Status.PIPE_CLOSED)
    except OSError as error:  # each command explains those of its own files
        _drop_unwritten(sys.stdout)
        place = error.filename or "can't write the output"
        message, status = f"{place}: {reason_for(error)}", Status.BAD_INPUT
    try:
        click.echo(f"Error: {message}", err=True)
    except OSError:
        _drop_unwritten(sys.stderr)
    sys.exit(status)


def _drop_unwritten(*streams: TextIO | None) -> None:
    """Python would try again as it exits, and change the status."""
    for stream in filter(None, streams):
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
