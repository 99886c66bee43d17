"""Numbered deals: those that the table counts, and those that come with it."""

import json
import runpy
from hashlib import sha256

import pytest
from click.testing import CliRunner

import canfield as cf
from canfield._model.rules import PRESETS
from canfield._web import dealer
from canfield._web.games import RuleChoice
from support import ROOT
from support.tables import query, refusal, seed_of_deal

# A number keeps its deal for good, so these are never changed.
DIGESTS = {
    "casino-draw-1": "57c92762ba6d1638",
    "casino-draw-3": "4c7b4b5917df50a4",
    "classic-draw-1": "5679e53fb68955ad",
    "classic-draw-3": "af845b4ff7f0e46b",
    "pysol-draw-1": "9e1f0ea5997dadd0",
    "pysol-draw-3": "7fdd6b7a6c99e61f",
    "rainfall-draw-1": "83c989db7bca06bc",
    "rainfall-draw-3": "01889c0bdc43dada",
    "strict-draw-1": "a754387a75fd0b1b",
    "strict-draw-3": "e22d9eeb7b28f9c6",
}
SHIPPED = [RuleChoice(name.split("-")[0], int(name[-1])) for name in DIGESTS]


def columns_of(seed):
    return cf.deal(seed).to_dict()["columns"]


def test_numbers_are_those_of_a_library_even_if_seeds_are_hard(player, monkeypatch):
    monkeypatch.setattr(dealer, "COUNTING_SECONDS", 0)
    monkeypatch.setattr(dealer, "GLANCE_NODES", 2000)
    assert cf.solve_many(range(200), rules="demon", max_nodes=2000).unknown.any()
    assert 0 < player.ask("/games", number=300, rules="demon")["counted"] < 300
    for number in (300, 1, 2, 150, 301):
        board = player.deal(number=number, rules="demon")["board"]
        assert board["columns"] == columns_of(seed_of_deal(number, "demon"))


def test_an_undecided_seed_is_never_skipped(player, monkeypatch):
    batch = cf.solve_many(range(200), rules="demon", max_nodes=2000)
    stuck = batch.unknown.argmax()
    last = int(batch.won[:stuck].sum())
    monkeypatch.setattr(dealer, "GLANCE_NODES", 2000)
    monkeypatch.setattr(dealer, "HARD_SEED_NODES", 2000)
    assert player.ask("/games", number=last + 1, rules="demon") == {"counted": last}
    status, reason = refusal(player.post("/api/games", json={"number": last + 1, "rules": "demon"}))
    assert status == 503
    assert f"couldn't decide seed {stuck} " in reason
    assert player.deal(number=last, rules="demon")["number"] == last


def test_requests_share_a_hard_seeds_search_and_do_not_wait_for_it(player, monkeypatch):
    monkeypatch.setattr(dealer, "GLANCE_NODES", 1)
    monkeypatch.setattr(dealer, "HARD_SEED_WAIT_SECONDS", 0.01)
    dealer._hard_search.cache_clear()
    with dealer._ONE_HARD_SEED:
        for _ in range(3):
            assert player.ask("/games", number=1, rules="demon") == {"counted": 0}
    assert dealer._hard_search.cache_info().misses == 1
    assert player.deal(number=1, rules="demon")["number"] == 1


def test_shipped_numbers_never_change():
    found = {
        dealer.file_of(choice).stem: sha256(str(dealer.shipped_deals(choice).seeds).encode())
        for choice in SHIPPED
    }
    assert {name: digest.hexdigest()[:16] for name, digest in found.items()} == DIGESTS
    assert sorted(path.stem for path in dealer.FOLDER.iterdir()) == sorted(DIGESTS)


@pytest.mark.parametrize("choice", SHIPPED, ids=DIGESTS)
def test_shipped_deals_are_the_winnable_seeds(choice):
    listed = json.loads(dealer.file_of(choice).read_text())
    seeds, below = dealer.shipped_deals(choice).seeds, listed["below"]
    sample = [*seeds[:10], *seeds[-10:], *range(20), *range(below - 20, below)]
    sample = [seed for seed in sample if seed not in listed["open"]]
    batch = cf.solve_many(sample, rules=choice.rules, max_nodes=20_000)
    verdicts = [
        (seed in seeds, won)
        for seed, won, unknown in zip(sample, batch.won, batch.unknown, strict=True)
        if not unknown
    ]
    assert len(verdicts) > 20
    assert all(is_numbered == won for is_numbered, won in verdicts)


def test_every_offered_number_is_dealt_without_a_search(player, monkeypatch):
    monkeypatch.delattr(dealer, "count_towards")
    offers = player.read("/me")["offers"]
    offered = {
        RuleChoice(preset, int(draw)): offer["numbers"]
        for preset in set(PRESETS) - {"canfield", "demon"}
        for draw, offer in offers[preset].items()
    }
    assert set(offered) == set(SHIPPED)
    for choice, numbers in offered.items():
        seeds = dealer.shipped_deals(choice).seeds
        assert numbers == len(seeds) >= 1000
        for number in (1, len(seeds)):
            game = player.deal(number=number, rules=choice.preset, draw=choice.draw)
            assert game["board"]["columns"] == columns_of(seeds[number - 1])


def test_counting_goes_on_from_the_shipped_deals(player, tmp_path):
    seeds = dealer.shipped_deals(RuleChoice("strict", 3)).seeds
    counted_by_an_old_table = "INSERT INTO numbering VALUES ('strict', 3, 0, 1, 1, x'00')"
    query(tmp_path / "records", counted_by_an_old_table)
    later = range(seeds[-1] + 1, seeds[-1] + 20)
    wanted = later[cf.solve_many(later, rules="strict").won.argmax()]
    game = player.deal(number=len(seeds) + 1, rules="strict")
    assert game["board"]["columns"] == columns_of(wanted)


def test_the_command_lists_the_seeds_that_it_leaves_out(tmp_path, monkeypatch):
    monkeypatch.setattr(dealer, "FOLDER", tmp_path)
    command = runpy.run_path(str(ROOT / "tools" / "number_deals.py"))["main"]
    arguments = ["demon", "3", "150", "--max-nodes", "1000"]
    assert CliRunner().invoke(command, arguments).exit_code == 0
    listed = json.loads((tmp_path / "demon-draw-3.json").read_text())
    batch = cf.solve_many(range(listed["below"]), rules="demon", max_nodes=1000)
    assert listed["open"] == batch.unknown.nonzero()[0].tolist() != []
    seeds = dealer.shipped_deals.__wrapped__(RuleChoice("demon", 3)).seeds
    assert (seeds, len(seeds)) == (batch.won.nonzero()[0].tolist(), 150)
    assert "numbers never change" in CliRunner().invoke(command, arguments).stderr
