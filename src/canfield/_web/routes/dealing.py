"""Requests that start a game."""

from dataclasses import replace
from http import HTTPStatus
from sqlite3 import Connection

from canfield._bulk.counting import Stretch
from canfield._dealing.schemes import SCHEMES
from canfield._dealing.seeds import parse_seed
from canfield._fair.difficulty import BANDS
from canfield._web.game import dealer
from canfield._web.game.games import Deal, RuleChoice, SavedGame
from canfield._web.game.shipped import shipped_deals
from canfield._web.game.views import Json
from canfield._web.records import numbering, players, saved_games
from canfield._web.records.players import Player
from canfield._web.refusal import RefusalError
from canfield._web.routes.playing import shown
from canfield._web.server.calls import Call, route


async def _new_game(call: Call) -> Json:
    """A far deal takes several requests, each of which answers how far the count has come."""
    fields = call.fields
    rule_choice = fields.rule_choice()
    call.services.rate_limits.deals.check(call.address)
    asker = await call.services.records.run(call.player)
    if "number" in fields:
        number = fields.number("number", 1, dealer.MAX_NUMBER)
        if number <= len(shipped := shipped_deals(rule_choice).seeds):
            winnable = shipped[number - 1]
        else:
            stretch = await _count_towards(call, rule_choice, number)
            if number >= stretch.next_number:
                return {"counted": stretch.next_number - 1}
            winnable = stretch.winnable_seeds()[number - stretch.first_number]
        deal = Deal(rule_choice=rule_choice, seed=str(winnable), number=number)
    elif "seed" in fields:
        scheme = fields.choice("scheme", SCHEMES) if "scheme" in fields else "canfield"
        seed = SCHEMES[scheme].check_seed(parse_seed(fields.text("seed"), scheme))
        deal = Deal(rule_choice=rule_choice, seed=str(seed), scheme=scheme)
    else:
        deal = await _shuffle(call, rule_choice)

    def work(db: Connection) -> Json:
        if call.player(db) != asker:  # a new guest's cookie would replace that of the sign-in
            raise RefusalError(HTTPStatus.UNAUTHORIZED, "you signed in or out during the deal")
        player = asker or players.add_guest(db)
        if not asker:
            call.open_session(db, player)
        game = saved_games.unfinished(db, player, deal) or saved_games.add(db, player, deal)
        return _dealt(db, player, game)

    call.services.rate_limits.deals.spend(call.address)
    return await call.services.records.run(work)


async def _restart(call: Call) -> Json:
    # In one transaction, so that a secret deal can't pass to another player.
    def work(db: Connection) -> Json:
        game, player = call.game(db), call.player(db)
        assert player
        deal = replace(game.deal, shuffled=game.is_secret)
        return _dealt(db, player, saved_games.add(db, player, deal))

    call.services.rate_limits.deals.spend(call.address)
    return await call.services.records.run(work)


def _dealt(db: Connection, player: Player, game: SavedGame) -> Json:
    players.note_a_deal(db, player)
    return {"game": shown(game), "resumed": game.begun is not None}


async def _count_towards(call: Call, rule_choice: RuleChoice, number: int) -> Stretch:
    last = await call.services.records.run(numbering.nearest_stretch, rule_choice, number)
    if number < last.next_number:
        return last
    async with call.solver() as solver:
        stretch = await solver.run(lambda: dealer.count_towards(number, rule_choice.rules, last))
    if len(stretch.won):
        await call.services.records.run(numbering.add_stretch, rule_choice, stretch)
    return stretch


async def _shuffle(call: Call, rule_choice: RuleChoice) -> Deal:
    fields, difficulty = call.fields, None
    if fields.flag("winnable", default=True):
        if "difficulty" in fields:
            difficulty = fields.choice("difficulty", BANDS)
        async with call.solver() as solver:
            seed = await solver.run(lambda: dealer.winnable_seed(rule_choice.rules, difficulty))
    else:
        seed = dealer.any_seed()
    return Deal(rule_choice=rule_choice, seed=str(seed), difficulty=difficulty, shuffled=True)


ROUTES = [route("POST", "/games", _new_game), route("POST", "/games/{game}/restart", _restart)]
