"""Games by a player that sees only what a person sees."""

from dataclasses import dataclass

from canfield._cards import PACK_SIZE
from canfield._core.engines import decode_line, make_player
from canfield._dealing.schemes import playable
from canfield._moves import Move
from canfield._position import Position
from canfield._replay import Snapshot, replay_or_raise
from canfield._rules import Rules
from canfield._terms import DEFAULT, Terms


@dataclass(frozen=True, kw_only=True, slots=True)
class FairGame:
    """What `play_fair` did, true only if it won. Within a version, a call always gives one game.

    Attributes:
        moves: Every move until it won or gave up, already replayed, with every draw and redeal.
        won: Whether they win. A game that was not won may still have been winnable.
        cards: How many cards they leave on the foundations.
        strength: The player.
        rules: The rules that it played under.
        position: The position that it started from.
    """

    moves: tuple[Move, ...]
    won: bool
    cards: int
    strength: str
    rules: Rules
    position: Position

    def __bool__(self) -> bool:
        return self.won

    def __repr__(self) -> str:
        outcome = "won" if self.won else f"{self.cards} of {PACK_SIZE} cards"
        return (
            f"<FairGame: {outcome} by the {self.strength} player under {self.rules}, "
            f"{len(self.moves)} moves>"
        )


def play_fair(
    position: Position | int | str,
    *,
    rules: Rules | str = DEFAULT,
    strength: str = "strong",
    seed: int = 0,
    scheme: str = DEFAULT,
) -> FairGame:
    """Play a game without undo, and without seeing a card before it is turned up.

    The player knows what anyone who had played up to this position could remember: the waste, and
    after a redeal the stock too. So in mid-game its first move is a hint that gives nothing away.

    Args:
        position: A position, or a seed of `scheme`.
        rules: Rules, or the name of a preset.
        strength: "quick" goes by the look of a position. "strong" guesses at the unseen cards many
            times over, and searches each guess.
        seed: For the player's random choices. It has no bearing on the deal.
        scheme: How a seed given as `position` becomes a deal.
    """
    position, rules = playable(position, Terms.of(rules, scheme))
    player = make_player(rules, strength, seed)
    start = Snapshot.of(position)
    found = player.solve(*start)
    won = found.verdict == "won"
    replay_or_raise(start, found.line, rules, won=won, cards=found.cards)
    return FairGame(
        moves=decode_line(found.line),
        won=won,
        cards=found.cards,
        strength=strength,
        rules=rules,
        position=position,
    )
