"""A finding or a card as paragraphs, items and block quotes, and the quotation marks in them."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from litgit.claims.hits import numbered_lines
from litgit.claims.matching.fragments import count_words

ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s")
MARK = re.compile('["“”„«»「」]')
WORDS_THAT_NEED_A_LOCATION = 5

_HEADING = re.compile(r" {0,3}(#{1,6})\s")
_SINGLY_QUOTED = re.compile(r"(?<![\w'’])['‘](?=\S)(?:[^'‘’]|(?<=\w)['’](?=\w)){1,4000}+['’]")
_TAG = re.compile(r"<(/?)(?:(blockquote|q)|p|div|span|a|img|table|t[rdh]|cite|footer)(?:\s[^<>\n]*)?>", re.IGNORECASE)


class Passage(NamedTuple):
    """A paragraph, an item of a list, a block quote or a cell."""

    line: int
    start: int
    text: str
    section: str = ""  # in lower case

    @property
    def is_block(self) -> bool:
        return self.text.lstrip().startswith(">")


def line_finder(text: str, first: int) -> Callable[[int], int]:
    """From an offset to the number of its line, without counting from the start each time."""
    ends = [found.start() for found in re.finditer("\n", text)]
    return lambda offset: first + bisect_left(ends, offset)


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Of the same length, and with the same lines."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = re.sub(".", " ", text[start:end])
    return "".join(characters)


def without_tags(markdown: str) -> str:
    """Of the same length. HTML's quoting elements become quotation marks, and attributes are no quotations."""
    return _TAG.sub(lambda tag: (("」" if tag[1] else "「") if tag[2] else "").ljust(len(tag[0])), markdown)


def passages(markdown: str, taken: set[int]) -> Iterator[Passage]:
    first, start, end, section, has_title = 0, 0, 0, "", False
    for number, offset, line in numbered_lines(markdown):
        heading, is_text = _HEADING.match(line.lstrip("\ufeff")), bool(line.strip()) and number not in taken
        is_nested = first and line[:1].isspace()
        starts_anew = heading or line.lstrip().startswith("|") or (ITEM.match(line) and not is_nested)
        is_item_going_on = first and not line.strip() and ITEM.match(markdown, start)
        if is_item_going_on:
            continue
        after_blank = first and markdown.count("\n", end, offset) > 1
        if first and (starts_anew or not is_text or (after_blank and not is_nested)):
            yield Passage(first, start, markdown[start:end], section)
            first = 0
        if heading:
            is_own = len(heading[1]) <= 2 or "claim inventory" in line.lower()
            section = line.lower() if is_own else section
            # A finding's title is the claim, not a source's words.
            yield from [Passage(number, offset, line)] if has_title or len(heading[1]) > 1 else []
            has_title = has_title or len(heading[1]) == 1
        elif is_text:
            first, start, end = (first, start, offset + len(line)) if first else (number, offset, offset + len(line))
    if first:
        yield Passage(first, start, markdown[start:end], section)


def quoted_spans(text: str) -> tuple[list[tuple[int, int]], bool]:
    """The outermost quotations, with their marks, and whether every mark has its partner."""
    spans, opened, is_paired = [], list[int](), True
    for mark in MARK.finditer(text):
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
    single = _SINGLY_QUOTED.finditer(blanked(text, spans))
    spans += [found.span() for found in single if not spans or count_words(found[0]) >= WORDS_THAT_NEED_A_LOCATION]
    return sorted(spans), is_paired and not opened
