"""A quote as the stretches that must be the source's, and the marked omissions and insertions between them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from litgit.claims.matching.spelling import EMPHASIS, UNSPACED, spell_quote
from litgit.text.folding import fold_to_bytes

_DOTS = r"(?:\.{3,}+|…++|\.(?:[ \xa0]\.){2,}+|⋯++)"
_MARK = re.compile(
    rf"(?P<omission>\[ ?{_DOTS} ?\]|\( ?{_DOTS} ?\)|{_DOTS})"
    r"|(?<![\w\]])\[(?P<letter>[^\W\d_])\](?=[^\W\d_]|['’]|(?<=\[[aA]\]) )"
    r"|\[(?P<insertion>[^\[\]]*+)\]"
)
_WORD = re.compile(rf"[{UNSPACED}]{{1,2}}|[^\s{UNSPACED}]+")
_FIRST_LETTER = re.compile(r"\W*+(?=[^\W\d_])")
_INSERTED_FREELY = 3


class Gap(NamedTuple):
    """What the quote has between two fragments, or at one of its ends."""

    omits: bool = False
    inserted: tuple[str, ...] = ()
    ends_a_word: bool = False  # grow[s]
    starts_a_word: bool = False  # [un]likely


class Fragment(NamedTuple):
    written: str
    text: str
    folded: bytes
    first_letter: int  # -1 if it starts with a digit


class Quote(NamedTuple):
    """There is a gap before each fragment, and one after the last."""

    fragments: list[Fragment]
    gaps: list[Gap]

    def weakness(self) -> str | None:
        """Why finding it would prove nothing."""
        words = sum(count_words(fragment.written) for fragment in self.fragments)
        pieces = 1 + sum(gap.omits for gap in self.gaps[1:-1])
        if not words:
            return "it holds no word of the source's"
        if pieces > 2 and words < 2 * pieces:
            return "it is cut into pieces so small that finding them proves nothing; quote more between the omissions"
        if sum(count_words(" ".join(gap.inserted)) for gap in self.gaps) > max(_INSERTED_FREELY, words):
            return "more of it is inserted than quoted"
        return None


def count_words(text: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in _WORD.findall(text))


def literally(words: str) -> Quote:
    """With any brackets and dots taken for the source's own."""
    return Quote([_fragment(words)], [Gap(), Gap()])


def with_marks(words: str, is_own: Callable[[str], bool] = lambda _: False) -> Quote:
    """`is_own` says which brackets are the source's, and so no insertions."""
    words = EMPHASIS.sub(r"\2", words)
    fragments, gaps, done, carried = [], [Gap()], 0, ""
    marks = [mark for mark in _MARK.finditer(words) if mark["insertion"] is None or not is_own(mark[0])]
    for mark in (*marks, None):
        stretch = carried + words[done : mark.start() if mark else None]
        if spell_quote(stretch):
            fragments.append(_fragment(stretch))
            gaps.append(Gap())
        if mark:
            gaps[-1], done, carried = _widened(gaps[-1], mark), mark.end(), mark["letter"] or ""
    return Quote(fragments, gaps)


def _widened(gap: Gap, mark: re.Match[str]) -> Gap:
    if mark["insertion"] is None:
        return gap._replace(omits=gap.omits or bool(mark["omission"]))
    before, after = mark.string[mark.start() - 1 : mark.start()], mark.string[mark.end() : mark.end() + 1]
    return Gap(gap.omits, (*gap.inserted, mark["insertion"]), gap.ends_a_word or before.isalnum(), after.isalnum())


def _fragment(written: str) -> Fragment:
    text = spell_quote(written)
    lead = _FIRST_LETTER.match(text)
    return Fragment(" ".join(written.split()), text, fold_to_bytes(text), lead.end() if lead else -1)
