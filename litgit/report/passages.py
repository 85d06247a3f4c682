"""A source's own words: the lines around a quote, and the whole text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from litgit.claims.matching.quoted_text import LineRange
from litgit.text.folding import fold
from litgit.text.headings import find_headings
from litgit.text.markers import HIDDEN_TEXT, PAGE_MARKER, without_markers

_LINES_AROUND = 2
_AROUND, _LONGEST_UNMARKED, _LONGEST_SEARCHED = 320, 900, 100_000
_OMISSION = re.compile(r"…|\.\s?\.\s?\.|\[[^\[\]]*\]|[\"“”]")
_HEADING_MARKS = re.compile(r"^ {0,3}#{1,6}\s+")
_LEFT_OUT = "[hidden text left out]"


class Piece(NamedTuple):
    text: str
    is_quoted: bool = False


@dataclass(frozen=True)
class TextLine:
    number: int
    text: str
    page: str  # the one that begins on this line, if any
    level: int  # of a heading, or 0
    starts_paragraph: bool


def in_context(lines: list[str], place: LineRange, quote: str) -> list[Piece]:
    """The lines and their neighbours, with the quote's words marked. It is short, however many lines were cited."""
    first, last = place[0] - 1, place[1]
    core = _joined(lines[first:last])[:_LONGEST_SEARCHED]
    if not core:
        return []
    before = _joined([line for line in lines[max(0, first - 3 * _LINES_AROUND) : first] if line][-_LINES_AROUND:])
    after = _joined([line for line in lines[last : last + 3 * _LINES_AROUND] if line][:_LINES_AROUND])
    spans = list(_spans(core, quote))
    if not spans:
        return [Piece(f"{_ending(before)} {_start(f'{core} {after}', _LONGEST_UNMARKED)}".strip())]
    pieces = [Piece(_ending(f"{before} {core[: spans[0][0]]}".lstrip()))]
    for (start, end), following in zip(spans, [*spans[1:], None], strict=True):
        gap = core[end : following[0]] if following else _start(f"{core[end:]} {after}".rstrip())
        if following and len(gap) > 2 * _AROUND:
            gap = _start(gap) + _ending(gap).removeprefix("…")
        pieces += [Piece(core[start:end], True), Piece(gap)]
    return pieces


def text_lines(text: str, source_format: str | None, most: int) -> list[TextLine]:
    """Those of the first `most` that show anything, under the numbers that locations give them."""
    lines, found, is_fresh = text.split("\n", most)[:most], [], True
    headings = {heading.line: heading for heading in find_headings(lines, source_format)}
    for number, line in enumerate(lines, 1):
        pages = PAGE_MARKER.findall(line)
        page, heading = (pages[-1][1] or pages[-1][0]) if pages else "", headings.get(number)
        words = _HEADING_MARKS.sub("", _visible(line)) if heading else _visible(line)
        if words.strip() or page:
            found.append(TextLine(number, words.rstrip(), page, heading.level if heading else 0, is_fresh))
        is_fresh = not words.strip()
    return found


def _visible(line: str) -> str:
    return without_markers(HIDDEN_TEXT.sub(_LEFT_OUT, line)) if "<!--" in line else line


def _joined(lines: list[str]) -> str:
    return " ".join(word for line in lines for word in _HEADING_MARKS.sub("", _visible(line)).split())


def _spans(text: str, quote: str) -> Iterator[tuple[int, int]]:
    """Only to show where the quote is. Whether it is right is for the verifier to say."""
    if quote and (at := text.find(quote)) >= 0:
        yield at, at + len(quote)
        return
    folds = list(map(fold, text))
    folded, origins = "".join(folds), [at for at, part in enumerate(folds) for _ in part]
    whole, after, done = fold(quote), 0, 0
    for fragment in filter(None, [whole] if whole in folded else map(fold, _OMISSION.split(quote))):
        if (at := folded.find(fragment, after)) >= 0:
            after = at + len(fragment)
            yield max(done, origins[at]), (done := origins[after - 1] + 1)


def _start(text: str, width: int = _AROUND) -> str:
    if len(text) <= width:
        return text
    space = text.rfind(" ", width - 30, width)
    return f"{text[: space if space > 0 else width]} …"


def _ending(text: str) -> str:
    if len(text) <= _AROUND:
        return text
    cut = text[-_AROUND:]
    return f"… {cut[cut.find(' ', 0, 30) + 1 :]}"
