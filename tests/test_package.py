import importlib.metadata
import runpy
import shutil
import subprocess
import sys

import pytest

import canfield as cf
from support import ROOT


def test_import_and_solve_need_no_heavy_library():
    code = "import sys, canfield; canfield.solve(1); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"canfield", "numpy", "click", "rich", "filelock", "psutil"} & {*loaded} == {"canfield"}


def test_the_commands_for_one_deal_need_no_numpy():
    code = "import sys; sys.modules['numpy'] = None; from canfield._cli import main; main()"
    for command in "solve 1", "hint 1", "--help":
        subprocess.run(
            [sys.executable, "-c", code, *command.split()], capture_output=True, check=True
        )


@pytest.mark.parametrize("name", cf.__all__)
def test_each_public_name_has_a_docstring_of_its_own(name):
    docstring = getattr(cf, name).__doc__
    assert docstring
    assert not docstring.startswith(f"{name}(")  # as a dataclass makes one up


def test_a_win_is_checked_from_its_seed_with_no_compiled_code(tmp_path):
    shutil.copytree(ROOT / "src/canfield", tmp_path / "canfield")
    code = "import sys, canfield as cf; print(cf.verify(1, sys.argv[1]).reason)"
    bare = [sys.executable, "-S", "-c", code, " ".join(cf.solve(1).moves)]
    assert subprocess.check_output(bare, cwd=tmp_path, text=True) == "None\n"


def test_the_version_is_that_of_the_package():
    assert cf.__version__ == importlib.metadata.version("canfield")


@pytest.mark.slow
def test_no_command_needs_fcntl(tmp_path):
    code = "import sys; sys.modules['fcntl'] = None; from canfield._cli import main; main()"
    for command in "library --count 2 --out deals.jsonl", "survey 0:5 --out store":
        subprocess.run([sys.executable, "-c", code, *command.split()], cwd=tmp_path, check=True)
    assert len((tmp_path / "deals.jsonl").read_text().splitlines()) == 2
    assert len(list((tmp_path / "store").glob("*.parquet"))) == 1


def test_the_check_of_includes_finds_each_fault(tmp_path):
    includes = {
        "rules/up.h": "solver/solver.h",
        "rules/down.h": "support/budget.h",
        "literal/across.h": "packed/state.h",
        "literal/allowed.h": "reductions/safe_moves.h",
        "fair/relative.h": "fair/../analysis/hint.h",
        "loose.h": "rules/cards.h",
    }
    for name, header in includes.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f'#include "{header}"\n')
    faults = runpy.run_path(str(ROOT / "tools" / "check_includes.py"))["faults"](tmp_path)
    at_fault = [fault.split()[0] for fault in faults]
    assert at_fault == ["fair/relative.h", "literal/across.h", "loose.h", "rules/up.h"]
