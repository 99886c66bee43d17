"""Certificates of losses: the core makes them, and `_checker` judges them."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from canfield._core.engines import LIMIT_NAMES, LimitName, make_solver
from canfield._core.limits import Count, Limits, Size
from canfield._dealing.schemes import playable
from canfield._errors import CertificateError, InputError, NoCertificateError
from canfield._files.opening import opened
from canfield._files.reading import certificate_in
from canfield._position import Position
from canfield._replay import Snapshot
from canfield._rules import Rules
from canfield._solve import Verdict, solve
from canfield._terms import DEFAULT, Terms

Report = Callable[[int], None]  # it is told now and then how many states have passed

_STATES_BETWEEN_REPORTS = 1000


@dataclass(frozen=True, kw_only=True, slots=True)
class CertificateCheck:
    """What `check_certificate` found. It is true if the certificate proves the position lost.

    Attributes:
        reason: Why it proves nothing, or None if it is sound.
    """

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
    limits apply to each search.

    Returns:
        The certificate, ready for `json.dump`.

    Raises:
        NoCertificateError: If it can be won, if it is lost only because the rules restrict runs,
            spaces or passes, or if a limit was hit.
    """
    from canfield._checker import FORMAT, MAX_STATES

    position, rules = playable(position, Terms.of(rules, scheme))
    easier, limits = unrestricted(rules), Limits.checked(max_nodes, timeout, memory)
    result = solve(position, rules=easier, max_nodes=max_nodes, timeout=timeout, memory=memory)
    if result.verdict is Verdict.WON:
        scope = (
            f" once any run may move, any card may fill a space and the passes are unlimited, "
            f"and a loss under {rules} is certified only if it is a loss then too"
        )
        how = f" under {rules}" if easier == rules else scope
        raise NoCertificateError(f"there is no certificate: it can be won{how}")
    if result.limit:
        raise _out_of(result.limit)

    found = make_solver(easier, limits).certify(*Snapshot.of(position))
    if limit := LIMIT_NAMES[found.limit]:
        raise _out_of(limit)
    if found.verdict != Verdict.LOST:
        raise CertificateError(position.to_text(), str(rules), "the second search finds a win")
    if found.states.count("\n") > MAX_STATES:
        raise NoCertificateError(
            f"there is no certificate: it would be over the limit of {MAX_STATES:,} states", "size"
        )
    return {
        "format": FORMAT,
        "rules": rules.to_dict(),
        "position": position.to_dict(),
        "states": found.states.splitlines(),
    }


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
        scheme: How a seed becomes a deal.
    """
    if isinstance(certificate, str | os.PathLike):
        with opened(certificate) as text:
            certificate = certificate_in(text)
    terms = Terms.of(rules, scheme).with_those_of(position)
    if position is not None:
        position, _ = playable(position, terms)
    try:
        reason = claim_fault(certificate, position, rules_for(certificate, terms))
    except InputError as error:
        reason = str(error)
    return CertificateCheck(reason=reason)


def rules_for(certificate: Any, terms: Terms) -> Rules:
    """Its own, changed by any that are stated: it may prove a loss under those too."""
    from canfield._checker import RefusedError, game_of

    try:
        game_of(certificate)
    except RefusedError as refusal:
        raise InputError(refusal) from None
    return terms.over(Rules.from_dict(certificate["rules"]))


def claim_fault(
    certificate: Any, position: Position | None, rules: Rules, report: Report = lambda _: None
) -> str | None:
    if position and position.to_dict() != certificate["position"]:
        return "the certificate is for another position; is the scheme right?"
    fault = fault_in(certificate | {"rules": rules.to_dict()}, report)
    if fault and rules != (own := Rules.from_dict(certificate["rules"])):
        fault += f"; it was made under other rules ({own})"
    return fault


def fault_in(certificate: Any, report: Report = lambda _: None) -> str | None:
    from canfield._checker import RefusedError, checked_states, game_of

    try:
        for passed in checked_states(game_of(certificate), certificate["states"]):
            if passed % _STATES_BETWEEN_REPORTS == 0:
                report(passed)
    except RefusedError as refusal:
        return str(refusal)
    return None


def unrestricted(rules: Rules) -> Rules:
    return replace(rules, passes=None, runs="any", spaces="any")


def _out_of(limit: LimitName) -> NoCertificateError:
    return NoCertificateError(f"there is no certificate yet: the search ran out of {limit}", limit)
