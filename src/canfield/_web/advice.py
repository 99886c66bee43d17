"""What the solver has to say about a game. Each call blocks, but only for a few seconds."""

from dataclasses import replace

import canfield as cf
from canfield._web import Json
from canfield._web.games import FairLine, SavedGame
from canfield._web.views import move_in_words, replay_of, spelled_out

SECONDS = 3.0
MEMORY = 2**28
SHORTENING_SECONDS = 1.0

_IS_WON: Json = {"verdict": cf.Verdict.WON, "words": "you have won this game"}
_VERDICTS = {
    cf.Verdict.WON: "this game can still be won",
    cf.Verdict.LOST: "this game can't be won from here",
    cf.Verdict.UNKNOWN: "the solver ran out of time, so it can't tell",
}


def light(game: SavedGame) -> Json:
    if game.finished:
        return _IS_WON
    result = cf.solve(game.position, rules=game.rules, timeout=SECONDS, memory=MEMORY)
    return _answer(result.verdict)


def all_seeing_hint(game: SavedGame) -> Json:
    if game.finished:
        return _IS_WON
    found = cf.analyse(game.position, rules=game.rules, timeout=SECONDS, memory=MEMORY)
    if found.best:
        return _answer(found.verdict, found.reason) | {"move": found.best}
    if found.line:  # time ran out before the choice, but this move is proved to keep the win
        return _answer(found.verdict, move_in_words(found.line[0])) | {"move": found.line[0]}
    if found.verdict is cf.Verdict.LOST:
        return _answer(found.verdict, f"{_VERDICTS[found.verdict]}: {found.reason}")
    return _answer(found.verdict)


def fair_line(game: SavedGame) -> FairLine:
    """It is kept while it is followed. Asked afresh, that player can change its mind for ever."""
    kept = game.fair_line
    if kept and kept.start <= game.played and kept.moves[: game.played] == game.moves:
        return kept
    sequel = cf.play_fair(game.position, rules=game.rules).moves
    return FairLine(game.played, [*game.moves, *sequel])


def next_fair_move(line: FairLine, game: SavedGame) -> Json:
    """It gives no verdict and no purpose, which could tell of cards that the player hasn't seen."""
    if game.finished:
        return {"words": _IS_WON["words"]}
    if game.played == len(line.moves):
        return {"words": "a fair player sees nothing more to try"}
    move = cf.Move(line.moves[game.played])
    return {"words": move_in_words(move), "move": move}


def losing_move(game: SavedGame) -> Json:
    """`backTo` is the number of moves to keep, if there is a better place to go back to."""
    if game.finished:
        return _IS_WON
    start, rules = game.deal.position, game.rules
    found = cf.review(start, game.moves, rules=rules, timeout=SECONDS, memory=MEMORY)
    if found.index is not None and found.move:
        words = f"you lost it here, when you chose to {move_in_words(found.move)}"
        return _answer(cf.Verdict.WON, words) | {"backTo": found.index}
    if found.start is cf.Verdict.LOST:
        return _answer(found.start, "this deal could never be won, so no move lost it")
    if found.end is cf.Verdict.LOST:
        return _answer(found.end, "it is lost, but the solver ran out of time to find where")
    return _answer(found.end)


def solution(game: SavedGame) -> Json:
    """A short win from where the game stands, or from the deal once the game is decided."""
    for start, origin in [(game, "where you are"), (replace(game, played=0), "the deal")]:
        position, rules = start.position, game.rules
        found = cf.solve(position, rules=rules, timeout=SECONDS, memory=MEMORY)
        if found.moves:
            shorter = cf.shortest(
                position, rules=rules, count_turns=True, timeout=SHORTENING_SECONDS, memory=MEMORY
            )
            replay = replay_of(position, shorter.moves or found.moves, game.rules)
            return _answer(found.verdict, f"a win from {origin}") | {"replay": replay}
        if not start.played:
            break
    is_lost = found.verdict is cf.Verdict.LOST
    return _answer(found.verdict, "this deal has no solution" if is_lost else None)


def _answer(verdict: cf.Verdict, words: str | None = None) -> Json:
    return {"verdict": verdict, "words": spelled_out(words or _VERDICTS[verdict])}
