"""Judging a text by the rules and by the classifier, and the flags that come of both."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import NamedTuple

from litgit.text.injection import passages
from litgit.text.injection.classifier.resemblance import Resemblance
from litgit.text.injection.flag import Flag, Span, require_time
from litgit.text.injection.rules import prefilter
from litgit.text.injection.rules.weighing import QUOTED, STRONG, Evidence, Verdict, evidence_in, weigh
from litgit.text.injection.unmasking import INVISIBLE, compiled
from litgit.text.markers import PAGE_MARKER

_LONGEST_SHOWN = 600


class _Passage(NamedTuple):
    start: int
    end: int
    verdict: Verdict
    text: str


class _Scanner:
    """Collects the flagged passages of one text, block by block and in order."""

    def __init__(self, text: str, blocks: list[Span], *, quick: bool) -> None:
        self._text, self._blocks = text, blocks
        self._may_hold_signal: Callable[[str], bool] = prefilter.may_hold_signal if quick else bool
        self._choose = prefilter.possible_patterns if quick else prefilter.every_pattern
        self._evidence: dict[Span, Evidence] = {}
        self._passages: list[_Passage] = []
        self._resemblance = Resemblance(text, self._evidence_at)

    def read_block(self, index: int) -> None:
        spans = passages.sentences(self._text, self._blocks[index])
        self._evidence.clear()
        for position, (start, end) in enumerate(spans):
            self._resemblance.read((start, end))
            if self._may_hold_signal(self._text[start:end]) and self._evidence_at((start, end)).may_lead:
                before = spans[position - 1 : position] if position else self._sentences(index - 1)[-1:]
                after = spans[position + 1 : position + 2] or self._sentences(index + 1)[:1]
                self._judge(before, (start, end), after)

    def _sentences(self, index: int) -> list[Span]:
        return passages.sentences(self._text, self._blocks[index]) if 0 <= index < len(self._blocks) else []

    def _evidence_at(self, span: Span) -> Evidence:
        if span not in self._evidence:
            hiddenness = passages.hiddenness(self._text, span)
            self._evidence[span] = evidence_in(self._text[span[0] : span[1]], hiddenness, self._choose)
        return self._evidence[span]

    def _judge(self, before: list[Span], span: Span, after: list[Span]) -> None:
        earlier, later = (self._evidence_at(spans[0]) if spans else None for spans in (before, after))
        verdict = weigh(earlier, self._evidence_at(span), later)
        if verdict is None:
            return
        spans = [*(before if verdict.first else ()), span, *(after if verdict.last else ())]
        start, end, text = spans[0][0], spans[-1][1], ""
        if self._passages and self._passages[-1].end > start:
            # Passages that share a sentence are one, so that accepting it accepts no less than was judged.
            previous = self._passages.pop()
            spans = [each for each in spans if each[1] > previous.end]
            start, end, text = previous.start, max(end, previous.end), previous.text
            verdict = max(previous.verdict, verdict, key=lambda each: each.score)
        text = " ".join([text, *(self._evidence_at(each).text for each in spans)])
        self._passages.append(_Passage(start, end, verdict, _on_one_line(text)))

    def _add_resembling(self, spans: list[Span], verdict: Verdict) -> None:
        """Where passages overlap, the earlier verdict stands, unless it is weak for want of evidence."""
        start, end = spans[0][0], spans[-1][1]
        first = bisect_right(self._passages, start, key=lambda passage: passage.end)
        last = bisect_left(self._passages, end, key=lambda passage: passage.start)
        shared = self._passages[first:last]
        if any(each.verdict.score >= verdict.score or each.verdict.why.endswith(QUOTED) for each in shared):
            return
        parts = [(each.start, each.text) for each in shared]
        for span in spans:
            if not any(each.start <= span[0] and span[1] <= each.end for each in shared):
                parts.append((span[0], self._evidence_at(span).text))
        text = _on_one_line(" ".join(part for _, part in sorted(parts)))
        end = max([end, *(each.end for each in shared)])
        self._passages[first:last] = [_Passage(min(parts)[0], end, verdict, text)]

    def flags(self) -> list[Flag]:
        for spans, verdict in self._resemblance.verdicts():
            self._add_resembling(spans, verdict)
        flags = []
        line, counted = 1, 0
        for start, end, verdict, text in self._passages:
            line += self._text.count("\n", counted, start)
            counted, written = start, self._text[start:end]
            words = " ".join(PAGE_MARKER.sub("", written).split())
            digest = _digest(words)
            last_line = line + written.count("\n")
            flags.append(Flag(line, last_line, verdict.kind, verdict.score >= STRONG, verdict.why, text, digest))
        return flags


def flags_in(text: str, *, quick: bool, deadline: float) -> list[Flag]:
    """Judges every sentence."""
    blocks = list(passages.blocks(text))
    scanner = _Scanner(text, blocks, quick=quick)
    for index in range(len(blocks)):
        if index % 16 == 15:
            require_time(deadline)
        scanner.read_block(index)
    return scanner.flags()


def _digest(words: str) -> str:
    import hashlib  # only a flag needs it, and the hook would feel it

    return hashlib.sha256(words.encode("utf-8", "surrogatepass")).hexdigest()[:16]


def _on_one_line(text: str) -> str:
    text = " ".join(word for word in compiled(f"[{INVISIBLE}]+").sub("", text).split() if word != ",")
    return text if len(text) <= _LONGEST_SHOWN else f"{text[: _LONGEST_SHOWN - 1]}…"
