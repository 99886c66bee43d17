"""What `canfield verify` does with a file of games, a library or a store. Each gives its status."""

import json
from collections import Counter
from functools import partial

import click

from canfield._cli.library import skipped_text
from canfield._cli.output import LIMIT_HIT, Status, attributes, listed, print_json, warn
from canfield._core.limits import Limits
from canfield._errors import InputError
from canfield._files.records import Records
from canfield._game_files import LIBRARY_KEYS, Failure, GamesCheck
from canfield._libraries.audit import audit
from canfield._libraries.records import library_in
from canfield._support.extras import require_extra
from canfield._terms import Terms

_OF_A_LIBRARY = "deals failed first_failures skipped_seeds unknown_seeds lacks_its_start"


def are_games(records: Records) -> bool:
    keys = records.first().keys()
    return bool(keys & {"moves", "seed", "position"}) and not keys >= LIBRARY_KEYS


def verify_games(records: Records, terms: Terms, supply_turns: bool, as_json: bool) -> int:
    """Failures are printed on the way, so neither the file nor the answer is held."""
    check = GamesCheck(records, terms, supply_turns=supply_turns)
    kinds = Counter({"not_won": 0, "bad_moves": 0, "bad_lines": 0})
    write = partial(click.echo, nl=False)
    write('{"failures": [' if as_json else "")
    for number, failure in enumerate(check.failures()):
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
    return Status.FAILED if failed else 0


def _kind_of(failure: Failure) -> str:
    return "not_won" if failure.legal else "bad_lines" if failure.cards is None else "bad_moves"


def _as_text(failure: Failure) -> str:
    seed = "" if failure.seed is None else f", seed {failure.seed} of the {failure.scheme} scheme"
    cards = f" (cards up: {failure.cards})" if _kind_of(failure) == "bad_moves" else ""
    return f"Line {failure.line}{seed}: {failure.reason}{cards}\n"


def verify_library(
    records: Records, terms: Terms, limits: Limits, threads: int | None, as_json: bool
) -> int:
    series = (first := next(deals := library_in(records))).series
    terms.settled(Terms.of(series.rules, series.scheme), "the library")
    found = audit(first, deals, limits, threads)
    status = Status.FAILED if found.failed else Status.UNKNOWN if found.unknown_seeds else 0
    if as_json:
        facts = attributes(found, _OF_A_LIBRARY)
        print_json({"verified": not status} | facts | series._asdict())
        return status
    if found.failed:
        click.echo(
            f"Failed under {series.rules}: {found.failed:,} of {found.deals:,} deals "
            f"of the {series.scheme} scheme"
        )
        for failure in found.first_failures:
            click.echo("Line {line}, deal {number}, seed {seed}: {reason}".format(**failure))
    elif found.unknown_seeds:
        click.echo(
            f"Undecided under {series.rules}: all {found.deals:,} deals are won, but their numbers "
            f"rest on unknown seeds: {listed(found.unknown_seeds)} ({LIMIT_HIT})"
        )
    else:
        click.echo(
            f"Verified under {series.rules}: all {found.deals:,} deals, numbered "
            f"{found.first.number:,} to {found.last.number:,}, match their seeds of the "
            f"{series.scheme} scheme, and their moves win."
        )
    if found.lacks_its_start:
        click.echo("This is only a part of a library: its first lines are missing.")
    if found.skipped_seeds:
        click.echo(skipped_text(found.skipped_seeds, series))
    return status


def verify_store(folder: str, terms: Terms, threads: int | None, as_json: bool) -> int:
    require_extra("parquet")
    from canfield._surveys.reports.report import Report
    from canfield._surveys.store.audit import audit
    from canfield._surveys.store.folder import Store

    store, layout = Store.for_reading(folder, warn, solutions=True)
    terms.settled(Terms.of(layout.rules, layout.scheme), "the store")
    if not layout.solutions:
        advice = "to replay its wins, run the survey again with --verify"
        if Report(store, layout).summary.replayed:
            advice = "its survey replayed every win"
        raise InputError(f"{folder}: this store was made without --solutions to check; {advice}")
    found, unread = audit(store, threads), [path.name for path in (*store.damaged, *store.foreign)]
    status = Status.FAILED if found.failed or unread else 0
    if as_json:
        facts = attributes(found) | attributes(layout, "rules scheme")
        print_json({"verified": not status, "damaged_files": unread} | facts)
    elif status:
        click.echo(
            f"Failed under {layout.rules}: {found.failed:,} of {found.solutions:,} solutions "
            f"are wrong; damaged files: {len(unread):,}"
        )
        for failure in found.first_failures:
            seed = f"Seed {failure['seed']} of the {layout.scheme} scheme"
            click.echo(f"{seed}, in {failure['file']}: {failure['reason']}")
    else:
        claim = "reach their scores" if layout.best_score else "win"
        click.echo(
            f"Verified under {layout.rules}: all {found.solutions:,} solutions "
            f"in {found.deals:,} deals are legal, and they {claim}."
        )
    return status
