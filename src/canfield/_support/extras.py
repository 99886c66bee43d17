"""Libraries that only some jobs need."""

from importlib import import_module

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
    try:
        for library in libraries:
            import_module(library)
    except ImportError as error:
        raise CanfieldError(
            f"{purpose or usual_purpose} needs the {extra} extra: "
            f"pip install 'canfield[{extra}]' ({error})"
        ) from None
