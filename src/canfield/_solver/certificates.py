"""Certificates of losses: the core makes them, and `_checker` judges them."""

import os
from dataclasses import replace
from typing import Any

from canfield._checker import FORMAT, MAX_STATES, RefusedError, checked_states, game_of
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
        NoCertificateError: If it can be won, if it is lost only because the rules restrict runs,
            spaces or passes, or if a limit was hit.
    """
    position, rules = playable(position, Terms.of(rules, scheme))
    easier, limits = unrestricted(rules), Limits.checked(max_nodes, timeout, memory)
    if result := solve(position, rules=easier, **vars(limits)):
        scope = (
            f" once any run may move, any card may fill a space and the passes are unlimited, "
            f"and a loss under {rules} is certified only if it is a loss then too"
        )
        how = f" under {rules}" if easier == rules else scope
        raise NoCertificateError(f"{_NONE}: it can be won{how}")
    if not (limit := result.limit):
        found = make_solver(easier, limits).certify(*Snapshot.of(position))
        limit = LIMIT_NAMES[found.limit]
    if limit:
        raise NoCertificateError(f"{_NONE} yet: the search ran out of {limit}", limit)
    if found.verdict != Verdict.LOST:
        raise ReplayError(position.to_text(), str(rules), "a second search wins", LOSS_FAILED)
    if found.states.count("\n") > MAX_STATES:
        raise NoCertificateError(f"{_NONE}: it is over the limit of {MAX_STATES:,} states", "size")
    claim = {"rules": rules.to_dict(), "position": position.to_dict()}
    return {"format": FORMAT, **claim, "states": found.states.splitlines()}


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
        game = game_of(certificate)
    except RefusedError as refusal:
        raise InputError(refusal) from None
    rules = terms.over(own := Rules.from_dict(certificate["rules"]))
    if position and position.to_dict() != certificate["position"]:
        return rules, "the certificate is for another position; is the scheme right?"
    try:
        game = game if rules == own else game_of(certificate | {"rules": rules.to_dict()})
        for passed in checked_states(game, certificate["states"]):
            if passed % _STATES_BETWEEN_REPORTS == 0:
                report(passed, len(certificate["states"]))
    except RefusedError as refusal:
        return rules, str(refusal) + f"; it was made under other rules ({own})" * (rules != own)
    return rules, None


def unrestricted(rules: Rules) -> Rules:
    return replace(rules, passes=None, runs="any", spaces="any")
