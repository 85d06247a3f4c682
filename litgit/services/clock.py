"""The time, for pacing, waits and the cache. Callers write `clock.now()`, so that a test can replace both."""

import time

DAY = 86_400.0
MONTH = 30 * DAY


def now() -> float:
    return time.time()


def sleep(seconds: float) -> None:
    time.sleep(seconds)
