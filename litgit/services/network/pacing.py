"""Pacing, retrying and giving up, for one stream of requests."""

import re
from collections.abc import Callable, Mapping
from datetime import UTC
from typing import TypeVar

from litgit.corpus.writes.outcome import Notify
from litgit.services import clock
from litgit.services.failures import Cause, NoAnswerError, UnavailableError

Result = TypeVar("Result")

# The waits between tries, in seconds.
BACKING_OFF = (2.0, 4.0, 8.0, 16.0)
BRIEFLY = (1.0, 2.0)
ONCE = (1.0,)
_LONGEST_WAIT = 60.0
_LONGEST_ABSENCE = 7 * clock.DAY
_WORTH_TELLING = 4.0
GUESSED_ABSENCE = 600.0
# One request may fail for a fault of its own. After this many in a row, the fault is the service's.
_MOST_FAILURES = 3


class SetbackError(Exception):
    """One try found nothing out. The message is a whole clause, and names who was asked."""

    def __init__(self, cause: Cause, reason: str, waits: tuple[float, ...], asked_for: float | None = None) -> None:
        super().__init__(reason)
        self.cause, self.waits, self.asked_for = cause, waits, asked_for

    @classmethod
    def throttled(cls, title: str, status: int, headers: Mapping[str, str]) -> "SetbackError":
        return cls("throttled", f"{title} is limiting requests (HTTP {status})", BACKING_OFF, retry_after(headers))

    @classmethod
    def failing(cls, title: str, status: int, headers: Mapping[str, str]) -> "SetbackError":
        return cls("outage", f"{title} is failing (HTTP {status})", BRIEFLY, retry_after(headers))

    @classmethod
    def silent(cls, title: str, error: NoAnswerError) -> "SetbackError":
        waits = () if error.is_lasting else ONCE if error.is_slow else BRIEFLY
        return cls("outage", f"{title} did not answer: {error}", waits)


class Lane:
    def __init__(self, service: str, interval: float, notify: Notify, *, is_one_service: bool = True) -> None:
        self._is_one_service = is_one_service  # a resolver of DOIs leads to many sites, each with its own outages
        self.service, self.interval, self._notify = service, interval, notify
        self.closed: UnavailableError | None = None
        self._last: float | None = None
        self._failures = 0

    def run(self, attempt: Callable[[], Result]) -> Result:
        if self.closed and self.closed.retry_at is not None and clock.now() >= self.closed.retry_at:
            self.closed, self._failures = None, 0
        if self.closed:
            raise self.closed.with_traceback(None)
        tries = 0
        while True:
            self._keep_pace()
            try:
                result = attempt()
            except SetbackError as setback:
                if tries >= len(setback.waits) or (setback.asked_for or 0) > _LONGEST_WAIT:
                    raise self._give_up(setback) from None
                self._wait(setback, setback.waits[tries] if setback.asked_for is None else setback.asked_for)
                tries += 1
            else:
                self._failures = 0
                return result

    def _keep_pace(self) -> None:
        if self._last is not None and (early := self._last + self.interval - clock.now()) > 0:
            clock.sleep(min(early, self.interval))  # the clock may have been set back
        self._last = clock.now()

    def _wait(self, setback: SetbackError, seconds: float) -> None:
        if seconds >= _WORTH_TELLING:
            self._notify(f"{setback}; waiting {seconds:.0f} s.")
        clock.sleep(seconds)

    def _give_up(self, setback: SetbackError) -> UnavailableError:
        is_told = setback.asked_for is not None and setback.asked_for > _LONGEST_WAIT
        absence = setback.asked_for if is_told and setback.asked_for else GUESSED_ABSENCE
        retry_at = None if setback.cause == "refused" else clock.now() + absence
        error = UnavailableError(self.service, setback.cause, str(setback), retry_at)
        if self._is_one_service:
            self._failures += 1
        if setback.cause == "throttled" or is_told or self._failures >= _MOST_FAILURES:
            self.closed = error
        return error


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds for which a reply asks to be left alone."""
    written = headers.get("retry-after", "").strip()
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", written):
        return min(float(written), _LONGEST_ABSENCE)
    from email.utils import parsedate_to_datetime

    try:
        moment = parsedate_to_datetime(written)
        seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - clock.now()
    except (ValueError, OverflowError):
        return None
    return min(seconds, _LONGEST_ABSENCE) if seconds > 0 else None
