"""A short word diff of two texts."""

import re
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from litgit.corpus.coverage import decode_text
from litgit.review.report import Difference, Edit
from litgit.search.phrases.differences import differences
from litgit.text.decoding import DecodingError
from litgit.text.wording import shorten

_MOST_EDITS = 5
_MOST_EDITS_WEIGHED = 2000
_MOST_COMPARISONS = 10**10  # about a second
_CONTEXT = 4  # words
_WIDTH = 200
_WORD = re.compile(r"\S+")


class Hunk(NamedTuple):
    """Positions count from 0."""

    old: range
    new: range


def text_or_none(content: bytes) -> str | None:
    try:
        return decode_text(content)
    except DecodingError:
        return None


def any_text(content: bytes) -> str:
    return text_or_none(content) or content.decode(errors="replace")


def lines_of(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def hunks_of(old: Sequence[str], new: Sequence[str]) -> list[Hunk]:
    start = _shared_start(old, new)
    end = _shared_start(old[start:][::-1], new[start:][::-1])
    before, after = old[start : len(old) - end], new[start : len(new) - end]
    if len(before) * len(after) > _MOST_COMPARISONS:
        return [Hunk(range(start, start + len(before)), range(start, start + len(after)))]
    hunks: list[Hunk] = []
    for step in Levenshtein.opcodes(before, after):
        if step.tag != "equal":
            old_start, new_start = start + step.src_start, start + step.dest_start
            if hunks and (hunks[-1].old.stop, hunks[-1].new.stop) == (old_start, new_start):
                old_start, new_start = (span.start for span in hunks.pop())
            hunks.append(Hunk(range(old_start, start + step.src_end), range(new_start, start + step.dest_end)))
    return hunks


def describe(old: Sequence[str], new: Sequence[str], hunks: list[Hunk]) -> Difference:
    """Lines that were only broken anew give no edit."""
    found = (edit for hunk in hunks for edit in _places(old, new, hunk))
    weighed = [_edit(*place) for place in islice(found, _MOST_EDITS_WEIGHED)]
    shown = sorted(weighed, key=lambda edit: ("negation" not in edit.cautions, not edit.cautions))[:_MOST_EDITS]
    left_out = len(weighed) - len(shown) + sum(1 for _ in found)
    return _difference(hunks, shown, left_out)


def difference_of(old: bytes | None, new: bytes | None) -> Difference | None:
    """None if either is no text."""
    before, after = text_or_none(old or b""), text_or_none(new or b"")
    if before is None or after is None:
        return None
    sides = lines_of(before), lines_of(after)
    return describe(*sides, hunks_of(*sides))


def whole_difference(old: bytes | None, new: bytes | None) -> Difference | None:
    """With no word left out, for files in which any line may act. None if either is no text."""
    texts = text_or_none(old or b""), text_or_none(new or b"")
    if texts[0] is None or texts[1] is None:
        return None
    before, after = lines_of(texts[0]), lines_of(texts[1])
    hunks, edits = hunks_of(before, after), []
    for hunk in hunks:
        if hunk.old and hunk.new:
            edits += [_edit(*place, width=sys.maxsize) for place in _places(before, after, hunk)]
        else:
            edits += [Edit(hunk.new.start + 1, "", before[at], "", "") for at in hunk.old if before[at].strip()]
            edits += [Edit(at + 1, "", "", after[at], "") for at in hunk.new if after[at].strip()]
    return _difference(hunks, edits, 0)


def _difference(hunks: list[Hunk], edits: list[Edit], left_out: int) -> Difference:
    return Difference(sum(len(hunk.new) for hunk in hunks), sum(len(hunk.old) for hunk in hunks), edits, left_out)


def _shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def _places(old: Sequence[str], new: Sequence[str], lines: Hunk) -> Iterator[tuple[int, list[str], list[str], Hunk]]:
    before = [word for at in lines.old for word in _WORD.findall(old[at])]
    numbered = [(at + 1, word) for at in lines.new for word in _WORD.findall(new[at])]
    after = [word for _, word in numbered]
    for words in hunks_of(before, after):
        line = numbered[min(words.new.start, len(after) - 1)][0] if after else lines.new.start + 1
        yield line, before, after, words


def _edit(line: int, before: list[str], after: list[str], words: Hunk, width: int = _WIDTH) -> Edit:
    start, stop = words.new.start, words.new.stop
    removed = shorten(" ".join(before[words.old.start : words.old.stop]), width)
    added = shorten(" ".join(after[start:stop]), width)
    lead, trail = " ".join(after[max(0, start - _CONTEXT) : start]), " ".join(after[stop : stop + _CONTEXT])
    # Whole lines that come or go turn no sentence round.
    cautions = differences(removed, added) if before and after else ()
    return Edit(line, lead[-_WIDTH // 4 :], removed, added, trail[: _WIDTH // 4], cautions)
