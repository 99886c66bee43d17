"""The border with the core, which trusts nothing that it is given."""

import ast
import contextlib
import itertools
import re
from types import SimpleNamespace

import pytest

import canfield as cf
from canfield._core import _engine, native
from canfield._core.limits import Limits
from canfield._model.position import to_row
from support import ROOT


def test_the_core_refuses_a_row_with_any_byte_changed():
    row = to_row(cf.deal(1))
    solver = native.make_solver(cf.Rules(), Limits(100))
    assert solver.solve(row, 0).verdict == "unknown"
    for wrong_size in row[:-1], row + b"\0":
        with pytest.raises(ValueError, match="wrong size"):
            solver.solve(wrong_size, 0)
    accepted = []
    for place, value in itertools.product(range(len(row)), range(256)):
        with contextlib.suppress(ValueError):
            solver.solve(row[:place] + bytes([value]) + row[place + 1 :], 0)
            accepted.append((place, value))
    assert accepted == list(enumerate(row))


def test_a_bad_row_in_a_pool_is_raised_to_the_caller():
    with contextlib.closing(native.make_solver(cf.Rules()).start_pool([None], False)) as pool:
        pool.submit(0, native.Block("rows", bytes(60)))
        with pytest.raises(ValueError, match="doubled"):
            pool.take(60)


def test_the_compiled_engine_is_given_no_bad_row_and_nothing_but_its_own_piles():
    core, rules = native.core(), cf.Rules()
    with pytest.raises(ValueError, match="compiled piles"):
        core.Referee(_engine, object())
    pool = core.start_checking(native.core_rules(rules), native.make_referees(rules, 1), False)
    with contextlib.closing(pool):
        pool.submit(0, (native.Block("rows", bytes(60)), ["draw"], 1, print))
        with pytest.raises(ValueError, match="doubled"):
            pool.take(60)


def test_a_referee_calls_no_function_of_another_signature():
    piles = native.Snapshot.of(cf.deal(1)).piles(cf.Rules())
    exported = {"replay": _engine.__pyx_capi__["building_fault"]}
    with pytest.raises(ValueError, match="another signature"):
        native.core().Referee(SimpleNamespace(Piles=_engine.Piles, __pyx_capi__=exported), piles)


def test_the_core_imports_no_python_module():
    sources = [path.read_text() for path in (ROOT / "src/cpp").rglob("*.*")]
    assert len(sources) > 50
    assert not any(re.search(r"PyImport_|module_?::import", source) for source in sources)


def test_an_unknown_build_is_refused(monkeypatch):
    monkeypatch.setenv("CANFIELD_BUILD", "turbo")
    with pytest.raises(cf.InputError, match="CANFIELD_BUILD"):
        cf.solve(1)


@pytest.mark.parametrize(
    "change", [{"draw": 4}, {"passes": 0}, {"runs": "all"}, {"base_cards": ""}, {"spaces": "stock"}]
)
def test_the_core_checks_its_rules(change):
    with pytest.raises(ValueError, match=f"no such {next(iter(change))}"):
        native.core().Rules(**cf.Rules().to_dict() | change)


def test_an_unknown_technique_is_refused():
    with pytest.raises(ValueError, match="no such technique"):
        native.make_solver(cf.Rules(), without=["luck"])


def test_the_stub_declares_what_the_core_offers():
    stub = ast.parse((ROOT / "src/canfield/_core/_portable.pyi").read_text())
    classes = {node.name: node for node in stub.body if isinstance(node, ast.ClassDef)}
    offered = {
        name: value for name, value in vars(native.core()).items() if isinstance(value, type)
    }
    assert set(offered) == {name for name, node in classes.items() if not node.decorator_list}
    for name, value in offered.items():
        body = classes[name].body + (classes["Pool"].body if name.endswith("Pool") else [])
        declared = {method.name for method in body if isinstance(method, ast.FunctionDef)} - {
            "__init__"
        }
        assert {method for method in vars(value) if not method.startswith("_")} == declared
