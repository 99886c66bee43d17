"""The end of a game, once it needs no more thought."""

from canfield import Game, IllegalMoveError, Move, Position, Rules
from canfield._view import unseen_in


def certain_finish(position: Position, rules: Rules) -> list[Move]:
    """Moves that win by only turning the stock and putting cards up, or none.

    Every card must have been seen, so that the lack of a finish tells the player nothing.
    """
    if unseen_in(position):
        return []
    game = Game(position, rules=rules)
    idle_redeals = 0
    while not game.is_won:
        now = game.position
        tops = [pile[-1] for pile in (*now.columns, now.reserve, now.waste) if pile]
        if any(_is_played(game, f"{card}-F") for card in tops):
            idle_redeals = 0
        elif not _is_played(game, "draw"):
            idle_redeals += 1
            if idle_redeals > 1 or not _is_played(game, "redeal"):
                return []
    return list(game.moves)


def _is_played(game: Game, move: str) -> bool:
    try:
        game.push(move)
    except IllegalMoveError:
        return False
    return True
