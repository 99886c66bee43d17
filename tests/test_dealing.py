import hashlib
import json
from pathlib import Path

import numpy as np
import pytest

import canfield as cf
from canfield._bulk_dealing import _WORDS, deal_rows
from canfield._dealing import SCHEMES
from canfield._rows import HEADER_SIZE, ROW_SIZE, to_row

DEALS = (Path(__file__).parent / "data" / "solvitaire-deals.jsonl").read_text().splitlines()


@pytest.mark.parametrize("known", [*map(json.loads, DEALS)], ids=lambda known: known["seed"])
def test_solvitaire_deals(known):
    assert cf.deal(known["seed"], scheme="solvitaire").to_dict() == known["position"]


def test_the_canfield_scheme_never_changes():
    text = "".join(cf.deal(seed).to_text() for seed in [*range(100), 2**32, 2**63, 2**64 - 1])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "282c5a77efa9e334"


def test_the_canfield_scheme_uses_splitmix64():
    # The high half of the generator's well-known first output, 0xE220A8397B1DCDAF.
    assert next(SCHEMES["canfield"].words(0)) == 0xE220A839


@pytest.mark.parametrize(("name", "draws_again"), [("canfield", 10253955), ("solvitaire", 5257882)])
def test_bulk_dealing_equals_single_dealing(name, draws_again):
    scheme = SCHEMES[name]
    words = _WORDS[name](np.array([draws_again], np.uint64))[:, 0].tolist()
    assert any(
        word // (2**32 // size) >= size for size, word in zip(range(52, 1, -1), words, strict=True)
    )
    seeds = [*range(200), draws_again, scheme.last_seed]
    singly = b"".join(to_row(cf.deal(seed, scheme=name)) for seed in seeds)
    assert deal_rows(np.array(seeds, np.uint64), scheme) == singly


def test_every_card_is_equally_likely_in_every_place():
    deals = 100_000
    rows = np.frombuffer(
        deal_rows(np.arange(deals, dtype=np.uint64), SCHEMES["canfield"]), np.uint8
    )
    counts = np.array([np.bincount(place) for place in rows.reshape(-1, ROW_SIZE).T[HEADER_SIZE:]])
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
