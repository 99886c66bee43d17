"""The `canfield` command."""

import sys
from typing import Any

import click

from canfield import __version__
from canfield._cli.bench import bench
from canfield._cli.deal import deal
from canfield._cli.hint import hint
from canfield._cli.library import library
from canfield._cli.options import Status
from canfield._cli.play import play
from canfield._cli.report import report
from canfield._cli.review import review
from canfield._cli.rules import rules
from canfield._cli.solve import solve
from canfield._cli.survey import survey
from canfield._cli.verify import verify
from canfield._errors import CanfieldError, ReplayError


class _Commands(click.Group):
    """Turns errors into a message and an exit status."""

    def invoke(self, ctx: click.Context) -> Any:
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
    commands=[deal, solve, hint, review, verify, survey, report, library, play, rules, bench],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="canfield")
def main() -> None:
    """Decide Canfield (Demon) solitaire deals, with every card known.

    \b
    Examples:
      canfield solve 42
      canfield hint position.txt
      canfield survey 0:100000 --rules demon --verify

    Exit status: 0 done, 1 a verification failed, 2 bad input, 3 a verdict is unknown.
    """
