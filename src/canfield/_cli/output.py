"""What several commands print, and how they exit."""

import json
import textwrap
from collections.abc import Sequence
from dataclasses import fields
from enum import IntEnum
from typing import Any

import click

LIMIT_HIT = "a limit was hit; raise --max-nodes, --timeout or --memory"
_VERDICT_MEANINGS = {
    "won": "with every card known; the moves have been replayed",
    "lost": "proved, even with every card known",
    "unknown": LIMIT_HIT,
}


class Status(IntEnum):
    FAILED = 1
    BAD_INPUT = 2
    UNKNOWN = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141  # as a shell reports SIGPIPE


def print_json(data: object) -> None:
    """Rules, positions and views may be given as they are."""
    click.echo(json.dumps(data, default=lambda value: value.to_dict()))


def attributes(found: Any, names: str = "") -> dict[str, Any]:
    """Those with these names, or else all the fields of a dataclass."""
    return {name: getattr(found, name) for name in names.split() or [f.name for f in fields(found)]}


def print_verdict(verdict: str) -> None:
    click.echo(f"Verdict: {verdict} ({_VERDICT_MEANINGS[verdict]})")


def print_wrapped(words: Sequence[str]) -> None:
    click.echo(textwrap.fill(" ".join(words), width=80, break_on_hyphens=False))


def warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)
