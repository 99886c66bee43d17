"""Many deals at once: dealing them, solving them and verifying their move lists."""

from collections.abc import Callable, Sequence
from typing import Any

import pytest

import canfield as cf
from bench.command import command
from bench.timings.timer import Timer, in_cpu_time, on_the_clock

# Under restricted rules, a few deals would otherwise take most of the time.
CAP = 1_000_000
# The rules, the cap on nodes, and the usual and full numbers of deals.
GAMES = {
    "demon": (cf.Rules.preset("demon"), None, 2000, 100_000),
    "canfield": (cf.Rules.preset("canfield"), None, 2000, 100_000),
    "demon-draw1": (cf.Rules.preset("demon", draw=1), None, 20_000, 100_000),
    "canfield-draw1": (cf.Rules.preset("canfield", draw=1), None, 20_000, 100_000),
    "strict": (cf.Rules.preset("strict"), CAP, 1000, 20_000),
    "pysol": (cf.Rules.preset("pysol"), CAP, 300, 10_000),
    "classic": (cf.Rules.preset("classic"), CAP, 500, 2000),
    "demon-passes3": (cf.Rules.preset("demon", passes=3), CAP, 300, 10_000),
    "canfield-passes3": (cf.Rules.preset("canfield", passes=3), CAP, 100, 5000),
    "casino": (cf.Rules.preset("casino"), CAP, 100, 5000),
    "rainfall": (cf.Rules.preset("rainfall"), CAP, 15, 1000),
}
SPELLINGS: dict[str, Callable[[Sequence[cf.Move]], str | list[cf.Move]]] = {
    "text": " ".join,
    "list": list,
    "typed": lambda moves: ", ".join(moves).replace("T", "10").lower(),
}


def time_batch(timer: Timer, game: str, **options: Any) -> cf.Batch:
    rules, cap, *sizes = GAMES[game]
    seeds = timer.seeds(*sizes)
    options |= {"rules": rules, "scheme": "solvitaire", "max_nodes": cap, "threads": 1}
    batch = timer.time(lambda: cf.solve_many(seeds, **options), len(seeds))
    summary = batch.summary()
    timer.note(nodes=int(batch.nodes.sum()), won=summary.won, unknown=summary.unknown)
    assert summary.unknown <= (len(seeds) / 10 if cap else 0)
    return batch


@in_cpu_time("solve_many")
@pytest.mark.parametrize("game", GAMES)
def test_solve_many(timer: Timer, game: str) -> None:
    assert time_batch(timer, game).lost.any()


@in_cpu_time("solve_many")
@pytest.mark.parametrize("game", ["demon", "demon-draw1", "canfield-draw1"])
def test_solve_many_and_replay(timer: Timer, game: str) -> None:
    assert time_batch(timer, game, verify=True).summary().replayed


@in_cpu_time("solve_many")
def test_solve_many_with_solutions(timer: Timer) -> None:
    batch = time_batch(timer, "demon", solutions=True)
    assert batch.moves(int(batch.won.argmax()))


@in_cpu_time("solve_many")
def test_solve_many_in_the_portable_build(timer: Timer, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("CANFIELD_BUILD", "portable")
    try:
        cf.solve(1)
    except cf.InputError as error:
        pytest.skip(str(error))
    assert time_batch(timer, "demon").lost.any()


@in_cpu_time("solve_many")
def test_solve_many_from_packs(timer: Timer) -> None:
    rules, _, *sizes = GAMES["canfield-draw1"]
    packs = cf.deal_many(timer.seeds(*sizes), scheme="solvitaire")
    batch = timer.time(lambda: cf.solve_many(packs, rules=rules, threads=1), len(packs))
    assert batch.won.mean() > 0.98


@on_the_clock("threads")
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("game", ["demon", "canfield-draw1"])
def test_threads(timer: Timer, game: str, threads: int) -> None:
    rules, _, usual, _ = GAMES[game]
    seeds = timer.seeds(usual, full=5 * usual)
    batch = timer.time(
        lambda: cf.solve_many(seeds, rules=rules, threads=threads, verify=True),
        len(seeds),
        full_rounds=15,
    )
    assert not batch.unknown.any()


@in_cpu_time("hard deals")
@pytest.mark.parametrize("preset", [game for game in GAMES if "-" not in game])
def test_hard_deals(timer: Timer, preset: str) -> None:
    timer.skip_unless_full()
    run = timer.time(lambda: command("bench", "--hard", "--rules", preset), items=20)
    timer.note(nodes=run["signature"])
    assert (run["deals"], run["unknown"], run["unexpected_seeds"]) == (20, 0, [])


@in_cpu_time("deal_many")
@pytest.mark.parametrize("scheme", ["canfield", "solvitaire", "pysol"])
def test_deal_many(timer: Timer, scheme: str) -> None:
    seeds = timer.seeds(20_000)
    packs = timer.time(lambda: cf.deal_many(seeds, scheme=scheme), len(seeds))
    assert packs[-1].tolist() == list(cf.deal(seeds[-1], scheme=scheme).to_pack())


@in_cpu_time("verify_many")
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_verify_many(timer: Timer, wins: list[cf.WinnableDeal], spelling: str) -> None:
    seeds = [win.seed for win in wins]
    solutions = [SPELLINGS[spelling](win.moves) for win in wins]
    checks = timer.time(
        lambda: cf.verify_many(seeds, solutions, rules="demon", threads=1), len(seeds)
    )
    assert checks.all()
