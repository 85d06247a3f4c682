"""Finding instructions that were planted in a document for an AI to read."""

import time

from litgit.text.injection.flag import Flag, ScanTimeoutError
from litgit.text.injection.version import VERSION

__all__ = ["VERSION", "Flag", "ScanTimeoutError", "scan"]

# In processor time, so that a busy machine changes no result. Prose takes a third of this at most.
_SECONDS, _SECONDS_PER_CHARACTER = 20.0, 2e-6


def scan(text: str, *, quick: bool = True, sparing: bool = False, seconds: float | None = None) -> list[Flag]:
    """One flag for each passage that reads like an instruction to an agent, in order of line.

    A gate picks the sentences that are worth judging. Without `quick`, every sentence is judged, slowly. With
    `sparing`, only those that are clearly suspect are, which halves the time and loses about one flag in a hundred.
    After `seconds` of processor time (20, and 2 more for each million characters), it raises `ScanTimeoutError`.
    """
    from litgit.text.injection.gate import excerpts

    deadline = time.thread_time() + (_SECONDS + _SECONDS_PER_CHARACTER * len(text) if seconds is None else seconds)

    def judged(excerpt: str) -> list[Flag]:
        from litgit.text.injection.judging import flags_in

        return flags_in(excerpt, quick=quick, deadline=deadline)

    flags: list[Flag] = []
    lines = counted = 0
    for start, end in excerpts(text, deadline, judged, sparing=sparing) if quick else [(0, len(text))]:
        if found := judged(text[start:end]):
            lines, counted = lines + text.count("\n", counted, start), start
            flags += [flag._replace(line=flag.line + lines, last_line=flag.last_line + lines) for flag in found]
    return flags
