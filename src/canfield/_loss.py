"""Why a position is lost, as far as two short searches can prove it."""

from dataclasses import replace

from canfield._cards import PACK, RANKS
from canfield._core.engines import make_solver
from canfield._core.limits import Limits
from canfield._position import Position
from canfield._replay import Snapshot, replay_or_raise
from canfield._rules import Rules

# For each search. A count rather than a time, so that the answer depends on the position alone.
_LIMITS = Limits(max_nodes=200_000)


def why_lost(position: Position, rules: Rules) -> str:
    """The position must have been proved lost."""
    facts = [_obstacle(position, rules), _part_of_the_stock(position, rules)]
    return "; ".join(filter(None, facts)) or "every way to play it has been ruled out"


def _obstacle(position: Position, rules: Rules) -> str | None:
    found = make_solver(rules, _LIMITS).obstacle(*Snapshot.of(position))
    if found is None:
        return None
    if found.is_stuck:
        turning = ", however the stock is turned" if position.stock or position.waste else ""
        return f"no card can move{turning}"
    if found.reserve_left:
        *buried, blocker = position.reserve[: found.reserve_left]
        under = f", so {buried[-1]} under it can never be reached" if buried else ""
        return f"{blocker} can never leave the reserve{under}"
    if found.never_up:
        ranks = (RANKS * 2)[RANKS.index(position.base) :]
        cards = (PACK[card] for card in found.never_up)
        lowest = min(cards, key=lambda card: ranks.index(card.rank))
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
    start = Snapshot.of(position)
    found = make_solver(easier, _LIMITS).solve(*start)
    if found.verdict == "lost":
        return any_order
    if found.verdict == "won":
        replay_or_raise(start, found.line, easier)
        return (
            "the stock's order is the cause, "
            "as it could be won if any card of the stock could be played at any time"
        )
    return None
