"""The deals that a run solves, and under what."""

from __future__ import annotations

import json
from dataclasses import dataclass
from importlib import resources
from typing import Any

from canfield._core.limits import DEFAULT_LIMITS, Limits
from canfield._dealing.schemes import SCHEMES
from canfield._dealing.seeds import SeedRange
from canfield._errors import InputError
from canfield._rules import PRESETS, Rules

STANDARD_DEALS = 20_000
RESTRICTED_RUNS_DEALS = 5000
FEW_PASSES_DEALS = 1000
# Under restricted rules, a few deals would otherwise take most of the time.
RESTRICTED_NODES = 1_000_000

HardDeals = dict[int, bool]  # whether each seed of the solvitaire scheme is won


@dataclass(frozen=True)
class Work:
    rules: Rules
    scheme: str
    seeds: SeedRange | HardDeals
    limits: Limits = DEFAULT_LIMITS

    def identity(self) -> dict[str, Any]:
        """What two runs must share to be compared."""
        return {
            "rules": self.rules.to_dict(),
            "scheme": self.scheme,
            "seeds": self.seeds.bounds() if isinstance(self.seeds, SeedRange) else "hard",
            "max_nodes": self.limits.max_nodes,
        }


def standard_run(rules: Rules, scheme: str) -> tuple[SeedRange, int | None]:
    """Its seeds and its cap on nodes, which make it take some seconds."""
    seeds = SCHEMES[scheme].plain_seeds
    if rules.passes is not None:
        return SeedRange(seeds[:FEW_PASSES_DEALS]), RESTRICTED_NODES
    if rules.runs != "any":
        return SeedRange(seeds[:RESTRICTED_RUNS_DEALS]), RESTRICTED_NODES
    return SeedRange(seeds[:STANDARD_DEALS]), None


def hard_deals(rules: Rules, scheme: str) -> HardDeals:
    if scheme != "solvitaire":
        raise InputError(f"the hard deals are of the solvitaire scheme, not {scheme}")
    if rules not in PRESETS.values():
        raise InputError(f"there are hard deals for each preset, but none for {rules}")
    stored = resources.files(__package__).joinpath("hard_deals.json").read_bytes()
    seeds = json.loads(stored)[str(rules)]
    return {seed: seed in seeds["won"] for seed in sorted(seeds["won"] + seeds["lost"])}
