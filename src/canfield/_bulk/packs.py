"""Many packs as one checked array."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from canfield._cards import PACK_SIZE
from canfield._core.engines import BLOCK_SIZE, core
from canfield._errors import InputError
from canfield._formats.packs import checked_pack
from canfield._support.checks import located

Packs: TypeAlias = NDArray[Any]  # of any integer type and layout, with a row for each deal


def checked_packs(packs: NDArray[Any]) -> Packs:
    """The array itself, so a large one is never copied whole."""
    if packs.shape[1] != PACK_SIZE:
        raise InputError(
            f"an array of packs must have {PACK_SIZE} columns, and one of seeds one dimension; "
            f"this has the shape {packs.shape}"
        )
    if packs.dtype == object:
        return packs_in_list(list(packs))
    if packs.dtype.kind not in "iu":
        raise InputError(f"an array of packs must hold integers, not {packs.dtype}")
    for start in range(0, len(packs), BLOCK_SIZE):
        some = packs[start : start + BLOCK_SIZE]
        whole = core().count_whole_packs(some.astype(np.uint8, copy=False).tobytes())
        # A number that is too wide for a byte may have passed for a card.
        if whole < len(some) or not 0 <= np.bitwise_or.reduce(some, axis=None) < 2**8:
            packs_in_list(list(some), first_index=start)
    return packs


def packs_in_list(packs: list[Any], first_index: int = 0) -> Packs:
    cards = bytearray()
    for index, pack in enumerate(packs, start=first_index):
        with located(f"index {index}"):
            cards += checked_pack(pack)
    return np.frombuffer(cards, np.uint8).reshape(-1, PACK_SIZE)
