"""The web app that `canfield play` serves."""

from typing import Any, TypeAlias

from canfield._errors import CanfieldError

Json: TypeAlias = dict[str, Any]


class RefusalError(CanfieldError):
    """A request that won't be served. The message is for the player, and `status` is HTTP's."""

    def __init__(self, status: int, message: str, *, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after
