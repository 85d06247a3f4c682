"""Judging every sentence of a text."""

import time

from litgit.text.injection import passages
from litgit.text.injection.flag import Flag, ScanTimeoutError
from litgit.text.injection.scanner import Scanner


def flags_in(text: str, *, quick: bool, deadline: float) -> list[Flag]:
    """The deadline is in this thread's processor time."""
    blocks = list(passages.blocks(text))
    scanner = Scanner(text, blocks, quick=quick)
    for index in range(len(blocks)):
        if index % 16 == 15 and time.thread_time() > deadline:
            raise ScanTimeoutError("the injection scan ran out of time, so the text is unscanned")
        scanner.read_block(index)
    return scanner.flags()
