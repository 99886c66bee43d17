"""The part of `canfield solve` and `canfield verify` that is for certificates."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from canfield._certificates import certify, fault_in
from canfield._cli.arguments import Start
from canfield._cli.options import chosen_rules
from canfield._cli.output import Status, print_json, write_file
from canfield._core.limits import Limits
from canfield._errors import InputError
from canfield._files.opening import name_of, source_named
from canfield._position import Position
from canfield._rules import Rules
from canfield._support.checks import located
from canfield._support.progress import progress_bar


def write_certificate(path: Path, position: Position, rules: Rules, limits: Limits) -> int:
    """Returns the number of states, each of which gets a line."""
    certificate = certify(position, rules=rules, **asdict(limits))
    head = json.dumps(certificate | {"states": []}).removesuffix("[]}")
    write_file(path, f"{head}{json.dumps(certificate['states'], indent=0)}}}\n")
    return len(certificate["states"])


def verify_certificate(
    start: Start, certificate: Any, name: str, rule_flags: dict[str, Any], *, as_json: bool
) -> None:
    """The file gives only the states, and any rule that the options leave out."""
    from canfield._checker import RefusedError, game_of

    with located(name_of(source_named(name))):
        try:
            game_of(certificate)
        except RefusedError as refusal:
            raise InputError(str(refusal)) from None
        own_rules = Rules.from_dict(certificate["rules"])
    rules, position = chosen_rules(rule_flags, default=own_rules), start.position.to_dict()
    states = len(certificate["states"])
    reason: str | None = "the certificate is for another position; is --scheme right?"
    if certificate["position"] == position:
        with progress_bar("Checking", states, shown=True) as show:
            reason = fault_in(certificate | {"rules": rules.to_dict()}, show)
        if reason and rules != own_rules:
            reason += f"; it was made under other rules ({own_rules})"
    if as_json:
        found = {"lost": not reason, "reason": reason, "states": states}
        print_json(found | {"rules": rules.to_dict(), "position": position} | start.as_dict())
    else:
        proof = f"it is lost, by a certificate of {states:,} state{'s' * (states != 1)}."
        click.echo(f"{'Failed' if reason else 'Verified'} under {rules}: {reason or proof}")
        start.print_name()
    if reason:
        sys.exit(Status.FAILED)
