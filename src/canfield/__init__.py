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

__all__ = [  # noqa: RUF022 (they are in the order of their jobs)
    "Card", "Move", "Position", "View", "Rules", "deal", "load", "Game", "Check", "verify",
    "Verdict", "Result", "solve", "Score", "best_score", "Shortest", "shortest",
    "Analysis", "analyse", "Review", "review", "CertificateCheck", "certify", "check_certificate",
    "FairGame", "play_fair", "FairHint", "fair_hint", "Difficulty", "difficulty",
    "Batch", "deal_many", "solve_many", "Checks", "check_many", "verify_many", "Chances", "chances",
    "Summary", "survey", "WinnableDeal", "winnable_deals",
    "CanfieldError", "InputError", "IllegalMoveError", "UndecidedError", "NoCertificateError",
    "ReplayError", "StoreWarning",
]  # fmt: skip

if TYPE_CHECKING:
    from canfield._batches.batch import Batch, deal_many, solve_many
    from canfield._batches.chances import Chances, chances
    from canfield._batches.checks import Checks, check_many, verify_many
    from canfield._batches.summary import Summary
    from canfield._libraries.winnable import WinnableDeal, winnable_deals
    from canfield._surveys.run import survey
else:

    def __getattr__(name: str) -> object:
        """Those above need NumPy, which takes longer to import than all the rest."""
        lazy = "_batches.batch _batches.checks _batches.chances _libraries.winnable _surveys.run"
        for module in lazy.split() if name in __all__ else ():
            if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                return globals().setdefault(name, found)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
