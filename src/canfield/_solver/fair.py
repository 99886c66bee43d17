"""Players that see only what a person sees: their games, their hints, and grades by their wins."""

import re
from collections import Counter
from itertools import chain, pairwise

from canfield._core.limits import Count, Limits, Size
from canfield._core.native import Moves, Snapshot, make_grader, make_player
from canfield._errors import InputError
from canfield._model.cards import CARD_NUMBERS, PACK_SIZE, UNSEEN, Card, Move
from canfield._model.position import Position, View, filled
from canfield._model.rules import Rules
from canfield._model.terms import DEFAULT, Terms
from canfield._pickles import public_record
from canfield._solver.game import playable, playable_view, positions_after, replayed
from canfield._solver.reasons import explain
from canfield._solver.solve import solve

GRADING_GAMES = 50
_LEAST_WINS = {"easy": 40, "medium": 10, "hard": 1, "expert": 0}
BANDS = tuple(_LEAST_WINS)
_GUESSES_AT_THE_TALON = 9
NO_LIMITS_FOR_A_PLAYER = "a fair player takes no limits, as its games always end"


@public_record
class FairGame:
    """What `play_fair` did, true only if it won. Within a version, a call always gives one game.

    Attributes:
        moves: Every move until it won or gave up, already replayed, with every draw and redeal.
        won: Whether they win. A game that was not won may still have been winnable.
        cards: How many cards they leave on the foundations.
        strength: The player. `rules` and `position` are as in `Result`.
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
        player = f"the {self.strength} player"
        return f"<FairGame: {outcome} by {player} under {self.rules}, {len(self.moves)} moves>"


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
        strength: "quick" goes by the look of a position. "strong" guesses at the unseen cards many
            times over, and searches each guess.
        seed: For the player's random choices. It has no bearing on the deal.
    """
    position, rules = playable(position, Terms.of(rules, scheme))
    found = make_player(rules, strength, seed).solve(*(start := Snapshot.of(position)))
    return FairGame(
        moves=replayed(found, start, rules),
        won=found.verdict == "won",
        cards=found.cards,
        strength=strength,
        rules=rules,
        position=position,
    )


@public_record
class FairHint:
    """What `fair_hint` found. The same view gives the same hint, within a version.

    Attributes:
        best: The move to make, or None if the game is won or the player gives up.
        reason: What that move is for.
        line: That move and those after it, until an unseen card shows.
        rules: The rules that it is for.
    """

    best: Move | None
    reason: str
    line: tuple[Move, ...]
    rules: Rules


def fair_hint(
    view: View | Position | int | str, *, rules: Rules | str = DEFAULT, scheme: str = DEFAULT
) -> FairHint:
    """The strong fair player's next moves. It uses every card that the view names, and no other.

    Of a position or a seed of `scheme`, it takes the view.
    """
    view, rules = playable_view(view, Terms.of(rules, scheme))
    for name, pile in ("reserve", view.reserve), ("waste", view.waste):
        if pile[-1:] == (UNSEEN,):
            raise InputError(f"{name}: a hint needs its top card, which is face up; write it last")
    unseen = {*view.unseen}
    if UNSEEN not in view.waste and not (view.redeals and UNSEEN in view.stock):
        return _hint_in(filled(view), unseen, set(), rules)
    # These cards have been turned without being seen, so a look through the stock may show no more.
    # The player is asked about several talons that fit, as if it knew each.
    guesses = map(view.sample, range(_GUESSES_AT_THE_TALON if len(unseen) > 1 else 1))
    hints = [_hint_in(each, unseen, {*each.waste, *each.stock}, rules) for each in guesses]
    votes = Counter(hint.best for hint in hints if hint.best)
    return max(hints, key=lambda hint: votes[hint.best] if hint.best else 0)


def _hint_in(position: Position, unseen: set[Card], guessed: set[Card], rules: Rules) -> FairHint:
    start = Snapshot.of(position)
    hidden = bytes(map(CARD_NUMBERS.__getitem__, unseen - guessed))
    played = make_player(rules, "strong").hint(*start, hidden)
    moves = replayed(played, start, rules)
    line: Moves = ()
    plan: Moves = ()
    steps = pairwise(chain([position], positions_after(position, moves, rules)))
    for move, (before, after) in zip(moves, steps, strict=True):
        line += (move,)
        if not plan and _progress(after) > _progress(before):
            plan = line
        turned = {*after.waste[len(before.waste) :]} - guessed
        if unseen.intersection([*turned, *after.waste[-1:], *after.reserve[-1:]]):
            break
    if not line:
        is_won = played.verdict == "won"
        reason = "the game is won" if is_won else "the fair player sees nothing more to gain"
    elif plan:
        reason = explain(position, plan, rules)
        reason = re.sub(r"\w+", lambda word: "a new card" if word[0] in unseen else word[0], reason)
    else:
        reason = "draw, to see more of the stock before playing a card"
    return FairHint(best=line[0] if line else None, reason=reason, line=line, rules=rules)


def _progress(position: Position) -> int:
    """It rises when a card is dealt or goes up, or a column is cleared."""
    undealt = len(position.reserve) + len(position.waste) + len(position.stock)
    return -2 * undealt - sum(len(column) + bool(column) for column in position.columns)


@public_record
class Difficulty:
    """A program's measure, not tested on people. It is repeatable within a version.

    Attributes:
        score: The share of its games that the quick fair player did not win, from 0 to 1.
        band: "easy" up to 0.2, "medium" up to 0.8, "hard" below 1, and "expert" at 1. But it is
            "lost" if nobody could win, and "unknown" if a limit left that undecided.
    """

    score: float
    band: str


def difficulty(
    position: Position | int | str,
    *,
    rules: Rules | str = DEFAULT,
    scheme: str = DEFAULT,
    max_nodes: Count | None = None,
    timeout: float | None = None,
    memory: Size | None = None,
) -> Difficulty:
    """Grade a position, or the deal of a seed, by 50 games of the quick fair player.

    If it wins none, the position is solved, to tell "expert" from "lost". The limits are for that.
    """
    position, rules = playable(position, Terms.of(rules, scheme))
    limits = Limits.checked(max_nodes, timeout, memory)
    wins = make_grader(rules, GRADING_GAMES).wins(*Snapshot.of(position))
    if wins or (solved := solve(position, rules=rules, **vars(limits))):
        return grade_of(wins)
    return Difficulty(score=1.0, band=solved.verdict.value)


def grade_of(wins: int) -> Difficulty:
    band = next(band for band, least in _LEAST_WINS.items() if wins >= least)
    return Difficulty(score=(GRADING_GAMES - wins) / GRADING_GAMES, band=band)
