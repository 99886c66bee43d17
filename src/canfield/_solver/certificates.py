"""Certificates of losses: the core makes them, and `_checker` judges them."""

import json
import os
from dataclasses import replace
from typing import Any

from canfield._checker import MAX_STATES, RefusedError, checked_states, deal_of
from canfield._core.limits import Count, Limits, Size
from canfield._core.native import LIMIT_NAMES, Snapshot, make_solver
from canfield._errors import InputError, NoCertificateError, ReplayError
from canfield._input.files import certificate_in, opened
from canfield._model.dealing import deal
from canfield._model.position import Position
from canfield._model.rules import Rules
from canfield._model.terms import DEFAULT, Terms
from canfield._pickles import public_record
from canfield._solver.game import playable
from canfield._solver.solve import Verdict, solve
from canfield._support.extras import ShowProgress, unshown

_STATES_BETWEEN_REPORTS = 1000
_NODES_FOR_A_GLANCE = 5000
_NONE = "there is no certificate"
LOSS_FAILED = "a loss failed its check"


@public_record
class CertificateCheck:
    """What `check_certificate` found. It is true if the proof holds, or else has a `reason`."""

    reason: str | None

    def __bool__(self) -> bool:
        return self.reason is None


def certify(
    position: Position | int | str,
    *,
    rules: Rules | str = DEFAULT,
    scheme: str = DEFAULT,
    max_nodes: Count | None = None,
    timeout: float | None = None,
    memory: Size | None = None,
) -> dict[str, Any]:
    """A proof that a position, or the deal of a seed, is lost, for `check_certificate` to check.

    The arguments are those of `solve`. The position is solved and then searched again, and the
    limits apply to each search. The certificate is ready for `json.dump`.

    Raises:
        NoCertificateError: If it can be won, if a limit was hit, or if the proof is too large.
    """
    position, rules = playable(position, Terms.of(rules, scheme))
    limits = Limits.checked(max_nodes, timeout, memory)
    easiest = _easiest_rules_that_lose(position, rules, limits)
    found = make_solver(easiest, limits).certify(*Snapshot.of(position))
    if limit := LIMIT_NAMES[found.limit]:
        cause = f"it is lost, but the proof is so large that the search ran out of {limit}"
        raise NoCertificateError(f"{_NONE} yet: {cause}", limit)
    if found.is_too_large:
        cause = f"it is lost, but the proof is too large for the limit of {MAX_STATES:,} states"
        raise NoCertificateError(f"{_NONE}: {cause}", "size")
    if found.verdict != Verdict.LOST:
        raise ReplayError(position.to_text(), str(easiest), "a second search wins", LOSS_FAILED)
    claim = {"rules": rules.to_dict(), "position": position.to_dict()}
    # A checker of format 1 can read all that needs nothing more.
    format_ = 2 if "/" in found.states or "*" in found.states else 1
    return {"format": format_, **claim, "states": found.states.splitlines()}


def certificate_file(certificate: dict[str, Any]) -> bytes:
    return f"{json.dumps(certificate, indent=0)}\n".encode()  # a line for each state


def _easiest_rules_that_lose(position: Position, rules: Rules, limits: Limits) -> Rules:
    """A proof is far smaller without the real columns or the passes, if the loss needs neither."""
    if result := solve(position, rules=rules, **vars(limits)):
        raise NoCertificateError(f"{_NONE}: it can be won under {rules}")
    # A loss that is much harder to find would be harder to prove too.
    nodes = _NODES_FOR_A_GLANCE + 2 * result.nodes
    glance = vars(replace(limits, max_nodes=min(nodes, limits.max_nodes or nodes)))
    any_run = replace(rules, runs="any", spaces="any")
    lifted = replace(any_run, passes=None), any_run, replace(rules, passes=None)
    for easier in dict.fromkeys(each for each in lifted if each != rules):
        if solve(position, rules=easier, **glance).verdict is Verdict.LOST:
            return easier
    if result.limit:
        raise NoCertificateError(f"{_NONE} yet: the search ran out of {result.limit}", result.limit)
    return rules


def check_certificate(
    certificate: dict[str, Any] | str | os.PathLike[str],
    *,
    position: Position | int | str | None = None,
    rules: Rules | str = DEFAULT,
    scheme: str = DEFAULT,
) -> CertificateCheck:
    """Whether a certificate proves that a position is lost.

    The checker is plain Python, and shares no logic with the solver. If the certificate is someone
    else's, give the position and the rules that you mean.

    Args:
        certificate: What `certify` returned, or the path of a file of it.
        position: A position, or a seed of `scheme`. The default is the certificate's own.
        rules: Rules, or the name of a preset. The default is the certificate's own.
    """
    if isinstance(certificate, str | os.PathLike):
        with opened(certificate) as text:
            certificate = certificate_in(text)
    terms = Terms.of(rules, scheme).with_those_of(position)
    if position is not None:
        position, _ = playable(position, terms, deal)
    try:
        _, reason = judged(certificate, position, terms, unshown)
    except InputError as error:
        reason = str(error)
    return CertificateCheck(reason=reason)


def judged(
    certificate: Any, position: Position | None, terms: Terms, report: ShowProgress
) -> tuple[Rules, str | None]:
    """Its rules, changed by any that are stated, and why it proves no loss under them, if so."""
    try:
        its_deal = deal_of(certificate)
    except RefusedError as refusal:
        raise InputError(refusal) from None
    rules = terms.over(own := Rules.from_dict(certificate["rules"]))
    if position and position.to_dict() != certificate["position"]:
        return rules, "the certificate is for another position; is the scheme right?"
    try:
        its_deal = its_deal if rules == own else deal_of(certificate | {"rules": rules.to_dict()})
        for passed in checked_states(its_deal, certificate["states"]):
            if passed % _STATES_BETWEEN_REPORTS == 0:
                report(passed, len(certificate["states"]))
    except RefusedError as refusal:
        return rules, str(refusal) + f"; it was made under other rules ({own})" * (rules != own)
    return rules, None
