"""Numbered deals that come with the package, for rules under which counting is dear.

`tools/number_deals.py` writes them. A file that has been released never changes.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from canfield._bulk.counting import Stretch
from canfield._web.game.games import RuleChoice

FOLDER = Path(__file__).parent / "numbered"


class ShippedDeals(NamedTuple):
    seeds: list[int]  # of deals 1, 2 and so on
    sequel: Stretch  # where counting goes on from


def file_of(rule_choice: RuleChoice) -> Path:
    return FOLDER / f"{rule_choice.preset}-draw-{rule_choice.draw}.json"


@cache
def shipped_deals(rule_choice: RuleChoice) -> ShippedDeals:
    """A file lists the seeds below `below` that were left open, and the won or the lost ones."""
    if not (path := file_of(rule_choice)).exists():
        return ShippedDeals([], Stretch(0, 1))
    listed = json.loads(path.read_text(encoding="utf-8"))
    won = listed.get("won") or sorted(
        {*range(listed["below"])} - {*listed["lost"], *listed["open"]}
    )
    return ShippedDeals(won, Stretch(listed["below"], len(won) + 1))
