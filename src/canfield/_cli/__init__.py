"""The `canfield` command."""

import io
import sys
from typing import Any

import click

from canfield._cli import (
    bench,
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
from canfield._cli.output import Status
from canfield._errors import CanfieldError, ReplayError
from canfield._support.version import VERSION


class _Commands(click.Group):
    """Turns errors into a message and an exit status."""

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # users' text may be quoted there
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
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
        click.echo(f"Error: {message}", err=True)
        sys.exit(status)


@click.group(
    cls=_Commands,
    commands=[
        deal.deal,
        solve.solve,
        hint.hint,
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

    Exit status: 0 done, 1 a verification failed, 2 bad input, 3 a verdict is unknown.
    """
