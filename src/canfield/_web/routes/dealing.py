"""Requests that start a game."""

from sqlite3 import Connection

from canfield._dealing.schemes import SCHEMES
from canfield._dealing.seeds import parse_seed
from canfield._fair.difficulty import BANDS
from canfield._web.game import dealer
from canfield._web.game.games import Deal, Variant
from canfield._web.game.views import Json
from canfield._web.records import numbering, players, saved_games
from canfield._web.routes.playing import shown
from canfield._web.server.calls import Call, route


async def _new_game(call: Call) -> Json:
    """A far deal takes several requests, each of which answers how far the count has come."""
    fields = call.fields
    variant = fields.variant()
    call.services.limits.deals.check(call.address)
    if "number" in fields:
        number = fields.number("number", 1, dealer.MAX_NUMBER)
        run = await _count_towards(call, variant, number)
        if number >= run.next_number:
            return {"counted": run.next_number - 1}
        deal = Deal(variant=variant, seed=str(run.seed_of(number)), number=number)
    elif "seed" in fields:
        scheme = fields.choice("scheme", SCHEMES) if "scheme" in fields else "canfield"
        seed = SCHEMES[scheme].check_seed(parse_seed(fields.text("seed"), scheme))
        deal = Deal(variant=variant, seed=str(seed), scheme=scheme)
    else:
        deal = await _shuffle(call, variant)
    return await _start(call, deal, resume=True)


async def _restart(call: Call) -> Json:
    game = await call.services.records.run(call.game)
    return await _start(call, game.deal, resume=False)


async def _count_towards(call: Call, variant: Variant, number: int) -> numbering.Run:
    last = await call.services.records.run(numbering.nearest_run, variant, number)
    if number < last.next_number:
        return last
    wanted = number - last.next_number + 1
    async with call.solver() as solver:
        won = await solver.run(lambda: dealer.decide_seeds(variant.rules, last.next_seed, wanted))
    run = numbering.Run(last.next_seed, last.next_number, won)
    await call.services.records.run(numbering.add_run, variant, run)
    return run


async def _shuffle(call: Call, variant: Variant) -> Deal:
    fields, difficulty = call.fields, None
    if fields.flag("winnable", default=True):
        if "difficulty" in fields:
            difficulty = fields.choice("difficulty", BANDS)
        async with call.solver() as solver:
            seed = await solver.run(lambda: dealer.winnable_seed(variant.rules, difficulty))
    else:
        seed = dealer.any_seed()
    return Deal(variant=variant, seed=str(seed), difficulty=difficulty, shuffled=True)


async def _start(call: Call, deal: Deal, *, resume: bool) -> Json:
    def work(db: Connection) -> Json:
        if not (player := call.player(db)):
            player = players.add_guest(db)
            call.token = players.open_session(db, player)
        players.note_a_deal(db, player)
        begun = saved_games.unfinished(db, player, deal) if resume else None
        return {"game": shown(begun or saved_games.add(db, player, deal))}

    call.services.limits.deals.spend(call.address)
    return await call.services.records.run(work)


ROUTES = [route("POST", "/games", _new_game), route("POST", "/games/{game}/restart", _restart)]
