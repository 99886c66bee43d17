"""Number the first DEALS winnable deals of a preset, and write them for the table to ship.

Every win is replayed. A seed that is still open after --max-nodes is left out, and listed. That
shifts every later number, so the limit must decide each seed that a released table could pass.
"""

import json
from itertools import islice

import click

from canfield._core.limits import Limits
from canfield._libraries.winnable import Numbering, Series
from canfield._web.dealer import file_of
from canfield._web.games import RuleChoice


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
    series = Series(rule_choice.rules, "canfield", graded=False, only=None)
    numbering = Numbering(series, Limits.checked(max_nodes, None, memory), None, skip_unknown=True)
    numbered = list(islice(numbering.deals(), deals))
    won = [deal.seed for deal in numbered]
    left_open = [seed for deal in numbered for seed in deal.skipped or ()]
    below = won[-1] + 1
    listed: dict[str, object] = {"max_nodes": max_nodes, "below": below, "open": left_open}
    if 2 * deals < below:
        listed["won"] = won
    else:
        listed["lost"] = sorted({*range(below)} - {*won, *left_open})
    path.write_text(json.dumps(listed) + "\n", encoding="utf-8")
    click.echo(f"{path.name}: {deals:,} deals in {below:,} seeds, with {len(left_open)} left open")


if __name__ == "__main__":
    main()
