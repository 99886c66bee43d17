"""Certificates of losses: the core makes them, and `_checker` judges them."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from canfield._core.engines import LIMIT_NAMES, LimitName, make_solver
from canfield._core.limits import Count, Limits, Size
from canfield._dealing.schemes import playable_position
from canfield._errors import CertificateError, NoCertificateError
from canfield._files.certificates import load_certificate
from canfield._position import Position
from canfield._replay import Snapshot
from canfield._rules import Rules, as_rules
from canfield._solve import Verdict, solve

_STATES_BETWEEN_REPORTS = 1000


@dataclass(frozen=True, kw_only=True, slots=True)
class CertificateCheck:
    """What `check_certificate` found. It is true if the certificate proves its position lost.

    Attributes:
        reason: Why it proves nothing, or None if it is sound.
    """

    reason: str | None

    def __bool__(self) -> bool:
        return self.reason is None


def certify(
    position: Position | int | str,
    *,
    rules: Rules | str = "canfield",
    scheme: str = "canfield",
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

    rules, limits = as_rules(rules), Limits.checked(max_nodes, timeout, memory)
    position, easier = playable_position(position, scheme, rules), unrestricted(rules)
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


def check_certificate(certificate: dict[str, Any] | str | os.PathLike[str]) -> CertificateCheck:
    """Whether a certificate proves that its own position is lost under its own rules.

    The checker is plain Python, and shares no logic with the solver. If the certificate is someone
    else's, see that its ``position`` and ``rules`` are the ones that you mean.

    Args:
        certificate: What `certify` returned, or the path of a file of it.
    """
    if isinstance(certificate, str | os.PathLike):
        certificate = load_certificate(certificate)
    return CertificateCheck(reason=fault_in(certificate))


def fault_in(certificate: Any, report: Callable[[int], None] = lambda _: None) -> str | None:
    """`report` is told now and then how many states have passed."""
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
