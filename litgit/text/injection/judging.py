"""Judging every sentence of a text."""

import time

from litgit.text.injection import passages, prefilter
from litgit.text.injection.flag import Flag, ScanTimeoutError


def flags_in(text: str, *, quick: bool, deadline: float) -> list[Flag]:
    """The deadline is in this thread's processor time."""
    blocks = list(passages.blocks(text))
    scanner = None
    for index, (start, end) in enumerate(blocks):
        if index % 16 == 15 and time.thread_time() > deadline:
            raise ScanTimeoutError("the injection scan ran out of time, so the text is unscanned")
        if not quick or prefilter.may_be_flagged(text[start:end]):
            if scanner is None:
                from litgit.text.injection.scanner import Scanner

                scanner = Scanner(text, blocks, quick=quick)
            scanner.read_block(index)
    return scanner.flags() if scanner else []
