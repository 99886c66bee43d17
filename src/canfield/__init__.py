"""Decide Canfield (Demon) solitaire deals.

>>> import canfield as cf
>>> print(cf.solve(1, rules="demon", scheme="solvitaire").verdict)
won
"""

from importlib import import_module
from typing import TYPE_CHECKING

from canfield._analysis.analyse import Analysis, analyse
from canfield._analysis.review import Review, review
from canfield._analysis.shortest import Shortest, shortest
from canfield._cards import Card
from canfield._certificates import CertificateCheck, certify, check_certificate
from canfield._dealing.schemes import deal
from canfield._errors import (
    CanfieldError,
    IllegalMoveError,
    InputError,
    NoCertificateError,
    ReplayError,
    StoreWarning,
    UndecidedError,
)
from canfield._fair.difficulty import Difficulty, difficulty
from canfield._fair.hint import FairHint, fair_hint
from canfield._fair.play import FairGame, play_fair
from canfield._files.reading import load
from canfield._game import Check, Game, verify
from canfield._moves import Move
from canfield._position import Position
from canfield._rules import Rules
from canfield._solve import Result, Score, Verdict, best_score, solve
from canfield._summary import Summary
from canfield._support import version as _version
from canfield._view import View

__version__ = _version.VERSION

__all__ = [
    "Analysis",
    "Batch",
    "CanfieldError",
    "Card",
    "CertificateCheck",
    "Chances",
    "Check",
    "Checks",
    "Difficulty",
    "FairGame",
    "FairHint",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Move",
    "NoCertificateError",
    "Position",
    "ReplayError",
    "Result",
    "Review",
    "Rules",
    "Score",
    "Shortest",
    "StoreWarning",
    "Summary",
    "UndecidedError",
    "Verdict",
    "View",
    "WinnableDeal",
    "analyse",
    "best_score",
    "certify",
    "chances",
    "check_certificate",
    "check_many",
    "deal",
    "deal_many",
    "difficulty",
    "fair_hint",
    "load",
    "play_fair",
    "review",
    "shortest",
    "solve",
    "solve_many",
    "survey",
    "verify",
    "verify_many",
    "winnable_deals",
]

if TYPE_CHECKING:
    from canfield._batch import Batch, deal_many, solve_many
    from canfield._checks import Checks, check_many, verify_many
    from canfield._fair.chances import Chances, chances
    from canfield._libraries.numbering import WinnableDeal, winnable_deals
    from canfield._surveys.run import survey
else:
    # These need NumPy, which takes longer to import than all the rest.
    _LAZY_NAMES = {
        "_batch": ("Batch", "deal_many", "solve_many"),
        "_checks": ("Checks", "check_many", "verify_many"),
        "_fair.chances": ("Chances", "chances"),
        "_libraries.numbering": ("WinnableDeal", "winnable_deals"),
        "_surveys.run": ("survey",),
    }

    def __getattr__(name: str) -> object:
        for module, names in _LAZY_NAMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
