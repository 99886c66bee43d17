"""The way to the compiled code: choosing a build, making its engines, and reading their lines."""

from __future__ import annotations

import os
import sys
from collections.abc import Hashable, Sequence
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, cast

from canfield._core.limits import DEFAULT_LIMITS, Limits, measured
from canfield._errors import InputError, one_of, quote
from canfield._model.cards import MOVES, Move
from canfield._model.dealing import Seed, check_seed, generator_of
from canfield._model.position import Position, from_row, to_row
from canfield._model.rules import Rules
from canfield._support.values import chosen, random_seed

if TYPE_CHECKING:
    from canfield._core import _portable
    from canfield._model.engine import Piles

# The verdicts, as the core numbers them in arrays and names them singly.
UNKNOWN, WON, LOST = range(3)
VERDICT_NAMES = ("unknown", "won", "lost")
STRENGTHS = ("quick", "strong")
LimitName: TypeAlias = Literal["nodes", "time", "memory"]
# The last is for memory that the limit allowed but the machine did not have.
LIMIT_NAMES: tuple[LimitName | None, ...] = (None, "nodes", "time", "memory", "memory")
STARVED = 4
BLOCK_SIZE = 4096
_MOST_NODES = 2**63 - 1

Found: TypeAlias = "_portable.Found"
Moves: TypeAlias = tuple[Move, ...]
EncodedLine: TypeAlias = bytes | memoryview  # a record of 16 bits for each move that is no draw


class Block(NamedTuple):
    """Up to BLOCK_SIZE deals, as the core takes them."""

    form: str  # "rows", "packs", or the scheme of seeds of 64 bits
    items: bytes
    redeals: Sequence[int] = ()  # none for fresh deals


class Snapshot(NamedTuple):
    """One position, as the core and the reference engine take it."""

    row: bytes
    redeals: int = 0

    @classmethod
    def of(cls, position: Position) -> Snapshot:
        return cls(to_row(position), position.redeals)

    def piles(self, rules: Rules) -> Piles:
        """In the compiled form of the reference engine."""
        return cast("Piles", _compiled("engine").Piles(*self, rules))

    def position(self) -> Position:
        return from_row(*self)


@cache
def _compiled(name: str) -> Any:
    """None is loaded until it is needed, so `verify` runs where there is no compiled code."""
    return import_module(f"{__package__}._{name}")


@cache
def available_builds() -> tuple[str, ...]:
    """The builds that are installed and run on this processor, the fastest last."""
    builds = ("portable", "tuned") if _compiled("processor").RUNS_TUNED_BUILD else ("portable",)
    return tuple(build for build in builds if find_spec(f"{__package__}._{build}"))


def chosen_build() -> str:
    if not (builds := available_builds()):
        raise InputError("this copy was built for another processor; install it with pip")
    if (build := os.environ.get("CANFIELD_BUILD") or builds[-1]) not in builds:
        raise InputError(f"CANFIELD_BUILD must be {one_of(builds)} here, not {quote(build)}")
    return build


def core() -> Any:
    return _compiled(chosen_build())


# For dealing and notation, which take less time than choosing a build again would.
first_core = cache(core)


def dealt_row(seed: Seed, scheme: str) -> bytes:
    """The deal of a checked seed, by the core's dealer."""
    if scheme == "pysol":
        is_microsoft, seed = generator_of(seed)
        if not is_microsoft:
            words = [seed >> shift & 0xFFFFFFFF for shift in range(0, seed.bit_length(), 32)]
            return bytes(first_core().twister_row(words))
        scheme = "microsoft"
    return bytes(first_core().rows_of((scheme, int(seed).to_bytes(8, sys.byteorder), ())))


def dealt(seed: object, scheme: str) -> Position:
    """As `deal`, but several times as fast."""
    return from_row(dealt_row(check_seed(seed, scheme), scheme))


def decode_line(line: EncodedLine) -> Moves:
    return tuple(first_core().moves_of(line, MOVES))


def text_of_line(line: EncodedLine, gap: str = " ") -> str:
    return str(first_core().text_of(line, gap))


def make_solver(
    rules: Rules,
    limits: Limits = DEFAULT_LIMITS,
    best_score: bool = False,
    tidy: bool = True,
    without: Sequence[str] = (),
) -> _portable.Solver:
    """`without` names techniques to switch off, for tests and ablations."""
    budget = min(limits.max_nodes or _MOST_NODES, _MOST_NODES), limits.timeout
    settings = *budget, min(limits.memory, sys.maxsize), best_score, tidy, tuple(without)
    return cast("_portable.Solver", _engine_of(core().Solver, rules, *settings))


def make_player(rules: Rules, strength: str, seed: int = 0) -> _portable.Player:
    is_strong = chosen(strength, STRENGTHS, "player") == "strong"
    return cast("_portable.Player", _engine_of(core().Player, rules, is_strong, random_seed(seed)))


def make_grader(rules: Rules, games: int) -> _portable.Grader:
    return cast("_portable.Grader", _engine_of(core().Grader, rules, games))


def make_referees(rules: Rules, threads: int) -> list[_portable.Referee]:
    """Each thread replays its deals in the compiled reference engine, on piles of its own."""
    return [core().Referee(_compiled("engine"), Snapshot(b"").piles(rules)) for _ in range(threads)]


def core_rules(rules: Rules) -> Any:
    return core().Rules(**rules.to_dict())


def share_memory(threads: int = 1) -> None:
    """Tell the searches how much there is for them all."""
    _, free_memory = measured()
    _memory_account(core()).set_free_memory(free_memory, threads)


@lru_cache  # an engine holds only settings, and making one takes as long as an easy deal
def _engine_of(kind: Any, rules: Rules, *settings: Hashable) -> Any:
    # Only a long search needs much memory, so a short one never pays to measure it.
    return kind(core_rules(rules), _memory_account(core()), share_memory, *settings)


@cache
def _memory_account(module: Any) -> Any:
    return module.MemoryAccount()


if hasattr(os, "register_at_fork"):  # the parent's threads would never repay their loans
    os.register_at_fork(after_in_child=_memory_account.cache_clear)
    os.register_at_fork(after_in_child=_engine_of.cache_clear)
