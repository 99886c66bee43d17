"""The `canfield` command."""

import errno
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

import click

from canfield._cli import advice, bench, library, play, show, solve, survey, verify
from canfield._cli.output import Status
from canfield._errors import CanfieldError, ReplayError, reason_for
from canfield._support import VERSION

_FOR_ONE_DEAL = show.deal, solve.solve, verify.verify, advice.hint, advice.chances, advice.review
_OTHERS = survey.survey, survey.report, library.library, bench.bench, play.play, show.rules
_CLOSED_PIPE = {errno.EPIPE, errno.EINVAL if os.name == "nt" else errno.ESHUTDOWN}


class _Commands(click.Group):
    """Click would turn a closed pipe into status 1, so errors are caught inside its `main`."""

    def make_context(self, *arguments: Any, **options: Any) -> click.Context:
        with errors_explained():  # it prints --help and --version
            return super().make_context(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # users' text may be quoted there
            sys.stdout.reconfigure(errors="backslashreplace")
        with suppress(ValueError):  # only the main thread may
            # As a scheduler sends it. By default it would end the process with its work unsaved.
            usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
            ctx.call_on_close(lambda: signal.signal(signal.SIGTERM, usual or signal.SIG_DFL))
        with errors_explained():
            return super().invoke(ctx)


@click.group(
    cls=_Commands,
    commands=[*_FOR_ONE_DEAL, *_OTHERS],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION, prog_name="canfield")
def main() -> None:
    """Decide Canfield (Demon) solitaire deals, with every card known.

    \b
    Examples:
      canfield solve 42
      canfield hint position.txt
      canfield survey 0:100000 --rules demon --verify

    Exit status: 0 done, 1 a verification failed, 2 an error, 3 something is left undecided.
    """


@contextmanager
def errors_explained() -> Iterator[None]:
    """From whatever ends a command to a message and an exit status."""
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
    except OSError as error:  # each command explains those of its own files
        if error.errno in _CLOSED_PIPE and not error.filename:  # as when `head` has had enough
            _drop_unwritten(sys.stdout, sys.stderr)
            sys.exit(Status.PIPE_CLOSED)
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
