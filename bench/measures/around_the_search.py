"""Dealing, replay, other people's lines, single calls and threads."""

import canfield as cf
from bench.figures import Section, spread
from bench.machine import timed
from bench.turns import FIRST_SEED, Job, in_turns
from canfield._dealing.schemes import SCHEMES

THREAD_ROUNDS = 15


def jobs(baseline: str | None) -> Section:
    def replayed(preset: str) -> Job:
        rules = cf.Rules.preset(preset, draw=1).to_dict()
        return Job("solve_many", 100_000, {"rules": rules, "verify": True})

    def calls(function: str, **options: str) -> Job:
        return Job("call_for_each", 10_000, {"function": function, **options})

    return in_turns(
        {
            "A draw-1 deal of `demon`, solved and replayed": replayed("demon"),
            "A draw-1 deal of `canfield`, solved and replayed": replayed("canfield"),
            "A line in `verify_many`, as text": Job("verify_many", 10_000, {"form": "text"}),
            "The same, as `10h-f, draw`": Job("verify_many", 10_000, {"form": "typed"}),
            "A line in `verify_many`, as a list": Job("verify_many", 10_000, {"form": "list"}),
            "`solve` in a loop, under `demon`": calls("solve", rules="demon"),
            "`solve` in a loop, under `canfield`": calls("solve"),
            "`deal`": calls("deal"),
            "`Game.legal_moves`": Job("legal_moves", 2000),
            "A deal of a draw-1 library, made": Job("make_library", 50_000, {"draw": 1}),
            "A deal of a draw-1 library, verified": Job("verify_library", 50_000, {"draw": 1}),
            "A deal of a draw-3 library, made": Job("make_library", 10_000, {"draw": 3}),
        },
        baseline,
    )


def dealing() -> Section:
    return in_turns({scheme: Job("deal_many", 200_000, {"scheme": scheme}) for scheme in SCHEMES})


def threads() -> Section:
    rows = {}
    for name, deals, rules in (
        ("`demon`", 10_000, cf.Rules.preset("demon")),
        ("`canfield`, draw 1", 300_000, cf.Rules(draw=1)),
    ):
        seeds = range(FIRST_SEED, FIRST_SEED + deals)
        turns = (seeds, 1), (seeds, 2), (cf.deal_many(seeds), 1)
        rounds = [
            [timed(cf.solve_many, each, rules=rules, threads=n, verify=True) for each, n in turns]
            for _ in range(THREAD_ROUNDS)
        ]
        rows[name] = {
            "two_threads": spread(one.clock / two.clock for one, two, _ in rounds),
            "busy_cores": spread(two.all_threads / two.clock for _, two, _ in rounds),
            "calling_share": spread(two.calling_thread / two.all_threads for _, two, _ in rounds),
            "packs": spread(packs.all_threads / one.all_threads for one, _, packs in rounds),
        }
    return rows
