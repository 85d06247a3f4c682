"""Finding a quote's fragments in a text. Folding only proposes places; the strict spelling decides."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

from litgit.claims.matching.edges import before_note_mark, case_is_free, is_edge
from litgit.claims.matching.fragments import Fragment, Gap, Quote, count_words
from litgit.claims.matching.quantities import NUMBER_WORD
from litgit.claims.matching.spelling import BLANK, DASHES, MINUS, Spelling, spell_quote
from litgit.text.folding import fold_to_bytes

# Characters that an omission may skip, unless the location itself reaches further.
LONGEST_OMISSION = 2000
_BLOCK = 128
_CONTEXT = 2  # blocks on each side
_MOST_REPLACED_WORDS = 3
_MOST_TRIES = 12
_SPELT_ONE_WAY = frozenset(",;:!?()[]{}<>=+%/")
_ENDING = re.compile(r"[^\W\d_]{0,4}")
_NEGATING_ENDING = re.compile("less|not|los")
_REPLACEABLE = re.compile(rf"(?:[^\W\d_]|[\s,'\"{re.escape(DASHES)}])*")
_LAST_WORD = re.compile(r"\w{0,30}\Z")
_BRACKETED = re.compile(r"\[([^\[\]]*)\]")


class Span(NamedTuple):
    start: int
    end: int
    doubt: str | None = None


Accepts = Callable[[Span], bool]


class Placer:
    def __init__(self, text: str) -> None:
        self.text = text
        self._window = lru_cache(maxsize=256)(self._spell_blocks)

    @cached_property
    def _index(self) -> tuple[bytes, list[int]]:
        blocks = [fold_to_bytes(self.text[at : at + _BLOCK]) for at in range(0, len(self.text), _BLOCK)]
        return b"".join(blocks), list(accumulate(map(len, blocks), initial=0))

    def words(self, start: int, end: int) -> str:
        return self.text[max(0, start) : end].replace(BLANK, "")

    def rough_places(self, folded: bytes) -> Iterator[int]:
        return (block * _BLOCK for block in self._blocks(folded, 0, len(self.text), backwards=False))

    def placings(
        self, quote: Quote, start: int, end: int, *, accepts: Accepts | None = None, backwards: bool = False
    ) -> Iterator[list[Span]]:
        """Each place of the whole quote, as tight as can be. With `accepts`, all of it lies between the offsets."""
        anchor = self._rarest(quote.fragments, start, end)
        chain = _Chain(self, quote, (start, end) if accepts else None, accepts)
        for span in self.spans(quote, anchor, start, end, backwards=backwards):
            if accepts and not accepts(span):
                continue
            before = chain.extend(anchor, span, -1)
            if before is not None and (after := chain.extend(anchor, span, 1)) is not None:
                yield [*reversed(before), span, *after]

    def spans(self, quote: Quote, index: int, start: int, end: int, *, backwards: bool = False) -> Iterator[Span]:
        """The places of one fragment that start between the offsets."""
        fragment, gap_after = quote.fragments[index], quote.gaps[index + 1]
        seen: set[Span] = set()
        marks = _SPELT_ONE_WAY.intersection(fragment.text)
        for block in self._blocks(fragment.folded, start, end, backwards=backwards):
            offsets = self._index[1]
            last = bisect_right(offsets, offsets[block + 1] + len(fragment.folded)) + len(fragment.text) // _BLOCK // 4
            around = max(0, block - _CONTEXT), last + _CONTEXT
            if not all(self.text.find(mark, around[0] * _BLOCK, around[1] * _BLOCK) >= 0 for mark in marks):
                continue
            source = self._window(*around)
            # Punctuation that opens a fragment may lie in the block before its first letter.
            low = max(start, (block - (not fragment.text[0].isalnum())) * _BLOCK)
            found = list(_matches(source, fragment, gap_after, low, min(end, (block + 1) * _BLOCK)))
            yield from (span for span in (reversed(found) if backwards else found) if span not in seen)
            seen.update(found)

    def _rarest(self, fragments: list[Fragment], start: int, end: int) -> int:
        """Starting from a common one would mean looking at every page of a book."""
        if len(fragments) == 1:
            return 0
        folded, offsets = self._index
        low, high = offsets[start // _BLOCK], offsets[min(len(offsets) - 1, end // _BLOCK + 1)]
        ranks = [(not part.folded, folded.count(part.folded, low, high), -len(part.folded)) for part in fragments]
        return ranks.index(min(ranks))

    def _spell_blocks(self, first: int, last: int) -> Spelling:
        return Spelling(self.text[first * _BLOCK : last * _BLOCK], first * _BLOCK)

    def _blocks(self, wanted: bytes, start: int, end: int, *, backwards: bool) -> Iterator[int]:
        """Those in which the folded words begin."""
        folded, offsets = self._index
        first, last = max(0, start) // _BLOCK, min(len(offsets) - 1, end // _BLOCK + 2)
        if not wanted:
            yield from reversed(range(first, last)) if backwards else range(first, last)
        while wanted and first < last:
            at = (folded.rfind if backwards else folded.find)(wanted, offsets[first], offsets[last] + len(wanted) - 1)
            if at < 0:
                return
            block = bisect_right(offsets, at) - 1
            yield block
            first, last = (first, block) if backwards else (block + 1, last)


def _matches(source: Spelling, fragment: Fragment, gap_after: Gap, low: int, high: int) -> Iterator[Span]:
    text, letter = source.text, fragment.first_letter
    opening = fragment.text[0].lower()
    for at in range(bisect_right(source.offsets, low - 1), bisect_right(source.offsets, high - 1)):
        if opening.isalnum() and text[at].lower() != opening:
            continue
        ends = source.ends(at, fragment.text, other_case=letter)
        if not ends or not is_edge(source, at):
            continue
        if letter >= 0 and not case_is_free(source, at + letter):
            ends = source.ends(at, fragment.text)
        for end in sorted(ends):
            if gap_after.ends_a_word and _respells_a_number(source, end, gap_after):
                continue
            if is_edge(source, end) or (gap_after.ends_a_word and _lacks_only_an_ending(source, end)):
                doubt = _doubt(source, fragment, at, end)
                yield Span(source.offsets[at], source.offsets[end - 1] + 1, doubt)
                break


def _respells_a_number(source: Spelling, end: int, gap: Gap) -> bool:
    """six[ty], for six or for sixteen."""
    stem, ending = _LAST_WORD.search(source.text, max(0, end - 30), end), _ENDING.match(source.text, end)
    if not (stem and ending and gap.inserted[0].isalpha()) or gap.inserted[0] == "sic":
        return False
    return any(NUMBER_WORD.fullmatch(stem[0] + rest) for rest in (ending[0], gap.inserted[0]))


def _lacks_only_an_ending(source: Spelling, end: int) -> bool:
    ending = _ENDING.match(source.text, end)
    return bool(ending and source.text[end - 1].isalpha() and is_edge(source, ending.end()))


def _doubt(source: Spelling, fragment: Fragment, start: int, end: int) -> str | None:
    if before_note_mark(source, end):
        return "it stops before raised digits, which were taken for the mark of a note"
    if source.text[end - 1].isalpha() and (ending := _NEGATING_ENDING.match(source.text, end)):
        return f"an insertion hides the negation “-{ending[0]}”"
    spaced = sum(source.text[at] == " " for at in source.optional if start <= at < end)
    kept = fragment.text.count(" ") - (source.text.count(" ", start, end) - spaced)
    if 0 < kept < spaced and fragment.text.isascii():
        return "the source is letter-spaced here, and does not show where its words end"
    return None


class _Chain:
    """Adds the fragments on one side of one that is placed."""

    def __init__(self, placer: Placer, quote: Quote, bounds: tuple[int, int] | None, accepts: Accepts | None) -> None:
        self._placer, self._quote, self._bounds, self._accepts = placer, quote, bounds, accepts
        self._dead_ends: set[tuple[int, Span, int]] = set()

    def extend(self, index: int, span: Span, way: int) -> list[Span] | None:
        gap = self._quote.gaps[index + (way > 0)]
        if not 0 <= index + way < len(self._quote.fragments):
            return [] if self._may_end(gap, span, way) else None
        if (index, span, way) in self._dead_ends:
            return None
        for other in islice(self._neighbours(index + way, span, gap, way), _MOST_TRIES):
            left, right = (span, other) if way > 0 else (other, span)
            fits = gap.omits or _may_replace(gap, self._placer.words(left.end, right.start))
            if fits and (rest := self.extend(index + way, other, way)) is not None:
                return [other, *rest]
        self._dead_ends.add((index, span, way))
        return None

    def _neighbours(self, index: int, span: Span, gap: Gap, way: int) -> Iterator[Span]:
        reach = LONGEST_OMISSION + len(self._quote.fragments[index].text)
        start, end = self._bounds if self._bounds and gap.omits else (span.start - reach, span.end + reach)
        start, end = (span.end, end) if way > 0 else (start, span.start)
        for other in self._placer.spans(self._quote, index, start, end, backwards=way < 0):
            if (way > 0 or other.end <= span.start) and (not self._accepts or self._accepts(other)):
                yield other

    def _may_end(self, gap: Gap, span: Span, way: int) -> bool:
        """A bracket that the source has at this very place is no insertion, and must be copied rightly."""
        if not gap.inserted or gap.omits:
            return True
        if way > 0:
            inserted, own = gap.inserted[0], _BRACKETED.match(self._placer.words(span.end, span.end + 200).lstrip())
        else:
            before = self._placer.words(span.start - 200, span.start).rstrip()
            inserted, own = gap.inserted[-1], _BRACKETED.fullmatch(before, max(0, before.rfind("[")))
        if own and spell_quote(own[1]) == spell_quote(inserted):
            return True
        beside = self._placer.words(span.end, span.end + 40).split()[:1] if way > 0 else before.split()[-1:]
        ours, theirs = _numbers(inserted), _numbers("".join(beside))
        if ours and theirs and not own and not theirs <= ours:
            return False
        return not (own and _has_digit(own[1]) == _has_digit(inserted)) and not _alters_a_number(gap)


def _numbers(text: str) -> set[str]:
    return {*re.findall(r"\d+", text), *NUMBER_WORD.findall(text.lower())}


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _alters_a_number(gap: Gap) -> bool:
    """1[0], [-]5."""
    is_attached = gap.ends_a_word or gap.starts_a_word
    return is_attached and any(_has_digit(words) or words in (*"-–+.,", MINUS) for words in gap.inserted)


def is_the_sources_own(gap: Gap, skipped: str) -> bool:
    """Whether the brackets were copied, not inserted."""
    own = spell_quote(skipped).replace("\\", "")
    return bool(own) and own.replace("] [", "][") == spell_quote("".join(f"[{words}]" for words in gap.inserted))


def _may_replace(gap: Gap, skipped: str) -> bool:
    """An insertion may stand for a few words, as a name does for `it`; never for a number or a sign."""
    if not gap.inserted:
        return not skipped.strip()
    if is_the_sources_own(gap, skipped):
        return True
    is_wording = _REPLACEABLE.fullmatch(spell_quote(skipped)) and count_words(skipped) <= _MOST_REPLACED_WORDS
    return bool(is_wording) and not _numbers(skipped) and not _alters_a_number(gap)
