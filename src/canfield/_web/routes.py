"""Requests about games."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from sqlite3 import Connection
from time import time

import canfield as cf
from canfield._input.seeds import parse_seed
from canfield._libraries.winnable import Stretch
from canfield._model.dealing import check_seed
from canfield._model.rules import RULE_NAMES
from canfield._model.terms import SCHEMES, Terms
from canfield._solver.fair import BANDS
from canfield._solver.game import playable
from canfield._web import Json, RefusalError, advice, dealer, players, records, views
from canfield._web.calls import Call, Fields, route
from canfield._web.database import Answer
from canfield._web.games import Deal, RuleChoice, SavedGame

GAMES_AT_ONCE = 20
_NAMED_DEALS = "number", "seed", "position"


def _summary(game: SavedGame) -> Json:
    deal = game.deal
    return {
        "id": game.id,
        "rules": deal.rule_choice.preset,
        "draw": deal.rule_choice.draw,
        "changes": deal.rule_choice.changed,
        "position": deal.layout,
        "number": deal.number,
        "difficulty": deal.difficulty,
        "scheme": deal.scheme,
        "seed": None if game.is_secret or deal.number else deal.seed or None,
        "moves": game.actions,
        "seconds": game.seconds(time()),
        "begun": game.begun,
        "won": game.finished is not None,
        "unranked": game.unranked,
        "outcome": game.outcome,
    }


def _shown(game: SavedGame) -> Json:
    now = cf.Game(game.position, rules=game.rules)
    return _summary(game) | {
        "board": views.board(now),
        "legal": [] if now.is_won else now.legal_moves(),
        "canUndo": not now.is_won and game.played > 0,
        "canRedo": game.played < len(game.line),
    }


async def _new_game(call: Call) -> Json:
    """A far deal takes several requests, each of which answers how far the count has come."""
    _refuse_conflicts(fields := call.fields)
    position = fields.position() if "position" in fields else None
    rule_choice = fields.rule_choice(position)
    call.services.rate_limits.deals.check(call.address)
    asker = await call.transact(call.player)
    if position:
        position, _ = playable(position, Terms.of(rule_choice.rules))
        if cf.Game(position, rules=rule_choice.rules).is_won:
            raise cf.InputError("position: it is won already, so there is nothing to play")
        deal = Deal(rule_choice=rule_choice, layout=position.to_text())
    elif "number" in fields:
        if rule_choice.changed:
            raise cf.InputError("deals are numbered only under a preset's own rules; give a seed")
        number = fields.number("number", 1, dealer.MAX_NUMBER)
        seeds, first = dealer.shipped_deals(rule_choice).seeds, 1
        if number > len(seeds):
            stretch = await _count_towards(call, rule_choice, number)
            if number >= stretch.next_number:
                return {"counted": stretch.next_number - 1}
            seeds, first = stretch.winnable_seeds(), stretch.first_number
        deal = Deal(rule_choice=rule_choice, seed=str(seeds[number - first]), number=number)
    elif "seed" in fields:
        scheme = fields.choice("scheme", SCHEMES, "canfield")
        seed = check_seed(parse_seed(fields.text("seed"), scheme), scheme)
        deal = Deal(rule_choice=rule_choice, seed=str(seed), scheme=scheme)
    else:
        deal = await _shuffle(call, rule_choice)

    def work(db: Connection) -> Json:
        if call.player(db) != asker:  # a new guest's cookie would replace that of the sign-in
            raise RefusalError(401, "you signed in or out during the deal")
        player = asker or players.add_guest(db)
        if not asker:
            call.open_session(db, player)
        game = records.unfinished(db, player, deal) or records.add(db, player, deal)
        return _dealt(db, player, game)

    call.services.rate_limits.deals.spend(call.address)
    return await call.transact(work)


def _refuse_conflicts(fields: Fields) -> None:
    """Whichever field was passed over, the deal would not be the one that was asked for."""
    ways = [name for name in (*_NAMED_DEALS, "difficulty") if name in fields]
    if len(ways) > 1:
        raise cf.InputError(f"{ways[0]} conflicts with {ways[1]}; give one of them")
    if "winnable" in fields and ways:
        is_winnable = fields.flag("winnable", default=True)
        if ways[0] in ({"seed", "position"} if is_winnable else {"difficulty"}):
            raise cf.InputError(f"{ways[0]} conflicts with winnable; give one of them")
    if "seed" not in fields and fields.choice("scheme", SCHEMES, "canfield") != "canfield":
        raise cf.InputError("scheme needs a seed")


async def _restart(call: Call) -> Json:
    # In one transaction, so that a secret deal can't pass to another player.
    def work(db: Connection) -> Json:
        game, player = call.game(db), call.player(db)
        assert player
        deal = replace(game.deal, shuffled=game.is_secret)
        return _dealt(db, player, records.add(db, player, deal))

    call.services.rate_limits.deals.spend(call.address)
    return await call.transact(work)


def _dealt(db: Connection, player: players.Player, game: SavedGame) -> Json:
    players.note_a_deal(db, player)
    return {"game": _shown(game), "resumed": game.begun is not None}


async def _count_towards(call: Call, rule_choice: RuleChoice, number: int) -> Stretch:
    last = await call.transact(dealer.nearest_stretch, rule_choice, number)
    if number < last.next_number:
        return last
    async with call.solver() as solver:
        stretch = await solver.run(lambda: dealer.count_towards(number, rule_choice.rules, last))
    if len(stretch.won):
        await call.transact(dealer.add_stretch, rule_choice, stretch)
    return stretch


async def _shuffle(call: Call, rule_choice: RuleChoice) -> Deal:
    fields, band = call.fields, None
    if fields.flag("winnable", default=True):
        band = fields.choice("difficulty", BANDS) if "difficulty" in fields else None
        async with call.solver() as solver:
            seed = await solver.run(lambda: dealer.winnable_seed(rule_choice.rules, band))
    else:
        seed = dealer.any_seed()
    return Deal(rule_choice=rule_choice, seed=str(seed), difficulty=band, shuffled=True)


def _show(db: Connection, call: Call) -> Json:
    return {"game": _shown(call.game(db))}


async def _change(call: Call, action: Callable[[SavedGame], Json]) -> Json:
    """Act on the game as the page last saw it, and save it."""
    seen = call.fields.number("after", 0)

    def work(db: Connection) -> Json:
        answer = action(game := call.game(db).unchanged_since(seen))
        game.last_move = time()
        records.save(db, game)
        return answer | {"game": _shown(game)}

    return await call.transact(work)


async def _move(call: Call) -> Json:
    move, arrived = cf.Move(call.fields.text("move")), time()

    def play(game: SavedGame) -> Json:
        before = game.position
        return {"steps": views.steps(before, game.play(move, arrived), game.rules)}

    return await _change(call, play)


def _undo(game: SavedGame) -> Json:
    return {"words": f"undone: {views.move_in_words(game.undo())}"}


def _redo(game: SavedGame) -> Json:
    return {"words": f"redone: {views.move_in_words(game.redo())}"}


async def _consult(call: Call, question: Callable[[SavedGame], Answer]) -> tuple[SavedGame, Answer]:
    """Whatever the solver answers, the game is no longer ranked."""
    seen = call.fields.number("after", 0)

    def unrank(db: Connection) -> SavedGame:
        if (game := call.game(db).unchanged_since(seen)).take_help(time()):
            records.save(db, game)
        return game

    # In this order a busy solver costs no rank, and no answer is had without that cost.
    async with call.solver() as solver:
        game = await call.transact(unrank)
        return game, await solver.run(partial(question, game))


async def _ask(call: Call, question: Callable[[SavedGame], Json]) -> Json:
    game, answer = await _consult(call, question)
    return answer | {"game": _shown(game)}


async def _hint(call: Call) -> Json:
    if not call.fields.flag("fair", default=False):
        return await _ask(call, advice.all_seeing_hint)
    game, line = await _consult(call, advice.fair_line)
    if line != game.fair_line:
        await call.transact(records.keep_fair_line, game.id, line)
    return advice.next_fair_move(line, game) | {"game": _shown(game)}


async def _rewind(call: Call) -> Json:
    def go_back(game: SavedGame) -> Json:
        game.go_to(answer["backTo"])
        return answer

    answer = await _ask(call, advice.losing_move)
    return await _change(call, go_back) if "backTo" in answer else answer


async def _replay(call: Call) -> Json:
    """It shows nothing that the player hasn't seen, so it costs no rank."""
    game = await call.transact(call.game)
    return {"replay": views.replay_of(game.deal.position, map(cf.Move, game.moves), game.rules)}


def _games(db: Connection, call: Call) -> Json:
    skip = call.fields.number("skip", 0, 10**9) if "skip" in call.fields else 0
    player = call.player(db)
    games = records.begun(db, player, skip, GAMES_AT_ONCE + 1) if player else []
    return {"games": [*map(_summary, games[:GAMES_AT_ONCE])], "more": len(games) > GAMES_AT_ONCE}


def _statistics(db: Connection, call: Call) -> Json:
    if not (player := call.player(db)) or player.name is None:
        raise RefusalError(401, "statistics need an account")
    return records.statistics(db, player)


def _leaderboard(db: Connection, call: Call) -> Json:
    number = call.fields.number("number", 1, dealer.MAX_NUMBER) if "number" in call.fields else None
    return {"places": records.leaderboard(db, call.fields.rule_choice(), number)}


GAME_ROUTES = [
    route(
        "POST",
        "/games",
        _new_game,
        "rules",
        *RULE_NAMES,
        *_NAMED_DEALS,
        "scheme",
        "winnable",
        "difficulty",
    ),
    route("GET", "/games", _games, "skip"),
    route("GET", "/games/{game}", _show),
    route("GET", "/games/{game}/replay", _replay),
    route("POST", "/games/{game}/restart", _restart, "after"),
    route("POST", "/games/{game}/moves", _move, "after", "move"),
    route("POST", "/games/{game}/undo", partial(_change, action=_undo), "after"),
    route("POST", "/games/{game}/redo", partial(_change, action=_redo), "after"),
    route("POST", "/games/{game}/hint", _hint, "after", "fair"),
    route("POST", "/games/{game}/light", partial(_ask, question=advice.light), "after"),
    route("POST", "/games/{game}/rewind", _rewind, "after"),
    route("POST", "/games/{game}/solution", partial(_ask, question=advice.solution), "after"),
    route("GET", "/statistics", _statistics),
    route("GET", "/leaderboard", _leaderboard, "rules", "draw", "number"),
]
