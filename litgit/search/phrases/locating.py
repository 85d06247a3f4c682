"""From a match in folded text back to the lines, page and words that it came from."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from typing import NamedTuple

from litgit.corpus.layout import location_of
from litgit.search.phrases.aligning import Span, union
from litgit.text.flagged import warning_at
from litgit.text.folding import fold_to_bytes
from litgit.text.markers import ANY_MARKER, HIDDEN_TEXT, PAGE_MARKER

# Past this, a line is a paragraph or worse, and a hit shows only the sentence.
_LONG_LINE = 400
_MOST_AROUND = 200
_LONGEST_WORD = 40
_BLOCK = 4096  # characters that are folded at once
_SENTENCE_END = re.compile(r"[.!?][\"'”’)\]]*\s+|[。！？]")
_MARKER_IN_LINE = re.compile(rf"(?<= ){ANY_MARKER.pattern} ?|{ANY_MARKER.pattern}")


@dataclass(frozen=True)
class Hit:
    """`text` is what stands on lines `start` to `end`, and `spans` are the matches in it, in characters."""

    id: str
    start: int
    end: int
    page: int | None
    page_label: str | None
    end_page: int | None
    text: str
    spans: list[Span]
    whole_words: bool
    edits: int = 0
    before: tuple[tuple[int, str], ...] = ()
    after: tuple[tuple[int, str], ...] = ()
    hidden: bool = False  # some of `text` was not visible in the original
    phrases: tuple[str, ...] = ()  # those that it matches, as they were given
    differs_in: tuple[str, ...] = ()  # of a near hit: `digit`, `negation`
    injection: str | None = None  # why its lines read like an instruction to an agent
    retracted: str | None = None  # how and when the work was

    @property
    def location(self) -> str:
        return location_of(self.id, self.start, self.end)


class Excerpt(NamedTuple):
    """The characters that a hit will show, and the matches among them."""

    window: Span
    matches: list[Span]
    whole_words: bool


class SearchedText:
    def __init__(self, source: str, text: str) -> None:
        self._source, self._text = source, text
        # Blanks in place of the markers keep every character at its offset.
        self._words, markers = ANY_MARKER.subn(lambda marker: " " * len(marker[0]), text)
        self._pages = list(PAGE_MARKER.finditer(text)) if markers else []
        self._hidden = [found.span() for found in HIDDEN_TEXT.finditer(text)] if markers > len(self._pages) else []
        blocks = [fold_to_bytes(self._words[at : at + _BLOCK]) for at in range(0, len(text), _BLOCK)]
        self._folded, self._block_starts = b"".join(blocks), list(accumulate(map(len, blocks), initial=0))

    def excerpts(self, phrases: Sequence[bytes], most: int | None = None) -> list[Excerpt]:
        """Where the folded phrases occur, in order, following each for `most` matches. Matches on one line are one."""
        found = sorted(span for phrase in phrases for span in islice(_occurrences(self._folded, phrase), most))
        origin = self._origins({offset for start, end in found for offset in (start, end - 1)})
        excerpts: list[Excerpt] = []
        for start, end in found:
            match = (origin[start], self._past_marks(origin[end - 1] + 1))
            window, whole = self._window(match), self._is_edge(match[0]) and self._is_edge(match[1])
            last = excerpts[-1] if excerpts else None
            if last and (match[1] <= last.window[1] or match[0] < last.matches[-1][1]):
                last.matches.append(match)
                merged = (last.window[0], max(last.window[1], window[1] if match[1] > last.window[1] else 0))
                excerpts[-1] = Excerpt(merged, last.matches, last.whole_words or whole)
            else:
                excerpts.append(Excerpt(window, [match], whole))
        return excerpts

    def near_excerpts(self, matches: Sequence[tuple[Span, Span]]) -> list[Excerpt]:
        """One for each span of the folded text, which may reach so many characters back and on to a word's edge."""
        # The text may have been cut short since it was folded for the search.
        last = len(self._folded) - 1
        places = [(min(start, last), min(end - 1, last)) for (start, end), _ in matches]
        origin = self._origins({offset for place in places for offset in place})
        excerpts = []
        for (first, final), (_, (back, on)) in zip(places, matches, strict=True):
            start, end = origin[first], self._past_marks(origin[final] + 1)
            match = (self._edge_near(start, -1, back), self._edge_near(end, 1, on))
            excerpts.append(Excerpt(self._window(match), [match], all(map(self._is_edge, match))))
        return excerpts

    def words_around(self, match: Span) -> str:
        """The match, with the rest of the words that it begins and ends in."""
        start, end = self._edge_near(match[0], -1, _LONGEST_WORD), self._edge_near(match[1], 1, _LONGEST_WORD)
        return _flat(self._text[start:end])

    def hits(self, excerpts: Iterable[Excerpt], context: int = 0) -> Iterator[Hit]:
        """The excerpts must be in order."""
        line, counted_to = 1, 0
        for excerpt in excerpts:
            first, last = excerpt.matches[0][0], max(end for _, end in excerpt.matches)
            line += self._text.count("\n", counted_to, first)
            counted_to, end_line = first, line + self._text.count("\n", first, last)
            (page, label), (end_page, _) = self._page_at(first), self._page_at(last - 1)
            text, spans = self._shown(excerpt)
            before = tuple(islice(self._lines_before(first, line), context))[::-1]
            after = tuple(islice(self._lines_after(last, end_line), context))
            whole = excerpt.whole_words
            hidden = any(start < excerpt.window[1] and excerpt.window[0] < end for start, end in self._hidden)
            place = (self._source, line, end_line, page, label, end_page)
            flagged = warning_at(self._text, *excerpt.window, lines_around=context)
            yield Hit(*place, text, spans, whole, before=before, after=after, hidden=hidden, injection=flagged)

    def _origins(self, offsets: set[int]) -> dict[int, int]:
        """For each offset in the folded text, that of the character it came from. Long strides first, then short."""
        origins, at, folded_length = {}, 0, 0
        for offset in sorted(offsets):
            block = bisect_right(self._block_starts, offset) - 1
            at, folded_length = max((at, folded_length), (block * _BLOCK, self._block_starts[block]))
            for stride in (512, 64, 8, 1):
                while folded_length + stride // 4 <= offset:
                    length = len(fold_to_bytes(self._words[at : at + stride]))
                    if folded_length + length > offset:
                        break
                    at, folded_length = at + stride, folded_length + length
            origins[offset] = at
        return origins

    def _past_marks(self, end: int) -> int:
        while end < len(self._words) and unicodedata.category(self._words[end]) == "Mn":
            end += 1
        return end

    def _is_edge(self, at: int) -> bool:
        """Whether a word can begin or end here. In scripts written without spaces, one can anywhere."""
        pair = self._words[max(at - 1, 0) : at + 1]
        if at == 0 or len(pair) < 2 or not all(unicodedata.category(c)[0] in "LNM" for c in pair):
            return True
        return any(unicodedata.east_asian_width(c) == "W" or "\u0e00" <= c <= "\u0eff" for c in pair)

    def _edge_near(self, at: int, step: int, most: int) -> int:
        reached = (at + step * count for count in range(most + 1))
        return next(filter(self._is_edge, reached), at)

    def _window(self, match: Span) -> Span:
        start, end = self._text.rfind("\n", 0, match[0]) + 1, self._line_end(match[1])
        if end - start <= _LONG_LINE + match[1] - match[0]:
            return start, end
        start, end = max(start, match[0] - _MOST_AROUND), min(end, match[1] + _MOST_AROUND)
        start = max([start, *(stop.end() for stop in _SENTENCE_END.finditer(self._words, start, match[0]))])
        stop = _SENTENCE_END.search(self._words, match[1], end)
        end = stop.start() + len(stop[0].rstrip()) if stop else end
        # Neither edge may fall inside a marker, which is blank here.
        while self._words[start].isspace():
            start += 1
        while self._words[end - 1].isspace():
            end -= 1
        return start, end

    def _shown(self, excerpt: Excerpt) -> tuple[str, list[Span]]:
        start, end = excerpt.window
        cut_before = bool(self._words[self._text.rfind("\n", 0, start) + 1 : start].strip())
        cut_after = bool(self._words[end : self._line_end(end)].strip())
        shown, spans, at = "… " if cut_before else "", [], start
        for first, last in union(excerpt.matches):
            shown += _flat(self._text[at:first]).lstrip() if at == start else _flat(self._text[at:first])
            match = _flat(self._text[first:last])
            spans.append((len(shown), len(shown) + len(match)))
            shown += match
            at = last
        return shown + _flat(self._text[at:end]).rstrip() + (" …" if cut_after else ""), spans

    def _page_at(self, offset: int) -> tuple[int | None, str | None]:
        place = bisect_right(self._pages, offset, key=lambda marker: marker.start())
        return (int(self._pages[place - 1][1]), self._pages[place - 1][2]) if place else (None, None)

    def _line_end(self, offset: int) -> int:
        end = self._text.find("\n", offset)
        return len(self._text) if end < 0 else end

    def _lines_before(self, offset: int, line: int) -> Iterator[tuple[int, str]]:
        end = self._text.rfind("\n", 0, offset)
        while end >= 0:
            start, line = self._text.rfind("\n", 0, end), line - 1
            yield line, _flat(self._text[start + 1 : end]).rstrip()
            end = start

    def _lines_after(self, offset: int, line: int) -> Iterator[tuple[int, str]]:
        start = self._line_end(offset) + 1
        while start < len(self._text):
            end, line = self._line_end(start), line + 1
            yield line, _flat(self._text[start:end]).rstrip()
            start = end + 1


def _occurrences(folded: bytes, phrase: bytes) -> Iterator[Span]:
    at = folded.find(phrase)
    while at >= 0:
        yield at, at + len(phrase)
        at = folded.find(phrase, at + len(phrase))


def _flat(text: str) -> str:
    """On one line and without markers."""
    return re.sub(r"[ \t]*\n\s*", " ", _MARKER_IN_LINE.sub("", text))
