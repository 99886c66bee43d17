"""What each technique is worth: the nodes that a search takes without it."""

from typing import Any

import canfield as cf
from bench.private import solve_without, techniques

GENERAL_DEALS = 20_000
RESTRICTED_DEALS = 1000
# Without its relaxations the search would not finish.
MAX_NODES = 200_000

# For each technique of restricted rules, a game that leans on it.
LEANED_ON_BY = {
    "burial": cf.Rules.preset("casino"),
    "caution": cf.Rules.preset("pysol"),
    "dash": cf.Rules.preset("canfield", draw=1),
    "deadlocks": cf.Rules.preset("classic"),
    "easier_first": cf.Rules.preset("pysol"),
    "last_pass": cf.Rules.preset("demon", passes=3),
    "real_columns": cf.Rules.preset("classic"),
    "sleep_in_sweeps": cf.Rules.preset("rainfall"),
    "spare_passes": cf.Rules.preset("demon", passes=100),
    "sweep": cf.Rules.preset("demon", passes=3),
}


def _mean_nodes(rules: cf.Rules, deals: int, *without: str) -> float:
    return float(solve_without(range(deals), rules, MAX_NODES, *without).nodes.mean())


def measure(shrink: int) -> dict[str, Any]:
    def general(*without: str) -> dict[str, float]:
        return {
            preset: _mean_nodes(cf.Rules.preset(preset), GENERAL_DEALS // shrink, *without)
            for preset in ("demon", "canfield")
        }

    def restricted(technique: str) -> dict[str, str | float]:
        rules, deals = LEANED_ON_BY[technique], RESTRICTED_DEALS // shrink
        return {
            "rules": str(rules),
            "on": _mean_nodes(rules, deals),
            "off": _mean_nodes(rules, deals, technique),
        }

    return {
        "restricted": {name: restricted(name) for name in techniques("restricted")},
        "all_on": general(),
        "general": {name: general(name) for name in techniques("general")},
    }
