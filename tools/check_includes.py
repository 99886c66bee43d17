"""Check that each folder of the core includes only from the folders that it builds on."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

CORE = Path(__file__).parents[1] / "src" / "cpp"

# For each folder, those that it may include from, besides whatever they may. Lowest first.
BUILDS_ON = {
    "support": [],
    "rules": ["support"],
    "dealing": ["rules"],
    "packed": ["rules"],
    "reductions": ["packed"],
    "games": ["reductions"],
    "search": ["games"],
    "proof": ["search"],
    "literal": ["rules", "reductions/safe_moves.h", "reductions/switches.h"],
    "solver": ["search", "literal"],
    "analysis": ["solver"],
    "fair": ["solver"],
    "c": ["analysis", "fair", "dealing", "canfield.h"],
    "python": ["analysis", "fair", "proof", "dealing"],
}


def within_reach(layer: str) -> set[str]:
    return {layer}.union(*map(within_reach, BUILDS_ON.get(layer, [])))


def faults(core: Path) -> Iterator[str]:
    for path in sorted(path for path in core.rglob("*") if path.is_file()):
        name = path.relative_to(core)
        if (layer := name.parts[0]) not in BUILDS_ON:
            yield f"{name} is in no layer"
            continue
        for header in re.findall(r'^#include "(.*)"', path.read_text(), re.MULTILINE):
            if ".." in header or not {header, header.partition("/")[0]} & within_reach(layer):
                yield f"{name} may not include {header}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(CORE)) or None)
