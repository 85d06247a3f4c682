"""The third answer, beside found and not found."""

from datetime import UTC, datetime
from typing import Literal

from litgit.errors import LitgitError

Cause = Literal["throttled", "allowance", "outage", "bad-reply", "refused", "offline"]


class UnavailableError(LitgitError):
    """A service was asked, or could not be, and nothing was found out. Never to be recorded as "not found".

    The message names the service, the cause and what to do. `reason` is the same at any hour, so a file may hold it.
    """

    def __init__(self, service: str, cause: Cause, reason: str, retry_at: float | None = None) -> None:
        self.service, self.cause, self.reason, self.retry_at = service, cause, reason, retry_at
        super().__init__(f"{reason}. Try again after {self.come_back}." if self.come_back else f"{reason}.")

    @property
    def come_back(self) -> str | None:
        # To the next whole minute, so that coming back at the time given is never too early.
        return f"{datetime.fromtimestamp(self.retry_at + 59, UTC):%Y-%m-%d %H:%M} UTC" if self.retry_at else None

    def as_json(self) -> dict[str, str | None]:
        return {"service": self.service, "cause": self.cause, "message": str(self), "come_back": self.come_back}


class BadReplyError(Exception):
    """A reply is not what the service promises. The message follows "its reply", as in "is not JSON"."""


class NoAnswerError(Exception):
    """An exchange failed before it was complete. The message is a clause, such as "it timed out"."""

    def __init__(self, message: str, *, is_slow: bool = False, is_lasting: bool = False) -> None:
        super().__init__(message)
        self.is_slow, self.is_lasting = is_slow, is_lasting


class TooLargeError(Exception):
    """A reply went past its limit."""
