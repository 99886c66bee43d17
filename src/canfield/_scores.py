"""The mean of many best scores."""

import numpy as np
from numpy.typing import NDArray

from canfield._cards import PACK_SIZE
from canfield._support.statistics import mean_and_margin


class Scores:
    """A running count, whose size doesn't grow with the deals."""

    def __init__(self) -> None:
        self._found = np.zeros(PACK_SIZE + 1, np.int64)
        self._possible = np.zeros(PACK_SIZE + 1, np.int64)
        self.unproved = 0

    def add(self, cards: NDArray[np.uint8], optimal: NDArray[np.bool_]) -> None:
        self._found += np.bincount(cards, minlength=PACK_SIZE + 1)
        self._possible += np.bincount(np.where(optimal, cards, PACK_SIZE), minlength=PACK_SIZE + 1)
        self.unproved += int(np.count_nonzero(~optimal))

    @property
    def mean(self) -> float | None:
        return mean_and_margin(self._found.tolist())[0] if self._found.any() else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval, widened to hold whatever the unproved scores really are."""
        if not self._found.any():
            return None
        least, lower_margin = mean_and_margin(self._found.tolist())
        most, upper_margin = mean_and_margin(self._possible.tolist())
        return max(least - lower_margin, 0.0), min(most + upper_margin, PACK_SIZE)
