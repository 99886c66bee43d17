"""The package in Node, installed from its tarball: its input, its limits and its worker."""

import json
import subprocess
import sys

import pytest

import canfield as cf
from support import ROOT
from support.manual import blocks

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1200)]
both_ways = pytest.mark.parametrize("module", ["canfield", "canfield/worker"])

DEAL = cf.deal(20).to_dict()
FIRST, SECOND, *REST = DEAL["stock"]


def node(project, code):
    command = "node", "--input-type=module", "--eval", code
    return subprocess.check_output(command, cwd=project, text=True, timeout=200)


def test_the_tarball_is_small_and_of_this_version(tarball):
    assert tarball.name == f"canfield-{cf.__version__}.tgz"
    assert tarball.stat().st_size <= 300_000


def test_the_worker_can_be_cancelled_and_lets_node_exit(project):
    assert node(project, "console.log(await (await import('./checks.js')).check())") == "passed\n"


@pytest.mark.parametrize("page", ["docs/guide/javascript.md", "src/js/README.md"])
def test_the_examples_print_what_their_comments_show(project, page):
    assert blocks(page, "js")
    for code in blocks(page, "js"):
        printing = [line for line in code.splitlines() if line.startswith("console.log")]
        assert node(project, code).splitlines() == [line.split("// ")[1] for line in printing]


def test_the_types(project, make):
    make("node_modules/.installed", needs="npm")
    options = "--noEmit", "--strict", "--module", "nodenext", "--target", "es2023"
    command = ROOT / "node_modules/.bin/tsc", *options, "typed.ts"
    assert subprocess.check_output(command, cwd=project) == b""


BAD_CALLS = [
    (["deal", -1], "from 0 to 18446744073709551615, not '-1'"),
    (["deal", 1.5], "a seed must be a whole number or text, not 1.5"),
    (["deal", 2**60], "is rounded; give it as a bigint or text"),
    (["deal", ""], "not ''"),
    (["deal", "1\0"], "not '1?'"),
    (["deal", 2**31, {"scheme": "solvitaire"}], "from 0 to 2147483647"),
    (["deal", 0, {"scheme": "pysol"}], "not a seed of the pysol scheme"),
    (["deal", "11.0", {"scheme": "pysol"}], "not a seed of the pysol scheme"),
    (["deal", "1" * 1001, {"scheme": "pysol"}], "the limit is 1,000 digits"),
    (["deal", "1" * 2**21], "the limit is 1 MiB"),
    (["deal", 1, {"scheme": "mine"}], "must be canfield, solvitaire or pysol, not 'mine'"),
    (["deal", 1, "pysol"], "the options must be a plain object, not 'pysol'"),
    (["winnableDeal", 0], "from 1 to 10,000,000, not 0"),
    (["solve", 20], "a position must be a plain object, not 20"),
    (["solve", DEAL, {"max_nodes": 1}], "can't have 'max_nodes'"),
    (["solve", DEAL, {"maxNodes": 0}], "maxNodes must be a whole number from 1"),
    (["solve", DEAL, {"timeout": "3"}], "timeout must be a positive number"),
    (["solve", DEAL, {"rules": "klondike"}], "casino or classic, not 'klondike'"),
    (["solve", DEAL, {"rules": None}], "rules must be a name or the fields, not null"),
    (["solve", DEAL, {"rules": {"draw": 4}}], "draw must be a whole number from 1 to 3, not '4'"),
    (["solve", DEAL, {"rules": {"takeBack": False}}], "base_cards or spaces, not 'takeback'"),
    (["solve", DEAL, {"rules": {"runs": "any draw=1"}}], "runs must be any"),
    (["solve", DEAL, {"rules": "demon with draw=1, draw=3"}], "give draw twice"),
    (["solve", DEAL | {"rules": "demon"}], "a position can't have 'rules'"),
    (["solve", DEAL | {"stock": None}], "stock: expected a list"),
    (["solve", DEAL | {"stock": [SECOND, *REST]}], f"{FIRST} is missing"),
    (["solve", DEAL | {"waste": [FIRST]}], f"{FIRST} is doubled (waste, stock)"),
    (["solve", DEAL | {"stock": ["??", SECOND, *REST]}], "stock: '??' is not a card"),
    (["solve", DEAL | {"stock": [7]}], "stock: 7 has no meaning"),
    (["solve", DEAL | {"stock": ["AS"] * 1000}], "stock: its text is too long"),
    (["solve", DEAL | {"foundations": []}], "there must be at least one card"),
    (["solve", DEAL | {"columns": DEAL["columns"][1:]}], "expected 4 lists"),
    (["solve", DEAL | {"base": DEAL["reserve"][0][0]}], "check the base"),
    (["solve", DEAL | {"base": "1"}], "base: '1' is not a rank"),
    (["solve", DEAL | {"redeals": 1}, {"rules": "casino"}], "more than the rules allow"),
    (
        ["solve", DEAL | {"columns": [DEAL["columns"][0] + REST[:2], *DEAL["columns"][1:]]}],
        "is doubled (column 1, stock)",
    ),
    (["play", DEAL, "fly"], "move 1: 'fly' is not a move"),
    (["play", DEAL, ""], "'' has no meaning"),
    (["play", DEAL], "undefined has no meaning"),
]


@both_ways
def test_bad_input_is_named_and_does_no_harm(ask, module):
    *refusals, illegal, after = ask(
        [*(call for call, _ in BAD_CALLS), ["play", DEAL, ["draw", "redeal"]], ["solve", DEAL]],
        module,
    )
    for (_, words), refusal in zip(BAD_CALLS, refusals, strict=True):
        assert refusal.startswith("bad-input: ")
        assert words in refusal
    assert illegal.startswith("illegal-move: move 2: 'redeal' is illegal; the rules allow ")
    assert after["nodes"] == cf.solve(20).nodes


def test_other_spellings(ask):
    def respelt(value):
        if isinstance(value, list):
            return [respelt(each) for each in value]
        symbols = {"T": "10", "C": "♣", "D": "♦\ufe0f", "H": "♡"}
        return value.translate(str.maketrans(symbols)).lower()

    line = cf.solve(20).moves[:40]
    position = {name: respelt(DEAL[name]) for name in DEAL.keys() - {"base", "waste", "redeals"}}
    (after,) = ask([["play", position, respelt([*line]), {"rules": "Canfield"}]])
    assert after == cf.verify(20, line).position.to_dict()


@both_ways
def test_a_limit_gives_unknown_and_the_next_call_works(ask, module):
    batch = cf.solve_many(range(200), rules="rainfall", max_nodes=10**6)
    hard = cf.deal(int(batch.seeds[batch.unknown][0]))
    limits = {"nodes": {"maxNodes": 10}, "time": {"timeout": 1e-3}, "memory": {"memory": 1e5}}
    for name, limit in limits.items():
        options = {"rules": "rainfall"} | limit
        asked = ["solve", hard], ["hint", hard], ["winnableDeal", 1000]
        solved, hint, numbered, after = ask(
            [*([*call, options] for call in asked), ["solve", DEAL]], module
        )
        assert (solved["verdict"], solved["limit"], solved["moves"]) == ("unknown", name, [])
        assert hint == {"verdict": "unknown", "move": None, "limit": name}
        assert numbered.startswith("undecided: the search of seed ")
        assert f"ran out of {name}" in numbered
        assert after["nodes"] == cf.solve(20).nodes


def test_a_fair_hint_that_lacks_memory_says_so(ask):
    starved, usual = ask(
        [["fairHint", DEAL | {"redeals": 1}, {"memory": each}] for each in (1, None)]
    )
    assert (starved["limit"], usual["limit"]) == ("memory", None)


def test_a_module_that_is_refused_memory_goes_on(project):
    """A phone may refuse what the limit allows."""
    batch = cf.solve_many(range(200), rules="rainfall", max_nodes=2 * 10**6)
    code = f"""
        const cf = await (await import("canfield")).load();
        const hard = cf.solve(cf.deal({batch.seeds[batch.unknown][0]}), {{ rules: "rainfall" }});
        console.log(JSON.stringify([hard.verdict, hard.limit, cf.solve(cf.deal(20)).verdict]));
    """
    command = "node", "--wasm-max-mem-pages=400", "--input-type=module", "--eval", code
    assert json.loads(subprocess.check_output(command, cwd=project)) == ["unknown", "memory", "won"]


def test_the_benchmark_runs(tarball):
    command = sys.executable, "-m", "bench", "javascript", "--rounds", "1", "--shrink", "100"
    assert "| `demon` | 200 |" in subprocess.check_output(command, cwd=ROOT, text=True)
