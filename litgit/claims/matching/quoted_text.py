"""Whether a quote is, word for word, what a text says at the cited lines."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from litgit.claims.matching.cautions import cautions, rest_of_sentence
from litgit.claims.matching.fragments import Gap, Quote, count_words, literally, with_marks
from litgit.claims.matching.nearness import LEAST_LIKENESS, difference_at, most_like, word_difference
from litgit.claims.matching.placing import Placer, Span
from litgit.claims.matching.spelling import BLANK
from litgit.text.flagged import flag_at, of_a_source
from litgit.text.markers import ANY_MARKER, HIDDEN_TEXT, PAGE_MARKER, without_markers
from litgit.text.wording import shorten

Status = Literal["verified", "moved", "near", "missing", "unchecked"]
LineRange = tuple[int, int]

_STRUCK = re.compile(r"~~(?<!~~~)(?=[^\s~])(?:[^~\n]|\n(?!\n)|~(?!~)){1,4000}+(?<=\S)~~")
_LINK = re.compile(r"\[([^\[\]\n]{1,300})\]\((?:https?:|mailto:|#|\.{0,2}/)[^\s()]{0,500}\)")
_AFTER_HYPHEN = re.compile(r"[^\W\d_]- ?\Z")
_FINAL_STOP = re.compile(r"(?<![.\s])[.,。]\Z|(?<=… )\.\Z")
_MOST_FRAGMENTS = 100


@dataclass(frozen=True)
class QuoteCheck:
    """`lines` and the pages say where the quote stands, or the passage nearest to it."""

    status: Status
    reason: str | None = None
    lines: LineRange | None = None
    page: int | None = None
    page_label: str | None = None
    end_page: int | None = None
    difference: str | None = None
    warnings: list[str] = field(default_factory=list)
    end_page_label: str | None = None
    injection: str | None = None  # why the source's lines read like an instruction to an agent
    injection_hash: str | None = None
    retracted: str | None = None  # how and when the source was

    @property
    def all_warnings(self) -> list[str]:
        flagged = f"its lines in the source are flagged as an injection: {self.injection}"
        retracted = [f"its source was {self.retracted}"] if self.retracted else []
        return [*retracted, *self.warnings, *([flagged] if self.injection else [])]


class _Reading(NamedTuple):
    """One way to take a quote."""

    quote: Quote
    own_stop: str = ""  # a final stop or comma that belongs to the quoting sentence


def format_lines(lines: LineRange) -> str:
    return f"L{lines[0]}" if lines[0] == lines[1] else f"L{lines[0]}-L{lines[1]}"


class QuotedText:
    """Make one for each text, and ask it about any number of quotes."""

    def __init__(self, text: str) -> None:
        self._text = unicodedata.normalize("NFC", text)
        shown = _STRUCK.sub(_blank, HIDDEN_TEXT.sub(_blank, self._text))
        self._has_unseen = shown != self._text
        self._seen = Placer(_without_markup(shown))

    def check(self, quote: str, ranges: Sequence[LineRange] = ()) -> QuoteCheck:
        """With no ranges, the whole text counts."""
        words = _tidied(quote)
        marked, readings = with_marks(words), _readings(words, self._text)
        cited = self._offsets(ranges)
        for status, found in self._places(self._seen, readings, cited if ranges else None):
            return self._found(status, *found, ranges)
        if weakness := _weakness(marked):
            return QuoteCheck("unchecked", weakness)
        if self._has_unseen:
            for _, (_, spans) in self._places(self._everything, readings, cited if ranges else None):
                reason = "some of its words are hidden or struck out in the source, so a reader would not take them in"
                return self._at("unchecked", reason, spans[0].start, spans[-1].end)
        return self._nearest(marked, cited)

    def occurrences(self, quote: str) -> list[LineRange]:
        """The lines of each place at which the quote would be verified, in order."""
        readings = _readings(_tidied(quote), self._text)
        found = (spans for reading in readings for _, spans in self._anywhere(self._seen, [reading], 0))
        return sorted({self._lines(spans[0].start, spans[-1].end) for spans in found})

    @cached_property
    def _everything(self) -> Placer:
        return Placer(_without_markup(_STRUCK.sub(lambda found: f"\0\0{found[0][2:-2]}\0\0", self._text)))

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self._text.split("\n")), initial=0))

    @cached_property
    def _pages(self) -> list[re.Match[str]]:
        return list(PAGE_MARKER.finditer(self._text))

    def _offsets(self, ranges: Sequence[LineRange]) -> list[tuple[int, int]]:
        """Ranges with no word between them count as one."""
        starts, merged = self._line_starts, list[tuple[int, int]]()
        for first, last in sorted(r for r in ranges if 0 < r[0] <= r[1] and r[0] < len(starts)):
            start, end = starts[first - 1], starts[min(last, len(starts) - 1)]
            if merged and not self._seen.words(merged[-1][1], start).strip():
                start, end = merged[-1][0], max(end, merged.pop()[1])
            merged.append((start, end))
        return merged

    def _places(
        self, placer: Placer, readings: list[_Reading], cited: list[tuple[int, int]] | None
    ) -> Iterator[tuple[Status, tuple[_Reading, list[Span]]]]:
        """The best first."""
        if cited is None:
            yield from (("verified", found) for found in self._anywhere(placer, readings, 0))
            return

        def is_cited(span: Span) -> bool:
            return any(start <= span.start and span.end <= end for start, end in cited)

        for reading in readings if cited else ():
            placings = placer.placings(reading.quote, cited[0][0], cited[-1][1], accepts=is_cited)
            yield from (("verified", (reading, spans)) for spans in placings if _may_stop(placer, reading, spans))
        origin = cited[0][0] if cited else len(self._text)
        sides = (next(self._anywhere(placer, readings, origin, backwards=back), None) for back in (False, True))
        for found in sorted(filter(None, sides), key=lambda found: self._distance(found[1], origin)):
            yield "moved", found

    def _distance(self, spans: list[Span], origin: int) -> int:
        return abs(bisect_right(self._line_starts, spans[0].start) - bisect_right(self._line_starts, origin))

    def _anywhere(
        self, placer: Placer, readings: list[_Reading], origin: int, *, backwards: bool = False
    ) -> Iterator[tuple[_Reading, list[Span]]]:
        start, end = (0, origin) if backwards else (origin, len(self._text))
        for reading in readings:
            placings = placer.placings(reading.quote, start, end, backwards=backwards)
            yield from ((reading, spans) for spans in placings if _may_stop(placer, reading, spans))

    def _found(self, status: Status, reading: _Reading, spans: list[Span], ranges: Sequence[LineRange]) -> QuoteCheck:
        start, end = spans[0].start, spans[-1].end
        warnings = list(cautions(self._seen, reading.quote, spans))
        rest = rest_of_sentence(self._seen, end)
        if reading.own_stop in (".", "。") and not reading.quote.gaps[-1].omits and count_words(rest):
            warnings.append(f"it ends with a stop where the sentence goes on: “{shorten(' '.join(rest.split()), 60)}”")
        if self._has_unseen and self._seen.words(start, end).split() != self._everything.words(start, end).split():
            warnings.append("the source has hidden or struck-out words inside this passage")
        here, there = format_lines(self._lines(start, end)), ", ".join(map(format_lines, ranges))
        reason = f"it stands at {here}, not at {there}" if status == "moved" else None
        length = len(self._line_starts) - 1 - self._text.endswith("\n")
        if any(last > length for _, last in ranges):
            status, reason = "moved", f"it stands at {here}, and {there} runs past the text's last line, L{length}"
        check = replace(self._at(status, reason, start, end), warnings=list(dict.fromkeys(warnings)))
        flag = flag_at(self._text, start, end)
        return replace(check, injection=flag.why, injection_hash=of_a_source(flag).hash) if flag else check

    def _nearest(self, quote: Quote, cited: list[tuple[int, int]]) -> QuoteCheck:
        pairs = [(part, most_like(self._seen, part, cited)) for part in quote.fragments if part.folded]
        length = sum(len(part.text) for part, _ in pairs)
        if not length or sum(like.score * len(part.text) for part, like in pairs) < LEAST_LIKENESS * length:
            return QuoteCheck("missing", "the text has no such words")
        differences, shown = [], {}
        for part, like in pairs:
            alone = Quote([part], [Gap(), Gap()])
            shown[like] = difference_at(self._seen, like, part.written)
            if len(pairs) == 1 or not any(self._seen.spans(alone, 0, like.start - 40, like.end)):
                differences.append(shown[like].text)
        best = shown[max(pairs, key=lambda pair: pair[1].score * len(pair[0].text))[1]]
        if any("[-" in difference or "{+" in difference for difference in differences):
            check = self._at("near", "it differs from the text", best.start, best.end)
            return replace(check, difference=" … ".join(differences))
        reason = "its words are there, but not whole, not in this order, too far apart, or with others for its brackets"
        start, end = self._lines(best.start, best.end)
        passage = self._seen.words(self._line_starts[start - 1], self._line_starts[end])
        marks = zip(quote.gaps, [part.written for part in quote.fragments] + [""], strict=True)
        written = " ".join("… " * gap.omits + "".join(f"[{w}] " for w in gap.inserted) + part for gap, part in marks)
        difference = word_difference(passage[:4000], written)
        return replace(self._at("near", reason, best.start, best.end), difference=difference)

    def _lines(self, start: int, end: int) -> LineRange:
        return bisect_right(self._line_starts, start), bisect_right(self._line_starts, max(start, end - 1))

    def _at(self, status: Status, reason: str | None, start: int, end: int) -> QuoteCheck:
        (page, label), (end_page, end_label) = self._page(start), self._page(end - 1)
        return QuoteCheck(status, reason, self._lines(start, end), page, label, end_page, end_page_label=end_label)

    def _page(self, offset: int) -> tuple[int | None, str | None]:
        place = bisect_right(self._pages, offset, key=lambda marker: marker.start())
        return (int(self._pages[place - 1][1]), self._pages[place - 1][2]) if place else (None, None)


def _blank(found: re.Match[str]) -> str:
    return BLANK * len(found[0])


def _without_markup(text: str) -> str:
    """Of the same length. A page that turns after a hyphen also ends a line."""

    def marker(found: re.Match[str]) -> str:
        ends_line = "page" in found[0] and _AFTER_HYPHEN.search(text, max(0, found.start() - 3), found.start())
        return ("\n" if ends_line else "").ljust(len(found[0]), BLANK)

    unmarked = ANY_MARKER.sub(marker, text)
    return _LINK.sub(lambda link: (BLANK + link[1]).ljust(len(link[0]), BLANK), unmarked) if "](" in text else unmarked


def _tidied(quote: str) -> str:
    return _LINK.sub(r"\1", without_markers(unicodedata.normalize("NFC", quote))).strip()


def _weakness(quote: Quote) -> str | None:
    return f"it has more than {_MOST_FRAGMENTS} parts" if len(quote.fragments) > _MOST_FRAGMENTS else quote.weakness()


def _readings(words: str, text: str) -> list[_Reading]:
    """The most literal first."""
    readings: list[_Reading] = []
    for stop in ("", words[-1:]) if _FINAL_STOP.search(words) else ("",):
        body = words.removesuffix(stop)
        all_own, some_own = with_marks(body, lambda _: True), with_marks(body, text.__contains__)
        for quote in (literally(body), all_own, some_own, with_marks(body)):
            is_findable = any(fragment.folded for fragment in quote.fragments)
            if is_findable and not _weakness(quote) and all(quote != known.quote for known in readings):
                readings.append(_Reading(quote, stop))
    return readings


def _may_stop(placer: Placer, reading: _Reading, spans: list[Span]) -> bool:
    """A stop must not turn a question into a statement."""
    return not reading.own_stop or not placer.words(spans[-1].end, spans[-1].end + 8).lstrip().startswith(("?", "？"))
