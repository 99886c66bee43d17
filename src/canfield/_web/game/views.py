"""What a player can see of a position. No card reaches a page but through here."""

from collections.abc import Iterable
from typing import Any

from canfield import Game, Move, Position, Rules
from canfield._cards import SUITS, foundation_pile
from canfield._position import count_up
from canfield._rules import is_casino, payout
from canfield._web.game.words import move_in_words

Json = dict[str, Any]


def board(game: Game) -> Json:
    """The face-up cards, bottom to top, and the sizes of the piles that hide any."""
    position, rules = game.position, game.rules
    started = {top.suit: foundation_pile(position.base, top) for top in position.foundations}
    cards = count_up(position)
    return {
        "base": position.base,
        "foundations": [started.get(suit, []) for suit in SUITS],
        "columns": position.columns,
        "waste": position.waste,
        "reserveTop": position.reserve[-1] if position.reserve else None,
        "reserve": len(position.reserve),
        "stock": len(position.stock),
        "movable": [*dict.fromkeys(move.card for move in game.legal_moves() if move.card)],
        "draw": rules.draw,
        "redealsLeft": None if rules.passes is None else rules.passes - 1 - position.redeals,
        "score": payout(cards) if is_casino(rules) else cards,
    }


def steps(position: Position, moves: Iterable[Move], rules: Rules) -> list[Json]:
    """Each move, with the board that it leaves."""
    game = Game(position, rules=rules)
    shown = []
    for move in moves:
        game.push(move)
        shown.append({"move": move, "words": move_in_words(move), "board": board(game)})
    return shown


def replay(position: Position, moves: Iterable[Move], rules: Rules) -> Json:
    return {"start": board(Game(position, rules=rules)), "steps": steps(position, moves, rules)}
