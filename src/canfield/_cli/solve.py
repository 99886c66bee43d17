"""`canfield solve`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

import canfield as cf
from canfield._cli.options import Given, Start, is_given, shared_options
from canfield._cli.output import LIMIT_HIT, Status, attributes, print_verdict, print_wrapped, warn
from canfield._core.limits import Limits
from canfield._model.cards import PACK_SIZE
from canfield._model.rules import CASINO_TERMS, is_casino, payout
from canfield._saving import Output
from canfield._solver.certificates import certificate_file
from canfield._solver.game import playable, positions_after
from canfield._solver.reasons import why_lost
from canfield._solver.solve import DEFAULT_TIMEOUT, length_of, unit_of, watch_shortest

Outcome = cf.Result | cf.Score | cf.Shortest

_CLEAR_THE_LINE = "\r\x1b[K"
_NODES_FOR_A_PAGE = 5_000_000  # about half a second, but the same on every machine


@click.command()
@click.argument("source", metavar="SEED|FILE")
@click.option("--best-score", is_flag=True, help="Find the most cards that can go up.")
@click.option("--shortest", is_flag=True, help="Find the fewest card moves, in 10 s or --timeout.")
@click.option("--count-turns", is_flag=True, help="With --shortest, count draws and redeals too.")
@click.option("--steps", is_flag=True, help="Print the board after each move.")
@click.option("--html", metavar="FILE", help="Find a short line, and write a page that replays it.")
@click.option("--certificate", metavar="FILE", help="If it is lost, write a proof of that.")
@shared_options()
def solve(
    given: Given, source: str, html: str | None, certificate: str | None, **flags: bool
) -> None:
    """Decide a deal or a position, and print a winning line.

    FILE holds a position as text, JSON or Solvitaire's JSON; - is standard input.

    \b
    Examples:
      canfield solve 42
      canfield solve 42 --rules demon --draw 1 --steps
      canfield solve 1 --shortest --count-turns --timeout 2 --html replay.html
      canfield solve 42 --rules casino --best-score
      canfield solve 17 --certificate lost.json
      canfield solve position.txt --timeout 5 --json
    """
    if flags["shortest"] and flags["best_score"]:
        raise cf.InputError("--shortest conflicts with --best-score; give one of them")
    if flags["count_turns"] and not flags["shortest"]:
        raise cf.InputError("--count-turns says what --shortest counts; give both")
    start, watcher = Start(source, given.terms), _Watcher(shown=not given.as_json)
    position, rules = playable(start.position, given.terms)
    inputs, limits = [] if start.name else [source], given.limits
    page = None if html is None else Output(html, "replay page", _is_page, inputs)
    proof = None if certificate is None else Output(certificate, "certificate", _is_proof, inputs)
    result: Outcome
    if flags["shortest"]:
        timeout = limits.timeout if is_given("timeout") else DEFAULT_TIMEOUT
        result = watcher.shortest(
            position, rules, replace(limits, timeout=timeout), count_turns=flags["count_turns"]
        )
    else:
        search = cf.best_score if flags["best_score"] else cf.solve
        result = search(position, rules=rules, **vars(limits))
        if page and result:  # the page steps through every draw
            nodes = result.nodes + _NODES_FOR_A_PAGE
            enough = vars(replace(limits, max_nodes=min(nodes, limits.max_nodes or nodes)))
            shorter = cf.shortest(position, rules=rules, count_turns=True, **enough)
            result = replace(result, moves=shorter.moves or result.moves)
    if given.as_json:
        start.print_json(_as_dict(result, steps=flags["steps"]))
    else:
        if not watcher.has_shown_the_verdict:
            print_verdict(result.verdict)
        _print_result(start, result, steps=flags["steps"])
    if page:
        name = "A position" if source == "-" else Path(source).name
        _write_page(page, result, start.name.capitalize() if start.name else name)
    if proof and not watcher.was_interrupted:
        _certify(proof, result, given)
    if watcher.was_interrupted:
        raise KeyboardInterrupt("interrupted; that is the shortest line found so far")
    is_unproved = isinstance(result, cf.Score) and not result.optimal
    if is_unproved or result.verdict is cf.Verdict.UNKNOWN:
        sys.exit(Status.UNKNOWN)


def _is_proof(start: bytes) -> bool:
    return start[:1] == b"{" and start.count(b'"format":') == start.count(b'"states":') == 1


def _is_page(start: bytes) -> bool:
    return b"<title>Canfield: " in start and b'<main id="replay"' in start


def _certify(file: Output, result: Outcome, given: Given) -> None:
    if result.verdict is not cf.Verdict.LOST:
        warn(f"only a proved loss has a certificate, so {file.name} was not written")
        return
    try:
        certificate = cf.certify(result.position, rules=result.rules, **vars(given.limits))
    except cf.NoCertificateError as error:
        warn(f"{error}; {file.name} was not written")
        sys.exit(Status.UNKNOWN)
    file.write(certificate_file(certificate))
    if not given.as_json:
        size = f"states: {len(certificate['states']):,}"
        click.echo(f"Certificate: {file.name} ({size}); check it with canfield verify --loss")


def _write_page(file: Output, result: Outcome, name: str) -> None:
    from canfield._web.views import replay_page

    if not (result or isinstance(result, cf.Score)):
        warn(f"there is no line to replay, so {file.name} was not written")
        return
    outcome = f"{result.cards} of {PACK_SIZE} cards" if isinstance(result, cf.Score) else "a win"
    caption = f"{name}: {outcome} under {result.rules}"
    page = replay_page(result.position, result.moves, result.rules, caption=caption)
    file.write(page.encode(errors="replace"))


def _as_dict(result: Outcome, *, steps: bool) -> dict[str, Any]:
    data = {"format": 1} | attributes(result, "verdict moves nodes rules position")
    if result.verdict is cf.Verdict.LOST:
        data["reason"] = why_lost(result.position, result.rules)
    if not isinstance(result, cf.Shortest) and result.limit:
        data["limit"] = result.limit
    if isinstance(result, cf.Shortest):
        data |= attributes(result, "length lower_bound optimal count_turns")
    if isinstance(result, cf.Score):
        data |= attributes(result, "cards optimal")
        if is_casino(result.rules):
            data["payout"] = payout(result.cards)
    if steps:
        data["steps"] = [*positions_after(result.position, result.moves, result.rules)]
    return data


def _print_result(start: Start, result: Outcome, *, steps: bool) -> None:
    if result.verdict is cf.Verdict.LOST:
        click.echo(f"Why: {why_lost(result.position, result.rules)}")
    if isinstance(result, cf.Score):
        at_least = "" if result.optimal else "at least "
        meaning = "proved best; the moves have been replayed" if result.optimal else LIMIT_HIT
        click.echo(f"Best score: {at_least}{result.cards} of {PACK_SIZE} cards ({meaning})")
        if is_casino(result.rules):
            click.echo(f"Payout: {at_least}{payout(result.cards):+} ({CASINO_TERMS})")
    start.print_name(result.rules)
    click.echo(f"Nodes: {result.nodes:,}")
    if result.moves or result.verdict is cf.Verdict.WON:
        length = length_of(result.moves)
        click.echo(f"Length: {length} card moves, {len(result.moves)} with draws and redeals")
        if isinstance(result, cf.Shortest):
            unit = unit_of(result)
            bound = f"not proved; the lower bound is {result.lower_bound} {unit} ({LIMIT_HIT})"
            proof = f"proved optimal (no win has fewer {unit})" if result.optimal else bound
            click.echo(f"Shortest: {proof}")
    if steps:
        click.echo(f"\n{result.position}")
        after = positions_after(result.position, result.moves, result.rules)
        for number, (move, position) in enumerate(zip(result.moves, after, strict=True), start=1):
            click.echo(f"\n{number}. {move}\n{position}")
    elif result.moves:
        click.echo("Moves:")
        print_wrapped(result.moves)


class _Watcher:
    """Shows a terminal the line as it gets shorter, and keeps the best through Ctrl-C."""

    def __init__(self, *, shown: bool) -> None:
        self._is_shown = shown and sys.stdout is not None and sys.stdout.isatty()
        self._best: cf.Shortest | None = None
        self.has_shown_the_verdict = self.was_interrupted = False

    def shortest(
        self, position: cf.Position, rules: cf.Rules, limits: Limits, *, count_turns: bool
    ) -> cf.Shortest:
        try:
            return watch_shortest(position, rules, limits, self._note, count_turns=count_turns)
        except KeyboardInterrupt:
            if self._best is None:
                raise
            self.was_interrupted = True
            return self._best
        finally:
            if self.has_shown_the_verdict:
                click.echo(_CLEAR_THE_LINE, nl=False)

    def _note(self, best: cf.Shortest) -> None:
        self._best = best
        if not self._is_shown:
            return
        if not self.has_shown_the_verdict:
            print_verdict(best.verdict)
            self.has_shown_the_verdict = True
        so_far = f"So far: {best.length} {unit_of(best)}; at least {best.lower_bound} are needed"
        click.echo(f"{_CLEAR_THE_LINE}{so_far} (Ctrl-C takes it)", nl=False)
