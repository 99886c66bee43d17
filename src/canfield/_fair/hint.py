"""A hint that goes only by what has been seen."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain, pairwise

from canfield._analysis.hint_text import explain
from canfield._cards import CARD_NUMBERS, UNSEEN, Card
from canfield._core.engines import decode_line, make_player
from canfield._dealing.schemes import playable_view
from canfield._errors import InputError
from canfield._game import positions_after
from canfield._moves import Move
from canfield._position import Position
from canfield._replay import Snapshot, replay_or_raise
from canfield._rules import Rules
from canfield._terms import DEFAULT, Terms
from canfield._view import View, filled

_GUESSES_AT_THE_TALON = 9


@dataclass(frozen=True, kw_only=True, slots=True)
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

    Args:
        view: A view, or a position or a seed of `scheme`, of which it takes the view.
        rules: Rules, or the name of a preset.
        scheme: How a seed becomes a deal.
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
    played = make_player(rules, "strong").play_without_seeing(*start, hidden)
    won = played.verdict == "won"
    replay_or_raise(start, played.line, rules, won=won, cards=played.cards)
    line: list[Move] = []
    plan: tuple[Move, ...] = ()
    moves = decode_line(played.line)
    steps = pairwise(chain([position], positions_after(position, moves, rules)))
    for move, (before, after) in zip(moves, steps, strict=True):
        line.append(move)
        if not plan and _progress(after) > _progress(before):
            plan = tuple(line)
        turned = {*after.waste[len(before.waste) :]} - guessed
        if unseen.intersection([*turned, *after.waste[-1:], *after.reserve[-1:]]):
            break
    if not line:
        reason = "the game is won" if won else "the fair player sees nothing more to gain"
    elif plan:
        reason = explain(position, plan, rules)
        reason = re.sub(r"\w+", lambda word: "a new card" if word[0] in unseen else word[0], reason)
    else:
        reason = "draw, to see more of the stock before playing a card"
    return FairHint(best=line[0] if line else None, reason=reason, line=tuple(line), rules=rules)


def _progress(position: Position) -> int:
    """It rises when a card is dealt or goes up, or a column is cleared."""
    undealt = len(position.reserve) + len(position.waste) + len(position.stock)
    return -2 * undealt - sum(len(column) + bool(column) for column in position.columns)
