import json

import pytest

import canfield as cf
from canfield._cli import main
from support.commands import run, run_json

pytestmark = pytest.mark.usefixtures("in_empty_folder")


@pytest.mark.parametrize("command", ["", *main.commands])
def test_help_has_examples(command):
    assert f"Examples:\n    canfield {command}" in run(f"{command} --help")


def test_options_are_shared():
    options = "--rules demon --draw 1 --scheme solvitaire"
    rules = cf.Rules.preset("demon", draw=1).to_dict()
    position = cf.deal(1, scheme="solvitaire").to_dict()
    assert run_json(f"deal 1 {options}") == position
    assert run_json("rules --rules demon --draw 1") == {"demon with draw=1": rules}
    solved, surveyed = run_json(f"solve 1 {options}"), run_json(f"survey 0:5 {options}")
    assert (solved["rules"], solved["position"]) == (rules, position)
    assert (surveyed["rules"], surveyed["scheme"]) == (rules, "solvitaire")


@pytest.mark.parametrize("line", ["solve 1 --threads 2", "rules --scheme pysol"])
def test_an_option_that_would_do_nothing_is_refused(line):
    assert "No such option" in run(line, status=2)
    assert not [
        each for it in main.commands.values() for each in it.params if getattr(each, "hidden", 0)
    ]


def test_deal():
    assert cf.Position.parse(run("deal 42")) == cf.deal(42)
    assert run_json("deal 1 --scheme solvitaire") == cf.deal(1, scheme="solvitaire").to_dict()


def test_deal_formats():
    assert run("deal 1 --format text") == run("deal 1")
    assert run("deal 1 --format json") == run("deal 1 --json")
    assert "tableau piles" in json.loads(run("deal 1 --format solvitaire"))


@pytest.mark.parametrize(
    "seed", ["ms123", "#ms12345", "#12345", "1234-5678", "100000000000000000000"]
)
def test_pysol_numbers_work_in_every_command(seed):
    position = cf.deal(seed, scheme="pysol").to_dict()
    assert run_json(f"deal {seed} --scheme pysol") == position
    assert run_json(f"solve {seed} --scheme pysol")["position"] == position
    assert run_json(f"verify {seed} - --scheme pysol", "[]", status=1)["position"] == position


def test_a_file_may_be_named_like_a_pysol_number(tmp_path):
    (tmp_path / "ms123").write_text(run("deal 1"))
    assert run("solve ms123") == run("solve -", stdin=run("deal 1"))


def test_solve_json():
    data = run_json("solve 1 --rules demon --draw 1")
    rules = cf.Rules.preset("demon", draw=1)
    assert (data["verdict"], data["rules"]) == ("won", rules.to_dict())
    assert cf.verify(cf.Position.from_dict(data["position"]), data["moves"], rules=rules)


@pytest.mark.parametrize(
    "form", ["deal 1", "deal 1 --json", "deal 1 --format solvitaire", "solve 1 --json"]
)
def test_solve_reads_files_and_standard_input(form, tmp_path):
    (tmp_path / "deal").write_text(run(form))
    assert run("solve deal") == run("solve -", stdin=run(form))
    assert run("solve deal") == run("solve 1").replace("Deal: seed 1 of the canfield scheme\n", "")


def test_a_loss_is_an_answer_and_unknown_is_not():
    assert "lost" in run("solve 499 --rules demon --scheme solvitaire")
    assert "unknown" in run("solve 1 --max-nodes 1", status=3)
    assert run_json("solve 1 --memory 1k", status=3)["verdict"] == "unknown"


def test_steps_show_the_board_after_each_move():
    moves = cf.solve(1).moves
    assert run("solve 1 --steps").count("Foundations") == len(moves) + 1
    assert len(run_json("solve 1 --steps")["steps"]) == len(moves)


def test_verify_takes_what_solve_prints():
    assert "Verified under canfield" in run("verify 1 -", stdin=run("solve 1"))
    assert "Verified under canfield" in run("verify 1 -", stdin=run("solve 1 --steps"))
    plain = run("solve 1 --rules demon --draw 1")
    assert "demon with draw=1" in run("verify 1 -", stdin=plain)
    assert "conflict" in run("verify 1 - --draw 2", stdin=plain, status=2)
    assert "no moves" in run("verify 1 -", run("solve 1 --max-nodes 1", status=3), status=1)
    saved = run("solve 1 --rules demon --draw 1 --json")
    assert "demon with draw=1" in run("verify 1 -", stdin=saved)
    assert run_json("verify 1 - --draw 1", stdin=saved)["won"]
    assert "conflict" in run("verify 1 - --draw 3", stdin=saved, status=2)
    assert "conflict" in run("verify 1 - --rules canfield", stdin=saved, status=2)
    assert "another position" in run("verify 2 -", stdin=saved, status=1)


def test_a_failed_verification():
    assert "move 2: the waste can't be" in run("verify 1 -", stdin="draw redeal", status=1)
    data = run_json("verify 1 - --rules casino", stdin="draw", status=1)
    assert (data["won"], data["legal"], data["index"]) == (False, True, None)


def test_survey():
    data = run_json("survey 10:110 --rules demon --verify --threads 2")
    won = cf.solve_many(range(10, 110), rules="demon").won.sum()
    assert (data["won"], data["lost"], data["unknown"]) == (won, 100 - won, 0)
    assert data["replayed"]
    assert "under canfield" in run("survey 0:10")
    assert "Unknown: 5 6" in run("survey 5:7 --max-nodes 1", status=3)


@pytest.mark.parametrize(
    ("seeds", "bounds", "unknown"),
    [
        ("1:3", [1, 3], [1, 2]),
        ("#1:#3", [1, 3], [1, 2]),
        ("ms1:ms3", ["ms1", "ms3"], ["ms1", "ms2"]),
        ("ms8589934591:ms8589934592", ["ms8589934591", "ms8589934592"], ["ms8589934591"]),
        (f"{2**64}:{2**64 + 1}", [2**64, 2**64 + 1], [str(2**64)]),
    ],
)
def test_survey_of_pysol_numbers(seeds, bounds, unknown):
    data = run_json(f"survey {seeds} --scheme pysol --max-nodes 1", status=3)
    assert (data["seeds"], data["first_unknown_seeds"]) == (bounds, unknown)


def test_survey_of_a_file_names_the_unknown_deals(tmp_path):
    (tmp_path / "seeds").write_text("# mine\n#12345\nms7\n")
    command = "survey seeds --scheme pysol --max-nodes 1"
    data = run_json(command, status=3)
    assert (data["file"], data["seeds"], data["scheme"]) == ("seeds", None, "pysol")
    assert (data["first_unknown_seeds"], data["first_unknown_lines"]) == (["12345", "ms7"], [2, 3])
    assert "Unknown: 12345 ms7" in run(command, status=3)

    positions = "\n" + run("deal 1 --json") + run("deal 2 --format solvitaire")
    assert "Unknown, by line: 2 3" in run("survey - --max-nodes 1", positions, status=3)
    assert run_json("survey - --verify", positions)["nodes"] == run_json("survey 1:3")["nodes"]


def test_rules():
    assert run_json("rules")["casino"] == cf.Rules.preset("casino").to_dict()
    assert "foundation-only" in run("rules")
    (changed,) = run_json("rules --rules casino --passes unlimited --take-back").values()
    assert changed == cf.Rules.preset("casino", passes=None, take_back=True).to_dict()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("deal -1", "negative"),
        ("deal 1.5", "whole number"),
        ("solve 1.5", "whole number"),
        ("solve 18446744073709551616", "0 to 18446744073709551615"),
        ("solve " + "9" * 5000, "too long"),
        ("solve missing.txt", "missing.txt: can't read"),
        ("solve -", "standard input: the file is empty"),
        ("solve 1 --rules klondike", "unknown rules"),
        ("solve 1 --draw 4", "draw"),
        ("solve 1 --passes many", "passes"),
        ("solve 1 --timeout nan", "timeout"),
        ("solve 1 --memory lots", "not a size"),
        ("verify - -", "only one"),
        ("deal 1 --json --format text", "conflicts"),
        ("solve ms123", "need the pysol scheme"),
        ("solve MS123 --scheme pysol", "in lower case"),
        ("survey 0:5 --scheme pysol", "at least 1, not 0"),
        ("survey ms1:5 --scheme pysol", "both ends"),
        ("survey ms1:ms8000000000 --scheme pysol", "limit"),
        ("survey missing.txt", "missing.txt: can't read"),
        ("survey 5", "range"),
        ("survey 5:5", "empty"),
        ("survey 0:99999999999999999999999", "limit"),
        ("survey 0:5 --threads 0", "threads"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_exits_with_2(command, message):
    assert message in run(command, stdin="", status=2)


def test_solve_shortest():
    found = cf.shortest(6, rules="demon")
    data = run_json("solve 6 --rules demon --shortest")
    assert (data["moves"], data["optimal"]) == (list(found.moves), True)
    assert data["length"] == data["lower_bound"] == found.length
    for command, proof in [("6 --rules demon", "proved optimal"), ("1 --max-nodes 50000", "not")]:
        printed = run(f"solve {command} --shortest")
        assert f"Shortest: {proof}" in printed
        assert "Verified" in run(f"verify {command[0]} -", stdin=printed)
    assert "conflicts" in run("solve 1 --shortest --best-score", status=2)


def test_a_loss_comes_with_its_reason():
    reason = cf.solve(5, rules="demon").reason
    for command in ("solve", "hint"):
        assert f"Why: {reason}\n" in run(f"{command} 5 --rules demon")
        assert run_json(f"{command} 5 --rules demon")["reason"] == reason


def test_hint():
    found = cf.analyse(1)
    assert run("hint 1").startswith(f"Hint: {found.best}\nWhy: {found.reason}\n")
    data = run_json("hint -", stdin=run("deal 1"))
    assert (data["best"], data["verdicts"]) == (found.best, found.verdicts)
    assert len(run_json("hint 1 -", stdin="draw draw")["position"]["waste"]) == 6
    assert "the game is won" in run("hint 1 -", stdin=run("solve 1"))
    assert "Hint: none" in run("hint 1 --max-nodes 1", status=3)
    assert "move 1: the waste can't be" in run("hint 1 -", stdin="redeal", status=2)


def test_review():
    seed = cf.solve_many(range(600), rules="casino", max_nodes=500).won.tolist().index(True)
    idling = "draw " * 34
    found = cf.review(seed, idling, rules="casino")
    data = run_json(f"review {seed} - --rules casino", stdin=idling)
    assert (data["index"], data["alternatives"]) == (found.index, list(found.alternatives))
    assert cf.verify(cf.Position.from_dict(data["position"]), data["line"], rules="casino")
    printed = run(f"review {seed} - --rules casino", stdin=idling)
    assert f"move {found.index + 1} (draw) lost the game" in printed
    assert f"Would have kept the win: {found.alternatives[0]}" in printed

    assert "no move lost" in run("review 3 -", stdin=run("solve 3 --rules demon --json"))
    assert "a limit was hit" in run("review 1 - --max-nodes 1", stdin="draw", status=3)
    assert "move 1: the waste can't be" in run("review 1 -", stdin="redeal", status=2)
