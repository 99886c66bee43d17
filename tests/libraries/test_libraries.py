import csv
import json
import re
import shutil
import subprocess
import sys
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

import canfield as cf
from canfield._libraries.records import Formatter
from canfield._libraries.winnable import Stretch
from support import DATA, ROOT
from support.commands import run, run_json

pytestmark = pytest.mark.usefixtures("in_empty_folder")

PAGE = ROOT / "docs" / "guide" / "libraries.md"


def lines(name="deals.jsonl"):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def save(rows, name="deals.jsonl"):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))


def renumber(rows, without):
    del rows[without]
    for row in rows[without:]:
        row["number"] -= 1


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(("scheme", "first"), [("canfield", 0), ("solvitaire", 0), ("pysol", 1)])
def test_deal_n_is_the_nth_winnable_seed(scheme, first):
    options = {"rules": "demon", "scheme": scheme}
    seeds = (np.flatnonzero(cf.solve_many(range(first, 200), **options).won) + first).tolist()
    deals = list(islice(cf.winnable_deals(**options, threads=2), len(seeds)))
    assert [(deal.number, deal.seed) for deal in deals] == list(enumerate(seeds, start=1))
    for deal in deals[::10]:
        assert deal.position == cf.deal(deal.seed, scheme=scheme)
        assert cf.verify(deal.position, deal.moves, rules="demon")
        assert next(cf.winnable_deals(**options, start=deal.number, threads=1)) == deal


def test_choosing_by_difficulty_keeps_the_numbers():
    every = islice(cf.winnable_deals(), 30)
    hard = [deal for deal in every if cf.difficulty(deal.position).band == "hard"]
    chosen = list(islice(cf.winnable_deals(difficulty="hard"), len(hard)))
    run(f"library --count {len(hard)} --difficulty hard --out deals.jsonl")
    assert hard
    for deal, same, row in zip(hard, chosen, lines(), strict=True):
        assert (deal.number, deal.seed) == (same.number, same.seed) == (row["number"], row["seed"])
        assert same.difficulty == cf.difficulty(deal.seed) == cf.Difficulty(**row["difficulty"])
    run("verify deals.jsonl")


def test_an_unknown_verdict_stops_the_run():
    batch = cf.solve_many(range(80))
    unknown, limit = int(batch.nodes.argmax()), int(batch.nodes.max()) - 1
    before = np.flatnonzero(batch.won[:unknown]).tolist()
    deals = cf.winnable_deals(max_nodes=limit)
    assert [deal.seed for deal in islice(deals, len(before))] == before != []
    for stopped in (deals, cf.winnable_deals(max_nodes=limit, start=90)):
        with pytest.raises(cf.CanfieldError, match=f"seed {unknown} is unknown"):
            next(stopped)

    run(f"library --count {len(before)} --max-nodes {limit} --out deals.jsonl")
    saved = folder()
    command = f"library --count 90 --max-nodes {limit} --out deals.jsonl"
    message = run(command, status=3, errors=True)
    assert f"seed {unknown} is unknown" in message
    assert folder() == saved


@pytest.mark.parametrize(
    "options", [{"start": -1}, {"difficulty": "tough"}, {"scheme": "x"}, {"threads": 0}]
)
def test_bad_arguments_are_refused_at_once(options):
    with pytest.raises(cf.InputError):
        cf.winnable_deals(**options)


def test_a_library_has_a_line_for_each_deal():
    summary = run_json("library --count 20 --rules demon --scheme solvitaire --out deals.jsonl")
    deals = islice(cf.winnable_deals(rules="demon", scheme="solvitaire"), 20)
    shared = {"format": 1, "rules": cf.Rules.preset("demon").to_dict(), "scheme": "solvitaire"}
    assert lines() == [
        {"number": deal.number, "seed": deal.seed, "position": deal.position.to_dict()}
        | {"moves": list(deal.moves), **shared}
        for deal in deals
    ]
    assert (summary["deals"], summary["last_seed"]) == (20, lines()[-1]["seed"])
    assert "all 20 deals" in run("verify deals.jsonl")
    assert run_json("survey deals.jsonl --rules demon")["won"] == 20


def test_standard_output_and_input():
    assert run_json("verify -", run("library --count 3"))["deals"] == 3


def test_csv_holds_the_same():
    for name in ("deals.csv", "deals.jsonl"):
        run(f"library --count 5 --draw 2 --take-back --runs whole --grade --out {name}")
    with open("deals.csv", newline="") as stream:
        for cells, row in zip(csv.DictReader(stream), lines(), strict=True):
            assert (int(cells["number"]), int(cells["seed"])) == (row["number"], row["seed"])
            assert {"band": cells["difficulty"], "score": float(cells["score"])} == row[
                "difficulty"
            ]
            assert json.loads(cells["position"]) == row["position"]
            assert cells["moves"].split() == row["moves"]
    assert run_json("verify deals.csv") == run_json("verify deals.jsonl")


@pytest.mark.parametrize("options", ["", "--format csv --grade", "--difficulty easy"])
def test_extending_gives_the_same_file_on_any_threads(options):
    run(f"library --count 12 --rules demon {options} --threads 1 --out whole")
    run(f"library --count 5 --rules demon {options} --threads 3 --out parts")
    assert run_json("library --count 12 --out parts")["added"] == 7
    assert run_json("library --count 3 --out parts")["deals"] == 12
    assert folder() == dict.fromkeys(["whole", "parts"], Path("whole").read_bytes())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--rules demon --out deals.jsonl", "conflict with the rules of the library"),
        ("--scheme pysol --out deals.jsonl", "of the canfield scheme, not pysol"),
        ("--grade --out deals.jsonl", "made without grades"),
        ("--difficulty easy --out deals.jsonl", "not one of easy deals only"),
        ("--format csv --out deals.jsonl", "is jsonl, not csv"),
        ("--out notes.txt", "the file is left alone"),
        ("--out broken.jsonl", "fails its check is not extended"),
        ("--out .", "this is not a file"),
        ("--out nowhere/deals.jsonl", "can't write the file"),
        ("--count 0 --out new.jsonl", "--count must be a whole number from 1"),
        ("--json", "give one as --out"),
    ],
)
def test_refusals_change_nothing(options, message):
    run("library --count 3 --out deals.jsonl")
    save([lines()[0] | {"moves": []}], "broken.jsonl")
    Path("notes.txt").write_text("Buy milk\n")
    saved = folder()
    assert message in run(f"library --count 9 {options}", status=2)
    assert folder() == saved


@pytest.mark.parametrize(("form", "before"), [("jsonl", 0), ("jsonl", 3), ("csv", 0)])
def test_ctrl_c_keeps_the_deals_found_so_far(form, before, monkeypatch):
    command, line = f"library --format {form} --out deals --count", Formatter.line
    if before:
        run(f"{command} {before}")

    def line_or_interrupt(self, found):
        if found.number == 50:
            raise KeyboardInterrupt
        return line(self, found)

    with monkeypatch.context() as patch:
        patch.setattr(Formatter, "line", line_or_interrupt)
        assert "deals has 49 deals so far" in run(f"{command} 99", status=130, errors=True)
        assert "nothing was written" in run(f"{command} 99", status=130, errors=True)
    assert run_json(f"{command} 60")["added"] == 11
    assert folder() == {"deals": run(f"library --format {form} --count 60").encode()}


def test_a_second_writer_is_refused_and_disturbs_nothing(monkeypatch):
    refusals, line = [], Formatter.line
    command = [sys.executable, "-m", "canfield", "library", "--count", "9", "--out", "deals.jsonl"]

    def line_and_a_rival(self, found):
        if found.number in {2, 3}:
            refusals.append(subprocess.run(command, capture_output=True, text=True, check=False))
        return line(self, found)

    monkeypatch.setattr(Formatter, "line", line_and_a_rival)
    run("library --count 3 --out deals.jsonl")
    assert ["another command" in refusal.stderr for refusal in refusals] == [True, True]
    assert (list(folder()), len(lines())) == (["deals.jsonl"], 3)


@pytest.mark.unix
def test_one_writer_at_a_time_and_no_trace_of_a_killed_one():
    import fcntl

    Path(".deals.jsonl.new").write_text("half a li")
    with open(".deals.jsonl.tmp", "w") as other:
        other.write("half a li")
        fcntl.flock(other, fcntl.LOCK_EX)  # as version 0.1.0 does
        assert "another command" in run("library --count 3 --out deals.jsonl", status=2)
    run("library --count 3 --out deals.jsonl")
    assert (list(folder()), len(lines())) == (["deals.jsonl"], 3)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda rows: rows[2]["moves"].pop(), "the game isn't won"),
        (lambda rows: rows[2]["moves"].insert(0, "redeal"), "move 1: the waste can't be turned"),
        (lambda rows: rows[2]["position"]["stock"].reverse(), "not the deal of this seed"),
        (lambda rows: rows[2]["position"]["stock"].pop(), "is missing"),
        (lambda rows: rows.pop(2), "deal 3 should come here"),
        (lambda rows: rows.insert(2, rows[1]), "out of order"),
        (lambda rows: renumber(rows, without=2), "its number is too low"),
    ],
)
def test_verify_finds_each_kind_of_fault(change, reason):
    run("library --count 5 --out deals.jsonl")
    rows = lines()
    change(rows)
    save(rows)
    (failure,) = run_json("verify deals.jsonl", status=1)["first_failures"]
    assert failure["line"] == 3
    assert reason in failure["reason"]
    assert "Line 3, deal" in run("verify deals.jsonl", status=1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:-40], "line 3: column"),
        (lambda text: text.replace('"format":1', '"format":2'), "format 2, from a newer canfield"),
        (lambda text: text.replace('"draw":3', '"draw":1', 1), "line 2: its rules"),
        (lambda text: text.replace('"seed":', '"sead":'), "line 1: this is not a library's line"),
        (lambda text: text.replace('"draw",', '"drow",'), "'drow' is not a move"),
        (lambda text: text + "[" * 100_000, "line 4: the JSON is nested too deeply"),
        (lambda text: '"waste":['.join(text.rsplit('"waste":[]', 1)), "line 3: position: "),
        (lambda text: text + "x" * 2**21, "longer than the limit"),
        (lambda text: "Our deals", "there is no library here"),
    ],
)
def test_a_malformed_library(change, message):
    assert message in run("verify -", change(run("library --count 3")), status=2)


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_a_library_saved_by_another_program(form):
    text = f"Our deals of 2025\n\n{run(f'library --count 3 --format {form}')}"
    Path("deals").write_text(text.rstrip(), encoding="utf-16", newline="\r\n")
    assert run_json("library --count 4 --out deals")["added"] == 1
    assert run_json("verify deals")["deals"] == 4


@pytest.mark.parametrize("name", ["library-format-1.jsonl", "library-format-1.csv"])
def test_format_1_is_read_and_numbered_alike_for_good(name):
    shutil.copy(DATA / name, name)
    assert run_json(f"verify {name}")["deals"] == 12
    assert run_json(f"library --count 14 --out {name}")["added"] == 2
    deals = islice(cf.winnable_deals(rules="demon"), 12)
    old = lines(DATA / "library-format-1.jsonl")
    assert [(d.number, d.seed) for d in deals] == [(row["number"], row["seed"]) for row in old]


@pytest.mark.skipif(not shutil.which("node"), reason="it needs Node.js")
def test_the_javascript_deals_as_we_do():
    (code,) = re.findall(r"^```js\n(.*?)^```", PAGE.read_text(encoding="utf-8"), re.M | re.S)
    seeds = [*range(100), 10253955, 2**53 + 1, 2**64 - 1]  # 10253955 has to draw a word again
    code += f"console.log(JSON.stringify({list(map(str, seeds))}.map(deal)));"
    printed = subprocess.run(["node"], input=code, text=True, capture_output=True, check=True)
    assert json.loads(printed.stdout) == [cf.deal(seed).to_dict() for seed in seeds]


@pytest.mark.parametrize("options", ["", "--rules demon --difficulty easy"])
@pytest.mark.parametrize("shift", [-1, 1])
def test_numbers_are_held_to_the_seeds_between_the_deals(options, shift):
    run(f"library --count 40 {options} --out deals.jsonl")
    rows = lines()
    place = next(
        at for at in range(1, 40) if rows[at]["seed"] > rows[at - 1]["seed"] + 2 - (not options)
    )
    save([row | {"number": row["number"] + shift * (at >= place)} for at, row in enumerate(rows)])
    assert [
        each["line"] for each in run_json("verify deals.jsonl", status=1)["first_failures"]
    ] == [place + 1]
    assert "fails its check" in run("library --count 41 --out deals.jsonl", status=2)


def test_a_missing_first_deal_and_a_far_seed_are_found():
    run("library --count 3 --out deals.jsonl")
    renumber(rows := lines(), without=0)
    far = next(seed for seed in range(10**15, 10**15 + 9) if cf.solve(seed))
    last = {"seed": far, "position": cf.deal(far).to_dict(), "moves": cf.solve(far).moves}
    save([rows[0], rows[1] | last])
    failures = run_json("verify deals.jsonl", status=1)["first_failures"]
    assert ["too low" in failure["reason"] for failure in failures] == [True, True]


def test_numbers_that_a_limit_leaves_unproved_are_not_verified():
    run("library --count 30 --rules demon --out deals.jsonl")
    found = run_json("verify deals.jsonl --max-nodes 1", status=3)
    assert (found["verified"], found["failed"]) == (False, 0)
    assert not cf.solve_many(found["unknown_seeds"], rules="demon").won.any()
    assert found["unknown_seeds"]
    assert run("verify deals.jsonl --max-nodes 1", status=3).startswith("Undecided")


@pytest.mark.parametrize(
    "grade",
    [
        {"band": "banana", "score": 0.2},
        {"band": "easy", "score": 7},
        {"band": "easy", "score": 0.9},
        {"band": "easy", "score": "NaN"},
        {"band": "easy"},
        {"band": "hard", "score": 0.9},
        "easy",
    ],
)
def test_a_grade_must_be_one_and_of_the_band(grade):
    run("library --count 2 --difficulty easy --out deals.jsonl")
    save([lines()[0], lines()[1] | {"difficulty": grade}])
    assert run_json("verify deals.jsonl", status=1)["first_failures"][0]["line"] == 2


@pytest.mark.parametrize("indent", [None, 2])
def test_a_library_that_is_one_list_is_checked_but_not_appended_to(indent):
    run("library --count 3 --out deals.jsonl")
    Path("deals.jsonl").write_text(json.dumps(lines(), indent=indent))
    saved = folder()
    assert run_json("verify deals.jsonl")["deals"] == 3
    assert "one JSON list" in run("library --count 5 --out deals.jsonl", status=2)
    assert folder() == saved


def test_the_first_deals_come_before_a_large_round_is_begun(monkeypatch):
    sizes, extended = [], Stretch.extended

    def until_ctrl_c(self, job, size, *others):
        sizes.append(size)
        if len(sizes) > 3:
            raise KeyboardInterrupt
        return extended(self, job, size, *others)

    monkeypatch.setattr(Stretch, "extended", until_ctrl_c)
    run("library --count 100000 --out deals.jsonl", status=130, errors=True)
    assert 10 < len(lines()) <= sum(sizes[:3]) < 100
