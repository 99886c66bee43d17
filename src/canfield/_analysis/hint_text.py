"""A hint in a player's words."""

from collections.abc import Sequence

from canfield._game import positions_after
from canfield._moves import Move
from canfield._position import Position
from canfield._rules import Rules


def explain(position: Position, plan: Sequence[Move], rules: Rules) -> str:
    """What the first move of a plan is for. The plan ends with the move that makes progress."""
    first, last = plan[0], plan[-1]
    if len(plan) == 1:
        return _order(position, last) + _gain(position, last)
    *_, before_last = positions_after(position, plan[:-1], rules)
    target = _target(before_last, last)
    if first.card is None:
        order = "draw" if first == "draw" else "turn the waste over"
        return f"{order} to reach {last.card}, which {_when(plan[:-1])} and can go {target}"
    later = sum(move.card is not None for move in plan[1:-1])
    first_of = f", the first of {later + 1} moves" if later else ""
    purpose = f"to make way for {last.card} to go {target}"
    return f"{_order(position, first)}{first_of}{'' if later else ','} {purpose}"


def _order(position: Position, move: Move) -> str:
    target = _target(position, move)
    if move.card in position.foundations:
        return f"take {move.card} back from its foundation and put it {target}"
    for column in position.columns:
        if move.card in column:
            run = "" if column[-1] == move.card else " and the run on it"
            return f"move {move.card}{run} {target}"
    pile = "reserve" if move.card in position.reserve else "waste"
    return f"play {move.card} from the {pile} {target}"


def _target(position: Position, move: Move) -> str:
    if move.column is None:
        return "to its foundation"
    column = position.columns[move.column - 1]
    return f"onto {column[-1]}" if column else f"into empty column {move.column}"


def _gain(position: Position, move: Move) -> str:
    for column in position.columns:
        if column and column[0] == move.card:
            if position.reserve:
                return f", so that {position.reserve[-1]} comes off the reserve to fill the column"
            return ", which empties the column"
    # The card below is face down, and a fair hint must not name it.
    if move.card in position.reserve[1:]:
        return ", which turns up the next reserve card"
    for pile in (position.waste, *position.columns):
        if move.card in pile[1:]:
            return f", which uncovers {pile[pile.index(move.card) - 1]}"
    return ", which clears the reserve" if move.card in position.reserve else ""


def _when(turns: Sequence[Move]) -> str:
    if "redeal" not in turns:
        return "comes up next" if len(turns) == 1 else f"comes up in {len(turns)} draws"
    return f"comes up on draw {len(turns) - 1 - turns.index('redeal')} of the next pass"
