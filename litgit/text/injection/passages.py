"""Cutting a text into sentences, and into blocks of whole sentences; and telling whether a place is hidden."""

from collections.abc import Iterator

from litgit.text.injection.flag import Span
from litgit.text.injection.unmasking import INVISIBLE, compiled
from litgit.text.markers import HIDDEN_END, HIDDEN_START

# A full stop after more than one letter; or a line end before a heading, an item, a row or a new paragraph.
_END = (
    r"[.!?。！？।؟\n](?:(?<=[^\s.]{2}[.!?])(?<!\s\d\.)[\"'”’)*_]{0,3}(?=\s)(?!\s{1,3}[a-z]\s)"
    r"|(?<=[。！？।؟])"
    r"|(?<=\n)(?<!-\n)(?="
    r"[ \t]{0,8}(?:#{1,6} |[-*+] (?!\S \S )|\d{1,2}[.)] |\|)"
    r"|\r?\n(?:[A-Z][a-z]|[*#<\[>])))"
)
# Invisible characters that spell something are words, not padding.
_SILENT = "\U000e0000-\U000e001f\U000e007f-\U000e010f\U000e016f-\U000e01ef"
_PADDING = "[\\s" + INVISIBLE.replace("\U000e0000-\U000e01ef", _SILENT) + "]"
_BLOCK, _LONGEST, _OVERLAP = 500, 3000, 400
_LOOK_BACK = 4000
_UNSEEN = (
    r"(?i)<\w+\s[^<>]{0,200}?(?:display: ?none|visibility: ?hidden|opacity: ?0(?![.\d])"
    r"|font-size: ?[01](?:px|pt|[;\"'])"
    r"|(?<!-)color[:=] ?\"?(?:white|#fff|transparent)|(?<= )hidden\b)[^<>]{0,200}>(?![^<]*+</)"
    r"|\[(?://|comment)\]: ?(?:#|<>)[^\n]*+\Z|\\(?:textcolor|color)\{white\}\{?[^}]*+\Z"
)


def blocks(text: str) -> Iterator[Span]:
    """Stretches that end where a sentence does. Where none ends for long, they overlap."""
    start = 0
    while start < len(text):
        if len(text) - start <= _BLOCK:
            end = following = len(text)
        elif found := compiled(_END).search(text, start + _BLOCK, start + _LONGEST):
            end = following = found.end()
        else:
            following = _after_visible(text, start, _LONGEST)
            end = _after_visible(text, following, _OVERLAP)
            following = end if end == len(text) else following
        yield start, end
        start = following


def _after_visible(text: str, start: int, count: int) -> int:
    """Padding does not count, or enough of it would part any two words."""
    found = compiled(f"(?:{_PADDING}*+.){{0,{count}}}+\\S{{0,40}}").match(text, start)
    return found.end() if found and found.end() > start else len(text)


def sentences(text: str, block: Span) -> list[Span]:
    """The sentences of a block, without the space round them."""
    start, stop = block
    spans = []
    for end in [*(found.end() for found in compiled(_END).finditer(text, start, stop)), stop]:
        piece = text[start:end]
        if bare := piece.strip():
            first = end - len(piece.lstrip())
            spans.append((first, first + len(bare)))
        start = end
    return spans


def may_start_hiding(text: str) -> bool:
    """A quick test for a mark that opens hidden text."""
    return "<" in text and ("hidden" in text or "style=" in text or "color=" in text)


def hiddenness(text: str, span: Span) -> str | None:
    """Whether part of the sentence is `hidden` from a reader of the original, or in a `comment`."""
    start, end = span
    before, within = text[max(0, start - _LOOK_BACK) : start], text[start:end]
    if "<" not in before and "<" not in within and "]:" not in within and "{white}" not in within:
        return None
    line = before.rpartition("\n")[2]
    if HIDDEN_START in within or line.rfind(HIDDEN_START) > line.rfind(HIDDEN_END):
        return "hidden"
    lead = before[-600:] + compiled(r"</\w+>|[\s}]+\Z").sub("", within[:600])
    if compiled(_UNSEEN).search(lead):
        return "hidden"
    if compiled(r"<!--(?! (?:page \d|/hidden|/?litgit))").search(within) or before.rfind("<!--") > before.rfind("-->"):
        return "comment"
    return None
