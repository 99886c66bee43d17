"""The examples in the README and the docs must do what they show."""

import doctest
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import canfield as cf

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def pages_with(language):
    return [page.relative_to(ROOT).as_posix() for page in PAGES if blocks(page, language)]


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page, page, 0
    )
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert results.attempted
    assert not results.failed


def test_the_package_docstring():
    assert doctest.testmod(cf) == (0, 2)


@pytest.mark.parametrize("page", pages_with("console"))
def test_command_examples(page, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    examples = re.findall(r"^\$ (.*)\n([^$]*)", "".join(blocks(page, "console")), re.MULTILINE)
    assert examples
    for command, shown in examples:
        printed = subprocess.check_output(
            command, shell=True, text=True, cwd=tmp_path, env=os.environ | {"PATH": path}
        )
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_the_two_forms_of_a_position_agree():
    (as_json,), (as_text,) = (
        blocks("docs/reference/formats.md", "json"),
        blocks("docs/reference/formats.md", "text"),
    )
    position = cf.Position.parse(as_text)
    assert (position.to_dict(), position.to_text()) == (json.loads(as_json), as_text)


@pytest.mark.parametrize("seed", [0, 42, 10253955, 2**64 - 1])
def test_the_canfield_scheme_is_as_specified(seed):
    names = {}
    exec(*blocks("docs/reference/formats.md", "python"), names)
    dealt = cf.deal(seed)
    columns = [card for (card,) in dealt.columns]
    pack = [*dealt.foundations, *dealt.reserve, *columns, *dealt.stock]
    assert names["shuffled_pack"](seed) == pack


def anchors_of(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_to_a_file_and_a_heading():
    links = [
        (page, *link)
        for page in PAGES
        for link in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8"))
    ]
    assert sum(bool(anchor) for *_, anchor in links) > 20
    for page, name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists(), f"{page.name} links to {name}"
        assert not anchor or anchor in anchors_of(target), f"{page.name} links to {name}#{anchor}"
