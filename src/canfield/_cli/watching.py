"""Following `solve --shortest` while it runs."""

import sys

import click

from canfield._analysis.shortest import Shortest, watch_shortest
from canfield._cli.output import print_verdict
from canfield._core.limits import Limits
from canfield._position import Position
from canfield._rules import Rules

_CLEAR_THE_LINE = "\r\x1b[K"


class Watcher:
    """Shows a terminal the line as it gets shorter, and keeps the best through Ctrl-C."""

    def __init__(self, *, shown: bool) -> None:
        self._is_shown = shown and sys.stdout is not None and sys.stdout.isatty()
        self._best: Shortest | None = None
        self.has_shown_the_verdict = self.was_interrupted = False

    def shortest(self, position: Position, rules: Rules, limits: Limits) -> Shortest:
        try:
            return watch_shortest(position, rules, limits, self._note)
        except KeyboardInterrupt:
            if self._best is None:
                raise
            self.was_interrupted = True
            return self._best
        finally:
            if self.has_shown_the_verdict:
                click.echo(_CLEAR_THE_LINE, nl=False)

    def _note(self, best: Shortest) -> None:
        self._best = best
        if not self._is_shown:
            return
        if not self.has_shown_the_verdict:
            print_verdict(best.verdict)
            self.has_shown_the_verdict = True
        so_far = f"So far: {best.length} card moves; at least {best.lower_bound} are needed"
        click.echo(f"{_CLEAR_THE_LINE}{so_far} (Ctrl-C takes it)", nl=False)
