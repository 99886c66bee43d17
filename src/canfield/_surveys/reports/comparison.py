"""Two stores, deal by deal."""

from dataclasses import dataclass

import numpy as np

from canfield._core.engines import LOST, UNKNOWN, WON
from canfield._dealing.schemes import Seed
from canfield._errors import InputError
from canfield._support.statistics import difference_floor
from canfield._surveys.sample import common
from canfield._surveys.store.folder import Span, Store

_EXAMPLES = 10


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """Over the deals that both stores hold. Only the first wins a deal if the second loses it."""

    deals: int
    difference: float  # the first's rate less the second's
    interval: tuple[float, float]  # widened to hold however the unknown deals turn out
    only_first: int
    only_second: int
    unknown: int  # in either
    only_first_seeds: list[Seed]
    only_second_seeds: list[Seed]


def compare(first: Store, second: Store) -> Comparison:
    pairs = np.zeros((3, 3), np.int64)  # by the first verdict, then the second
    examples: dict[tuple[int, int], list[Seed]] = {(WON, LOST): [], (LOST, WON): []}
    for _, ours in first.parts():
        for _, theirs in second.parts(Span.of(ours)):
            our_rows, their_rows = common(ours.keys, theirs.keys)
            cells = 3 * ours.results.verdicts[our_rows] + theirs.results.verdicts[their_rows]
            pairs += np.bincount(cells, minlength=9).reshape(3, 3)
            for (our_verdict, their_verdict), seeds in examples.items():
                rows = our_rows[cells == 3 * our_verdict + their_verdict]
                seeds.extend(ours.seeds[rows[: _EXAMPLES - len(seeds)]].tolist())
    if not (deals := int(pairs.sum())):
        raise InputError(f"{first.folder} and {second.folder} have no seed in common")

    only_first, only_second = int(pairs[WON, LOST]), int(pairs[LOST, WON])
    maybe_only_first = int(pairs[np.ix_([WON, UNKNOWN], [LOST, UNKNOWN])].sum())
    maybe_only_second = int(pairs[np.ix_([LOST, UNKNOWN], [WON, UNKNOWN])].sum())
    return Comparison(
        deals=deals,
        difference=int(pairs[WON].sum() - pairs[:, WON].sum()) / deals,
        interval=(
            difference_floor(only_first, maybe_only_second, deals),
            -difference_floor(only_second, maybe_only_first, deals),
        ),
        only_first=only_first,
        only_second=only_second,
        unknown=deals - int(pairs[np.ix_([WON, LOST], [WON, LOST])].sum()),
        only_first_seeds=examples[WON, LOST],
        only_second_seeds=examples[LOST, WON],
    )
