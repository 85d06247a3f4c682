"""In a finding or a card, telling a flag in a source's verified words from one in the writer's own."""

import re
from itertools import accumulate

from litgit.claims.verifying.passages import blanked
from litgit.claims.verifying.verifier import Verifier, quotations_in
from litgit.corpus.catalog import load_catalog
from litgit.corpus.coverage import decode_text
from litgit.corpus.snapshot import Snapshot
from litgit.text.injection import Flag, scan

_INSERTION = re.compile(r"\[[^\[\]]*\]")
_SPLICE = re.compile(r"…|\.\.\.|\[")


def apart_from_quotes(snapshot: Snapshot, path: str, content: bytes) -> list[tuple[Flag, bool]]:
    """Each flag, and whether it is the writer's. One that the source's text has too is left to the quote's check."""
    text = decode_text(content)
    flags, starts = scan(text), list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))
    verifier = Verifier(snapshot, load_catalog(snapshot))
    theirs: list[tuple[int, int]] = []
    inherited = set[int]()
    for quotation in quotations_in(path, content):
        lines = range(quotation.line, quotation.line + quotation.words.count("\n") + 1)
        if not any(flag.line <= lines[-1] and lines[0] <= flag.last_line for flag in flags):
            continue
        check = verifier.judge(path, quotation).check
        # With omissions, an order could be pieced together from a harmless passage.
        if check.status in ("verified", "moved") and (check.injection or not _SPLICE.search(quotation.words)):
            theirs += _spans(text, quotation.words, starts[lines[0] - 1], starts[min(lines[-1], len(starts) - 1)])
            inherited.update(lines if check.injection else ())
    own = scan(blanked(text, theirs)) if theirs else flags
    found = []
    for flag in flags:
        # The file's own flag keeps its hash, which does not depend on which quotes verify.
        same = [other for other in own if other.line <= flag.last_line and flag.line <= other.last_line]
        if same:
            strongest = max(same, key=lambda other: other.is_strong)
            found.append((strongest._replace(hash=flag.hash), True))
        elif inherited.isdisjoint(range(flag.line, flag.last_line + 1)):
            found.append((flag, False))
    return found


def _spans(text: str, words: str, start: int, end: int) -> list[tuple[int, int]]:
    """Where the quote's words stand as written, less its insertions."""
    spans = []
    for part in _INSERTION.split(words):
        letters = "".join(part.split())
        if found := re.compile(r"(?:[\s\\>]|<br ?/?>)*?".join(map(re.escape, letters))).search(text, start, end):
            spans.append(found.span())
            start = found.end()
    return spans
