"""Playing and checking games in the reference engine."""

import copy
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from canfield._core.native import EncodedLine, Found, Moves, Snapshot, dealt, decode_line
from canfield._errors import IllegalMoveError, InputError, ReplayError, located, quote
from canfield._input.moves import Line, line_of
from canfield._input.seeds import seed_in
from canfield._model import engine
from canfield._model.cards import MOVE_CODES, MOVES, PACK_SIZE, TARGETS, Move
from canfield._model.dealing import Seed, deal
from canfield._model.position import Position, View, check_reachable, filled, from_row
from canfield._model.rules import Rules
from canfield._model.terms import DEFAULT, Terms
from canfield._pickles import public, public_record

_OTHER_DEAL = "these moves say that they are for another position"


@public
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
        return from_row(self._piles.row(), self._piles.redeals)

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
        _play(self._piles, move := Move(move), len(self._moves) + 1)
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
        attributes, usual = vars(self) | {"_moves": self._moves.copy()}, super().__getstate__()
        attributes.pop("_piles", None)
        return attributes, usual[1] if isinstance(usual, tuple) else {}

    @cached_property
    def _piles(self) -> engine.Piles:
        """By replay, which needs no rules for running backwards."""
        piles = Snapshot.of(self._start).piles(self._rules)
        piles.cards_up_after(map(MOVE_CODES.__getitem__, self._moves))
        return piles

    def __str__(self) -> str:
        return str(self.position)

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()


def _play(piles: engine.Piles, move: Move, number: int) -> None:
    if refusal := piles.refusal(MOVE_CODES[move]):
        raise IllegalMoveError(f"move {number}: {refusal}")
    piles.play(MOVE_CODES[move])


def snapshots_after(start: Snapshot, moves: Iterable[Move], rules: Rules) -> Iterator[Snapshot]:
    piles = start.piles(rules)
    for number, move in enumerate(moves, start=1):
        _play(piles, move, number)
        yield Snapshot(piles.row(), piles.redeals)


def positions_after(position: Position, moves: Iterable[Move], rules: Rules) -> Iterator[Position]:
    return map(Snapshot.position, snapshots_after(Snapshot.of(position), moves, rules))


def after_each_move(start: Snapshot, rules: Rules) -> dict[Move, Snapshot]:
    moves = map(MOVES.__getitem__, start.piles(rules).legal_moves())
    return {move: next(snapshots_after(start, [move], rules)) for move in moves}


def playable(source: Position | Seed, terms: Terms, dealer: Any = dealt) -> tuple[Position, Rules]:
    """The position itself or the deal of a seed, and the rules that hold, which must allow it.

    A check gives `deal` as the dealer, as it must not rest on the core.
    """
    if isinstance(source, Position):
        if source.rules:
            terms, source = terms.with_those_of(source), replace(source, rules=None)
        check_reachable(source, terms.rules)
        return source, terms.rules
    is_typed_seed = isinstance(source, str) and terms.scheme == "pysol"
    if hasattr(source, "__len__") and not is_typed_seed and getattr(source, "ndim", 1) > 0:
        raise InputError(
            f"expected a Position or a seed, not {quote(source)}; see Position.parse, "
            'Position.from_dict, Position.from_pack, load and scheme="pysol"'
        )
    return dealer(source, scheme=terms.scheme), terms.rules


def playable_view(view: View | Position | Seed, terms: Terms) -> tuple[View, Rules]:
    """The same for a view. Of a position or a seed, it is what a player has seen."""
    if isinstance(view, Mapping) or (isinstance(view, str) and terms.scheme != "pysol"):
        advice = "see View.parse and View.from_dict"
        raise InputError(f"expected a View, a Position or a seed, not {quote(view)}; {advice}")
    position, rules = playable(filled(view) if isinstance(view, View) else view, terms)
    return view if isinstance(view, View) else position.view(), rules


@public_record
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


class Finding(NamedTuple):
    """What the engine's `replay` gives."""

    cards_up: int
    played: int
    fault: int
    move: int
    card_in_the_way: int

    def reason(self, rules: Rules) -> str | None:
        if not self.fault:
            return why_unfinished(self.cards_up)
        card, target = divmod(self.move, TARGETS)
        words = engine.in_words(self.fault, card, self.card_in_the_way, target, rules.passes)
        return f"move {self.played + 1}: {words}"


def why_unfinished(cards_up: int) -> str | None:
    unfinished = f"the game isn't won, with {cards_up} of {PACK_SIZE} cards on the foundations"
    return None if cards_up == PACK_SIZE else unfinished


def verify(
    position: Position | int | str,
    moves: Iterable[Move | str] | str,
    *,
    rules: Rules | str = DEFAULT,
    scheme: str = DEFAULT,
    supply_turns: bool = False,
) -> Check:
    """Replay moves in the reference engine. From the seed to the last card, this is plain Python.

    Args:
        position: A position, or a seed of `scheme`.
        moves: `Move` objects, strings or one text.
        rules: Rules, or the name of a preset. Unless you give them, the text of the moves may.
        supply_turns: If there is no draw or redeal among the moves, make those that they need.
            Otherwise, redeal where they draw from an empty stock.
    """
    return check_line(position, line_of(moves), Terms.of(rules, scheme), supply_turns)


def check_line(source: Position | Seed, line: Line, terms: Terms, supply_turns: bool) -> Check:
    position, rules, is_meant = _settled(source, line, terms)
    if not is_meant:
        return Check(legal=False, index=0, reason=_OTHER_DEAL, position=position, rules=rules)
    piles, start = engine.Piles(b"", 0, rules), Snapshot.of(position)
    found = Finding(*engine.replay(piles, *start, line.codes, len(line.codes), supply_turns))
    if found.fault and supply_turns:  # take back the turns that were made for the illegal move
        engine.replay(piles, *start, line.codes, found.played, supply_turns)
    index, end = found.played if found.fault else None, from_row(piles.row(), piles.redeals)
    reason = found.reason(rules)
    return Check(legal=not found.fault, index=index, reason=reason, position=end, rules=rules)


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
    position, rules = playable(source, terms, deal)
    return position, rules, all(each == position for each in meant)


def replayed(found: Found, start: Snapshot, rules: Rules) -> Moves:
    """The moves that the core found. They must be legal, and do just what it claims for them."""
    cards, is_won = start.piles(rules).cards_up_after(found.line), found.verdict == "won"
    if not cards or cards != getattr(found, "cards", cards) or is_won != (cards == PACK_SIZE):
        raise replay_error(start, found.line, rules)
    return decode_line(found.line)


def replay_error(start: Snapshot, line: EncodedLine, rules: Rules) -> ReplayError:
    reason = verify(position := start.position(), decode_line(line), rules=rules).reason
    return ReplayError(position.to_text(), str(rules), reason)
