"""Playing and checking games in the reference engine."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from canfield import _engine
from canfield._cards import PACK_SIZE
from canfield._dealing.schemes import Seed, deal, playable
from canfield._engine_compiled import Piles
from canfield._errors import IllegalMoveError, InputError
from canfield._formats.tables import seed_in
from canfield._moves import MOVE_CODES, MOVES, TARGETS, Line, Move, line_of
from canfield._position import Position, from_row, to_row
from canfield._rules import Rules
from canfield._support.checks import located
from canfield._support.pickles import with_later_fields
from canfield._terms import DEFAULT, Terms

_OTHER_DEAL = "these moves say that they are for another position"


class Game:
    """A game in progress under any rules, from a position or from a seed of `scheme`."""

    def __init__(
        self, position: Position | int | str, *, rules: Rules | str = DEFAULT, scheme: str = DEFAULT
    ) -> None:
        self._start, self._rules = playable(position, Terms.of(rules, scheme))
        self._moves: list[Move] = []

    @property
    def rules(self) -> Rules:
        """The rules that it is played under."""
        return self._rules

    @property
    def position(self) -> Position:
        """Where the cards are now."""
        return _position_of(self._piles)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves made so far."""
        return tuple(self._moves)

    @property
    def is_won(self) -> bool:
        """Whether all 52 cards are up."""
        return self._piles.cards_up() == PACK_SIZE

    def legal_moves(self) -> list[Move]:
        """Every move that the rules allow now, however pointless."""
        return [MOVES[code] for code in self._piles.legal_moves()]

    def push(self, move: Move | str) -> None:
        """Make a move. An illegal one raises `IllegalMoveError` and changes nothing."""
        move = Move(move)
        if refusal := self._piles.refusal(MOVE_CODES[move]):
            raise IllegalMoveError(f"move {len(self._moves) + 1}: {refusal}")
        self._piles.play(MOVE_CODES[move])
        self._moves.append(move)

    def pop(self) -> Move:
        """Undo the last move and return it."""
        if not self._moves:
            raise IllegalMoveError("there is no move to undo")
        vars(self).pop("_piles", None)
        return self._moves.pop()

    def copy(self) -> Self:
        """A game at the same point, whose moves don't affect this one."""
        return copy.copy(self)

    def __getstate__(self) -> tuple[dict[str, Any], object]:
        """What a copy or a pickle takes, with the slots of any subclass."""
        attributes = vars(self) | {"_moves": self._moves.copy()}
        for cached in "_piles", "_table":  # the second is from version 0.1.0
            attributes.pop(cached, None)
        usual = super().__getstate__()
        return attributes, usual[1] if isinstance(usual, tuple) else {}

    @cached_property
    def _piles(self) -> Piles:
        """By replay, which needs no rules for running backwards, and serves older pickles too."""
        piles = Piles(to_row(self._start), self._start.redeals, self._rules)
        piles.cards_up_after(map(MOVE_CODES.__getitem__, self._moves))
        return piles

    def __str__(self) -> str:
        return str(self.position)

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()


def positions_after(position: Position, moves: Iterable[Move], rules: Rules) -> Iterator[Position]:
    game = Game(position, rules=rules)
    for move in moves:
        game.push(move)
        yield game.position


@with_later_fields
@dataclass(frozen=True, kw_only=True, slots=True)
class Check:
    """What `verify` found. It is true only if every move is legal and the game is won.

    Attributes:
        legal: Whether every move is legal.
        index: The first illegal move, counted from 0 among the moves given, draws too, or None.
        reason: Why the check failed, or None if it passed.
        position: The position before the illegal move, or else the last one.
        rules: The rules that the moves were checked under.
    """

    legal: bool
    index: int | None
    reason: str | None
    position: Position
    rules: Rules | None = None

    def __bool__(self) -> bool:
        return self.reason is None


def verify(
    position: Position | int | str,
    moves: Iterable[Move | str] | str,
    *,
    rules: Rules | str = DEFAULT,
    scheme: str = DEFAULT,
    supply_turns: bool = False,
) -> Check:
    """Replay moves in the reference engine, as plain Python.

    Args:
        position: A position, or a seed of `scheme`.
        moves: `Move` objects, strings or one text.
        rules: Rules, or the name of a preset. Unless you give them, the text of the moves may.
        scheme: How a seed becomes a deal.
        supply_turns: If there is no draw or redeal among the moves, make those that they need.
            Otherwise, redeal where they draw from an empty stock.
    """
    return check_line(position, line_of(moves), Terms.of(rules, scheme), supply_turns)


def check_line(source: Position | Seed, line: Line, terms: Terms, supply_turns: bool) -> Check:
    position, rules, is_meant = _settled(source, line, terms)
    if not is_meant:
        return Check(legal=False, index=0, reason=_OTHER_DEAL, position=position, rules=rules)
    start, codes, finding = (to_row(position), position.redeals), line.codes, [0] * 4
    piles = _engine.Piles(*start, rules)
    _engine.replay(piles, *start, codes, len(codes), supply_turns, finding)
    cards_up, played, fault, _ = finding
    reason = why_illegal(codes, finding, rules) if fault else why_unfinished(cards_up)
    if fault and supply_turns:  # take back the turns that were made for the illegal move
        _engine.replay(piles, *start, codes, played, supply_turns, finding)
    index, end = played if fault else None, _position_of(piles)
    return Check(legal=not fault, index=index, reason=reason, position=end, rules=rules)


def start_of_line(source: Position | Seed, line: Line, terms: Terms) -> tuple[Position, Rules]:
    position, rules, is_meant = _settled(source, line, terms)
    if not is_meant:
        raise InputError(_OTHER_DEAL)
    return position, rules


def _settled(source: Position | Seed, line: Line, terms: Terms) -> tuple[Position, Rules, bool]:
    """With whether the moves may be for it. They can't choose the deal of the caller's seed."""
    own, said = terms if isinstance(source, Position) else terms.with_scheme(), line.heading
    terms, meant = own.settled(said.terms, "the list of moves"), []
    with located("the deal that the moves are for"):
        if said.position is not None:
            meant.append(Position.from_dict(said.position))
            terms = terms.with_those_of(meant[0])
        if said.seed is not None:
            meant.append(deal(seed_in(said.seed), scheme=terms.scheme))
    position, rules = playable(source, terms)
    return position, rules, all(each == position for each in meant)


def why_illegal(line: Sequence[int], finding: Sequence[int], rules: Rules) -> str:
    """Word what `_engine.replay` found."""
    _, played, fault, other = finding
    card, target = divmod(line[played], TARGETS)
    return f"move {played + 1}: {_engine.in_words(fault, card, other, target, rules.passes)}"


def why_unfinished(cards_up: int) -> str | None:
    if cards_up == PACK_SIZE:
        return None
    return f"the game isn't won, with {cards_up} of {PACK_SIZE} cards on the foundations"


def _position_of(piles: Piles) -> Position:
    return from_row(piles.row(), piles.redeals)
