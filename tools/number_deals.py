"""Number the first DEALS winnable deals of a preset, and write them for the table to ship.

Every win is replayed. A seed that is still open after --max-nodes is left out, and listed. That
shifts every later number, so the limit must decide each seed that a released table could pass.
"""

import json

import click
import numpy as np

import canfield as cf
from canfield._web.game.games import RuleChoice
from canfield._web.game.shipped import file_of

MOST_AT_ONCE = 1_000_000


@click.command(help=__doc__)
@click.argument("preset")
@click.argument("draw", type=click.IntRange(1, 3))
@click.argument("deals", type=click.IntRange(1))
@click.option("--max-nodes", default=100_000_000, show_default=True)
@click.option("--memory", default="4G", show_default=True)
def main(preset: str, draw: int, deals: int, max_nodes: int, memory: str) -> None:
    rule_choice = RuleChoice(preset, draw)
    if (path := file_of(rule_choice)).exists():
        raise click.ClickException(f"{path} exists, and numbers never change")
    won: list[int] = []
    left_open: list[int] = []
    below = 0
    while (wanted := deals - len(won)) > 0:
        seeds_a_deal = (below + 1) / (len(won) + 1)
        seeds = np.arange(below, below + min(int(wanted * seeds_a_deal), below + 100, MOST_AT_ONCE))
        batch = cf.solve_many(
            seeds, rules=rule_choice.rules, verify=True, max_nodes=max_nodes, memory=memory
        )
        won += seeds[batch.won].tolist()
        left_open += seeds[batch.unknown].tolist()
        below += len(seeds)
    won = won[:deals]
    below = won[-1] + 1
    left_open = [seed for seed in left_open if seed < below]
    listed: dict[str, object] = {"max_nodes": max_nodes, "below": below, "open": left_open}
    if 2 * deals < below:
        listed["won"] = won
    else:
        listed["lost"] = sorted({*range(below)} - {*won, *left_open})
    path.write_text(json.dumps(listed) + "\n", encoding="utf-8")
    click.echo(f"{path.name}: {deals:,} deals in {below:,} seeds, with {len(left_open)} left open")


if __name__ == "__main__":
    main()
