"""Everything in a finding or a card that claims to be a source's words: hits, and quotations beside a location."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from litgit.claims.fragments import count_words
from litgit.claims.hits import HitRow, numbered_lines, read_hits, unescape
from litgit.claims.locations import Cited, find_locations, parse_location

_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s")
_HEADING = re.compile(r" {0,3}(#{1,6})\s")
_MARK = re.compile('["“”„«»「」]')
_SINGLY_QUOTED = re.compile(r"(?<![\w'’])['‘](?=\S)(?:[^'‘’]|(?<=\w)['’](?=\w)){1,4000}+['’]")
_BLOCK_PREFIX = re.compile(r"^[ \t]*>+", re.MULTILINE)
_BESIDE = 12  # characters
_WORDS_OF_A_QUOTATION = 4


class Quotation(NamedTuple):
    line: int
    words: str
    cited: tuple[Cited, ...] = ()
    source: str = ""  # whom it is ascribed to: by its row's column, or as the card's own
    is_hit: bool = False
    fault: str | None = None
    asides: tuple[str, ...] = ()  # quotations in the rationale that have no location


class _Passage(NamedTuple):
    """A paragraph, an item of a list, or a cell."""

    line: int
    start: int
    text: str
    in_inventory: bool = False


class _Location(NamedTuple):
    start: int
    end: int
    cited: list[Cited] | None


def read_quotations(markdown: str, card_of: str = "") -> list[Quotation]:
    """In order of line. In a card, lines alone are those of its own source."""
    rows = read_hits(markdown)
    found = [quotation for row in rows for quotation in _of_row(row, card_of)]
    for passage in _passages(markdown, {row.line for row in rows}):
        found += _of_prose(passage, card_of, is_card=bool(card_of))
    return sorted(found, key=lambda quotation: quotation.line)


def _of_row(row: HitRow, card_of: str) -> Iterator[Quotation]:
    cited = tuple(parse_location(row.location, row.location_start) or ())
    source = row.source or ("" if cited and cited[0].name else card_of)
    rationale = _Passage(row.line, row.rationale_start, row.written_rationale)
    # A rationale is free prose, in which a stray mark is no fault.
    located = [q for q in _of_prose(rationale, cited[0].name or source if cited else source) if not q.fault]
    quoted = (_words(rationale.text[start + 1 : end - 1]) for start, end in _quoted_spans(rationale.text)[0])
    asides = [q for q in quoted if count_words(q) >= _WORDS_OF_A_QUOTATION and all(q != o.words for o in located)]
    yield Quotation(row.line, row.quote, cited, source, True, row.fault, tuple(asides))
    yield from located


def _passages(markdown: str, taken: set[int]) -> Iterator[_Passage]:
    first, start, end, in_inventory = 0, 0, 0, False
    for number, offset, line in numbered_lines(markdown):
        heading, is_text = _HEADING.match(line), bool(line.strip()) and number not in taken
        is_nested = first and line[:1].isspace()
        starts_anew = heading or line.lstrip().startswith("|") or (_ITEM.match(line) and not is_nested)
        is_item_going_on = first and not line.strip() and _ITEM.match(markdown, start)
        if is_item_going_on:
            continue
        after_blank = markdown.count("\n", end, offset) > 1
        if first and (starts_anew or not is_text or (after_blank and not is_nested)):
            yield _Passage(first, start, markdown[start:end], in_inventory)
            first = 0
        if heading:
            in_inventory = "claim inventory" in line.lower() or (in_inventory and len(heading[1]) > 2)
            # A finding's title is the claim, not a source's words.
            yield from [_Passage(number, offset, line)] if len(heading[1]) > 1 else []
        elif is_text:
            first, start, end = (first, start, offset + len(line)) if first else (number, offset, offset + len(line))
    if first:
        yield _Passage(first, start, markdown[start:end], in_inventory)


def _quoted_spans(text: str) -> tuple[list[tuple[int, int]], bool]:
    """The outermost quotations, with their marks, and whether every mark has its partner."""
    spans, opened, is_paired = [], list[int](), True
    for mark in _MARK.finditer(text):
        at = mark.start()
        before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
        outer = text[opened[-1]] if opened else ""
        if mark[0] == '"':
            opens = (before.isspace() or before in "([") and not after.isspace() if opened else not before.isdigit()
        else:
            opens = mark[0] in "„「" or {"“": outer != "„", "«": outer != "»", "»": not opened}.get(mark[0], False)
        if opens:
            opened.append(at)
        elif not opened:
            is_paired = is_paired and before.isdigit()
        elif len(opened) == 1:
            spans.append((opened.pop(), at + 1))
        else:
            opened.pop()
    return spans or [found.span() for found in _SINGLY_QUOTED.finditer(text)], is_paired and not opened


def _words(written: str) -> str:
    return unescape(_BLOCK_PREFIX.sub("", f"\0{written}")[1:]).strip()


def _of_prose(passage: _Passage, source: str, *, is_card: bool = False) -> Iterator[Quotation]:
    text = passage.text
    spans, is_paired = _quoted_spans(text)
    outside = list(text)
    for start, end in spans:
        outside[start:end] = " " * (end - start)
    locations = [_Location(*found) for found in find_locations("".join(outside), passage.start)]
    locations = [place for place in locations if source or not place.cited or place.cited[0].name]
    is_claim = is_card and passage.in_inventory and bool(_ITEM.match(text))
    if not is_paired and (locations or is_claim):
        yield Quotation(passage.line, "", fault="a quotation mark has no partner, so the quote's end is unknown")
        return
    if locations and (words := _block_quote(text, locations)):
        yield _located(passage.line, words, locations[-1], source)
        return
    for start, end in spans:
        line, words = passage.line + text.count("\n", 0, start), _words(text[start + 1 : end - 1])
        is_long = count_words(words) >= _WORDS_OF_A_QUOTATION
        if locations:
            place = _location_of(start, end, locations, spans)
            if is_card or is_long or _distance(start, end, place) <= _BESIDE:
                yield _located(line, words, place, source)
        elif is_claim:
            yield Quotation(line, words, source=source, fault="the quotation has no location such as (L12-L14)")


def _block_quote(text: str, locations: list[_Location]) -> str:
    """The words of one that has no quotation marks, with its location before or after them."""
    if not text.lstrip().startswith(">"):
        return ""
    before = _words("\n" + text[: locations[-1].start]).rstrip("([`—–- \n")
    words = before or _words(text[locations[-1].end :]).lstrip(")]`: \n")
    return "" if _MARK.match(words) else words


def _located(line: int, words: str, place: _Location, source: str) -> Quotation:
    fault = None if place.cited else "its location is no range of lines such as L12-L14"
    return Quotation(line, words, tuple(place.cited or ()), source, fault=fault)


def _distance(start: int, end: int, place: _Location) -> int:
    return max(place.start - end, start - place.end)


def _location_of(start: int, end: int, locations: list[_Location], spans: list[tuple[int, int]]) -> _Location:
    """One right beside it, or else one on the side where this passage puts its first."""
    locations_lead = locations[0].start < spans[0][0]

    def rank(place: _Location) -> tuple[bool, bool, int]:
        distance = _distance(start, end, place)
        return distance > _BESIDE, (place.start < start) != locations_lead, distance

    return min(locations, key=rank)
