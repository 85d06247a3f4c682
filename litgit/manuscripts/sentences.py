"""A paragraph's sentences, and the places in it that name a work."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from litgit.manuscripts.mentions import Mention, find_mentions
from litgit.manuscripts.prose import CITE, CLOSE, NOTE, OPEN, Paragraph, Reference
from litgit.manuscripts.quote_marks import Span, pair_marks
from litgit.text.sentences import sentence_starts

Named = Reference | Mention

_PLACEHOLDERS = re.compile(f" ?[{CITE}{NOTE}]")
_SUBJECT = re.compile(rf"(?<=[.!?][”\"’]) {CITE}(?= [a-z])|(?<=[.!?])(?<!al\.) {CITE}(?= [a-z])")
_CLOSING_MARKS = f"”\"’'»“{CLOSE}"
_AS_PRINTED = str.maketrans({OPEN: "“", CLOSE: "”"})


class Anchor(NamedTuple):
    """A citation, a mention, or the mark of a note that has either."""

    start: int
    end: int
    named: tuple[Named, ...]
    is_narrative: bool


class Sentences:
    def __init__(self, paragraph: Paragraph) -> None:
        self.paragraph, self.text = paragraph, paragraph.text

    @cached_property
    def marks(self) -> tuple[list[Span], list[int]]:
        return pair_marks(self.text)

    @cached_property
    def mentions(self) -> list[Mention]:
        return list(find_mentions(self.text))

    @cached_property
    def anchors(self) -> list[Anchor]:
        """In order."""
        anchors = [Anchor(at, at + 1, *cite) for at, cite in self.paragraph.cites.items()]
        anchors += [Anchor(one.start, one.end, (one,), one.is_narrative) for one in self.mentions]
        for at, note in self.paragraph.notes.items():
            if note and (named := tuple(_named_in(note[0]))):
                anchors.append(Anchor(at, at + 1, named, False))
        return sorted(anchors, key=lambda anchor: anchor.start)

    def between(self, start: int, end: int, most: int = 40) -> list[Anchor]:
        """The first that start there."""
        first = self.anchors_before(start)
        return self.anchors[first : min(self.anchors_before(end), first + most)]

    def anchors_before(self, offset: int) -> int:
        return bisect_left(self.anchors, offset, key=lambda anchor: anchor.start)

    def last_named(self, counts: Callable[[Named], bool], before: int | None = None) -> tuple[Named, ...]:
        """The works of the last citation or mention that counts."""
        for place in reversed(range(len(self.anchors) if before is None else self.anchors_before(before))):
            if named := tuple(filter(counts, self.anchors[place].named)):
                return named
        return ()

    def around(self, offset: int) -> Span:
        """The sentence that holds this character."""
        place = bisect_right(self._starts, offset, hi=len(self._starts) - 1)
        return Span(self._starts[place - 1], self._starts[place])

    def is_quoted(self, start: int, end: int) -> bool:
        """Whether these characters are among another author's words."""
        pairs = self.marks[0]
        place = bisect_right(pairs, start, key=lambda pair: pair.start)
        goes_on = bool(re.search(r"[^\W\d_]{2} [^\W\d_]", self.text[end : end + 80]))
        return bool(place and pairs[place - 1].end > end) or bool(self.paragraph.block and goes_on)

    def shown(self, span: Span) -> str:
        """With each citation as its keys."""

        def keys(found: re.Match[str]) -> str:
            cite = self.paragraph.cites.get(span.start + found.start())
            return f"[{'; '.join(reference.key for reference in cite.references)}]" if cite else ""

        return as_printed(re.sub(f"[{CITE}{NOTE}]", keys, self.text[span.start : span.end])).strip()

    @cached_property
    def _starts(self) -> list[int]:
        # To the splitter, a citation that starts a sentence looks like a capital, and any other like a closing bracket.
        def disguise(found: re.Match[str]) -> str:
            cite = self.paragraph.cites.get(found.end() - 1)
            before = self.text[max(found.start() - 3, 0) : found.start()]
            ends_sentence = before != "al." and before.rstrip(_CLOSING_MARKS).endswith(tuple(".!?"))
            follows_stop = found[0][0] == " " and ends_sentence
            starts = cite and follows_stop and (cite.is_narrative or _SUBJECT.match(self.text, found.start()))
            return " X" if starts else ")" * len(found[0])

        return [0, *sentence_starts(as_printed(_PLACEHOLDERS.sub(disguise, self.text))), len(self.text)]


def as_printed(text: str) -> str:
    return text.translate(_AS_PRINTED)


def _named_in(note: Paragraph) -> Iterator[Named]:
    for cite in note.cites.values():
        yield from cite.references
    yield from find_mentions(note.text)
