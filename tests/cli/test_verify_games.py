"""`canfield verify` on a file with a game on each line."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import canfield as cf
from canfield._cli import main
from canfield._support.text import MAX_ITEM_SIZE
from support import DATA
from support.commands import run, run_json

pytestmark = pytest.mark.usefixtures("in_empty_folder")

WIN = cf.solve(1).moves
GOOD = {"seed": 1, "moves": WIN}
POSITION = cf.deal(1).to_dict()


def lines_of(*games):
    return "".join(f"{game if isinstance(game, str) else json.dumps(game)}\n" for game in games)


def test_games_in_every_form_are_verified():
    games = lines_of(
        GOOD,
        {"seed": "1", "moves": " ".join(WIN).lower(), "player": "anyone"},
        {"position": POSITION, "moves": WIN},
        {"seed": 1.0, "position": POSITION, "moves": WIN, "rules": None},
    )
    Path("games.jsonl").write_text(games)
    said = "Verified under canfield: all 4 games are legal, and they win.\n"
    assert run("verify games.jsonl") == run("verify -", games) == said
    found = run_json("verify games.jsonl")
    assert (found["verified"], found["games"], found["won"], found["failures"]) == (True, 4, 4, [])


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.rstrip().encode("utf-8-sig"),
        lambda text: f"My games\n\n```json\n{text}```\n# the end".encode(),
        lambda text: ("[\n" + text.rstrip().replace("\n", ",\n") + "\n]\n").encode(),
    ],
    ids=range(4),
)
def test_games_as_people_save_them(save):
    assert "all 2 games" in run("verify -", save(lines_of(GOOD, GOOD)))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"seed": 1, "moves": ["draw"', "the JSON is malformed"),
        ('{"seed": 1, "seed": 2, "moves": []}', "gives 'seed' twice"),
        ('{"moves": ' + "[" * 100_000, "nested too deeply"),
        ({"seed": 1, "other": WIN}, "the moves are missing"),
        ({"seed": 1, "moves": [" ".join(WIN)]}, "move 1: '2C-3 "),
        ('{"seed": 1, "moves": ["draw",]}', "the JSON is malformed"),
        ('{"seed": 1, "moves": ["draw" "draw"]}', "the JSON is malformed"),
        ('{"seed": 1, "moves": [["draw"]}', "the JSON is malformed"),
        ({"seed": 1, "solution": "draw"}, "the game isn't won"),
        ("null", "expected an object"),
        (["2C-3", "draw"], "expected an object"),
        ("7 2C-3 draw", "expected an object"),
        (GOOD | {"note": "x" * 3 * MAX_ITEM_SIZE}, "longer than the limit"),
        ({"moves": WIN}, 'no "seed" or "position"'),
        ({"seed": 1}, "the moves are missing"),
        ({"seed": -1, "moves": WIN}, "a seed of the canfield scheme must be"),
        ({"seed": True, "moves": WIN}, "not True"),
        ({"seed": 1, "moves": ["draw", 5]}, "move 2: 5 is not a move"),
        ({"seed": 2, "position": POSITION, "moves": WIN}, "not the deal of this seed"),
        ({"position": POSITION | {"stock": []}, "moves": WIN}, "are missing"),
        ({"position": 1, "moves": WIN}, "position: "),
        (GOOD | {"rules": "spider"}, "unknown rules"),
        (GOOD | {"scheme": ["pysol"]}, "unknown scheme"),
    ],
    ids=range(23),
)
def test_one_bad_line_never_stops_the_rest(line, reason):
    found = run_json("verify -", lines_of(line, GOOD, line, GOOD), status=1)
    assert [failure["line"] for failure in found["failures"]] == [1, 3]
    assert all(reason in failure["reason"] for failure in found["failures"])
    assert (found["verified"], found["games"], found["won"], found["failed"]) == (False, 4, 2, 2)


def test_a_library_with_a_damaged_first_line_does_not_pass_as_games():
    library = run("library --count 3").replace('"format":1,', "", 1)
    assert "Line 2: this is a library's line" in run("verify -", library, status=1)


def test_a_failure_is_told_whatever_the_output_can_encode():
    games = lines_of({"seed": 1, "moves": ["2♣-9"]}, GOOD)
    result = CliRunner(charset="cp1252").invoke(main, ["verify", "-"], input=games)
    assert "1 won" in result.output


def test_every_failure_is_told_in_order():
    short, illegal = {"seed": 1, "moves": WIN[:-1]}, {"position": POSITION, "moves": ["redeal"]}
    games = lines_of(*[GOOD, illegal, short, "what"] * 100)
    *failures, summary = run("verify -", games, status=1).splitlines()
    assert failures[-3:] == [
        "Line 398: move 1: the waste can't be turned over until the stock is empty (cards up: 1)",
        "Line 399, seed 1 of the canfield scheme: "
        "the game isn't won, with 51 of 52 cards on the foundations",
        "Line 400: column 1: the JSON is malformed (Expecting value); "
        "start a title or a note with '# '",
    ]
    assert summary == (
        "Failed under canfield: 300 of 400 games; 100 won, 100 legal but not won, "
        "100 with a bad move, 100 unreadable"
    )
    keys = "line", "seed", "legal", "index", "cards"
    failures = run_json("verify -", games, status=1)["failures"]
    assert len(failures) == 300
    assert [tuple(map(failure.get, keys)) for failure in failures[:3]] == [
        (2, None, False, 0, 1),
        (3, 1, True, None, 51),
        (4, None, False, None, None),
    ]


def test_a_line_may_state_its_rules_and_scheme():
    moves = cf.solve("ms5", rules="rainfall", scheme="pysol").moves
    stated = {"seed": "ms5", "scheme": "pysol", "rules": "rainfall", "moves": moves}
    games = lines_of(GOOD, stated, run("solve 1 --draw 1 --json").strip())
    assert "under the rules of each line: all 3" in run("verify -", games)
    assert "Line 2: the options (canfield) conflict" in run("verify - --rules canfield", games, 1)
    assert "Line 2: this line is of the pysol scheme" in run("verify - --scheme canfield", games, 1)
    bare = lines_of({"seed": "ms5", "moves": moves})
    assert "Verified under rainfall" in run("verify - --rules rainfall --scheme pysol", bare)


def test_turns_are_supplied_on_request():
    text = (DATA / "card-moves-only.txt").read_text()
    assert "give --supply-turns" in run("verify 1 -", text, status=1)
    assert "Verified" in run("verify 1 - --supply-turns", text)
    games = lines_of({"seed": 1, "moves": text}, GOOD)
    assert run_json("verify -", games, status=1)["won"] == 1
    assert run_json("verify - --supply-turns", games)["won"] == 2
    library = run("library --count 1")
    assert "leave out --supply-turns" in run("verify - --supply-turns", library, status=2)


@pytest.mark.parametrize("indent", [None, 2])
def test_a_list_of_games_may_be_of_any_size(indent):
    text = json.dumps([GOOD] * 600, indent=indent)
    assert len(text) > MAX_ITEM_SIZE
    assert run_json("verify -", text)["won"] == 600
    cut = text[: text.rindex("}") + 1]
    assert "has no end" in run_json("verify -", cut, status=1)["failures"][0]["reason"]


def test_an_indented_game_that_is_malformed_fails_alone():
    text = json.dumps([GOOD, GOOD | {"seed": "?"}, GOOD], indent=1).replace('"?"', "?")
    found = run_json("verify -", text, status=1)
    assert (found["games"], found["won"]) == (3, 2)


@pytest.mark.parametrize(
    "save",
    [
        lambda frame: frame.to_csv(index=False),
        lambda frame: frame.to_csv(sep=";"),
        lambda frame: frame.to_json(orient="records"),
    ],
    ids=range(3),
)
def test_our_own_frame_is_a_file_of_games(save):
    frame = cf.solve_many([1, 2, 3, 36], solutions=True).to_pandas()
    assert run_json("verify -", save(frame[:3]))["won"] == 3
    (failure,) = run_json("verify -", save(frame), status=1)["failures"]
    assert (failure["seed"], failure["reason"]) == (36, "the moves are missing")
