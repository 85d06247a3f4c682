"""Everything in a finding or a card that claims to be a source's words: hits, and quotations beside a location."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple

from litgit.claims.hits import HitRow, read_hits, read_html_hits, unescape
from litgit.claims.locations import Cited, find_locations, parse_location
from litgit.claims.matching.fragments import count_words
from litgit.claims.verifying.passages import (
    ITEM,
    MARK,
    WORDS_THAT_NEED_A_LOCATION,
    Passage,
    blanked,
    line_finder,
    passages,
    quoted_spans,
    without_tags,
)
from litgit.text.folding import fold
from litgit.text.markers import NOTHING_FOUND

_BLOCK_PREFIX = re.compile(r"^[ \t]*>+", re.MULTILINE)
_INNER_BLOCK = re.compile(r"(?:^[ \t]*|(?<=^[-*+] )|(?<=^\d[.)] ))>.*(?:\n[ \t]*>.*)*", re.MULTILINE)
_ATTRIBUTION = re.compile(r"[\s>*_]*(?:[—–―(\[]|--)")
_TITLE = re.compile(r"^\ufeff?# +(.*)", re.MULTILINE)
# Front matter, and what litgit generates.
_NO_PROSE = re.compile(
    r"\A\ufeff?---\r?\n(?:[\w-]+:.*\n|[ -] .*\n)++---|^<!-- litgit\b.*\n(?:(?!<!-- /?litgit).*\n)*+<!-- /litgit -->",
    re.MULTILINE,
)
_WORDS_OF_AN_ATTRIBUTION = 8
_BESIDE = 12  # characters
WORDS_OF_A_QUOTATION = 4


class Quotation(NamedTuple):
    line: int
    words: str
    cited: tuple[Cited, ...] = ()
    source: str = ""  # whom it is ascribed to: by its row's column, or as the card's own
    is_hit: bool = False
    fault: str | None = None
    asides: tuple[str, ...] = ()  # quotations in the rationale that have no location
    beside: str = ""  # the prose around it, which may name a source

    @property
    def is_unlocated(self) -> bool:
        return not (self.cited or self.fault or self.is_hit)


class _Location(NamedTuple):
    start: int
    end: int
    cited: list[Cited] | None


class _Prose(NamedTuple):
    """A passage, taken apart."""

    passage: Passage
    spans: list[tuple[int, int]]
    is_paired: bool
    outside: str  # of its quotations
    locations: list[_Location]

    @property
    def stands_alone(self) -> bool:
        """Whether it is a quotation and nothing else."""
        return self.passage.is_block or (bool(self.spans) and not any(map(str.isalpha, self.outside)))

    @property
    def is_attribution(self) -> bool:
        is_short = count_words(self.outside) <= _WORDS_OF_AN_ATTRIBUTION and not self.spans
        return is_short and not self.outside.rstrip().endswith(":") and not self.passage.is_block


def read_quotations(markdown: str, card_of: str = "") -> list[Quotation]:
    """In order of line. In a card, lines alone are those of its own source."""
    in_html = list(read_html_hits(markdown))
    rest = blanked(markdown, (span for _, span in in_html))
    rows = read_hits(rest)
    found = [quotation for row in (*rows, *(row for row, _ in in_html)) for quotation in _of_row(row, card_of)]
    whole = passages(without_tags(rest), {row.line for row in rows})
    parts = [_taken_apart(part, card_of) for passage in whole for part in _with_inner_blocks(passage)]
    exempt = _exempt_lines(markdown)
    claim = fold(unescape(title[1])) if (title := _TITLE.search(markdown)) else ""
    for at, prose in enumerate(parts):
        before, after = parts[at - 1] if at else None, parts[at + 1] if at + 1 < len(parts) else None
        lent, beside = _from_neighbours(before, after) if prose.stands_alone else (None, "")
        are_titles = "not in corpus" in prose.passage.section and not prose.passage.is_block
        # A note on a source that held nothing does not ascribe words to it.
        around = prose.outside[report.end() :] if (report := NOTHING_FOUND.match(prose.outside)) else prose.outside
        for quotation in _of_prose(prose, card_of, lent, is_card=bool(card_of)):
            if quotation.is_unlocated and (are_titles or quotation.line in exempt or fold(quotation.words) in claim):
                continue
            found.append(quotation._replace(beside=f"{around}\n{beside}"))
    return sorted(found, key=lambda quotation: quotation.line)


def _exempt_lines(markdown: str) -> set[int]:
    lines, line_at = set[int](), line_finder(markdown, 1)
    for found in _NO_PROSE.finditer(markdown):
        first = line_at(found.start())
        lines.update(range(first, first + found[0].count("\n") + 1))
    return lines


def _of_row(row: HitRow, card_of: str) -> Iterator[Quotation]:
    cited = tuple(parse_location(row.location, row.location_start) or ())
    source = row.source or ("" if cited and cited[0].name else card_of)
    own = cited[0].name or source if cited else source
    cells = ((row.rationale_start, row.written_rationale), *row.other_cells)
    remarks = [_taken_apart(Passage(row.line, start, text), own) for start, text in cells]
    # A rationale is free prose, in which a stray mark is no fault.
    located = [q for remark in remarks for q in _of_prose(remark, own) if q.cited]
    quoted = (_words(remark.passage.text[start + 1 : end - 1]) for remark in remarks for start, end in remark.spans)
    asides = [q for q in quoted if count_words(q) >= WORDS_OF_A_QUOTATION and all(q != o.words for o in located)]
    yield Quotation(row.line, row.quote, cited, source, True, row.fault, tuple(asides))
    yield from located


def _with_inner_blocks(passage: Passage) -> Iterator[Passage]:
    """A block quote may follow its lead-in without a blank line, or stand inside an item."""
    text = passage.text
    blocks = [] if passage.is_block else list(_INNER_BLOCK.finditer(text))
    blocks = [block for block in blocks if not MARK.match(block[0].lstrip("> \t"))]
    yield passage._replace(text=blanked(text, (block.span() for block in blocks)))
    line_at = line_finder(text, passage.line)
    for block in blocks:
        yield Passage(line_at(block.start()), passage.start + block.start(), block[0], passage.section)


def _taken_apart(passage: Passage, source: str) -> _Prose:
    spans, is_paired = quoted_spans(passage.text)
    outside = blanked(passage.text, spans)
    places = (_Location(*found) for found in find_locations(outside, passage.start))
    locations = [place for place in places if source or not place.cited or place.cited[0].name]
    return _Prose(passage, spans, is_paired, outside, locations)


def _from_neighbours(before: _Prose | None, after: _Prose | None) -> tuple[_Location | None, str]:
    """The location that a lead-in or an attribution gives a quotation that stands alone, and their words."""
    lenders = [after] if after and after.is_attribution else []
    if before and not before.stands_alone and not (before.is_attribution and _ATTRIBUTION.match(before.outside)):
        leads_in = not before.spans or before.outside.rstrip().endswith(":")
        is_second = bool(lenders and _ATTRIBUTION.match(lenders[0].outside))
        lenders[is_second:is_second] = [before] if leads_in else []
    lent = next((lender.locations[-1] for lender in lenders if lender.locations), None)
    return lent, "\n".join(lender.outside for lender in lenders)


def _words(written: str) -> str:
    return unescape(_BLOCK_PREFIX.sub("", f"\0{written}")[1:]).strip()


def _of_prose(
    prose: _Prose, source: str, lent: _Location | None = None, *, is_card: bool = False
) -> Iterator[Quotation]:
    passage, spans, locations, text = prose.passage, prose.spans, prose.locations, prose.passage.text
    is_claim = is_card and "claim inventory" in passage.section and bool(ITEM.match(text))
    if not prose.is_paired and (locations or lent or is_claim):
        yield Quotation(passage.line, "", fault="a quotation mark has no partner, so the quote's end is unknown")
        return
    if passage.is_block and (words := _block_quote(text, locations)):
        place = locations[-1] if locations else lent
        yield _located(passage.line, words, place, source)
        rest = _words(text[locations[-1].end :]).lstrip(")]`:. \n") if locations else ""
        if count_words(rest) >= WORDS_THAT_NEED_A_LOCATION and rest not in words:
            yield Quotation(passage.line, rest)
        return
    line_at, place_of = line_finder(text, passage.line), _location_finder(locations, spans)
    for start, end in spans:
        line, words = line_at(start), _words(text[start + 1 : end - 1])
        length = count_words(words)
        if locations:
            place = place_of(start, end)
            if is_card or passage.is_block or length >= WORDS_OF_A_QUOTATION or _distance(start, end, place) <= _BESIDE:
                yield _located(line, words, place, source)
        elif is_claim:
            yield Quotation(line, words, source=source, fault="the quotation has no location such as (L12-L14)")
        elif passage.is_block or length >= WORDS_THAT_NEED_A_LOCATION:
            yield _located(line, words, lent, source)
    if not prose.is_paired and (mark := MARK.search(prose.outside)):
        words = _words(text[mark.end() :]) or _words(text[: mark.start()])
        if passage.is_block or count_words(words) >= WORDS_THAT_NEED_A_LOCATION:
            yield Quotation(line_at(mark.start()), words)


def _block_quote(text: str, locations: list[_Location]) -> str:
    """The words of one that has no quotation marks, with its location before or after them."""
    words = _words("\n" + text)
    if locations:
        before = _words("\n" + text[: locations[-1].start]).rstrip("([`—–- \n")
        words = before or _words(text[locations[-1].end :]).lstrip(")]`: \n")
    return "" if MARK.match(words.lstrip("*_")) else words


def _located(line: int, words: str, place: _Location | None, source: str) -> Quotation:
    if place is None:
        return Quotation(line, words)
    fault = None if place.cited else "its location is no range of lines such as L12-L14"
    return Quotation(line, words, tuple(place.cited or ()), source, fault=fault)


def _distance(start: int, end: int, place: _Location) -> int:
    return max(place.start - end, start - place.end)


def _is_doubtful(place: _Location) -> bool:
    return bool(place.cited and place.cited[0].doubt == "all")


def _location_finder(locations: list[_Location], spans: list[tuple[int, int]]) -> Callable[[int, int], _Location]:
    """For a quotation, one right beside it, or else one on the side where this passage puts its first."""
    groups = [[place for place in locations if _is_doubtful(place) == doubtful] for doubtful in (False, True)]

    def place_of(start: int, end: int) -> _Location:
        locations_lead = locations[0].start < spans[0][0]

        def rank(place: _Location) -> tuple[bool, bool, bool, int]:
            distance = _distance(start, end, place)
            return distance > _BESIDE, _is_doubtful(place), (place.start < start) != locations_lead, distance

        # In each group, only the nearest on either side can rank first.
        cuts = ((group, bisect_left(group, start, key=lambda place: place.start)) for group in groups)
        return min((place for group, cut in cuts for place in group[max(cut - 1, 0) : cut + 1]), key=rank)

    return place_of
