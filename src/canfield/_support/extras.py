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
    for library in libraries:
        try:
            import_module(library)
        except ImportError as error:
            is_absent = isinstance(error, ModuleNotFoundError) and error.name == library
            fault = (
                f"the {extra} extra: pip install 'canfield[{extra}]'"
                if is_absent
                else f"{library}, which is installed but can't be imported"
            )
            raise CanfieldError(f"{purpose or usual_purpose} needs {fault} ({error})") from None
