"""Public classes pickle under their public names, and the pickles of earlier releases open."""

import sys
from dataclasses import dataclass, field, fields
from itertools import pairwise
from types import ModuleType, SimpleNamespace
from typing import Any, TypeVar, dataclass_transform

Class = TypeVar("Class", bound=type)


def public(cls: Class) -> Class:
    """A pickle then names no private module, so modules are free to move."""
    cls.__module__ = "canfield"
    return cls


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
def public_record(cls: Class) -> Class:
    """A frozen public dataclass. It pickles as a list, so a new field goes last, with a default."""
    made: Any = dataclass(frozen=True, kw_only=True, slots=True)(cls)
    made.__setstate__ = _restore_record
    record: Class = public(made)
    return record


def _restore_record(record: Any, values: list[Any]) -> None:
    later = [each.default for each in fields(record)[len(values) :]]
    for each, value in zip(fields(record), [*values, *later], strict=True):
        object.__setattr__(record, each.name, value)
    if later and hasattr(record, "__post_init__"):
        record.__post_init__()


def upgraded_batch(state: dict[str, Any]) -> dict[str, Any]:
    """Up to 0.1.1, a `Batch` kept its moves by block, and 0.1.0 kept no limits or positions."""
    if "_results" in state:
        return state
    import numpy as np

    blocks, size = state.pop("_lines"), len(state["won"])
    lines = (line for start in sorted(blocks or ()) for line in blocks[start])
    state["_results"] = {
        "verdicts": np.uint8(1) * state["won"] + np.uint8(2) * state["lost"],
        "replayed": np.full(size, state["_replayed"]),
        "limits": state.pop("_limits", np.zeros(size, np.uint8)),
        "lines": None if blocks is None else np.fromiter(lines, object),
        **{name: state[name] for name in ("nodes", "cards", "optimal")},
    }
    rows = state["unknown"] if state["optimal"] is None else ~state["optimal"]
    others = state.pop("_open_deals", None)
    return state | {"_undecided": others if state["seeds"] is None else state["seeds"][rows]}


def _lines_of_a_block(bounds: bytes, records: bytes) -> list[bytes]:
    return [records[2 * start : 2 * end] for start, end in pairwise(memoryview(bounds).cast("I"))]


# Up to 0.1.1, a pickle named each class by the private module that it was in.
_OLD_MODULES = """
    _analysis _analysis.analyse _analysis.review _analysis.shortest _batch _bulk _bulk.results
    _cards _certificates _checks _engine _fair _fair.chances _fair.difficulty _fair.hint _fair.play
    _game _libraries.numbering _moves _position _rules _solve _summary _view _workers
"""
# Only these classes were not public. A `Game` replays its moves, so it never looks at its `Table`.
_STAND_INS = {"Lines": SimpleNamespace(from_bytes=_lines_of_a_block), "Table": SimpleNamespace}


class _OldModule(ModuleType):
    def __getattr__(self, name: str) -> object:
        if not name[:1].isupper():
            raise AttributeError(name)
        return _STAND_INS.get(name) or getattr(sys.modules["canfield"], name)


for _name in _OLD_MODULES.split():
    sys.modules[f"canfield.{_name}"] = _OldModule(f"canfield.{_name}")
