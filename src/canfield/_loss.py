"""Why a position is lost, as far as two short searches can prove it."""

from dataclasses import replace

from canfield._cards import PACK, PACK_SIZE, RANKS
from canfield._core.engines import LOST, make_solver
from canfield._formats.rows import to_row
from canfield._game import score_of
from canfield._moves import unpack_line
from canfield._position import Position
from canfield._rules import Rules

# For each search. A count rather than a time, so that the answer depends on the position alone.
_MAX_NODES = 200_000


def why_lost(position: Position, rules: Rules) -> str:
    """The position must have been proved lost."""
    facts = [_obstacle(position, rules), _part_of_the_stock(position, rules)]
    return "; ".join(filter(None, facts)) or "every way to play it has been ruled out"


def _obstacle(position: Position, rules: Rules) -> str | None:
    found = make_solver(rules, max_nodes=_MAX_NODES).obstacle(to_row(position), position.redeals)
    if found is None:
        return None
    is_stuck, reserve_left, never_up = found
    if is_stuck:
        turning = ", however the stock is turned" if position.stock or position.waste else ""
        return f"no card can move{turning}"
    if reserve_left:
        *buried, blocker = position.reserve[:reserve_left]
        under = f", so {buried[-1]} under it can never be reached" if buried else ""
        return f"{blocker} can never leave the reserve{under}"
    if never_up:
        ranks = (RANKS * 2)[RANKS.index(position.base) :]
        lowest = min((PACK[card] for card in never_up), key=lambda card: ranks.index(card.rank))
        return f"{lowest} can never reach its foundation"
    return None


def _part_of_the_stock(position: Position, rules: Rules) -> str | None:
    if len(position.stock) + len(position.waste) < 2:
        return None
    any_order = "it is lost whatever the order of the stock"
    # Under these rules any card of the stock can be had at any time, so its order is immaterial.
    easier = replace(rules, draw=1, passes=None)
    if easier == rules:
        return any_order
    solver = make_solver(easier, max_nodes=_MAX_NODES)
    verdict, *_, line = solver.solve(to_row(position), position.redeals)
    if verdict == LOST:
        return any_order
    if score_of(position, unpack_line(memoryview(line).cast("H")), easier) == PACK_SIZE:
        return "it could be won if any card of the stock could be played at any time"
    return None
