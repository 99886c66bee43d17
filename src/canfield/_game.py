"""Playing and checking games in the reference engine."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from canfield._cards import PACK_SIZE
from canfield._engine import Piles
from canfield._errors import IllegalMoveError
from canfield._moves import MOVE_CODES, MOVES, Move, move_codes
from canfield._position import Position, check_reachable, from_row, to_row
from canfield._rules import Rules, as_rules


class Game:
    """A game in progress, under any rules."""

    def __init__(self, position: Position, *, rules: Rules | str = "canfield") -> None:
        self._rules = as_rules(rules)
        check_reachable(position, self._rules)
        self._start = position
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
        return [move for code, move in enumerate(MOVES) if not self._piles.refusal(code)]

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

    @cached_property
    def _piles(self) -> Piles:
        """By replay, which needs no rules for running backwards, and serves older pickles too."""
        piles = _lay_out(self._start, self._rules)
        for move in self._moves:
            piles.play(MOVE_CODES[move])
        return piles

    def __str__(self) -> str:
        return str(self.position)

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()


@dataclass(frozen=True, kw_only=True, slots=True)
class Check:
    """What `verify` found. It is true only if every move is legal and the game is won.

    Attributes:
        legal: Whether every move is legal.
        index: The first illegal move, counted from 0 with draws included, or None.
        reason: Why the check failed, or None if it passed.
        position: The position before the illegal move, or else the last one.
    """

    legal: bool
    index: int | None
    reason: str | None
    position: Position

    def __bool__(self) -> bool:
        return self.reason is None


def verify(
    position: Position, moves: Iterable[Move | str] | str, *, rules: Rules | str = "canfield"
) -> Check:
    """Replay moves, given as `Move` objects, strings or one text, in the reference engine."""
    piles = _lay_out(position, as_rules(rules))
    for index, code in enumerate(move_codes(moves)):
        if refusal := piles.refusal(code):
            reason = f"move {index + 1}: {refusal}"
            return Check(legal=False, index=index, reason=reason, position=_position_of(piles))
        piles.play(code)
    cards_up = piles.cards_up()
    unfinished = f"the game isn't won, with {cards_up} of {PACK_SIZE} cards on the foundations"
    return Check(
        legal=True,
        index=None,
        reason=unfinished if cards_up < PACK_SIZE else None,
        position=_position_of(piles),
    )


def _position_of(piles: Piles) -> Position:
    return from_row(piles.row(), piles.redeals)


def _lay_out(position: Position, rules: Rules) -> Piles:
    check_reachable(position, rules)
    return Piles(to_row(position), position.redeals, rules)
