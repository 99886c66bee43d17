"""The way to the core: choosing a build, making its engines, and reading their lines."""

from __future__ import annotations

import os
import sys
from collections.abc import Hashable, Sequence
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from canfield._core.limits import DEFAULT_LIMITS, Limits
from canfield._errors import InputError
from canfield._moves import MAX_MOVES, MOVES, Move
from canfield._rules import Rules
from canfield._support.checks import one_of, quote, random_seed

if TYPE_CHECKING:
    from canfield._core._portable import Grader, MemoryAccount, Player, Solver

# The verdicts, as the core numbers them in arrays and names them singly.
UNKNOWN, WON, LOST = range(3)
VERDICT_NAMES = ("unknown", "won", "lost")
STRENGTHS = ("quick", "strong")
LimitName: TypeAlias = Literal["nodes", "time", "memory"]
# The last is for memory that the limit allowed but the machine did not have.
LIMIT_NAMES: tuple[LimitName | None, ...] = (None, "nodes", "time", "memory", "memory")
STARVED = 4
BLOCK_SIZE = 4096


class Block(NamedTuple):
    """Up to BLOCK_SIZE deals, as the core takes them."""

    form: str  # "rows", "packs", or the scheme of seeds of 64 bits
    items: bytes
    redeals: Sequence[int] = ()  # none for fresh deals


@cache
def available_builds() -> tuple[str, ...]:
    """The builds that are installed and run on this processor, the fastest last."""
    from canfield._core._processor import RUNS_TUNED_BUILD

    builds = ("portable", "tuned") if RUNS_TUNED_BUILD else ("portable",)
    return tuple(build for build in builds if find_spec(f"canfield._core._{build}"))


def chosen_build() -> str:
    if not (builds := available_builds()):
        raise InputError("this copy was built for another processor; install it with pip")
    if (build := os.environ.get("CANFIELD_BUILD") or builds[-1]) not in builds:
        raise InputError(f"CANFIELD_BUILD must be {one_of(builds)} here, not {quote(build)}")
    return build


def core() -> Any:
    return import_module(f"canfield._core._{chosen_build()}")


@cache
def first_core() -> Any:
    """For dealing and notation, which take less time than choosing a build again would."""
    return core()


def core_rules(rules: Rules) -> Any:
    return core().Rules(**{name: getattr(rules, name) for name in Rules.__slots__})


def rows_of(block: Block) -> bytes:
    rows: bytes = first_core().rows_of(block)
    return rows


def decode_line(line: Sequence[int]) -> tuple[Move, ...]:
    """`line` is a buffer of 16-bit records, as the core gives it."""
    moves: tuple[Move, ...] = first_core().moves_of(line, MOVES)
    return moves


def text_of_line(line: Sequence[int], gap: str = " ") -> str:
    text: str = first_core().text_of(line, gap)
    return text


def read_list(listed: str) -> object | None:
    """The inside of a JSON list, in a form for `check_all`, if its moves are plain."""
    line: object = first_core().read_list(listed, MAX_MOVES)
    return line


def make_solver(
    rules: Rules,
    limits: Limits = DEFAULT_LIMITS,
    *,
    best_score: bool = False,
    tidy: bool = True,
    without: Sequence[str] = (),
) -> Solver:
    """`without` names techniques to switch off, for tests and ablations."""
    solver: Solver = _make(
        "Solver",
        rules,
        max_nodes=min(limits.max_nodes or sys.maxsize, sys.maxsize),
        seconds=limits.timeout,
        memory=min(limits.memory, sys.maxsize),
        best_score=best_score,
        tidy=tidy,
        without=tuple(without),
    )
    return solver


def make_player(rules: Rules, strength: str, seed: int = 0) -> Player:
    strong, seed = as_strength(strength) == "strong", random_seed(seed)
    player: Player = _make("Player", rules, strong=strong, seed=seed)
    return player


def make_grader(rules: Rules, games: int) -> Grader:
    grader: Grader = _make("Grader", rules, games=games)
    return grader


def as_strength(name: object) -> str:
    if not isinstance(name, str) or name not in STRENGTHS:
        raise InputError(f"unknown player {quote(name)}; choose {one_of(STRENGTHS)}")
    return name


def _make(engine: str, rules: Rules, **settings: Hashable) -> Any:
    return _engine_of(core(), engine, rules, **settings)


@lru_cache  # an engine holds only settings, and making one takes as long as an easy deal
def _engine_of(module: Any, engine: str, rules: Rules, **settings: Hashable) -> Any:
    if engine != "Grader":
        settings["account"] = memory_account(module)
    return getattr(module, engine)(core_rules(rules), **settings)


@cache
def memory_account(module: Any) -> MemoryAccount:
    account: MemoryAccount = module.MemoryAccount()
    return account


if hasattr(os, "register_at_fork"):  # the parent's threads would never repay their loans
    os.register_at_fork(after_in_child=memory_account.cache_clear)
    os.register_at_fork(after_in_child=_engine_of.cache_clear)
