"""Requests that start a game."""

from sqlite3 import Connection

from canfield._bulk.counting import Stretch
from canfield._dealing.schemes import SCHEMES
from canfield._dealing.seeds import parse_seed
from canfield._fair.difficulty import BANDS
from canfield._web.game import dealer
from canfield._web.game.games import Deal, RuleChoice
from canfield._web.game.views import Json
from canfield._web.records import numbering, players, saved_games
from canfield._web.routes.playing import shown
from canfield._web.server.calls import Call, route


async def _new_game(call: Call) -> Json:
    """A far deal takes several requests, each of which answers how far the count has come."""
    fields = call.fields
    rule_choice = fields.rule_choice()
    call.services.rate_limits.deals.check(call.address)
    if "number" in fields:
        number = fields.number("number", 1, dealer.MAX_NUMBER)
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
    return await _start(call, deal, resume=True)


async def _restart(call: Call) -> Json:
    game = await call.services.records.run(call.game)
    return await _start(call, game.deal, resume=False)


async def _count_towards(call: Call, rule_choice: RuleChoice, number: int) -> Stretch:
    last = await call.services.records.run(numbering.nearest_stretch, rule_choice, number)
    if number < last.next_number:
        return last
    async with call.solver() as solver:
        stretch = await solver.run(lambda: dealer.count_towards(number, rule_choice.rules, last))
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


async def _start(call: Call, deal: Deal, *, resume: bool) -> Json:
    def work(db: Connection) -> Json:
        if not (player := call.player(db)):
            player = players.add_guest(db)
            call.token = players.open_session(db, player)
        players.note_a_deal(db, player)
        begun = saved_games.unfinished(db, player, deal) if resume else None
        return {"game": shown(begun or saved_games.add(db, player, deal))}

    call.services.rate_limits.deals.spend(call.address)
    return await call.services.records.run(work)


ROUTES = [route("POST", "/games", _new_game), route("POST", "/games/{game}/restart", _restart)]
