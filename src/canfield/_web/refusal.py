"""The error that the table answers a request with."""

from http import HTTPStatus

from canfield._errors import CanfieldError


class RefusalError(CanfieldError):
    """A request that won't be served. The message is for the player."""

    def __init__(self, status: HTTPStatus, message: str, *, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after
