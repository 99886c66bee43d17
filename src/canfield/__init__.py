"""Decide Canfield (Demon) solitaire deals.

>>> import canfield as cf
>>> print(cf.solve(1, rules="demon", scheme="solvitaire").verdict)
won
"""

from importlib import import_module
from typing import TYPE_CHECKING

from canfield._errors import (
    CanfieldError,
    IllegalMoveError,
    InputError,
    NoCertificateError,
    ReplayError,
    StoreWarning,
    UndecidedError,
)
from canfield._input.files import load
from canfield._model.cards import Card, Move
from canfield._model.dealing import deal
from canfield._model.position import Position, View
from canfield._model.rules import Rules
from canfield._solver.analysis import Analysis, Review, analyse, review
from canfield._solver.certificates import CertificateCheck, certify, check_certificate
from canfield._solver.fair import Difficulty, FairGame, FairHint, difficulty, fair_hint, play_fair
from canfield._solver.game import Check, Game, verify
from canfield._solver.solve import Result, Score, Shortest, Verdict, best_score, shortest, solve
from canfield._support import VERSION

__version__ = VERSION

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
    from canfield._batches.batch import Batch, deal_many, solve_many
    from canfield._batches.chances import Chances, chances
    from canfield._batches.checks import Checks, check_many, verify_many
    from canfield._batches.summary import Summary
    from canfield._libraries.winnable import WinnableDeal, winnable_deals
    from canfield._surveys.run import survey
else:
    # These need NumPy, which takes longer to import than all the rest.
    _LAZY_NAMES = {
        "_batches.batch": ("Batch", "deal_many", "solve_many"),
        "_batches.checks": ("Checks", "check_many", "verify_many"),
        "_batches.chances": ("Chances", "chances"),
        "_batches.summary": ("Summary",),
        "_libraries.winnable": ("WinnableDeal", "winnable_deals"),
        "_surveys.run": ("survey",),
    }

    def __getattr__(name: str) -> object:
        for module, names in _LAZY_NAMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
