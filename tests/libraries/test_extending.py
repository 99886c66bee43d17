"""Libraries that people have edited, and those that skip seeds."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest

import canfield as cf
from canfield._libraries import winnable
from support.commands import invoke, run, run_json

pytestmark = pytest.mark.usefixtures("in_empty_folder")

FILE = Path("deals")


def rows_of(name, delimiter=",", encoding="utf-8"):
    with open(name, newline="", encoding=encoding) as stream:
        if stream.read(1) == "{":
            return [json.loads(line) for line in Path(name).read_text().splitlines()]
        stream.seek(0)
        return list(csv.DictReader(stream, delimiter=delimiter))


def without_line(index):
    lines = FILE.read_text().splitlines(keepends=True)
    FILE.write_text("".join(lines[:index] + lines[index + 1 :]))


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_one_without_its_first_lines_is_not_extended(form):
    run(f"library --count 4 --format {form} --out deals")
    without_line(form == "csv")
    saved = FILE.read_bytes()
    assert "it starts at deal 2" in run("library --count 9 --out deals", status=2)
    assert FILE.read_bytes() == saved
    assert "its first lines are missing" in run("verify deals")


def test_one_band_without_its_first_lines_gets_a_warning():
    run("library --count 3 --difficulty easy --out deals")
    without_line(0)
    assert "first lines were deleted" in invoke("library --count 3 --out deals").stderr


@pytest.mark.parametrize("error", ["#VALUE!", "#N/A", "#WERT!"])
def test_a_spreadsheets_error_is_no_comment(error):
    text = run("library --count 2 --format csv").replace("\n2,", f"\n{error},")
    assert "line 3: number must be a whole number" in run("verify -", text, status=2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_new_rows_follow_what_a_spreadsheet_saved(encoding):
    run("library --count 6 --grade --format csv --out whole")
    whole = [row | {"score": row["score"].replace(".", ",")} for row in rows_of("whole")]
    names = ["note", *reversed(whole[0])]
    with FILE.open("w", newline="", encoding=encoding) as stream:
        saved = csv.DictWriter(stream, names, delimiter=";")
        saved.writeheader()
        saved.writerows(row | {"note": "schön;\nsehr"} for row in whole[:3])
    assert run_json("library --count 6 --out deals")["added"] == 3
    notes = 3 * ["schön;\nsehr"] + 3 * [""]
    expected = [row | {"note": note} for row, note in zip(whole, notes, strict=True)]
    assert rows_of("deals", ";", encoding) == expected
    assert FILE.read_bytes().startswith("note;".encode(encoding))
    run("verify deals")


def test_titles_and_comments_are_kept():
    text = f"Our deals\n\n{run('library --count 2')}# more to come"
    FILE.write_text(text)
    run("library --count 3 --out deals")
    assert FILE.read_text().startswith(text + '\n{"number":3,')


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_skipped_seeds_are_recorded_and_the_numbers_disowned(form):
    batch = cf.solve_many(range(99), max_nodes=300)
    won = np.flatnonzero(batch.won)[:30].tolist()
    unknown = np.flatnonzero(batch.unknown[: won[-1]]).tolist()
    assert len(unknown) > 2
    assert won[0] < unknown[0]

    options = f"--format {form} --max-nodes 300"
    run(f"library --count 1 {options} --out deals")
    assert "--skip-unknown" in run(
        f"library --count 30 {options} --out deals", None, 3, errors=True
    )
    run(f"library --count 15 {options} --skip-unknown --out deals")
    said = run(f"library --count 30 {options} --skip-unknown --out deals")
    piped = invoke(f"library --count 30 {options} --skip-unknown")
    assert piped.stdout == FILE.read_text()
    for text in said, piped.stderr, run("verify deals"):
        assert f"seeds ({unknown[0]} " in text
        assert "belong to this file alone" in text
    assert run_json("verify deals")["skipped_seeds"] == unknown
    rows = rows_of("deals")
    assert [(int(row["number"]), int(row["seed"])) for row in rows] == [*enumerate(won, start=1)]
    assert [row.get("skipped", "") != "" for row in rows] == [seed > unknown[0] for seed in won]

    assert run_json("library --count 31 --out deals")["skipped_seeds"] == unknown
    assert rows_of("deals")[-1]["skipped"] in ([], "[]")


@pytest.mark.parametrize(
    ("skipped", "reason"), [(([], None), 'should have "skipped"'), ((None, [99]), "don't lie")]
)
def test_verify_checks_the_record_of_skipped_seeds(skipped, reason):
    rows = map(json.loads, run("library --count 2").splitlines())
    text = "\n".join(json.dumps(r | {"skipped": s}) for r, s in zip(rows, skipped, strict=True))
    assert reason in run("verify -", text, status=1)


def test_limits_that_decide_nothing_end_the_run(monkeypatch):
    monkeypatch.setattr(winnable, "_MOST_SKIPPED", 20)
    command = "library --count 1 --max-nodes 1 --skip-unknown"
    assert "more than 20 seeds hit a limit" in run(command, status=3, errors=True)
