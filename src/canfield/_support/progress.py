"""A progress bar on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol


class ShowProgress(Protocol):
    def __call__(self, done: int, total: int | None = None, /) -> None: ...


@contextmanager
def progress_bar(description: str, total: int | None, *, shown: bool) -> Iterator[ShowProgress]:
    """Give a function to call with the amount done. Only a terminal or a notebook shows the bar."""
    if not shown:
        yield lambda *_: None
        return

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        disable=not (console.is_terminal or console.is_jupyter),
    ) as bar:
        task = bar.add_task(description, total=total)
        yield lambda done, total=None: bar.update(task, completed=done, total=total)
