"""What `canfield verify` does with a file of games."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

import click

from canfield._bulk.games import Failure, GamesCheck
from canfield._cli.options import check_stored_rules, chosen_rules, is_given
from canfield._cli.output import Status
from canfield._errors import InputError
from canfield._files.games import Options
from canfield._rules import Rules
from canfield._support.text import NumberedLine


def verify_games(
    lines: Iterator[NumberedLine],
    scheme: str,
    rule_flags: dict[str, Any],
    *,
    supply_turns: bool,
    as_json: bool,
) -> None:
    """Failures are printed on the way, so neither the file nor the answer is held."""
    check = GamesCheck(_options(scheme, rule_flags), supply_turns=supply_turns)
    kinds = Counter({"not_won": 0, "bad_moves": 0, "bad_lines": 0})
    write = partial(click.echo, nl=False)
    write('{"failures": [' if as_json else "")
    for number, failure in enumerate(check.failures(lines)):
        write(", " * bool(number) + json.dumps(vars(failure)) if as_json else _as_text(failure))
        kinds[_kind_of(failure)] += 1
    failed, won = kinds.total(), check.games - kinds.total()
    rules = next(iter(check.under)) if len(check.under) == 1 else None
    under = f" under {rules or 'the rules of each line'}" if check.under else ""
    if as_json:
        counts = {"verified": not failed, "games": check.games, "won": won, "failed": failed}
        rest = json.dumps(counts | kinds | {"rules": rules and rules.to_dict()})
        write(f"], {rest.removeprefix('{')}\n")
    elif failed:
        click.echo(
            f"Failed{under}: {failed:,} of {check.games:,} games; {won:,} won, "
            "{not_won:,} legal but not won, {bad_moves:,} with a bad move, "
            "{bad_lines:,} unreadable".format(**kinds)
        )
    else:
        click.echo(f"Verified{under}: all {check.games:,} games are legal, and they win.")
    if failed:
        sys.exit(Status.FAILED)


def _options(scheme: str, rule_flags: dict[str, Any]) -> Options:
    """What a line states holds for it, unless the options say otherwise."""
    default, is_scheme_given = chosen_rules(rule_flags), is_given("scheme")

    @lru_cache
    def rules_for(stated: Rules | None) -> Rules:
        if stated:
            check_stored_rules(rule_flags, stated, "of this line")
        return stated or default

    def scheme_for(stated: str | None) -> str:
        if is_scheme_given and stated not in {None, scheme}:
            raise InputError(f"it is of the {stated} scheme, not {scheme}")
        return stated or scheme

    return Options(rules_for, scheme_for)


def _kind_of(failure: Failure) -> str:
    return "not_won" if failure.legal else "bad_lines" if failure.cards is None else "bad_moves"


def _as_text(failure: Failure) -> str:
    seed = "" if failure.seed is None else f", seed {failure.seed} of the {failure.scheme} scheme"
    cards = f" (cards up: {failure.cards})" if _kind_of(failure) == "bad_moves" else ""
    return f"Line {failure.line}{seed}: {failure.reason}{cards}\n"
