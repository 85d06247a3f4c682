"""Finding the headings: by the document's outline where it has one, and by their type and numbering."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from litgit.convert.layout.model import Body, Bookmark, Kind, Paragraph
from litgit.convert.layout.paragraphs import same_size
from litgit.text.divisions import CHAPTER_WORDS, CJK_CHAPTER, CJK_NUMBER, PART_WORDS
from litgit.text.folding import fold
from litgit.text.sentences import UNSPACED, ends_in_stop, sentence_starts

_DEEPEST = 6
_MOST_ROWS = 4
_LONGEST = 200
_OPENING_PAGES = 2

_DIVISION = f"(?:{CHAPTER_WORDS}|{PART_WORDS})"
_DIVISION_LABEL = re.compile(
    rf"{_DIVISION}(?: \w{{1,9}}|\d{{1,3}})[.:]?|{CJK_NUMBER}{CJK_CHAPTER}|\d{{1,2}}|[IVX]{{1,5}}", re.IGNORECASE
)
_STARTS_DIVISION = re.compile(rf"{_DIVISION} (?:\d+|[A-Z]+)\b|{CJK_NUMBER}{CJK_CHAPTER}", re.IGNORECASE)
_NUMBERED = re.compile(
    r"(?:§ ?)?((?:\d{1,2}|[A-Z](?=\.\d))(?:\.\d{1,2}){0,4}|[IVX]{1,5}(?=\.))"
    r"(?:\.? |\.?(?=[^\x00-\u052f]))(?=[^\W\d_]|[\"“‘$])"
)
_LETTERED = re.compile(r"\([a-z]\) (?=[A-Z])")
_FOLDED_LABEL = re.compile(rf"{_DIVISION}?(?:\d{{0,6}}|[a-z]\d{{0,4}}|[ivx]{{1,5}})")
_STATEMENT = re.compile(
    r"(?:theorem|lemma|proposition|corollary|definition|remark|example"
    r"|proof|exercise|claim|satz|beweis|beispiel|bemerkung|preuve)\b ?[\d.(]",
    re.IGNORECASE,
)
_PLAIN_WORDS = re.compile(r"[^\d,.:][^,.:]*[^\d,.:]")
_WORD = re.compile(r"[^\W\d_]{3}")


class _Style(NamedTuple):
    """Compares by prominence."""

    size: float
    capitals: bool
    bold: bool


def mark_headings(pages: Sequence[list[Paragraph]], outline: Sequence[Bookmark], body: Body) -> None:
    """Turn the paragraphs that are headings into headings, in place. `pages` holds every page, in order."""
    found = sum(_mark_bookmark(pages, bookmark, body) for bookmark in outline)
    outlined = found >= 3 and 2 * found >= len(outline)
    if not outlined:
        for page in pages:
            _join_labels(page, body)
    paragraphs = [paragraph for page in pages for paragraph in page if not paragraph.sideways]
    headings = [
        paragraph
        for index, paragraph in enumerate(paragraphs)
        if (paragraph.kind is Kind.HEADING and not outlined)
        or _is_heading(paragraph, paragraphs[index + 1 : index + 5], body)
    ]
    headings = _without_bylines(headings)
    if outlined:
        _rank_under_outline(headings, paragraphs)
    else:
        _rank_by_style(headings, body)
    _part_run_in_headings(pages, body)


def _part_run_in_headings(pages: Sequence[list[Paragraph]], body: Body) -> None:
    """Give a heading that opens its paragraph a line of its own, one level below the section that it is in."""
    level = 1
    for page in pages:
        parted = []
        for paragraph in page:
            if paragraph.kind is Kind.HEADING:
                level = paragraph.level
            elif paragraph.rows[0].bold_opening and _has_run_in_heading(paragraph, body):
                row = paragraph.rows[0]
                title = replace(row, text=row.bold_opening.removesuffix("."), cells=())
                heading = replace(paragraph, kind=Kind.HEADING, rows=[title])
                heading.level = min(_depth(heading) if _depth(heading) > 1 else level + 1, _DEEPEST)
                parted.append(heading)
                paragraph.rows[0] = replace(row, text=row.text[len(row.bold_opening) + 1 :], cells=(), bold_opening="")
            parted.append(paragraph)
        page[:] = parted


def _has_run_in_heading(paragraph: Paragraph, body: Body) -> bool:
    row = paragraph.rows[0]
    title, rest = row.bold_opening, row.text[len(row.bold_opening) + 1 :]
    if paragraph.kind is not Kind.PROSE or paragraph.sideways or body.bold or len(paragraph.rows) < 2:
        return False
    if not (row.text.startswith(title + " ") and rest[:1].isupper() and same_size(paragraph.size, body.size, body)):
        return False
    numbered = _NUMBERED.match(title)
    words = title[numbered.end() if numbered else 0 :].removesuffix(".")
    # The opening pages have labelled abstracts and bylines. A plain number starts an item of a list.
    if ("." not in numbered[1]) if numbered else paragraph.page <= _OPENING_PAGES:
        return False
    is_set_off = title[-1] in ".?" or bool(numbered) or bool(row.cells and row.cells[0].text == title)
    is_plain = _PLAIN_WORDS.fullmatch(words) is not None and not _STATEMENT.match(words + ".")
    return is_set_off and is_plain and _reads_as_heading(words, numbered=bool(numbered))


def _mark_bookmark(pages: Sequence[list[Paragraph]], bookmark: Bookmark, body: Body) -> bool:
    title = fold(bookmark.title)
    if not title or bookmark.page > len(pages):
        return False
    page = pages[bookmark.page - 1]
    matches = [
        (paragraph.size, -index, *extent)
        for index, paragraph in enumerate(page)
        if paragraph.kind in (Kind.PROSE, Kind.DISPLAY) and (extent := _spells(page, index, title))
    ]
    if not matches:
        return False
    _, negated, more, rows = max(matches)
    index, last = -negated, page[-negated + more]
    taken = [row for paragraph in page[index : index + more] for row in paragraph.rows] + last.rows[:rows]
    heading = replace(last, kind=Kind.HEADING, rows=taken, level=min(bookmark.depth + 1, _DEEPEST))
    rest = [replace(last, rows=last.rows[rows:])] if last.rows[rows:] else []
    page[index : index + more + 1] = [heading, *rest]
    if index and _is_label(page[index - 1], body):
        heading.rows[:0] = page.pop(index - 1).rows
    return True


def _spells(page: list[Paragraph], index: int, title: str) -> tuple[int, int] | None:
    """If the title starts at this paragraph: how many more it runs into, and how many rows of the last it takes."""
    text = ""
    count = 0
    for more, paragraph in enumerate(page[index : index + 3]):
        for rows, row in enumerate(paragraph.rows[:_MOST_ROWS], 1):
            text += fold(row.text)
            count += 1
            longer, shorter = (text, title) if len(text) > len(title) else (title, text)
            if shorter and longer.endswith(shorter) and _FOLDED_LABEL.fullmatch(longer[: -len(shorter)]):
                return more, rows
            if len(text) > len(title) + 12 or count > _MOST_ROWS or paragraph.kind is Kind.HEADING or not text:
                return None
    return None


def _is_label(paragraph: Paragraph, body: Body) -> bool:
    """Whether the paragraph is one like `Chapter 3`, set above its title."""
    text = paragraph.rows[0].text
    if len(paragraph.rows) > 1 or paragraph.kind is Kind.HEADING or not _DIVISION_LABEL.fullmatch(text):
        return False
    return len(text) > 5 or paragraph.size > 1.3 * body.size


def _join_labels(page: list[Paragraph], body: Body) -> None:
    for index, (label, title) in enumerate(pairwise(page[:4])):
        if _is_label(label, body) and title.size > 1.15 * body.size and len(title.rows) <= _MOST_ROWS:
            page[index : index + 2] = [replace(title, rows=label.rows + title.rows)]
            return


def _is_heading(paragraph: Paragraph, following: list[Paragraph], body: Body) -> bool:
    rows = paragraph.rows
    if paragraph.kind is not Kind.PROSE or len(rows) > _MOST_ROWS or paragraph.size < 0.8 * body.size:
        return False
    text = paragraph.text
    numbered = _NUMBERED.match(text) or (_LETTERED.match(text) if rows[-1].bold else None)
    if not _reads_as_heading(text[numbered.end() :] if numbered else text, numbered=bool(numbered)):
        return False
    if len(rows[-1].cells) > 2 or (rows[-1].cells and rows[-1].cells[-1].text.isdigit()):
        return False  # the head of a table, or an entry in the table of contents
    large = paragraph.size > (1.1 if numbered else 1.07 + body.size_tolerance) * body.size
    bold = (rows[0].bold or bool(numbered and len(rows) > 1)) and rows[-1].bold and not body.bold
    if (large and (numbered or paragraph.size > 1.5 * body.size)) or (bold and numbered and paragraph.alone):
        return True
    if large or bold:
        return _leads_into_prose(paragraph, following if large or numbered else following[:2], body)
    if len(rows) > 1 or len(text) > 70 or not following:
        return False
    distinct = rows[0].font not in ("", body.font) and following[0].rows[-1].font != rows[0].font
    plain_number = numbered and paragraph.alone and not ends_in_stop(text) and len(following[0].rows) > 1
    if not (_in_capitals(text) or plain_number or (distinct and (numbered or (len(text) < 50 and paragraph.page > 1)))):
        return False
    below = following[0].page == paragraph.page and 0 < following[0].rows[0].baseline - rows[0].baseline < 4 * body.size
    return below and _leads_into_prose(paragraph, following[: 2 if _in_capitals(text) or numbered else 1], body)


def _in_capitals(text: str) -> bool:
    return text.isupper() and 2 * sum(map(str.isupper, text)) > len(text)


def _without_bylines(headings: list[Paragraph]) -> list[Paragraph]:
    """Of the lines on the opening pages whose type is used nowhere else, only the largest is a heading."""
    later = {_style(heading) for heading in headings if heading.page > _OPENING_PAGES or _depth(heading)}
    if not later:
        return headings
    largest: dict[int, float] = {}
    for heading in headings:
        largest[heading.page] = max(largest.get(heading.page, 0.0), heading.size)
    return [
        heading
        for heading in headings
        if heading.kind is Kind.HEADING
        or _style(heading) in later
        or heading.size == largest[heading.page]
        or " " not in heading.text
    ]


def _reads_as_heading(text: str, *, numbered: bool) -> bool:
    if (
        len(text) > _LONGEST
        or text[0].islower()
        or text[-1] in ",;-"
        or not (_WORD.search(text) or UNSPACED.search(text))
    ):
        return False
    if (
        "，" in text
        or "；" in text
        or _STATEMENT.match(text)
        or "@" in text
        or "=" in text
        or text.count(",") > 2
        or text[0] in "([•"
    ):
        return False
    if ends_in_stop(text) and text[-1] not in "?!":
        return numbered and len(text) < 70 and not sentence_starts(text)
    return text[-1] != ":" or len(text) < 30


def _leads_into_prose(heading: Paragraph, following: list[Paragraph], body: Body) -> bool:
    """Whether text follows, perhaps after a subheading. The labels in a figure and the names in a byline have none."""
    largest = (1 + body.size_tolerance) * max(heading.size, body.size)
    for paragraph in following:
        if paragraph.kind is Kind.CAPTION:
            return False
        if paragraph.kind in (Kind.PROSE, Kind.CODE) and paragraph.size < largest:
            text = paragraph.text
            if len(text) > 120 or (len(text) > 30 and (ends_in_stop(text) or text[-1] == ":")):
                return not text[0].islower() or heading.size > 1.15 * body.size
    return False


def _style(heading: Paragraph) -> _Style:
    return _Style(round(2 * heading.size) / 2, _in_capitals(heading.text), heading.rows[-1].bold)


def _depth(heading: Paragraph) -> int:
    """How many parts its number has; 0 if it has none."""
    text = heading.text
    if _STARTS_DIVISION.match(text):
        return 1
    numbered = _NUMBERED.match(text)
    return numbered[1].count(".") + 1 if numbered else 0


def _rank_under_outline(headings: list[Paragraph], paragraphs: list[Paragraph]) -> None:
    """Give a heading that the outline lacks the level of those that look like it, or else one below them all."""
    levels: defaultdict[_Style, Counter[int]] = defaultdict(Counter)
    for paragraph in paragraphs:
        if paragraph.kind is Kind.HEADING:
            levels[_style(paragraph)][paragraph.level] += 1
    first_page = min(paragraph.page for paragraph in paragraphs if paragraph.kind is Kind.HEADING)
    for heading in headings:
        style = _style(heading)
        above = [max(counts) for other, counts in levels.items() if other > style]
        if style in levels:
            heading.level = levels[style].most_common(1)[0][0]
        elif above and heading.page >= first_page:
            heading.level = min(max(above) + 1, _DEEPEST)
        else:
            continue
        heading.kind = Kind.HEADING


def _rank_by_style(headings: list[Paragraph], body: Body) -> None:
    """Numbered headings take their level from their number, and set the scale for the rest."""
    pages: defaultdict[_Style, set[int]] = defaultdict(set)
    depths: defaultdict[_Style, list[int]] = defaultdict(list)
    for heading in headings:
        pages[_style(heading)].add(heading.page)
        if depth := _depth(heading):
            depths[_style(heading)].append(depth)
    levels: dict[_Style, int] = {}
    level = 0
    ranked: _Style | None = None  # the last style to be given a level of its own
    numbered_yet = False
    for style in sorted(pages, reverse=True):
        if ranked and ranked[1:] == style[1:] and ranked.size - style.size <= body.size_tolerance * style.size:
            levels[style] = level
        elif len(depths[style]) >= 2:
            depth = min(depths[style])
            level = levels[style] = level + 1 if depth == 1 and numbered_yet else depth
            ranked, numbered_yet = style, True
        elif len(pages[style]) > 1:
            level = levels[style] = level + 1
            ranked = style
        else:
            levels[style] = level + 1  # used once, as for the title
    for heading in headings:
        depth = _depth(heading)
        heading.kind, heading.level = Kind.HEADING, min(depth if depth > 1 else levels[_style(heading)], _DEEPEST)
