from itertools import islice

import pytest

import canfield as cf


@pytest.fixture(scope="session")
def wins() -> list[cf.WinnableDeal]:
    """The first winnable deals under `demon`, with their move lists."""
    return list(islice(cf.winnable_deals(rules="demon", threads=1), 2000))


@pytest.fixture(scope="session")
def midgames(wins: list[cf.WinnableDeal]) -> list[cf.Position]:
    """Positions that are 30 moves into a win."""
    return [cf.verify(win.position, win.moves[:30], rules="demon").position for win in wins[:200]]
