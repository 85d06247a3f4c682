"""The direct quotations of a paragraph, each with the works that it seems to be taken from."""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from litgit.manuscripts.model import Place
from litgit.manuscripts.prose import CITE, CLOSE, NOTE, Paragraph
from litgit.manuscripts.quote_marks import Span
from litgit.manuscripts.sentences import Anchor, Named, Sentences, as_printed
from litgit.manuscripts.signatures import BARE_PAGE, IBID, REMARK, end_of_words, is_signature, is_signed_line
from litgit.text.sentences import UNSPACED, ends_in_stop

Doubt = Literal["short", "title", "example", "unclosed"]

_GAP = re.compile(rf"[ ,.;:!?…—–{NOTE}-]*(?:\([^()]{{0,40}}\)[ ,.]*)?(?:[(\[][^()\[\]]{{0,60}})?")
_BETWEEN_CITATIONS = re.compile(r"[ ,;]*")
_CLOSING_CITATION = re.compile(rf"(?: ?\([^()]{{0,80}}{CITE}[^()]{{0,80}}\)|[ ,;]?{CITE}){{1,20}}(?=[ .]*$)")
_OWN_PUNCTUATION = re.compile(r"(?:[,;:]|(?<!\.)(?<!\. )\.)$")
_CONTRAST = re.compile(
    r"\b(?:unlike|contra|pace|against|but see|cf\.|contrary to|contrast (?:to|with)) $", re.IGNORECASE
)
_REPORTING = re.compile(
    r",? (?:\w+ly |also )?(?:sa(?:ys?|id)|writes?|wrote|finds?|found|puts? it|holds?|(?:argu|not|stat|conclud|observ"
    r"|describ|defin)e[sd]?|(?:claim|report|call|remark|explain|suggest|show|warn|insist|maintain|add)(?:s|ed)?)\b"
)
_ASIDE = re.compile(
    r"\[!\w+\]|(?:Note|Tip|Warning|Important|Caution|TODO|Example|Definition|Theorem|R?[QH]\d)\b ?\d*[:.]"
)
_BEFORE_TITLE = re.compile(r"\b(?:(?:en)?titled|headed|headlined|essay|article|chapter|section|poem)[,:]? $")
_BEFORE_EXAMPLE = re.compile(
    r"\b(?:such as|e\.g\.,?|i\.e\.,?|like|so-called|called|call|termed|dubbed|named|known as|labell?ed(?: as)?"
    r"|(?:prompt|query|phrase|term|string|label|question|sentence|template|keyword|item)s?:?) $"
)
_BETWEEN_EXAMPLES = re.compile(r",? (?:and |or )?")
_MINOR = ("with", "from", "into", "over", "upon", "than", "that", "under", "about", "among", "between", "through")
_FEWEST_WORDS, _LONGEST_TITLE, _SHOWN_OF_UNCLOSED = 3, 30, 60
_FARTHEST_PARAGRAPH = 30


class Quotation(NamedTuple):
    place: Place
    text: str  # without what the manuscript's author has added
    named: tuple[Named, ...]
    doubt: Doubt | None  # why it may be no quotation from a work at all
    is_direct: bool = False  # it is a block, or its citation, page or `ibid.` follows it at once
    page: str = ""  # the locator of what follows it at once
    rivals: tuple[Named, ...] = ()  # the others that its sentence cites
    presumed: tuple[Named, ...] = ()  # if none is named, the work that was cited last
    unread: tuple[str, ...] = ()  # markup in it that may print other words

    @property
    def length(self) -> int:
        return _length(self.text)


def find_quotations(
    sentences: Sentences, counts: Callable[[Named], bool], last_cited: tuple[Named, ...] = ()
) -> Iterator[Quotation]:
    """`counts` says which citations and mentions to go by. `last_cited` is from the paragraphs before."""
    return _Reader(sentences, counts, last_cited).quotations()


class _Reader:
    def __init__(
        self, sentences: Sentences, counts: Callable[[Named], bool], last_cited: tuple[Named, ...] = ()
    ) -> None:
        self._sentences, self._counts, self._last_cited = sentences, counts, last_cited
        self._paragraph, self._text = sentences.paragraph, sentences.text

    def quotations(self) -> Iterator[Quotation]:
        pairs, unclosed = self._sentences.marks
        if self._paragraph.block and not _ASIDE.match(self._text) and not (pairs and self._is_set_in_marks(pairs[0])):
            yield from self._block()
            return
        doubt, last = None, 0
        for pair in pairs:
            found = self._inline(pair)
            is_listed = doubt == "example" and _BETWEEN_EXAMPLES.fullmatch(self._text, last, pair.start)
            is_example = is_listed or _BEFORE_EXAMPLE.search(self._text, max(pair.start - 20, 0), pair.start)
            is_located = any(one.locator for one in found.named)
            doubt, last = found.doubt or ("example" if is_example and not is_located else None), pair.end
            if found.unread or any(map(str.isalnum, found.text)):
                yield found._replace(doubt=doubt)
        for at in unclosed:
            words = _own_words(self._text[at + 1 : at + _SHOWN_OF_UNCLOSED])
            yield Quotation(self._paragraph.place(at), words, self._nearby(Span(at, at + 1)), "unclosed")

    def _inline(self, pair: Span) -> Quotation:
        words = _own_words(self._text[pair.start + 1 : pair.end - 1])
        introducers = self._introducers(pair)
        direct = self._ending(pair)
        if not (direct or (introducers and self._turns_to_another(pair.end))):
            direct = self._following(pair.end, is_open=not self._ends_sentence(pair))
        named = direct or introducers or self._nearby(pair) or self._of_block()
        cited = self._counted(self._sentences.between(*self._sentences_of(pair)))
        found = Quotation(self._paragraph.place(pair.start), words, named, self._doubt(words, pair), bool(direct))
        meant = set(named)
        found = found._replace(rivals=tuple(one for one in cited if one not in meant))
        return self._completed(found, Span(pair.start + 1, pair.end - 1), pair.end, direct)

    def _is_set_in_marks(self, first: Span) -> bool:
        """Whether a block's words stand in quotation marks as well."""
        is_most = first.end * 2 > len(self._text)
        return first.start == 0 and (is_most or is_signature(self._sentences, first.end))

    def _block(self) -> Iterator[Quotation]:
        end = end_of_words(self._sentences)
        words = _own_words(self._text[:end])
        direct = self._counted(self._sentences.between(end, len(self._text)))
        doubt: Doubt | None = "short" if _length(words) < _FEWEST_WORDS else None
        found = Quotation(self._paragraph.place(0), words, direct or self._of_block(), doubt, is_direct=True)
        found = self._completed(found, Span(0, end), end, direct)
        if (end and found.unread) or any(map(str.isalnum, words)):
            yield found

    def _completed(self, found: Quotation, words: Span, end: int, direct: tuple[Named, ...]) -> Quotation:
        """With an `ibid.` or a bare page that follows at `end`, as in `Holm (1998) says “so” (p. 12)`."""
        ibid, bare = None if direct else self._ibid(end), BARE_PAGE.match(self._text, end)
        page = ibid if ibid is not None else bare[1] if bare else ""
        named, presumed = () if ibid is not None else found.named, tuple[Named, ...]()
        if not named:
            presumed = self._sentences.last_named(self._counts, words.start)
            if not presumed and (ibid is not None or self._paragraph.block):
                presumed = self._last_cited
        # `ibid.` alone means the same page too.
        if page or (presumed and ibid is None):
            named, presumed = (tuple(one._replace(locator=page) for one in some) for some in (named, presumed))
        return found._replace(
            named=named,
            presumed=presumed,
            is_direct=found.is_direct or ibid is not None or bool(bare),
            page=page or next((one.locator for one in reversed(direct) if one.locator), ""),
            unread=self._paragraph.unread_in(*words),
        )

    def _ibid(self, end: int) -> str | None:
        """The page that is given with it, if an `ibid.` follows in brackets or as a note."""
        notes = (self._paragraph.notes.get(at) for at in (end, end + 1))
        found = IBID.match(self._text, end) or next((IBID.match(f"({note[0].text}") for note in notes if note), None)
        return found["page"].strip(" ,:.") if found else None

    def _introducers(self, pair: Span) -> tuple[Named, ...]:
        """The nearest before it in its sentence that are named as speakers."""
        start = self._sentences.around(pair.start).start
        speakers = [
            one
            for one in self._before(pair)
            if (one.is_narrative or one.start == start or _REPORTING.match(self._text, one.end))
            and not self._is_contrasted(one)
        ]
        return self._counted(_last_together(speakers))

    def _turns_to_another(self, end: int) -> bool:
        """As `“so” (unlike Ek 2003)` and `“so”, Ek (2003) objects` do."""
        return any(
            self._is_contrasted(one) or (one.is_narrative and re.match(" [a-z]", self._text[one.end : one.end + 2]))
            for one in self._sentences.between(end, end + 1500, 1)
        )

    def _is_contrasted(self, anchor: Anchor) -> bool:
        return bool(_CONTRAST.search(self._text, max(anchor.start - 20, 0), anchor.start))

    def _of_block(self) -> tuple[Named, ...]:
        """Named at the end of a later paragraph of the block, right after it, or in the sentence that leads to it."""
        block = self._paragraph.block
        if not block:
            return ()
        for paragraph in _neighbours(self._paragraph, lambda one: one.after):
            reader = _Reader(Sentences(paragraph), self._counts)
            if paragraph.block == block:
                named = self._counted(reader._sentences.between(end_of_words(reader._sentences), len(paragraph.text)))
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
        if is_signed_line(self._text):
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
        later = self._sentences.between(pair.end, self._sentences_of(pair).end)
        after = next((one for one in later if self._counted([one])), None)
        before = self._counted(_last_together(self._before(pair)))
        return (self._following(after.start, is_open=True) if after else ()) + before

    def _before(self, pair: Span) -> list[Anchor]:
        """Those in its sentence that count."""
        start, place = self._sentences.around(pair.start).start, self._sentences.anchors_before(pair.start)
        earlier = self._sentences.anchors[max(place - 20, 0) : place]
        return [one for one in earlier if one.end > start and self._counted([one])]

    def _sentences_of(self, pair: Span) -> Span:
        return Span(self._sentences.around(pair.start).start, self._sentences.around(pair.end - 1).end)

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


def _last_together(anchors: list[Anchor]) -> list[Anchor]:
    return [one for one in anchors if one.end >= anchors[-1].start - 6]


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
    text = _CLOSING_CITATION.sub("", REMARK.sub("", text.replace(NOTE, "")).strip())
    text = " ".join(as_printed(text.replace(CITE, " … ")).split())
    return _OWN_PUNCTUATION.sub("", text).strip()


def _length(words: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in words.split()) + len(UNSPACED.findall(words)) // 2
