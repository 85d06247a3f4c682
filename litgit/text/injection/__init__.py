"""Finding instructions that were planted in a document for an AI to read. docs/injection-rules.md has the rules."""

import time
import unicodedata

from litgit.errors import LitgitError
from litgit.text.injection.flag import Flag

__all__ = ["VERSION", "Flag", "ScanTimeoutError", "scan"]

# Part of every cache of flags. The first part is a digest of this package's code, which a test keeps true.
VERSION = f"450cd9f27c11/{unicodedata.unidata_version}"

# In processor time, so that a busy machine changes no result. Prose takes a third of this at most.
_SECONDS, _SECONDS_PER_CHARACTER = 20.0, 2e-6


class ScanTimeoutError(LitgitError):
    """The scan gave up, so the text is unscanned rather than clean."""


def scan(text: str, *, quick: bool = True, seconds: float | None = None) -> list[Flag]:
    """One flag for each passage that reads like an instruction to an agent, in order of line.

    Without `quick`, every rule is tried on every sentence, which gives the same flags slowly. After `seconds` of
    processor time, by default 20 and 2 more for each million characters, it raises `ScanTimeoutError`.
    """
    from litgit.text.injection import passages, prefilter

    allowed = _SECONDS + _SECONDS_PER_CHARACTER * len(text) if seconds is None else seconds
    deadline = time.thread_time() + allowed
    blocks = list(passages.blocks(text))
    scanner = None
    for index, (start, end) in enumerate(blocks):
        if index % 16 == 15 and time.thread_time() > deadline:
            raise ScanTimeoutError(f"the injection scan gave up after {allowed:.0f} s, so the text is unscanned")
        if not quick or prefilter.may_be_flagged(text[start:end]):
            if scanner is None:
                from litgit.text.injection.scanner import Scanner

                scanner = Scanner(text, blocks, quick=quick)
            scanner.read_block(index)
    return scanner.flags() if scanner else []
