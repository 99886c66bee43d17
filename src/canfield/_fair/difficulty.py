"""Grading a deal by how often a fair player wins it."""

from dataclasses import asdict, dataclass

from canfield._core.engines import make_grader
from canfield._core.limits import Count, Limits, Size
from canfield._dealing.schemes import playable
from canfield._errors import InputError
from canfield._position import Position
from canfield._replay import Snapshot
from canfield._rules import Rules
from canfield._solve import solve
from canfield._support.checks import one_of, quote
from canfield._terms import DEFAULT, Terms

GAMES = 50
_LEAST_WINS = {"easy": 40, "medium": 10, "hard": 1, "expert": 0}
BANDS = tuple(_LEAST_WINS)


@dataclass(frozen=True, kw_only=True, slots=True)
class Difficulty:
    """A program's measure, not tested on people. It is repeatable within a version.

    Attributes:
        score: The share of its games that the quick fair player did not win, from 0 to 1.
        band: "easy" up to 0.2, "medium" up to 0.8, "hard" below 1, and "expert" at 1. But it is
            "lost" if nobody could win, and "unknown" if a limit left that open.
    """

    score: float
    band: str


def difficulty(
    position: Position | int | str,
    *,
    rules: Rules | str = DEFAULT,
    scheme: str = DEFAULT,
    max_nodes: Count | None = None,
    timeout: float | None = None,
    memory: Size | None = None,
) -> Difficulty:
    """Grade a position, or the deal of a seed, by 50 games of the quick fair player.

    If it wins none, the position is solved, to tell "expert" from "lost". The limits are for that.
    """
    position, rules = playable(position, Terms.of(rules, scheme))
    limits = Limits.checked(max_nodes, timeout, memory)
    wins = make_grader(rules, GAMES).wins(*Snapshot.of(position))
    if wins or (solved := solve(position, rules=rules, **asdict(limits))):
        return grade_of(wins)
    return Difficulty(score=1.0, band=solved.verdict.value)


def grade_of(wins: int) -> Difficulty:
    band = next(band for band, least in _LEAST_WINS.items() if wins >= least)
    return Difficulty(score=(GAMES - wins) / GAMES, band=band)


def as_band(name: object) -> str:
    if not isinstance(name, str) or name not in BANDS:
        raise InputError(f"unknown difficulty {quote(name)}; choose {one_of(BANDS)}")
    return name
