"""What the scan reports, and when it gives up."""

import time
from typing import NamedTuple

from litgit.errors import LitgitError

Span = tuple[int, int]


class ScanTimeoutError(LitgitError):
    """The scan gave up, so the text is unscanned rather than clean."""


class Flag(NamedTuple):
    """A passage that reads like an instruction to an agent. Lines count from 1, and only LF ends one."""

    line: int
    last_line: int
    kind: str  # one word, such as order, persona or exfiltration
    is_strong: bool
    why: str  # such as "it tells the reader to drop its instructions, in look-alike letters"
    text: str  # the passage as it reads once unmasked, on one line, free of control characters
    hash: str  # 16 hexadecimal digits, of the whole sentences as written, however their lines are wrapped


def require_time(deadline: float) -> None:
    """The deadline is in this thread's processor time."""
    if time.thread_time() > deadline:
        raise ScanTimeoutError("the injection scan ran out of time, so the text is unscanned")
