"""The installed C library. `make sanitize` fuzzes it, and the JavaScript tests run through it."""

import os
import re
import subprocess

import pytest

import canfield as cf
from canfield._core.native import available_builds
from support import ROOT
from support.manual import blocks

pytestmark = [
    pytest.mark.slow,
    pytest.mark.timeout(1200),
    pytest.mark.usefixtures("in_empty_folder"),
    pytest.mark.linux,
]
PAGE = "docs/guide/c.md"


@pytest.fixture(scope="module")
def prefix(make, tmp_path_factory):
    installed = tmp_path_factory.mktemp("c") / "first"
    make("c", f"PREFIX={installed}", needs="make cmake pkg-config")
    return installed.rename(installed.with_name("moved"))


@pytest.fixture
def example(tmp_path):
    """Saves the manual's example, and gives what it should print."""
    (tmp_path / "hint.c").write_text(*blocks(PAGE, "c"))
    (shown,) = blocks(PAGE, "text")
    return shown


def shell(command, **environment):
    environment = os.environ | {name: str(value) for name, value in environment.items()}
    return subprocess.check_output(["sh", "-ec", command], env=environment, text=True)


def test_the_example_through_pkg_config(prefix, example):
    _, commands = blocks(PAGE, "sh")
    strictly = commands.replace("cc ", "cc -std=c99 -pedantic -Wall -Wextra -Werror ")
    assert strictly != commands
    assert shell(strictly, DIR=prefix) == example
    position = cf.deal(20)
    assert f"{cf.solve(position, rules='demon').nodes} nodes" in example
    assert f"Hint: {cf.analyse(position, rules='demon').best}" in example


def test_the_example_through_cmake(prefix, example, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(*blocks(PAGE, "cmake"))
    shell(f"cmake -B build -DCMAKE_PREFIX_PATH={prefix}; cmake --build build")
    assert shell("build/hint") == example


def test_it_exports_just_what_the_header_declares(prefix):
    declared = re.findall(r"\b(canfield_\w+)\(", (ROOT / "src/c/canfield.h").read_text())
    libraries = [*prefix.rglob("libcanfield.so.0")]
    assert libraries
    for library in libraries:
        exported = shell(f"nm --dynamic --defined-only --format=just-symbols {library}")
        assert sorted(exported.split()) == sorted(declared)
    version = shell("pkg-config --modversion canfield", PKG_CONFIG_PATH=prefix / "lib/pkgconfig")
    assert version.strip() == cf.__version__


def test_the_loader_takes_the_tuned_build_only_where_it_runs(prefix, example):
    if "tuned" not in available_builds() or os.uname().machine != "x86_64":
        pytest.skip("only x86-64 has a second library")
    shell(f"cc hint.c -I{prefix}/include -L{prefix}/lib -lcanfield -Wl,-rpath,{prefix}/lib")
    older = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-BMI2"}
    assert "x86-64-v3" in shell("ldd a.out")
    assert "x86-64-v3" not in shell("ldd a.out", **older)
    assert shell("./a.out", **older) == example
