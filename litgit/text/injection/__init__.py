"""Finding instructions that were planted in a document for an AI to read. docs/injection-rules.md has the rules."""

import time

from litgit.text.injection.flag import Flag, ScanTimeoutError
from litgit.text.injection.version import VERSION

__all__ = ["VERSION", "Flag", "ScanTimeoutError", "scan"]

# In processor time, so that a busy machine changes no result. Prose takes a third of this at most.
_SECONDS, _SECONDS_PER_CHARACTER = 20.0, 2e-6


def scan(text: str, *, quick: bool = True, seconds: float | None = None) -> list[Flag]:
    """One flag for each passage that reads like an instruction to an agent, in order of line.

    Without `quick`, every rule is tried on every sentence, which gives the same flags slowly. After `seconds` of
    processor time, by default 20 and 2 more for each million characters, it raises `ScanTimeoutError`.
    """
    from litgit.text.injection.judging import flags_in

    allowed = _SECONDS + _SECONDS_PER_CHARACTER * len(text) if seconds is None else seconds
    return flags_in(text, quick=quick, deadline=time.thread_time() + allowed)
