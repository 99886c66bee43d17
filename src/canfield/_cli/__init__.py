"""The `canfield` command."""

import io
import signal
import sys
from contextlib import suppress
from typing import Any

import click

from canfield._cli import (
    bench,
    chances,
    deal,
    hint,
    library,
    play,
    report,
    review,
    rules,
    solve,
    survey,
    verify,
)
from canfield._cli.failures import errors_explained
from canfield._support.version import VERSION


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
    commands=[
        deal.deal,
        solve.solve,
        hint.hint,
        chances.chances,
        review.review,
        verify.verify,
        survey.survey,
        report.report,
        library.library,
        play.play,
        rules.rules,
        bench.bench,
    ],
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
