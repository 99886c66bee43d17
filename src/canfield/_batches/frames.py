"""The deals in an array, a data frame or a column, of NumPy, pandas, Arrow or Polars."""

import json
import re
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from canfield._errors import InputError, located, quote
from canfield._input.json_text import record_of
from canfield._model.cards import PACK_SIZE
from canfield._model.terms import TERM_KEYS, Terms, plain_key

METADATA_KEY, ARROW_KEY = "canfield", b"canfield"
_LIKE_A_SEED = re.compile(r"#?(?:ms)?[0-9][0-9.]*")


def is_array_like(source: object) -> bool:
    return hasattr(source, "__array__") or isinstance(source, memoryview) or is_frame(source)


def is_frame(source: object) -> bool:
    return _column_names(source) is not None


def _column_names(source: Any) -> list[Any] | None:
    if isinstance(source, np.ndarray):
        return list(source.dtype.names) if source.dtype.names else None
    for attribute in "column_names", "columns":  # Arrow's `columns` are not their names
        if hasattr(type(source), attribute):
            return list(getattr(source, attribute))
    return None


def is_missing(value: object) -> bool:
    """None, NaN, or the null of pandas or of a masked array."""
    is_null = value is None or type(value).__name__ in {"NAType", "MaskedConstant"}
    return is_null or (isinstance(value, Real) and value != value)


def metadata_of(record: dict[str, Any]) -> dict[str, str]:
    """For Arrow. pandas takes its `attrs` from the other two keys, as it reads or converts."""
    attrs = {METADATA_KEY: {key: record[key] for key in ("rules", "scheme")}}
    for_pandas = {"index_columns": [], "column_indexes": [], "columns": [], "attributes": attrs}
    entries = {METADATA_KEY: record, "PANDAS_ATTRS": attrs, "pandas": for_pandas}
    return {key: json.dumps(entry) for key, entry in entries.items()}


def terms_of_table(source: Any, terms: Terms) -> Terms:
    """With what its metadata, its columns and pandas's index state."""
    try:
        stored = _metadata_in(source)
        levels = getattr(getattr(source, "index", None), "names", ())
        source = source.reset_index() if {*map(plain_key, levels)} & {*TERM_KEYS} else source
        names = [name for name in _column_names(source) or () if plain_key(name) in TERM_KEYS]
        columns = [[*getattr(source[name], "to_pylist", source[name].__iter__)()] for name in names]
    except Exception as error:  # each library has its own
        raise InputError(f"this table's rules and scheme can't be read ({error})") from None
    terms, first, seen = terms.settled(Terms.stated_in(stored), "the table"), None, set()
    for index, cells in enumerate(zip(*columns, strict=True)):
        if (spelling := repr(cells)) not in seen:
            seen.add(spelling)
            with located(f"index {index}"):
                row = {k: v for k, v in zip(names, cells, strict=True) if not is_missing(v)}
                first = terms.settled(Terms.stated_in(record_of(row)), "this row").like(first)
    return first or terms


def _metadata_in(source: Any) -> dict[str, Any]:
    """A lone column leaves the rules behind, so that its seeds can be played under others."""
    attrs = getattr(source, "attrs", {})
    if arrow := getattr(getattr(source, "schema", None), "metadata", None):
        attrs = json.loads(arrow.get(b"pandas", "{}")).get("attributes", {})
        attrs |= {METADATA_KEY: json.loads(arrow[ARROW_KEY])} if ARROW_KEY in arrow else {}
    stored = attrs.get(METADATA_KEY, {})
    return {key: stored.get(key) for key in (TERM_KEYS if is_frame(source) else ["scheme"])}


def as_array(source: Any) -> Any:
    """Its nulls arrive as a mask or as NaN. What NumPy can't take is left to give its items."""
    is_of_a_table = not isinstance(source, np.ndarray) or is_frame(source)
    is_named = "seed" in map(plain_key, _column_names(source) or [getattr(source, "name", None)])
    try:
        array = np.asanyarray(source := _deals_in_table(source))
    except InputError:
        raise
    except Exception as error:  # each library has its own
        if is_frame(source):
            raise InputError(
                f"this table can't be made an array of seeds or packs ({error})"
            ) from None
        return source
    gaps = np.isnan(array) if array.dtype.kind == "f" else getattr(array, "mask", False)
    if np.ndim(gaps) and np.any(gaps):
        raise InputError(f"index {np.argwhere(gaps)[0, 0]}: a seed or a card is missing here")
    array = np.asarray(array)
    if is_of_a_table and array.dtype.kind == "f" and array.ndim == 1:
        array = _whole_numbers(array)
    is_of_seeds = is_named and array.dtype.kind in "iu" and array.min(initial=0) == 0
    return array.astype(np.uint64) if is_of_seeds else array  # which is never taken for a pack


def _deals_in_table(source: Any) -> Any:
    """The column of seeds, or else the source itself."""
    names = _column_names(source)
    labels = [getattr(source, "name", None)] if names is None else names
    if seeds := [label for label in labels if plain_key(label) == "seed"]:
        if len(seeds) > 1:
            raise InputError("two columns are named seed; give just one of them")
        return source if names is None else source[seeds[0]]
    if len(labels) == PACK_SIZE:
        return source
    index: Any = getattr(source, "index", None)  # of pandas
    if hasattr(index, "names") and ("seed" in map(plain_key, index.names) or "seed" in index):
        raise InputError("this table's index has the name or label seed; give just the seeds")
    if len(labels) != 1:
        raise InputError(
            f"a table must have a column named seed, a single column, or {PACK_SIZE} columns for "
            f"packs; this has {quote(labels)}"
        )
    # pandas numbers the columns that have no names.
    is_own_name = isinstance(labels[0], str) or (names is not None and labels[0] != 0)
    if is_own_name and _LIKE_A_SEED.fullmatch(str(labels[0])):
        raise InputError(
            f"the column's name, {quote(labels[0])}, may be a seed that was read as a header; "
            "name the column seed"
        )
    return source if names is None else source[labels[0]]


def _whole_numbers(floats: NDArray[Any]) -> NDArray[np.int64]:
    """A column that once had a gap is one of floats."""
    is_exact = np.abs(floats) < min(2.0 ** (np.finfo(floats.dtype).nmant + 1), 2.0**53)
    if len(bad := np.flatnonzero(~is_exact | (floats != np.floor(floats)))):
        fault = "is not a whole number" if is_exact[bad[0]] else "may have been rounded"
        raise InputError(f"index {bad[0]}: {floats[bad[0]]} {fault}; give the seeds as integers")
    return floats.astype(np.int64)
