"""A hint that gives away no unseen card."""

from collections.abc import Iterator

from canfield._analysis.hint_text import explain
from canfield._fair.play import play_fair
from canfield._game import Game
from canfield._moves import Move
from canfield._position import Position
from canfield._rules import Rules


def fair_hint(position: Position, rules: Rules) -> tuple[tuple[Move, ...], str]:
    """The strong player's moves until a new card shows, and what the first is for."""
    played = play_fair(position, rules=rules)
    line: list[Move] = []
    plan: tuple[Move, ...] = ()
    for move, before, after in _steps(position, played.moves, rules):
        line.append(move)
        if not plan and _progress(after) > _progress(before):
            plan = tuple(line)
        if _unseen(after) < _unseen(before):
            break
    if not line:
        return (), "the game is won" if played.won else "the fair player sees nothing more to gain"
    if plan:
        return tuple(line), explain(position, plan, rules)
    return tuple(line), "draw, to see more of the stock before playing a card"


def _steps(
    position: Position, moves: tuple[Move, ...], rules: Rules
) -> Iterator[tuple[Move, Position, Position]]:
    game = Game(position, rules=rules)
    for move in moves:
        game.push(move)
        yield move, position, (position := game.position)


def _unseen(position: Position) -> int:
    return len(position.reserve[:-1]) + (0 if position.redeals else len(position.stock))


def _progress(position: Position) -> int:
    """It rises when a card is dealt or goes up, or a column is cleared."""
    undealt = len(position.reserve) + len(position.waste) + len(position.stock)
    return -2 * undealt - sum(len(column) + bool(column) for column in position.columns)
