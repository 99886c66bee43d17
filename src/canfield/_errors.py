"""The errors that users see."""


class CanfieldError(ValueError):
    """The base of every error that bad input causes."""


class InputError(CanfieldError):
    """A card, move, position, seed, rule, limit or file that is malformed or out of range."""


class IllegalMoveError(CanfieldError):
    """A well-formed move that the rules forbid in this position."""


class UndecidedError(CanfieldError):
    """A seed hit a limit, so the winnable deals after it have no numbers."""


class NoCertificateError(CanfieldError):
    """`certify` has no certificate for this position, and the message says why.

    Attributes:
        limit: "nodes", "time" or "memory" if the search ran out of that, or "size" if the
            certificate would be too large. None if the position can be won in the checker's games.
    """

    def __init__(self, message: str, limit: str | None = None) -> None:
        super().__init__(message)
        self.limit = limit


class StoreWarning(UserWarning):
    """Something about a survey or its folder that its user should know of."""


class ReplayError(RuntimeError):
    """A line failed its replay, or a certificate its check. This is a bug, not bad input."""

    _failure = "a line failed its replay"

    def __init__(self, deal: str, rules: str, reason: str | None) -> None:
        super().__init__(deal, rules, reason)

    def __str__(self) -> str:
        deal, rules, reason = self.args
        return f"please report this bug: {self._failure} ({reason})\n{deal}\nRules: {rules}"


class CertificateError(ReplayError):
    _failure = "a loss failed its check"
