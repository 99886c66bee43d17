"""The border with the core, which trusts nothing that it is given."""

import ast
import contextlib
import itertools

import pytest

import canfield as cf
from canfield._bulk.pool import piles_for_threads
from canfield._core import engines
from canfield._core.limits import Limits
from canfield._position import to_row
from support import ROOT


def test_the_core_refuses_a_row_with_any_byte_changed():
    row = to_row(cf.deal(1))
    solver = engines.make_solver(cf.Rules(), Limits(100))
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
    with contextlib.closing(engines.make_solver(cf.Rules()).start_pool([None], False)) as pool:
        pool.submit(0, engines.Block("rows", bytes(60)))
        with pytest.raises(ValueError, match="doubled"):
            pool.take(60)


def test_the_compiled_engine_is_given_no_bad_row_and_nothing_but_its_own_piles():
    core, rules = engines.core(), cf.Rules()
    with pytest.raises(ValueError, match="compiled piles"):
        core.start_checking(engines.core_rules(rules), [object()], False)
    pool = core.start_checking(engines.core_rules(rules), piles_for_threads(rules, 1), False)
    with contextlib.closing(pool):
        pool.submit(0, (engines.Block("rows", bytes(60)), ["draw"], 1, print))
        with pytest.raises(ValueError, match="doubled"):
            pool.take(60)


def test_an_unknown_build_is_refused(monkeypatch):
    monkeypatch.setenv("CANFIELD_BUILD", "turbo")
    with pytest.raises(cf.InputError, match="CANFIELD_BUILD"):
        cf.solve(1)


@pytest.mark.parametrize(
    "change", [{"draw": 4}, {"passes": 0}, {"runs": "all"}, {"base_cards": ""}, {"spaces": "stock"}]
)
def test_the_core_checks_its_rules(change):
    with pytest.raises(ValueError, match=f"no such {next(iter(change))}"):
        engines.core().Rules(**cf.Rules().to_dict() | change)


def test_an_unknown_technique_is_refused():
    with pytest.raises(ValueError, match="no such technique"):
        engines.make_solver(cf.Rules(), without=["luck"])


def test_the_stub_declares_what_the_core_offers():
    stub = ast.parse((ROOT / "src/canfield/_core/_portable.pyi").read_text())
    classes = {node.name: node for node in stub.body if isinstance(node, ast.ClassDef)}
    offered = {
        name: value for name, value in vars(engines.core()).items() if isinstance(value, type)
    }
    assert set(offered) == {name for name, node in classes.items() if not node.decorator_list}
    for name, value in offered.items():
        body = classes[name].body + (classes["Pool"].body if name.endswith("Pool") else [])
        declared = {method.name for method in body if isinstance(method, ast.FunctionDef)} - {
            "__init__"
        }
        assert {method for method in vars(value) if not method.startswith("_")} == declared
