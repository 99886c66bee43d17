"""What grades and fair games cost, and whether the grades predict who wins."""

from collections import defaultdict
from itertools import islice, pairwise
from statistics import mean

import canfield as cf
from bench.figures import Row, Section, noted, require
from bench.turns import Job, in_turns
from canfield._fair.difficulty import BANDS

GAMES = 2000


def measure() -> Section:
    rows = {rules: _row(rules) for rules in ("demon", "canfield")}
    strong = cf.survey(range(GAMES), rules="demon", player="strong", verify=True)
    require(strong.interval[0] >= 0.5, "the strong player wins half of demon's deals")
    return rows


def _row(rules: str) -> Row:
    costs = in_turns(
        {
            function: Job("call_for_each", deals, {"function": function, "rules": rules})
            for function, deals in (("difficulty", 1000), ("play_fair", 300))
        }
    )
    games = defaultdict(list)
    for deal in islice(cf.winnable_deals(rules=rules), GAMES):
        band = cf.difficulty(deal.position, rules=rules).band
        games[band].append(cf.play_fair(deal.position, rules=rules).won)
    wins = {band: mean(games[band]) for band in BANDS}
    require(all(a > b for a, b in pairwise(wins.values())), "each band is won less than the last")
    return {
        **{name: row["seconds"] for name, row in costs.items()},
        **{f"{band} share": noted(len(games[band]) / GAMES) for band in BANDS},
        **{f"{band} won": noted(wins[band]) for band in BANDS},
    }
