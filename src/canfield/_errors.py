"""The errors that users see, and the wording of their messages."""

import reprlib
from collections.abc import Iterable, Sequence

from canfield._pickles import public

EXAMPLES = 20  # the most that a message or a report lists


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

    Its `limit` is "nodes", "time" or "memory" if the search ran out of that, "size" if the proof
    would be too large, or None if the position can be won in the checker's games.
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


class located:  # noqa: N801 (used as a function; a class is quicker, which large files need)
    """Put `place` in front of the message of any `InputError` raised inside."""

    __slots__ = ("place",)

    def __init__(self, place: str) -> None:
        self.place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, InputError):
            raise InputError(f"{self.place}: {error}") from None


def quote(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    return reprlib.repr(value)


def reason_for(error: Exception) -> str:
    """The system's words for a failure, without its number and path."""
    return (getattr(error, "strerror", None) or str(error)).lower()


def one_of(choices: Iterable[object]) -> str:
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


def listed(examples: Sequence[object], total: int = 0) -> str:
    shown = examples[:EXAMPLES]
    return " ".join(map(str, shown)) + (" ..." if max(total, len(examples)) > len(shown) else "")
