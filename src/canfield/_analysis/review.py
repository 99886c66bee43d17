"""Finding the move that lost a game."""

from collections.abc import Iterable
from dataclasses import dataclass

from canfield._analysis.oracle import Line, Oracle
from canfield._core.limits import Count, Limits, Size
from canfield._errors import IllegalMoveError
from canfield._game import start_of_line
from canfield._loss import why_lost
from canfield._moves import MOVES, Move, line_of
from canfield._position import Position
from canfield._replay import Snapshot
from canfield._rules import Rules
from canfield._solve import Verdict
from canfield._terms import DEFAULT, Terms


@dataclass(frozen=True, kw_only=True, slots=True)
class Review:
    """What `review` found.

    Attributes:
        index: The first move after which the game could not be won, counted from 0 with draws
            included. None if it was lost from the start or never lost, or if a limit was hit.
        move: That move, or None.
        alternatives: The moves that are proved to keep the win in its place.
        position: The position before that move. Without one, it is the last position that is
            known to be winnable, or else the first.
        line: A winning line from `position`, already replayed. Empty if there is none.
        start: The verdict before the first move.
        end: The verdict after the last move.
        complete: False if a limit was hit, so that `index` or some alternatives may be missing.
        reason: The finding, in a player's words.
        nodes: The states that were visited.
        rules: The rules that it was reviewed under.
    """

    index: int | None
    move: Move | None
    alternatives: tuple[Move, ...]
    position: Position
    line: tuple[Move, ...]
    start: Verdict
    end: Verdict
    complete: bool
    reason: str
    nodes: int
    rules: Rules

    def __repr__(self) -> str:
        return f"<Review under {self.rules}: {self.reason}>"


@dataclass
class _Bisection:
    """What is proved of a game's positions, which are numbered by the moves made before them."""

    last_won: int | None = None
    first_lost: int | None = None
    line: Line = ()  # from the last that is won


def review(
    position: Position | int | str,
    moves: Iterable[Move | str] | str,
    *,
    rules: Rules | str = DEFAULT,
    scheme: str = DEFAULT,
    max_nodes: Count | None = None,
    timeout: float | None = None,
    memory: Size | None = None,
) -> Review:
    """Find the first move after which a game could not be won, even with every card known.

    `moves` takes any form that `verify` does, and an illegal one raises `IllegalMoveError`. The
    other arguments are those of `solve`, and the limits cover the whole call.
    """
    line = line_of(moves)
    position, rules = start_of_line(position, line, Terms.of(rules, scheme))
    oracle, codes = Oracle(rules, Limits.checked(max_nodes, timeout, memory)), line.codes
    game = _every_position(position, codes, rules)
    proved = _bisect(game, oracle)
    won, lost = proved.last_won, proved.first_lost

    index, move, verdicts = None, None, {}
    if won is not None and lost == won + 1:
        index, move = won, MOVES[codes[won]]
        verdicts = oracle.after_each_move(
            game[won], {move: Verdict.LOST} | dict.fromkeys(proved.line[:1], Verdict.WON)
        )
        after = game[won + 1].position()
        reason = f"move {won + 1} ({move}) lost the game: from then on, {why_lost(after, rules)}"
    elif lost == 0:
        reason = f"the game was lost from the start: {why_lost(position, rules)}"
    elif won == len(codes):
        reason = "no move lost the game: it " + ("can still be won" if proved.line else "is won")
    else:
        reason = _unfinished(proved)

    is_settled = index is not None or lost == 0 or won == len(codes)
    start = Verdict.LOST if lost == 0 else Verdict.UNKNOWN if won is None else Verdict.WON
    end = Verdict.WON if won == len(codes) else Verdict.UNKNOWN if lost is None else Verdict.LOST
    return Review(
        index=index,
        move=move,
        alternatives=tuple(other for other in verdicts if verdicts[other] is Verdict.WON),
        position=game[won or 0].position(),
        line=proved.line,
        start=start,
        end=end,
        complete=is_settled and Verdict.UNKNOWN not in verdicts.values(),
        reason=reason,
        nodes=oracle.nodes,
        rules=rules,
    )


def _every_position(position: Position, codes: list[int], rules: Rules) -> list[Snapshot]:
    game = [Snapshot.of(position)]
    piles = game[0].piles(rules)
    for number, code in enumerate(codes, start=1):
        if refusal := piles.refusal(code):
            raise IllegalMoveError(f"move {number}: {refusal}")
        piles.play(code)
        game.append(Snapshot.on(piles))
    return game


def _bisect(game: list[Snapshot], oracle: Oracle) -> _Bisection:
    """No move makes a lost position winnable, so all that are won come before all that are lost."""
    proved = _Bisection()
    low, high = 0, len(game)
    probe = high - 1  # if the last is won, all are
    while low < high:
        verdict, line = oracle.decide(game[probe])
        if verdict is Verdict.UNKNOWN:
            break
        if verdict is Verdict.WON:
            proved.last_won, proved.line, low = probe, line, probe + 1
        else:
            proved.first_lost = high = probe
        probe = (low + high) // 2
    return proved


def _unfinished(proved: _Bisection) -> str:
    def when(moves: int) -> str:
        return f"after move {moves}" if moves else "at the start"

    facts = []
    if proved.last_won is not None:
        facts.append(f"could be won {when(proved.last_won)}")
    if proved.first_lost is not None:
        facts.append(f"was lost {when(proved.first_lost)}")
    known = f"; the game {' and '.join(facts)}" if facts else " before any position was decided"
    return f"a limit was hit{known}"
