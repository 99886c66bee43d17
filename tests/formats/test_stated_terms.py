"""Rules and schemes that an input states are obeyed, or a conflict is refused."""

import json
import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import canfield as cf
from support.commands import run, run_json

pytestmark = pytest.mark.usefixtures("in_empty_folder")

DEMON = cf.Rules.preset("demon")
DEAL = cf.deal(5)  # won under canfield, and lost under demon
TEXT, DATA = DEAL.to_text(), DEAL.to_dict()
WIN = cf.solve(1).moves
MOVES = " ".join(WIN)


def saved(content, name="file"):
    Path(name).write_text(content if isinstance(content, str) else json.dumps(content))
    return name


@pytest.mark.parametrize(
    "content",
    [
        f"Rules: demon\n{TEXT}",
        f"{TEXT}rule = Demon",
        f"Take-back: false\nBase cards: foundation-only\n{TEXT}",
        f"Rules: demon\n{json.dumps(DATA)}",
        DATA | {"Rules": "demon"},
        {"position": DATA, "rules": DEMON.to_dict()},
        {"position": DATA | {"rules": "demon"}},
    ],
    ids=range(7),
)
def test_a_position_keeps_its_rules(content):
    position = pickle.loads(pickle.dumps(cf.load(saved(content))))
    assert (position, position.rules, position.view().sample().rules) == (DEAL, DEMON, DEMON)
    assert run_json("solve file")["verdict"] == run_json("hint file")["verdict"] == "lost"
    assert run_json("solve file --rules demon --draw 3")["rules"] == DEMON.to_dict()
    assert "conflict" in run("solve file --rules canfield", status=2)
    assert "conflict" in run("chances file --take-back", status=2)
    for call in cf.solve, cf.best_score, cf.shortest, cf.analyse, cf.Game, cf.fair_hint:
        assert call(position).rules == DEMON
        with pytest.raises(cf.InputError, match="conflict"):
            call(position, rules="canfield")
    assert cf.solve_many([position, position]).lost.all()
    with pytest.raises(cf.InputError, match="index 1: this deal is under demon"):
        cf.solve_many([DEAL, position])
    assert cf.survey(iter([position])).rules == DEMON
    assert cf.check_certificate(cf.certify(position), position=position)
    assert cf.solve(replace(position, rules=None))


def test_our_own_output_states_its_rules():
    saved(run("solve 5 --rules demon --json"))
    assert run_json("solve file")["verdict"] == "lost"
    assert run_json("survey file")["lost"] == 1
    view = saved(f"Rules: demon\n{DEAL.view().to_text()}")
    found = run_json(f"chances {view} --samples 50")
    assert found == run_json("chances - --samples 50 --rules demon", DEAL.view().to_text())
    assert run_json("chances - --samples 50", json.dumps(found)) == found
    assert (
        cf.chances(cf.View.parse(Path(view).read_text()), samples=50).winnable == found["winnable"]
    )


@pytest.mark.parametrize(
    "line",
    [
        "Redeal: 2",
        "Redeal 2",
        "Pases: 3",
        "Rules demon",
        "Under demon rules",
        "Top is 7S",
        "Casino",
    ],
)
@pytest.mark.parametrize("body", [TEXT, json.dumps(DATA)], ids=["text", "json"])
def test_a_line_that_may_matter_is_no_title(line, body):
    message = run("solve -", f"{line}\n{body}", status=2)
    assert "line 1: " in message
    assert line in message or body != TEXT


@pytest.mark.parametrize(
    "line",
    [
        "Move 7S onto 8D",
        "My draw 3 game",
        "Deal 36: hard",
        "draw (3)",
        "Seed 20 under demon",
        "Waste KS",
        "W to F",
        "Deal 2",
    ],
)
def test_a_first_line_of_moves_never_vanishes(line):
    assert "line 1: " in run("review 20 - --rules demon", f"{line}\ndraw", status=2)


@pytest.mark.parametrize(
    "content",
    [
        "Scheme: pysol\nRules: demon\n3\n4",
        "Rules: demon with draw=3, passes=none\nScheme: pysol\n3 4",
        "Rules: demon\nScheme: PySol\nseed\n3\n4",
        "Seed;Scheme;Rules\n3;pysol;demon\n4;pysol;demon",
        "seed,scheme,take_back,base_cards\n3,pysol,False,foundation-only\n4,pysol,FALSE,foundation-only",
        [{"seed": seed, "Scheme": "pysol", "rules": "demon"} for seed in (3, 4)],
    ],
    ids=range(6),
)
def test_a_file_of_seeds(content):
    found, batch = run_json(f"survey {saved(content)}"), cf.solve_many("file")
    expected = cf.solve_many([3, 4], rules="demon", scheme="pysol").nodes.tolist()
    assert (found["rules"], found["scheme"], found["nodes"]) == (
        DEMON.to_dict(),
        "pysol",
        sum(expected),
    )
    assert (batch.rules, batch.scheme, batch.nodes.tolist()) == (DEMON, "pysol", expected)
    assert cf.survey("file") == batch.summary()
    assert cf.deal_many("file").tolist() == cf.deal_many([3, 4], scheme="pysol").tolist()
    assert "pysol scheme, not canfield" in run("survey file --scheme canfield", status=2)
    with pytest.raises(cf.InputError, match="conflict"):
        cf.solve_many("file", rules="canfield")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("seed,rules\n3,demon\n4,casino", "line 3: this deal is under casino"),
        ("seed,scheme\n1,\n2,pysol", "line 3: this deal is under canfield in the pysol"),
        ("seed,passes\n1,3.0\n2,", "but the first under canfield with passes=3"),
        ('Seed: 2\n{"seed": 1}', "a seed is stated above"),
        ("seed,scheme\n3,pysole", "line 2: unknown scheme"),
        ("seed,rules,Rules\n3,demon,casino", "two columns are headed rules"),
        ("3\nScheme: pysol", "line 2: 'Scheme:' is not a seed"),
        ({"seed": 3, "rules": "demon", "Rules": "casino"}, "gives 'rules' twice"),
    ],
)
def test_a_file_of_seeds_that_is_at_odds(content, message):
    assert message in run(f"survey {saved(content)}", status=2)


def test_the_header_of_a_series_is_no_seed():
    pd.Series([36, 17]).to_csv("series.csv", index=False)
    assert "line 1: 0 may be a seed, or" in run("survey series.csv", status=2)
    with pytest.raises(cf.InputError, match="read as a header"):
        cf.solve_many(pd.read_csv("series.csv"))
    assert run_json(f"survey {saved('0 36 17', 'seeds.txt')}")["deals"] == 3


@pytest.mark.parametrize("name", ["deals.jsonl", "deals.csv"])
def test_a_library_states_its_own(name):
    run(f"library --count 5 --rules demon --scheme pysol --out {name}")
    found = run_json(f"survey {name}")
    assert (found["rules"], found["scheme"], found["won"]) == (DEMON.to_dict(), "pysol", 5)
    frame = pd.read_csv(name) if name.endswith("csv") else pd.read_json(name, lines=True)
    checks = cf.check_many(frame, frame["moves"])
    assert (bool(checks), checks.rules) == (True, DEMON)


def test_frames_and_stores_state_their_own():
    batch = cf.solve_many(range(1, 9), rules="demon", scheme="pysol")
    cf.survey(range(1, 9), rules="demon", scheme="pysol", out="store", solutions=True)
    columns = {"seed": [*range(1, 9)], "Rules": ["demon"] * 8, "scheme": ["pysol"] * 8}
    tables = [batch.to_pandas(), pa.table(batch), pq.read_table("store"), pd.read_parquet("store")]
    tables += [tables[1].to_pandas(), tables[2].to_pandas(), pa.Table.from_pandas(tables[0])]
    tables += [pd.DataFrame(columns).set_index("scheme")]
    records = [{"seed": seed, "scheme": "pysol", "rules": DEMON.to_dict()} for seed in range(1, 9)]
    for table in (
        *tables,
        pd.json_normalize(records),
        pd.DataFrame(columns),
        pl.DataFrame(columns),
        pa.table(columns),
    ):
        assert cf.solve_many(table).summary() == cf.survey(table) == batch.summary()
        for options in {"rules": "canfield"}, {"scheme": "canfield"}:
            with pytest.raises(cf.InputError, match=r"conflict|not canfield"):
                cf.solve_many(table, **options)
    assert cf.solve_many(tables[0]["seed"], rules="casino", max_nodes=1).scheme == "pysol"
    for command in "verify store", "report store":
        run(f"{command} --scheme pysol --rules demon")
        assert "of the pysol scheme, not canfield" in run(f"{command} --scheme canfield", status=2)


@pytest.mark.parametrize(
    "text",
    [
        f"Rules: casino\n{MOVES}",
        f"{MOVES}\nPasses: 1",
        json.dumps({"Rules": "casino", "moves": WIN}),
        json.dumps({"position": cf.deal(1).to_dict() | {"rules": "casino"}, "moves": WIN}),
    ],
    ids=range(4),
)
def test_moves_are_checked_under_their_rules(text):
    check, checks = cf.verify(1, text), cf.check_many([1, 1], [text, WIN])
    assert (bool(check), check.rules.passes) == (False, 1)
    assert (checks.won.tolist(), checks.reason(0)) == ([False, True], check.reason)
    assert "the rules of each" in repr(checks)
    assert cf.check_many([1], [text]).rules == check.rules
    assert run_json("verify 1 -", text, status=1)["reason"] == check.reason
    assert run_json("verify -", json.dumps({"seed": 1, "moves": text}), 1)["rules"]["passes"] == 1
    with pytest.raises(cf.IllegalMoveError):
        cf.review(1, text)
    for call in cf.verify, cf.review:
        with pytest.raises(cf.InputError, match="conflict"):
            call(1, text, rules="canfield")


@pytest.mark.parametrize("key", ["Rules", " rules ", "rule", "preset"])
def test_a_games_rules_however_the_key_is_spelt(key):
    game = json.dumps({"Seed": 1, key: "casino", "Moves": WIN})
    assert "Failed under casino" in run("verify -", game, status=1)


@pytest.mark.parametrize("form", ["", "--json"])
def test_moves_never_choose_the_deal(form):
    printed = run(f"solve 2 --scheme solvitaire {form}")
    assert cf.verify(2, printed, scheme="solvitaire")
    assert cf.verify(cf.deal(2, scheme="solvitaire"), printed)
    assert "of the solvitaire scheme, not canfield" in run("verify 2 -", printed, status=2)
    assert "another position" in cf.verify(3, printed, scheme="solvitaire").reason
    for command in "hint", "review":
        assert "another position" in run(f"{command} 3 - --scheme solvitaire", printed, status=2)
    assert not cf.verify(1, f"Seed: 2\n{MOVES}")


def test_rules_keep_the_name_that_they_were_given():
    for preset, option in ("rainfall", "draw=3"), ("pysol", "passes=3"), ("casino", "draw=3"):
        assert f"under {preset} with {option}:" in run(
            f"survey 1:2 --rules {preset} --{option} --scheme pysol"
        )
    made = run("survey 0:9 --rules casino --draw 3 --best-score --out store")
    for text in made, run("report store"):
        assert "under casino with draw=3" in text
        assert "Mean payout" in text
    assert run_json("solve 1 --rules casino --draw 3 --best-score")["payout"] % 5 == 3


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame({"seed": [1, 2], "passes": [3, None]}),
        pd.DataFrame({"seed": [1], "rules": [np.arange(2)]}),
        pl.DataFrame({"seed": [1], "rules": [[1, 2]]}),
        pl.DataFrame({"seed": [1], "rules": ["demon"]}).lazy(),
    ],
    ids=range(4),
)
@pytest.mark.filterwarnings("ignore:Determining the column names", "ignore:Resolving the schema")
def test_a_frame_whose_rules_are_unclear(table):
    with pytest.raises(cf.InputError, match=r"rules|share both"):
        cf.solve_many(table)


def test_nothing_beside_a_game_or_a_certificate_is_passed_over():
    row = f'seed,moves,position\n1,{MOVES},"{cf.deal(2).to_text()}"'
    assert "position: " in run("verify -", row, status=1)
    fenced = (
        f"```json {json.dumps({'seed': 2, 'moves': WIN})}\n{json.dumps({'seed': 1, 'moves': WIN})}"
    )
    assert run_json("verify -", fenced, status=1)["games"] == 2
    headed = f"Rules: canfield\n{json.dumps(cf.certify(5, rules='demon'))}"
    assert "names its own rules" in run("verify 5 - --loss", headed, status=2)
