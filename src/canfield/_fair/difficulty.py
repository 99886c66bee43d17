"""Grading a deal by how often a fair player wins it."""

from dataclasses import dataclass

from canfield._core.engines import make_grader
from canfield._dealing.schemes import playable_position
from canfield._errors import InputError
from canfield._position import Position
from canfield._replay import Snapshot
from canfield._rules import Rules, as_rules
from canfield._support.checks import one_of, quote

GAMES = 50
_LEAST_WINS = {"easy": 40, "medium": 10, "hard": 1, "expert": 0}
BANDS = tuple(_LEAST_WINS)


@dataclass(frozen=True, kw_only=True, slots=True)
class Difficulty:
    """A program's measure, not tested on people. It is repeatable within a version.

    Attributes:
        score: The share of its games that the quick fair player did not win, from 0 to 1.
        band: "easy" up to 0.2, "medium" up to 0.8, "hard" below 1, and "expert" at 1.
    """

    score: float
    band: str


def difficulty(
    position: Position | int | str, *, rules: Rules | str = "canfield", scheme: str = "canfield"
) -> Difficulty:
    """Grade a position, or the deal of a seed, by 50 games of the quick fair player.

    A lost position is never won, so it is "expert" too. Only `solve` tells the two apart.
    """
    rules = as_rules(rules)
    position = playable_position(position, scheme, rules)
    return grade_of(make_grader(rules, GAMES).wins(*Snapshot.of(position)))


def grade_of(wins: int) -> Difficulty:
    band = next(band for band, least in _LEAST_WINS.items() if wins >= least)
    return Difficulty(score=(GAMES - wins) / GAMES, band=band)


def as_band(name: object) -> str:
    if not isinstance(name, str) or name not in BANDS:
        raise InputError(f"unknown difficulty {quote(name)}; choose {one_of(BANDS)}")
    return name
