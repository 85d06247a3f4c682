"""The time, for pacing, waits and the cache. Callers write `clock.now()`, so that a test can replace both."""

import time


def now() -> float:
    return time.time()


def sleep(seconds: float) -> None:
    time.sleep(seconds)
