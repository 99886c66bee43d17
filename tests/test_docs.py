"""The examples in the README and the docs must do what they show, and the lists be whole."""

import doctest
import inspect
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest

import canfield as cf
from canfield._cli import main
from canfield._core.native import core
from canfield._web.app import ROUTES
from support import ROOT
from support.manual import blocks, text_of

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
API = "docs/reference/api.md"
CLI = "docs/reference/cli.md"
FORMATS = "docs/reference/formats.md"
HTTP = "docs/reference/http.md"


def pages_with(language):
    return [page.relative_to(ROOT).as_posix() for page in PAGES if blocks(page, language)]


@pytest.fixture
def saved_files(page, tmp_path):
    for name, text in re.findall(r"Save it as `(.*?)`:\n\n```text\n(.*?)```", text_of(page), re.S):
        (tmp_path / name).write_text(text)


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples(page, tmp_path, saved_files, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page, page, 0
    )
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert results.attempted
    assert not results.failed


@pytest.mark.slow
def test_the_notebook_runs_and_shows_what_it_holds(tmp_path):
    def shown(notebook):
        outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
        return [output.get("text") or sorted(output["data"]) for output in outputs]

    notebook = nbformat.read(ROOT / "docs/guide/base-cards.ipynb", as_version=4)
    held = shown(notebook)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert shown(notebook) == held
    assert "200,000 deals" in held[0]


def test_the_package_docstring():
    assert doctest.testmod(cf) == (0, 2)


@pytest.mark.parametrize("page", pages_with("console"))
@pytest.mark.quick_cases(1)
@pytest.mark.unix
def test_command_examples(page, tmp_path, saved_files):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    examples = re.findall(r"^\$ (.*)\n([^$]*)", "".join(blocks(page, "console")), re.MULTILINE)
    assert examples
    for command, shown in examples:
        printed = subprocess.check_output(
            command, shell=True, text=True, cwd=tmp_path, env=os.environ | {"PATH": path}
        )
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_the_two_forms_of_a_position_agree():
    (as_json,), (as_text,) = blocks(FORMATS, "json"), blocks(FORMATS, "text")
    position = cf.Position.parse(as_text)
    assert (position.to_dict(), position.to_text()) == (json.loads(as_json), as_text)


@pytest.mark.parametrize("seed", [0, 42, 10253955, 2**64 - 1])
def test_the_canfield_scheme_is_as_specified(seed):
    names = {}
    exec(*blocks(FORMATS, "python"), names)
    dealt = cf.deal(seed)
    columns = [card for (card,) in dealt.columns]
    pack = [*dealt.foundations, *dealt.reserve, *columns, *dealt.stock]
    assert names["shuffled_pack"](seed) == pack


def anchors_of(page):
    prose = re.sub(r"^```.*?^```", "", text_of(page), flags=re.M | re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_to_a_file_and_a_heading():
    links = [
        (page, *link)
        for page in PAGES
        for link in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", text_of(page))
    ]
    assert sum(bool(anchor) for *_, anchor in links) > 20
    for page, name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists(), f"{page.name} links to {name}"
        assert not anchor or anchor in anchors_of(target), f"{page.name} links to {name}#{anchor}"


def code_in(text):
    return re.findall(r"`([^`\n]+)`", text)


def first_cells(page):
    return re.findall(r"^\| (.*?) \|", text_of(page), re.MULTILINE)


def listed_in(page):
    return sorted(code_in(" ".join(first_cells(page))))


def sections_of(page):
    return dict(re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)", text_of(page), re.MULTILINE))


def entries_of_the_api():
    """Each name that starts an item of a list, with any arguments that follow it."""
    sections = sections_of(API)
    del sections["Shared arguments"]
    return re.findall(r"^- `(\w+)(?:\((.*?)\))?`", "".join(sections.values()), re.MULTILINE)


def test_every_public_name_has_an_entry():
    assert sorted(name for name, _ in entries_of_the_api()) == sorted(cf.__all__)


@pytest.mark.parametrize("name", [n for n in cf.__all__ if inspect.isfunction(getattr(cf, n))])
def test_a_function_is_shown_with_its_arguments(name):
    shown = set(dict(entries_of_the_api())[name].split(", "))
    shared = set(code_in(sections_of(API)["Shared arguments"])) if "..." in shown else set()
    taken = set(inspect.signature(getattr(cf, name)).parameters)
    assert shown - {"..."} <= taken <= shown | shared


def options_in(text):
    return set(re.findall(r"--[a-z-]+", text))


def test_every_command_has_a_section():
    assert sections_of(CLI).keys() == {"Shared options", *main.commands}


@pytest.mark.parametrize("name", main.commands)
def test_a_command_is_shown_with_its_options(name):
    sections = sections_of(CLI)
    shown, shared = options_in(sections[name]), options_in(sections["Shared options"])
    visible = [each for each in main.commands[name].params if not getattr(each, "hidden", False)]
    taken = options_in(
        " ".join(flag for each in visible for flag in each.opts + each.secondary_opts)
    )
    assert f"`canfield {name}" in sections[name]
    assert shown <= taken <= shown | shared


def test_every_route_is_listed():
    served = [
        f"{method} {route.path_format}"
        for route in ROUTES
        for method in getattr(route, "methods", {"GET"}) - {"HEAD"}
    ]
    assert [each for each in listed_in(HTTP) if " /" in each] == sorted(served)


def test_every_field_and_recorded_key_of_a_route_is_named():
    def keys_of(shape):
        for key, inner in shape.items() if isinstance(shape, dict) else ():
            yield key
            if key == "offers":  # by preset and then by draw, which are values rather than names
                for by_draw in inner.values():
                    for offer in by_draw.values():
                        yield from keys_of(offer)
            elif key != "presets":
                yield from keys_of(inner)

    records = (ROOT / "tests/compat/releases").glob("*/routes.json")
    answers = [each["answer"] for path in records for each in json.loads(text_of(path)).values()]
    keys = {key for answer in answers for key in keys_of(answer)} - {"item"}  # that is, of a list
    fields = found_in_the_web_app(r'(?:fields|self)\.(?:text|choice|number|flag)\("(\w+)"')
    assert {"canUndo", "after"} <= keys | fields <= set(code_in(text_of(HTTP)))


def test_every_status_is_listed():
    raised = found_in_the_web_app(r'(?:RefusalError\(\s*|"status", )([45]\d\d)\b')
    assert {cell for cell in first_cells(HTTP) if cell.isdecimal()} == raised


def found_in_the_web_app(pattern):
    sources = (ROOT / "src/canfield/_web").rglob("*.py")
    return {found for path in sources for found in re.findall(pattern, text_of(path))}


def test_every_switch_is_explained():
    pages = (ROOT / "docs/internals").glob("*.md")
    assert set(core().TECHNIQUES) <= {name for page in pages for name in code_in(text_of(page))}


def test_the_source_files_that_the_internals_name_exist():
    folders = "src", "tests", "tools", "bench"
    paths = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*.*")]
    named = {
        name
        for page in (ROOT / "docs/internals").glob("*.md")
        for name in code_in(text_of(page))
        if re.fullmatch(r"(?!build/)[\w/-]+\.(h|cpp|py|pyi|pxd|js|sh)", name)
    }
    assert len(named) > 30
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in paths)] == []
