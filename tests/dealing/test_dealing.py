import hashlib
import json
import random

import numpy as np
import pytest

import canfield as cf
from canfield._batches.deals import checked_deals
from canfield._core.native import dealt
from canfield._model.terms import SCHEMES, Terms
from support import DATA

DEALS = (DATA / "solvitaire-deals.jsonl").read_text().splitlines()
PYSOL_DEALS = (DATA / "pysol-deals.jsonl").read_text().splitlines()


@pytest.mark.parametrize("known", [*map(json.loads, DEALS)], ids=lambda known: known["seed"])
def test_solvitaire_deals(known):
    assert cf.deal(known["seed"], scheme="solvitaire").to_dict() == known["position"]


def test_the_canfield_scheme_never_changes():
    text = "".join(cf.deal(seed).to_text() for seed in [*range(100), 2**32, 2**63, 2**64 - 1])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "282c5a77efa9e334"


@pytest.mark.parametrize(
    ("scheme", "seeds", "digest"),
    [
        # The first two have a seed for which some swap needs a second word.
        ("canfield", [*range(10_253_000, 10_255_000), 2**64 - 1], "638999e3694ddca7"),
        ("solvitaire", [*range(5_257_000, 5_259_000), 0, 2**31 - 1], "8e474d52cf55dcca"),
        ("pysol", [*range(31_000, 33_000), 2**32 - 1, 2**32, 2**64 - 1], "a77798da0f2c5246"),
        (
            "pysol",
            [f"ms{2**power - less}" for power in range(1, 33) for less in (0, 1)],
            "c7931ceff307fdfc",
        ),
    ],
    ids=range(4),
)
def test_no_scheme_ever_changes(scheme, seeds, digest, build):
    positions = [cf.deal(seed, scheme=scheme) for seed in seeds]
    text = "".join(position.to_text() for position in positions)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest
    assert [*map(cf.Position.from_pack, cf.deal_many(seeds, scheme=scheme))] == positions


def test_the_core_shuffles_large_pysol_numbers_as_python_does():
    numbers = [7**power for power in range(6, 1183, 12)] + [2**32, 2**64, 2**96]
    packs = cf.deal_many(numbers, scheme="pysol")
    assert [*map(cf.Position.from_pack, packs)] == [*map(pysol, numbers)]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_python_deals_as_the_core_does(scheme, build):
    rng, last = random.Random(scheme), SCHEMES[scheme][-1]
    seeds = [rng.randint(1, last >> rng.randrange(31)) for _ in range(500)]
    if scheme == "pysol":
        seeds += [f"ms{rng.randint(1, 2 ** rng.randint(1, 33) - 1)}" for _ in range(500)]
    assert [dealt(seed, scheme) for seed in seeds] == [cf.deal(s, scheme=scheme) for s in seeds]


def test_every_card_is_equally_likely_in_every_place():
    deals = 100_000
    counts = np.array([np.bincount(place) for place in cf.deal_many(range(deals)).T])
    chi_squared = ((counts - deals / 52) ** 2 / (deals / 52)).sum()
    # The mean is 52 * 51 and the standard deviation about 74.
    assert abs(chi_squared - 52 * 51) < 300


@pytest.mark.parametrize("seed", [-1, 1.5, 1.0, 2**64, "7", None, True, 10**5000], ids=range(8))
def test_bad_seeds(seed):
    with pytest.raises(cf.InputError, match="seed"):
        cf.deal(seed)


def test_each_scheme_has_its_own_range():
    assert cf.deal(np.uint64(2**31)) == cf.deal(2**31)
    with pytest.raises(cf.InputError, match="0 to 2147483647"):
        cf.deal(2**31, scheme="solvitaire")
    with pytest.raises(cf.InputError, match="unknown scheme 'mine'"):
        cf.deal(1, scheme="mine")


def pysol(seed):
    return cf.deal(seed, scheme="pysol")


@pytest.mark.parametrize("known", [*map(json.loads, PYSOL_DEALS)], ids=lambda k: k["number"])
def test_pysol_deals(known):
    assert pysol(known["number"]).to_dict() == known["position"]


@pytest.mark.parametrize(
    "typed", ["#12345", "ms12345", "0012345L", "12,345", "1-2_3.4 5", " 12345"]
)
def test_pysol_numbers_as_they_are_typed(typed):
    assert pysol(typed) == pysol(12345) == cf.solve(typed, scheme="pysol").position


@pytest.mark.parametrize(
    "seed",
    [
        0,
        -5,
        1.0,
        True,
        10**1000,
        "9" * 5000,
        *["0", "-5", "#-5", "#", "ms", "ms0", "MS5", "##ms5", "ms8589934592", "5l"],
        *["11.0", "1.5", "12.345", "11,0"],
    ],
    ids=range(20),
)
def test_bad_pysol_seeds(seed):
    with pytest.raises(cf.InputError, match=r"seed|after ms"):
        pysol(seed)


@pytest.mark.parametrize(
    ("seeds", "kept"),
    [
        (range(31950, 32050), np.uint64),
        (range(2**32 - 20, 2**32 + 20), np.uint64),
        (np.array([2**64 - 1, 1], np.uint64), np.uint64),
        (["#12345", "0032000", 7], np.uint64),
        (range(2**64 - 20, 2**64 + 20), object),
        ([10**power for power in (0, 5, 10, 20, 30, 40, 999)], object),
        ([f"ms{edge + step}" for edge in (32000, 2**31, 2**32) for step in (-1, 0, 1)], object),
        (np.array(["ms8589934591", "32000"]), object),
    ],
    ids=range(8),
)
def test_pysol_batches_equal_single_deals(seeds, kept):
    deals = checked_deals(seeds, Terms.of(scheme="pysol"))
    assert deals.seeds.dtype == kept
    assert [start.position() for start in deals.snapshots()] == [pysol(seed) for seed in seeds]


def test_the_seeds_of_a_batch_can_be_given_back():
    batch = cf.solve_many(["ms007", "#32000", 10**20], scheme="pysol", solutions=True)
    assert batch.seeds.tolist() == ["ms7", "32000", str(10**20)]
    wins = cf.verify_many(batch.seeds, map(batch.moves, range(3)), scheme="pysol")
    assert wins.any()
    assert wins.tolist() == batch.won.tolist()


@pytest.mark.parametrize("seeds", [range(5), np.arange(5), [1, 0]], ids=range(3))
def test_pysol_seeds_start_at_one(seeds):
    with pytest.raises(cf.InputError, match="at least 1, not 0"):
        cf.solve_many(seeds, scheme="pysol")
