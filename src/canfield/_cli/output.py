"""What several commands print, and how they exit."""

import json
import textwrap
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path

import click

from canfield._errors import InputError
from canfield._solve import Verdict
from canfield._support.checks import reason_for

LIMIT_HIT = "a limit was hit; raise --max-nodes, --timeout or --memory"
_VERDICT_MEANINGS = {
    Verdict.WON: "with every card known; the moves have been replayed",
    Verdict.LOST: "proved, even with every card known",
    Verdict.UNKNOWN: LIMIT_HIT,
}


class Status(IntEnum):
    FAILED = 1
    BAD_INPUT = 2
    UNKNOWN = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141  # as a shell reports SIGPIPE


def print_json(data: object) -> None:
    click.echo(json.dumps(data))


def print_verdict(verdict: Verdict) -> None:
    click.echo(f"Verdict: {verdict} ({_VERDICT_MEANINGS[verdict]})")


def print_wrapped(words: Sequence[str]) -> None:
    click.echo(textwrap.fill(" ".join(words), width=80, break_on_hyphens=False))


def write_file(path: Path, text: str) -> None:
    try:
        path.write_bytes(text.encode(errors="replace"))
    except OSError as error:
        raise InputError(f"can't write {path}: {reason_for(error)}") from None


def warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)


def listed(examples: Sequence[object], total: int) -> str:
    return " ".join(map(str, examples)) + (" ..." if total > len(examples) else "")
