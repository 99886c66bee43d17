"""What `canfield verify` does with a file of games, a library or a store. Each gives its status."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any, TypeAlias

import click

import canfield as cf
from canfield._batches.checks import check_all
from canfield._batches.deals import deals_in_list
from canfield._cli.library import skipped_text
from canfield._cli.options import Given
from canfield._cli.output import LIMIT_HIT, Status, attributes, print_json, warn
from canfield._core.native import dealt
from canfield._errors import EXAMPLES, listed, located
from canfield._input.json_text import or_raise, parsed_if_text
from canfield._input.records import Records
from canfield._input.seeds import seed_in
from canfield._libraries.audit import OTHER_POSITION, Audit
from canfield._libraries.records import library_in
from canfield._model.dealing import Seed, check_seed
from canfield._model.terms import Terms
from canfield._solver.game import playable
from canfield._support.extras import require_extra

Failure: TypeAlias = dict[str, Any]  # as --json gives it

_LIBRARY_KEYS = {"number", "format"}
# Reading the JSON is most of the work, so more games or threads would gain little.
_GAMES_AT_ONCE = 128
_NO_GAME = {"seed": None, "scheme": None, "legal": False, "index": None, "cards": None}


def are_games(records: Records) -> bool:
    keys = records.first().keys()
    return bool(keys & {"moves", "seed", "position"}) and not keys >= _LIBRARY_KEYS


def verify_games(records: Records, given: Given, supply_turns: bool) -> int:
    """Failures are printed on the way, so neither the file nor the answer is held."""
    games, used, remaining = 0, set[cf.Rules](), iter(records)
    kinds = Counter({"not_won": 0, "bad_moves": 0, "bad_lines": 0})
    write = partial(click.echo, nl=False)
    write('{"failures": [' if given.as_json else "")
    while some := list(islice(remaining, _GAMES_AT_ONCE)):
        games += len(some)
        for failure in _failures_among(some, records, given.terms, supply_turns, used):
            kind = "bad_lines" if failure["cards"] is None else "bad_moves"
            seed = "" if failure["seed"] is None else ", seed {seed} of the {scheme} scheme"
            cards = " (cards up: {cards})" if kind == "bad_moves" and not failure["legal"] else ""
            text = f"Line {{line}}{seed}: {{reason}}{cards}\n".format(**failure)
            write(", " * bool(kinds.total()) + json.dumps(failure) if given.as_json else text)
            kinds["not_won" if failure["legal"] else kind] += 1
    failed, rules = kinds.total(), next(iter(used)) if len(used) == 1 else None
    under = f" under {rules or 'the rules of each line'}" if used else ""
    counts = {"verified": not failed, "games": games, "won": games - failed, "failed": failed}
    if given.as_json:
        write(f"], {json.dumps(counts | kinds | {'rules': rules and rules.to_dict()})[1:]}\n")
    elif failed:
        click.echo(
            f"Failed{under}: "
            "{failed:,} of {games:,} games; {won:,} won, {not_won:,} legal but not won, "
            "{bad_moves:,} with a bad move, {bad_lines:,} unreadable".format(**counts, **kinds)
        )
    else:
        click.echo(f"Verified{under}: all {games:,} games are legal, and they win.")
    return Status.FAILED if failed else 0


def _failures_among(
    games: list[tuple[int, Any]],
    records: Records,
    given: Terms,
    supply_turns: bool,
    used: set[cf.Rules],
) -> list[Failure]:
    """In the order of the games. `used` gets the rules that they were checked under."""
    failed: dict[int, Failure] = {}
    alike: defaultdict[tuple[Terms, bool], dict[int, Any]] = defaultdict(dict)
    for order, (line, record) in enumerate(games):
        try:
            terms, start = _start_of(or_raise(record), records, given)
            alike[terms, not isinstance(start, cf.Position)][order] = start
        except cf.InputError as error:
            failed[order] = {"line": line, **_NO_GAME, "reason": str(error)}
    for (terms, has_seeds), starts in alike.items():
        deals = deals_in_list([*starts.values()], terms, str)
        moves = [games[order][1].get("moves") for order in starts]
        found = check_all(deals, moves, 1, supply_turns)
        used |= found._under
        for row, order in enumerate(() if found else starts):
            if reason := found.reason(row):
                failed[order] = {
                    "line": games[order][0],
                    "seed": starts[order] if has_seeds else None,
                    "scheme": terms.scheme if has_seeds else None,
                    "legal": found.legal.item(row),
                    "index": None if found.legal[row] else found.index.item(row),
                    "cards": found.cards.item(row),
                    "reason": reason,
                }
    return [failed[order] for order in sorted(failed)]


def _start_of(
    record: dict[str, Any], records: Records, given: Terms
) -> tuple[Terms, Seed | cf.Position]:
    if record.keys() >= _LIBRARY_KEYS:
        raise cf.InputError("this is a library's line, but the file doesn't start with one")
    terms, seed = records.terms_of(record, given), seed_in(record.get("seed"))
    if record.get("position") is None:
        if seed is None:
            raise cf.InputError('it has no "seed" or "position"')
        return terms, check_seed(seed, terms.scheme)
    with located("position"):
        position, rules = playable(cf.Position.from_dict(parsed_if_text(record["position"])), terms)
    if seed is not None and position != dealt(seed, terms.scheme):
        raise cf.InputError(OTHER_POSITION.format(terms.scheme))
    return terms if rules == terms.rules else Terms.of(rules), position


def verify_library(records: Records, given: Given, threads: int | None) -> int:
    series = (found := Audit(library_in(records))).series
    given.terms.settled(Terms.of(series.rules, series.scheme), "the library")
    facts = _counted(found.failures(given.limits, threads)) | series._asdict()
    facts |= attributes(found, "deals skipped_seeds unknown_seeds lacks_its_start")
    status = Status.FAILED if facts["failed"] else Status.UNKNOWN if found.unknown_seeds else 0
    if facts["failed"]:
        outcome = "Failed under {rules}: {failed:,} of {deals:,} deals of the {scheme} scheme"
    elif found.unknown_seeds:
        outcome = (
            "Undecided under {rules}: all {deals:,} deals are won, but their numbers "
            f"rest on unknown seeds: {listed(found.unknown_seeds)} ({LIMIT_HIT})"
        )
    else:
        outcome = (
            f"Verified under {{rules}}: all {{deals:,}} deals, numbered {found.first.number:,} to "
            f"{found.last.number:,}, match their seeds of the {{scheme}} scheme, "
            "and their moves win."
        )
    _print(facts, status, outcome, "Line {line}, deal {number}, seed {seed}", given)
    if found.lacks_its_start and not given.as_json:
        click.echo("This is only a part of a library: its first lines are missing.")
    if found.skipped_seeds and not given.as_json:
        click.echo(skipped_text(found.skipped_seeds, series.scheme))
    return status


def verify_store(folder: str, given: Given, threads: int | None) -> int:
    require_extra("parquet")
    from canfield._surveys.report import Report, wrong_solutions
    from canfield._surveys.store import Store

    store, layout = Store.for_reading(folder, warn, solutions=True)
    given.terms.settled(Terms.of(layout.rules, layout.scheme), "the store")
    if not layout.solutions:
        advice = "to replay its wins, run the survey again with --verify"
        if Report(store, layout).summary.replayed:
            advice = "its survey replayed every win"
        raise cf.InputError(f"{folder}: this store was made without --solutions to check; {advice}")
    seen, unread = Counter[str](), [path.name for path in (*store.damaged, *store.foreign)]
    facts = _counted(wrong_solutions(store, threads, seen)) | seen | {"damaged_files": unread}
    if status := Status.FAILED if facts["failed"] or unread else 0:
        outcome = "Failed under {rules}: {failed:,} of {solutions:,} solutions are wrong; "
        outcome += f"damaged files: {len(unread):,}"
    else:
        outcome = "Verified under {rules}: all {solutions:,} solutions in {deals:,} deals are "
        has_scores = layout.best_score or layout.cards
        outcome += f"legal, and they {'reach their scores' if has_scores else 'win'}."
    place = "Seed {seed} of the {scheme} scheme, in {file}"
    _print(facts | attributes(layout, "rules scheme"), status, outcome, place, given)
    return status


def _counted(failures: Iterator[Failure]) -> dict[str, Any]:
    first = [*islice(failures, EXAMPLES)]
    return {"failed": len(first) + sum(1 for _ in failures), "first_failures": first}


def _print(facts: dict[str, Any], status: int, outcome: str, place: str, given: Given) -> None:
    """`outcome` is a format for the facts, and `place` one for each failure."""
    if given.as_json:
        print_json({"verified": not status} | facts)
        return
    click.echo(outcome.format(**facts))
    for failure in facts["first_failures"]:
        click.echo(f"{place.format(**facts | failure)}: {failure['reason']}")
