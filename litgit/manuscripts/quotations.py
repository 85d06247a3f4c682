"""The direct quotations of a paragraph, each with the works that it seems to be taken from."""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from litgit.manuscripts.model import Place
from litgit.manuscripts.prose import CITE, CLOSE, NOTE, Paragraph
from litgit.manuscripts.quote_marks import Span
from litgit.manuscripts.sentences import Anchor, Named, Sentences, as_printed
from litgit.text.sentences import UNSPACED, ends_in_stop

Doubt = Literal["short", "title", "example", "unclosed"]

_GAP = re.compile(rf"[ ,.;:!?…—–{NOTE}-]*(?:\([^()]{{0,40}}\)[ ,.]*)?(?:[(\[][^()\[\]]{{0,60}})?")
_BETWEEN_CITATIONS = re.compile(r"[ ,;]*")
_REMARK = re.compile(
    r" ?[(\[](?:sic[.!]?|!|(?:(?:my|our|their|original) )?(?:emphasis|emphases|italics)[^()\[\]]{0,20}"
    r"|(?:footnotes?|citations?|references?) omitted)[)\]]",
    re.IGNORECASE,
)
_CLOSING_CITATION = re.compile(rf"(?: ?\([^()]{{0,80}}{CITE}[^()]{{0,80}}\)|[ ,;]?{CITE}){{1,20}}(?=[ .]*$)")
_OWN_PUNCTUATION = re.compile(r"(?:[,;:]|(?<!\.)(?<!\. )\.)$")
_SIGNATURE = re.compile(r"(?:^|(?<=[.!?”\"’)]) ?)(?:[—–―]|- )")
_BARE_PAGE = re.compile(r"[ ,.—]*\((pp?\. ?[^()]{1,20})\)")
_ASIDE = re.compile(
    r"\[!\w+\]|(?:Note|Tip|Warning|Important|Caution|TODO|Example|Definition|Theorem|R?[QH]\d)\b ?\d*[:.]"
)
_BEFORE_TITLE = re.compile(r"\b(?:(?:en)?titled|headed|headlined|essay|article|chapter|section|poem)[,:]? $")
_BEFORE_EXAMPLE = re.compile(
    r"\b(?:such as|e\.g\.,?|i\.e\.,?|like|so-called|called|call|termed|dubbed|named|known as|labell?ed(?: as)?"
    r"|(?:prompt|query|phrase|term|string|label|question|sentence|template|keyword|item)s?:?) $"
)
_BETWEEN_EXAMPLES = re.compile(r",? (?:and |or )?")
_FEWEST_WORDS, _LONGEST_TITLE, _LONGEST_SIGNATURE, _SHOWN_OF_UNCLOSED = 3, 30, 200, 60
_FARTHEST_PARAGRAPH = 30


class Quotation(NamedTuple):
    place: Place
    text: str  # without what the manuscript's author has added
    named: tuple[Named, ...]
    doubt: Doubt | None  # why it may be no quotation from a work at all


def find_quotations(sentences: Sentences, counts: Callable[[Named], bool]) -> Iterator[Quotation]:
    """`counts` says which citations and mentions to go by."""
    return _Reader(sentences, counts).quotations()


class _Reader:
    def __init__(self, sentences: Sentences, counts: Callable[[Named], bool]) -> None:
        self._sentences, self._counts = sentences, counts
        self._paragraph, self._text = sentences.paragraph, sentences.text

    def quotations(self) -> Iterator[Quotation]:
        pairs, unclosed = self._sentences.marks
        if self._paragraph.block and not _ASIDE.match(self._text) and not (pairs and self._is_set_in_marks(pairs[0])):
            yield from self._block()
            return
        doubt, last = None, 0
        for pair in pairs:
            words = _own_words(self._text[pair.start + 1 : pair.end - 1])
            direct = self._ending(pair) or self._following(pair.end, is_open=not self._ends_sentence(pair))
            is_listed = doubt == "example" and _BETWEEN_EXAMPLES.fullmatch(self._text, last, pair.start)
            is_example = is_listed or _BEFORE_EXAMPLE.search(self._text, max(pair.start - 20, 0), pair.start)
            named = self._with_page(direct or self._nearby(pair) or self._of_block(), pair.end)
            is_located = any(one.locator for one in named)
            doubt, last = self._doubt(words, pair) or ("example" if is_example and not is_located else None), pair.end
            if any(map(str.isalnum, words)):
                yield Quotation(self._paragraph.place(pair.start), words, named, doubt)
        for at in unclosed:
            words = _own_words(self._text[at + 1 : at + _SHOWN_OF_UNCLOSED])
            yield Quotation(self._paragraph.place(at), words, self._nearby(Span(at, at + 1)), "unclosed")

    def _is_set_in_marks(self, first: Span) -> bool:
        """Whether a block's words stand in quotation marks as well."""
        is_most = first.end * 2 > len(self._text)
        return first.start == 0 and (is_most or self._is_signature(first.end))

    def _block(self) -> Iterator[Quotation]:
        end = self._end_of_words()
        words = _own_words(self._text[:end])
        if any(map(str.isalnum, words)):
            named = self._counted(self._sentences.between(end, len(self._text))) or self._of_block()
            doubt: Doubt | None = "short" if _length(words) < _FEWEST_WORDS else None
            yield Quotation(self._paragraph.place(0), words, self._with_page(named, end), doubt)

    def _end_of_words(self) -> int:
        """Where a block's own words give way to the naming of their source."""
        text, end = self._text, len(self._text)
        signatures = list(_SIGNATURE.finditer(text, max(end - _LONGEST_SIGNATURE, 0)))
        if signatures and self._is_signature(signatures[-1].end()):
            return signatures[-1].start()
        for anchor in reversed(self._sentences.anchors[-20:]):
            opened = text.rfind("(", 0, anchor.start) if text[anchor.end : end].count(")") == 1 else -1
            rest = text[text.index(")", anchor.end) + 1 if opened >= 0 else anchor.end : end]
            lead = text[max(anchor.start - 10, 0) : anchor.start].rstrip()
            is_among_words = anchor.is_narrative and opened < 0 and lead[-1:].isalpha()
            if is_among_words or any(map(str.isalnum, _REMARK.sub("", rest))):
                break
            end = opened if opened >= 0 else min(anchor.start, end)
        page = _BARE_PAGE.search(text, max(end - 30, 0))
        return page.start(1) - 1 if page and page.end() >= end - 1 else end

    def _is_signature(self, start: int) -> bool:
        """Whether all from here on names a source, and so need not be found in it."""
        rest = self._text[start:].lstrip()
        anchors = self._sentences.between(start, len(self._text))
        words = self._text[start : anchors[0].start if anchors else None].split()
        return not rest[:1].islower() and sum(word.islower() and len(word) > 3 for word in words) < 2

    def _of_block(self) -> tuple[Named, ...]:
        """Named at the end of a later paragraph of the block, right after it, or in the sentence that leads to it."""
        block = self._paragraph.block
        if not block:
            return ()
        for paragraph in _neighbours(self._paragraph, lambda one: one.after):
            reader = _Reader(Sentences(paragraph), self._counts)
            if paragraph.block == block:
                named = self._counted(reader._sentences.between(reader._end_of_words(), len(paragraph.text)))
            else:
                named = () if paragraph.block else reader._as_source_line()
            if named:
                return named
        *_, leading = None, *_neighbours(self._paragraph, lambda one: one.before)
        if leading is None or leading.block:
            return ()
        sentences = Sentences(leading)
        return self._counted(sentences.between(*sentences.around(len(leading.text) - 1)))

    def _as_source_line(self) -> tuple[Named, ...]:
        if _SIGNATURE.match(self._text) and len(self._text) < _LONGEST_SIGNATURE:
            return self._counted(self._sentences.anchors)
        return self._following(0, is_open=False)

    def _ending(self, pair: Span) -> tuple[Named, ...]:
        """A citation just inside the closing mark."""
        found = _CLOSING_CITATION.search(self._text, max(pair.start, pair.end - 200), pair.end - 1)
        return self._counted(self._sentences.between(found.start(), pair.end), keys_only=True) if found else ()

    def _following(self, end: int, *, is_open: bool) -> tuple[Named, ...]:
        """What is cited right after this offset. Once a sentence is over, the subject of the next does not count."""
        taken: list[Anchor] = []
        for anchor in self._sentences.between(end, end + 1500):
            gap = self._text[end : anchor.start]
            is_subject = anchor.is_narrative or re.match(" [a-z]", self._text[anchor.end : anchor.end + 2])
            is_over = (not is_open or "." in gap) and not taken and "(" not in gap and "—" not in gap
            if not (_BETWEEN_CITATIONS if taken else _GAP).fullmatch(gap) or (is_subject and is_over):
                break
            taken.append(anchor)
            end = anchor.end
        return self._counted(taken)

    def _nearby(self, pair: Span) -> tuple[Named, ...]:
        """The nearest on each side in its sentence, the following one first."""
        sentences = self._sentences
        start, end = sentences.around(pair.start).start, sentences.around(pair.end - 1).end
        after = next((one for one in sentences.between(pair.end, end) if self._counted([one])), None)
        place = sentences.anchors_before(pair.start)
        earlier = [one for one in sentences.anchors[max(place - 20, 0) : place] if one.end > start]
        before = [one for one in earlier if self._counted([one])]
        together = [one for one in before if one.end >= before[-1].start - 6]
        return (self._following(after.start, is_open=True) if after else ()) + self._counted(together)

    def _with_page(self, named: tuple[Named, ...], end: int) -> tuple[Named, ...]:
        """As in `Holm (1998) says “so” (p. 12)`."""
        page = _BARE_PAGE.match(self._text, end)
        return tuple(one._replace(locator=page[1]) for one in named) if page else named

    def _counted(self, anchors: list[Anchor], *, keys_only: bool = False) -> tuple[Named, ...]:
        anchors = [anchor for anchor in anchors if not keys_only or self._text[anchor.start] == CITE]
        return tuple(one for anchor in anchors for one in anchor.named if self._counts(one))

    def _ends_sentence(self, pair: Span) -> bool:
        return ends_in_stop(self._text[max(pair.start, pair.end - 10) : pair.end].replace(CLOSE, "”"))

    def _doubt(self, words: str, pair: Span) -> Doubt | None:
        if _length(words) < _FEWEST_WORDS:
            return "short"
        long = [word for word in words.split() if len(word) > 3 and word[0].isalpha() and word not in _MINOR]
        is_capitalised = len(long) > 1 and all(word[0].isupper() for word in long)
        is_announced = _BEFORE_TITLE.search(self._text, max(pair.start - 12, 0), pair.start) and words[0].isupper()
        return "title" if (is_capitalised or is_announced) and _length(words) <= _LONGEST_TITLE else None


_MINOR = ("with", "from", "into", "over", "upon", "than", "that", "under", "about", "among", "between", "through")


def _neighbours(start: Paragraph, step: Callable[[Paragraph], Paragraph | None]) -> Iterator[Paragraph]:
    """The block's paragraphs on one side, and the first that is outside it."""
    paragraph = step(start)
    for _ in range(_FARTHEST_PARAGRAPH):
        if paragraph is None:
            return
        yield paragraph
        paragraph = step(paragraph) if paragraph.block == start.block else None


def _own_words(text: str) -> str:
    """A citation among the words may stand for one of the source's own, so it counts as an omission."""
    text = _CLOSING_CITATION.sub("", _REMARK.sub("", text.replace(NOTE, "")).strip())
    text = " ".join(as_printed(text.replace(CITE, " … ")).split())
    return _OWN_PUNCTUATION.sub("", text).strip()


def _length(words: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in words.split()) + len(UNSPACED.findall(words)) // 2
