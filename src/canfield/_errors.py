"""The errors that users see."""


class CanfieldError(ValueError):
    """The base of every error that bad input causes."""


class InputError(CanfieldError):
    """A card, move, position, seed, rule, limit or file that is malformed or out of range."""


class IllegalMoveError(CanfieldError):
    """A well-formed move that the rules forbid in this position."""


class UndecidedError(CanfieldError):
    """A seed hit a limit, so the winnable deals after it have no numbers."""


class StoreWarning(UserWarning):
    """Something about a survey or its folder that its user should know of."""


class ReplayError(RuntimeError):
    """The reference engine rejected a line that the core found. This is a bug, not bad input."""

    def __init__(self, deal: str, rules: str, reason: str | None) -> None:
        super().__init__(deal, rules, reason)

    def __str__(self) -> str:
        deal, rules, reason = self.args
        return (
            f"please report this bug: a line failed its replay ({reason})\n{deal}\nRules: {rules}"
        )
