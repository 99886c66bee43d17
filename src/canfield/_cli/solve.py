"""`canfield solve`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from canfield import _solve
from canfield._analysis.shortest import DEFAULT_TIMEOUT, Shortest, length_of
from canfield._cards import PACK_SIZE
from canfield._cli.arguments import Start, is_seed, start_of
from canfield._cli.certificates import write_certificate
from canfield._cli.options import (
    chosen_rules,
    json_option,
    limit_options,
    rules_options,
    scheme_option,
    unused_threads_option,
)
from canfield._cli.output import (
    LIMIT_HIT,
    Status,
    print_json,
    print_verdict,
    print_wrapped,
    warn,
    write_file,
)
from canfield._cli.watching import Watcher
from canfield._core.limits import Count, Limits
from canfield._errors import InputError, NoCertificateError
from canfield._game import Game
from canfield._loss import why_lost
from canfield._position import Position
from canfield._rules import CASINO_TERMS, is_casino, payout
from canfield._solve import Result, Score, Verdict

Found = Result | Score | Shortest


@click.command()
@click.argument("source", metavar="SEED|FILE")
@scheme_option
@click.option(
    "--best-score", is_flag=True, help="Find the most cards that can reach the foundations."
)
@click.option(
    "--shortest",
    is_flag=True,
    help=f"Find the fewest card moves, for up to {DEFAULT_TIMEOUT:g} seconds or --timeout.",
)
@click.option("--steps", is_flag=True, help="Print the board after each move.")
@click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the line as a page that replays it.",
)
@click.option(
    "--certificate",
    type=click.Path(dir_okay=False, path_type=Path),
    help="If it is lost, write a proof of that for verify to check.",
)
@json_option
@rules_options
@limit_options
@unused_threads_option
def solve(
    source: str,
    scheme: str,
    best_score: bool,
    shortest: bool,
    steps: bool,
    html: Path | None,
    certificate: Path | None,
    as_json: bool,
    max_nodes: Count | None,
    timeout: float | None,
    memory: int | None,
    **rule_flags: Any,
) -> None:
    """Decide a deal or a position, and print a winning line.

    FILE holds a position as text, JSON or Solvitaire's JSON; - is standard input.

    \b
    Examples:
      canfield solve 42
      canfield solve 42 --rules demon --draw 1 --steps
      canfield solve 1 --shortest --timeout 2 --html replay.html
      canfield solve 42 --rules casino --best-score
      canfield solve 17 --certificate lost.json
      canfield solve position.txt --timeout 5 --json
    """
    rules = chosen_rules(rule_flags)
    if shortest and best_score:
        raise InputError("--shortest conflicts with --best-score; give one of them")
    if certificate == Path("-"):
        raise InputError(
            "--certificate needs the name of a file, as the verdict goes to the output"
        )
    if certificate and not is_seed(source) and certificate.resolve() == Path(source).resolve():
        raise InputError(f"--certificate would overwrite {source}; give another file")
    start, watcher = start_of(source, scheme), Watcher(shown=not as_json)
    result: Found
    if shortest:
        limits = Limits.checked(max_nodes, DEFAULT_TIMEOUT if timeout is None else timeout, memory)
        result = watcher.shortest(start.position, rules, limits)
    else:
        search = _solve.best_score if best_score else _solve.solve
        result = search(
            start.position, rules=rules, max_nodes=max_nodes, timeout=timeout, memory=memory
        )
    if as_json:
        print_json(_as_dict(result, steps=steps) | start.as_dict())
    else:
        if not watcher.has_shown_the_verdict:
            print_verdict(result.verdict)
        _print_result(start, result, steps=steps)
    if html:
        name = "A position" if source == "-" else Path(source).name
        _write_page(html, result, start.name.capitalize() if start.name else name)
    if certificate and not watcher.was_interrupted:
        _certify(certificate, result, Limits.checked(max_nodes, timeout, memory), as_json=as_json)
    if watcher.was_interrupted:
        raise KeyboardInterrupt("interrupted; that is the shortest line found so far")
    if result.verdict is Verdict.UNKNOWN or (isinstance(result, Score) and not result.optimal):
        sys.exit(Status.UNKNOWN)


def _certify(path: Path, result: Found, limits: Limits, *, as_json: bool) -> None:
    if result.verdict is not Verdict.LOST:
        warn(f"only a proved loss has a certificate, so {path} was not written")
        return
    try:
        states = write_certificate(path, result.position, result.rules, limits)
    except NoCertificateError as error:
        warn(f"{error}; {path} was not written")
        sys.exit(Status.UNKNOWN)
    if not as_json:
        click.echo(f"Certificate: {path} (states: {states:,}); check it with canfield verify")


def _write_page(path: Path, result: Found, name: str) -> None:
    from canfield._web.replay_page import replay_page

    if not (result.verdict is Verdict.WON or isinstance(result, Score)):
        warn(f"there is no line to replay, so {path} was not written")
        return
    outcome = f"{result.cards} of {PACK_SIZE} cards" if isinstance(result, Score) else "a win"
    caption = f"{name}: {outcome} under {result.rules}"
    write_file(path, replay_page(result.position, result.moves, result.rules, caption=caption))


def _as_dict(result: Found, *, steps: bool) -> dict[str, Any]:
    data = {
        "format": 1,
        "verdict": result.verdict,
        "moves": result.moves,
        "nodes": result.nodes,
        "rules": result.rules.to_dict(),
        "position": result.position.to_dict(),
    }
    if result.verdict is Verdict.LOST:
        data["reason"] = why_lost(result.position, result.rules)
    if not isinstance(result, Shortest) and result.limit:
        data["limit"] = result.limit
    if isinstance(result, Shortest):
        data |= {
            "length": result.length,
            "lower_bound": result.lower_bound,
            "optimal": result.optimal,
        }
    if isinstance(result, Score):
        data |= {"cards": result.cards, "optimal": result.optimal}
        if is_casino(result.rules):
            data["payout"] = payout(result.cards)
    if steps:
        data["steps"] = [position.to_dict() for position in _positions_after_each_move(result)]
    return data


def _print_result(start: Start, result: Found, *, steps: bool) -> None:
    if result.verdict is Verdict.LOST:
        click.echo(f"Why: {why_lost(result.position, result.rules)}")
    if isinstance(result, Score):
        _print_score(result)
    start.print_name()
    click.echo(f"Rules: {result.rules}")
    click.echo(f"Nodes: {result.nodes:,}")
    if result.moves or result.verdict is Verdict.WON:
        length = length_of(result.moves)
        click.echo(f"Length: {length} card moves, {len(result.moves)} with draws and redeals")
        if isinstance(result, Shortest):
            click.echo(f"Shortest: {_proof_of(result)}")
    if steps:
        click.echo(f"\n{result.position}")
        after = _positions_after_each_move(result)
        for number, (move, position) in enumerate(zip(result.moves, after, strict=True), start=1):
            click.echo(f"\n{number}. {move}\n{position}")
    elif result.moves:
        click.echo("Moves:")
        print_wrapped(result.moves)


def _proof_of(found: Shortest) -> str:
    if found.optimal:
        return "proved optimal (no win has fewer card moves)"
    return f"not proved; the lower bound is {found.lower_bound} card moves ({LIMIT_HIT})"


def _print_score(score: Score) -> None:
    at_least = "" if score.optimal else "at least "
    meaning = "proved best; the moves have been replayed" if score.optimal else LIMIT_HIT
    click.echo(f"Best score: {at_least}{score.cards} of {PACK_SIZE} cards ({meaning})")
    if is_casino(score.rules):
        click.echo(f"Payout: {at_least}{payout(score.cards):+} ({CASINO_TERMS})")


def _positions_after_each_move(result: Found) -> Iterator[Position]:
    game = Game(result.position, rules=result.rules)
    for move in result.moves:
        game.push(move)
        yield game.position
