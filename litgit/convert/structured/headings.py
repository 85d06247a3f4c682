"""Headings that are only set like headings, and what the opening paragraphs are set as."""

import re
from collections import Counter
from typing import NamedTuple

from litgit.convert.structured.markdown import seen_line
from litgit.convert.structured.model import Block, Paragraph, Span
from litgit.text.divisions import CHAPTER_WORDS, CJK_CHAPTER, CJK_NUMBER, CJK_PART, CJK_SECTION, NUMBER, PART_WORDS

_LONGEST_HEADING = 160
_LONGEST_TITLE = 400
_OPENING_PARAGRAPHS = 25
_LARGER = 1.12

DIVISION = re.compile(
    rf"(?:(?P<part>{PART_WORDS})|{CHAPTER_WORDS}) {NUMBER}"
    rf"|{CJK_NUMBER}(?:(?P<cjk_part>{CJK_PART})|{CJK_CHAPTER}|(?P<section>{CJK_SECTION}))",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    r"(\d{1,2}(?:[.．]\d{1,2}){0,4})[.．、]?\s+(?=[^\W\d_])|[IVX]{1,5}\. "
    r"|[一二三四五六七八九十]{1,3}、"
)
_CAPTION = re.compile(
    r"(?i)(?:fig(?:ur[ea])?|tab(?:le|elle|leau|la)?|abb(?:ildung)?|рис\w*|таблица)\.? ?\d"
    r"|[图圖図表] ?\d"
)
_CONTENTS_LINE = re.compile(r"(?:\t|\.{3}|…) ?\d{1,4}\s*$")


class _Type(NamedTuple):
    size: float
    bold: bool
    capitals: bool = False


def infer_headings(blocks: list[Block]) -> None:
    """Give levels to the paragraphs that stand out, unless the document marks its headings itself."""
    paragraphs = [block for block in blocks if isinstance(block, Paragraph) and block.role != "note" and block.seen]
    marked = [paragraph for paragraph in paragraphs if paragraph.level and paragraph.role != "title"]
    if len(marked) > 2 or not paragraphs:
        return
    body = _body_type(paragraphs)
    found = [
        (paragraph, kind)
        for at, paragraph in enumerate(paragraphs[:-1])
        if (kind := _heading_type(paragraph, paragraphs[at + 1 : at + 4], body))
    ]
    if len(found) <= len(marked) or len(found) > max(0.6 * len(paragraphs), 3):
        return
    for (paragraph, _), level in zip(found, _levels(found), strict=True):
        paragraph.level = level
        paragraph.label = "" if paragraph.label == "-" else paragraph.label


def opening_roles(blocks: list[Block]) -> dict[str, tuple[str, ...]]:
    """Evidence for the work's identity: the paragraphs styled as its title, authors or date, and its largest type."""
    paragraphs = [block for block in blocks[:400] if isinstance(block, Paragraph) and block.seen]
    opening = [paragraph for paragraph in paragraphs if paragraph.role != "note"][:_OPENING_PARAGRAPHS]
    roles: dict[str, tuple[str, ...]] = {}
    for role in ("title", "subtitle", "author", "date"):
        at = next((at for at, paragraph in enumerate(opening) if paragraph.role == role), len(opening))
        while at < len(opening) and opening[at].role == role:
            roles[f"styled {role}"] = (*roles.get(f"styled {role}", ()), seen_line(opening[at].spans))
            at += 1
    front: list[Paragraph] = []
    for paragraph in opening:
        if len(paragraph.seen) > _LONGEST_TITLE:
            break
        if sum(map(str.isalpha, paragraph.seen)) > 1:
            front.append(paragraph)
    sizes = [_main_type(paragraph.spans).size for paragraph in front]
    if sizes and max(sizes) >= _LARGER * _body_type(paragraphs).size:
        start = end = sizes.index(max(sizes))
        while end < min(len(sizes), start + 3) and sizes[end] == sizes[start]:
            end += 1
        # Type that comes back later is that of the section headings, so its next line is no part of the title.
        recurs = any(_main_type(paragraph.spans).size == sizes[start] for paragraph in paragraphs[end + 5 :])
        roles["largest type"] = tuple(
            seen_line(paragraph.spans) for paragraph in front[start:end][: 1 if recurs else 3]
        )
    return roles


def _main_type(spans: list[Span]) -> _Type:
    weights: Counter[_Type] = Counter()
    for text, look in spans:
        if not look.hidden:
            weights[_Type(round(look.size * 2) / 2, look.bold)] += len(text.strip())
    return max(weights, key=weights.__getitem__, default=_Type(12, False))


def _body_type(paragraphs: list[Paragraph]) -> _Type:
    return _main_type([span for paragraph in paragraphs[:2_000] for span in paragraph.spans])


def _heading_type(paragraph: Paragraph, following: list[Paragraph], body: _Type) -> _Type | None:
    """The paragraph's type, if it is a heading."""
    if paragraph.level or paragraph.role != "prose" or paragraph.label == "-":
        return None
    text = f"{paragraph.label} {paragraph.seen}".strip()
    if len(text) > _LONGEST_HEADING or text[0].islower() or text[-1] in ",;，、。" or _CAPTION.match(text):
        return None
    if sum(map(str.isalpha, text)) < 2 or _CONTENTS_LINE.search("".join(span.text for span in paragraph.spans)):
        return None
    inked = [look for words, look in paragraph.spans if any(map(str.isalpha, words)) and not look.script]
    bold = all(look.bold or look.hidden for look in inked)
    kind = _Type(_main_type(paragraph.spans).size, bold, text.isupper() and len(text) > 4)
    is_sentence = text[-1] in ".!" and len(text.split()) > 6
    if kind.size >= _LARGER * body.size:
        return None if is_sentence and not bold else kind
    if is_sentence or kind.size < 0.9 * body.size:
        return None
    number = _NUMBER.match(text)
    lengths = [_weight(other.seen) for other in following]
    if bold and not body.bold:
        return kind if number or DIVISION.match(text) or max(lengths[:2]) > 80 else None
    if len(text) > 80 or paragraph.label or (text[-1] in ".:：" and not DIVISION.match(text)):
        return None
    if DIVISION.match(text):
        return kind if max(lengths) > 80 and not DIVISION.match(following[0].seen) else None
    after = _NUMBER.match(following[0].seen)
    if number and after:
        # The next number is a subsection's, or else these are the items of a list.
        return kind if number[1] and (after[1] or "").startswith(f"{number[1]}.") else None
    return kind if (number or (kind.capitals and text[0].isalpha())) and lengths[0] > 100 else None


def _weight(text: str) -> int:
    """A length that counts a character of CJK as the three or so letters that it is worth."""
    return len(text.encode(errors="replace")) if text[-1] > "\u2e80" else len(text)


def _levels(found: list[tuple[Paragraph, _Type]]) -> list[int]:
    """Larger and heavier type ranks higher, and within one type so does a shorter number."""
    depths = [_number_depth(f"{paragraph.label} {paragraph.seen}".strip()) for paragraph, _ in found]
    shallowest: dict[_Type, int] = {}
    for (_, kind), depth in zip(found, depths, strict=True):
        if depth is not None and depth > 0:
            shallowest[kind] = min(depth, shallowest.get(kind, depth))
    keys = []
    for (_, kind), depth in zip(found, depths, strict=True):
        # An unnumbered heading comes under the numbered ones that are set like it, but in capitals.
        is_lower = not kind.capitals and kind._replace(capitals=True) in shallowest and kind not in shallowest
        place = (shallowest.get(kind, 1), is_lower) if depth is None else (depth, False)
        keys.append((-kind.size, not kind.bold, *place))
    ranks = {key: rank for rank, key in enumerate(sorted(set(keys)), 1)}
    return [min(ranks[key], 6) for key in keys]


def _number_depth(text: str) -> int | None:
    if division := DIVISION.match(text):
        return 0 if division["part"] or division["cjk_part"] else 2 if division["section"] else 1
    number = _NUMBER.match(text)
    return len(re.split("[.．]", number[1] or "")) if number else None
