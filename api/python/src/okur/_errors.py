"""The one error that a call raises."""


class OkurError(Exception):
    """A call failed. What a site does is never one: see each result's `outcome`."""

    def __init__(
        self, message: str, status: int | None = None, retry_after: int | None = None, request_id: str | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        """What is wrong and what to do."""
        self.status = status
        """The HTTP status, or None if no answer came."""
        self.retry_after = retry_after
        """Seconds until it is worth calling again, if the server said."""
        self.request_id = request_id
        """The call's id in the server's log."""

    def __str__(self) -> str:
        if self.status is None:
            return self.message
        wait = "" if self.retry_after is None else f", retry after {self.retry_after} s"
        return f"{self.message} (HTTP {self.status}{wait})"
