"""The errors that users see."""

from canfield._pickles import public


@public
class CanfieldError(ValueError):
    """The base of every error that bad input causes."""


@public
class InputError(CanfieldError):
    """A card, move, position, seed, rule, limit or file that is malformed or out of range."""


@public
class IllegalMoveError(CanfieldError):
    """A well-formed move that the rules forbid in this position."""


@public
class UndecidedError(CanfieldError):
    """A seed hit a limit, so the winnable deals after it have no numbers."""


@public
class NoCertificateError(CanfieldError):
    """`certify` has no certificate for this position, and the message says why.

    Attributes:
        limit: "nodes", "time" or "memory" if the search ran out of that, or "size" if the
            certificate would be too large. None if the position can be won in the checker's games.
    """

    def __init__(self, message: str, limit: str | None = None) -> None:
        super().__init__(message)
        self.limit = limit


@public
class StoreWarning(UserWarning):
    """Something about a survey or its folder that its user should know of."""


@public
class ReplayError(RuntimeError):
    """A line failed its replay, or a certificate its check. This is a bug, not bad input."""

    def __init__(
        self, deal: str, rules: str, reason: str | None, failure: str = "a line failed its replay"
    ) -> None:
        super().__init__(deal, rules, reason, failure)

    def __str__(self) -> str:
        deal, rules, reason, failure = self.args
        return f"please report this bug: {failure} ({reason})\n{deal}\nRules: {rules}"
