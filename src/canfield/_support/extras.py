"""Libraries that only some jobs need, and so are loaded late."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TypeAlias

from canfield._errors import CanfieldError

_EXTRAS = {
    "parquet": ("a store", ["pyarrow"]),
    "pandas": ("a data frame", ["pandas", "pyarrow"]),
    "dask": ("a Dask scheduler", ["distributed"]),
    "plot": ("a plot", ["matplotlib"]),
    "play": ("the table", ["starlette", "uvicorn", "argon2", "precis_i18n"]),
}


def require_extra(extra: str, purpose: str | None = None) -> None:
    usual_purpose, libraries = _EXTRAS[extra]
    for library in libraries:
        try:
            import_module(library)
        except ImportError as error:
            fault = f"{library}, which is installed but can't be imported"
            if isinstance(error, ModuleNotFoundError) and error.name == library:
                fault = f"the {extra} extra: pip install 'canfield[{extra}]'"
            raise CanfieldError(f"{purpose or usual_purpose} needs {fault} ({error})") from None


# It is called with the amount done, and maybe with a new total.
ShowProgress: TypeAlias = Callable[..., None]
unshown: ShowProgress = lambda *_: None  # noqa: E731


@contextmanager
def progress_bar(description: str, total: int | None, *, shown: bool) -> Iterator[ShowProgress]:
    """Give a function to call with the amount done. Only a terminal or a notebook shows the bar."""
    if not shown:
        yield unshown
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
