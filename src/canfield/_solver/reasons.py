"""In a player's words, why a position is lost and what a move is for."""

from collections.abc import Sequence
from dataclasses import replace

from canfield._core.limits import Limits
from canfield._core.native import Snapshot, make_solver
from canfield._model.cards import PACK, RANKS, Move
from canfield._model.position import Position
from canfield._model.rules import Rules
from canfield._solver.game import positions_after, replayed

# For each search. A count rather than a time, so that the answer depends on the position alone.
_LIMITS = Limits(max_nodes=200_000)


def why_lost(position: Position, rules: Rules) -> str:
    """The position must have been proved lost."""
    facts = [_obstacle(position, rules), _part_of_the_stock(position, rules)]
    return "; ".join(filter(None, facts)) or "every way to play it has been ruled out"


def _obstacle(position: Position, rules: Rules) -> str | None:
    if (found := make_solver(rules, _LIMITS).obstacle(*Snapshot.of(position))) is None:
        return None
    if found.is_stuck:
        turning = ", however the stock is turned" if position.stock or position.waste else ""
        return f"no card can move{turning}"
    if found.reserve_left:
        *buried, blocker = position.reserve[: found.reserve_left]
        under = f", so {buried[-1]} under it can never be reached" if buried else ""
        return f"{blocker} can never leave the reserve{under}"
    ranks = (RANKS * 2)[RANKS.index(position.base) :]
    never_up = sorted((PACK[card] for card in found.never_up), key=lambda c: ranks.index(c.rank))
    return f"{never_up[0]} can never reach its foundation" if never_up else None


def _part_of_the_stock(position: Position, rules: Rules) -> str | None:
    if len(position.stock) + len(position.waste) < 2:
        return None
    # Under these rules any card of the stock can be had at any time, so its order is immaterial.
    easier, start = replace(rules, draw=1, passes=None), Snapshot.of(position)
    if easier == rules or (found := make_solver(easier, _LIMITS).solve(*start)).verdict == "lost":
        return "it is lost whatever the order of the stock"
    if found.verdict == "won" and replayed(found, start, easier):
        return (
            "the stock's order is the cause, "
            "as it could be won if any card of the stock could be played at any time"
        )
    return None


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
    first_of = f", the first of {later + 1} moves" if later else ","
    return f"{_order(position, first)}{first_of} to make way for {last.card} to go {target}"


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
