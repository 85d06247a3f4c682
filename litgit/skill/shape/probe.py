"""Six ways to find where a book's sections begin, each scored by how much its landmarks look like a book's."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from statistics import fmean, pstdev
from typing import NamedTuple

from litgit.skill.shape.matter import is_contents_entry
from litgit.skill.shape.numbering import chapter_number, leading_number
from litgit.skill.shape.technical import without_fenced_code
from litgit.text.markers import HIDDEN_TEXT, without_markers

_LEAST_MARKS, _MANY_MARKS, _TOO_MANY_MARKS = 3, 120, 240
_FULL_SPREAD, _UNNUMBERED_ASCENT = 0.7, 0.6
_LONGEST_TITLE = 120

_MARKDOWN = re.compile(r" {0,3}#{1,2}[ \t]+\S")
_LONE_ROMAN = re.compile(r"[IVXLC]{1,8}(?:\.?|[.:] \w.{0,70}(?<![.,;]))")
_SENTENCE = re.compile(r"\S+ \S+(?:,| [a-z]+ [a-z]+ [a-z])|.*[,;。、]$")
_NUMBERED = re.compile(r"(\d{1,2})\.(\d{1,2})\.?\s+[^\W\d_a-z]")
_LONE_NUMBER = re.compile(r"[1-9]\d?\.[1-9]\d?\.?")
_DOI = re.compile(
    r"\b10\.\d{4,9}/\S{1,80}?(?:_|[./-]ch(?:apter)?[.-]?|(?<=\d{10})(?:\.\d{3})?\.|(?<=-\d)-(?=\d{3}))(\d{1,4})\b(?![.-]\d)"
)
_ABSTRACT = re.compile(
    r"(?:Abstract|ABSTRACT|Zusammenfassung|Résumé|Resumen)(?:\**\s*$|\**\s*[.:—–]|\** +[A-Z])|摘\s*要"
)


class Landmark(NamedTuple):
    """A line on which a section seems to begin."""

    line: int
    title: str
    number: tuple[int, ...] | None = None


class Strategy(NamedTuple):
    name: str
    marks: list[Landmark]
    score: float
    spread: float = 0
    evenness: float = 0
    ascent: float = 0


def probe(lines: Sequence[str]) -> list[Strategy]:
    """All six, the best first. Code, hidden text and a printed table of contents give no landmarks."""
    shown = without_fenced_code(
        [without_markers(HIDDEN_TEXT.sub("", line)) if "<!--" in line else line for line in lines]
    )
    titles = [" ".join(line.strip("#*_ \t").split()) for line in shown]
    found = {name: _without_contents(list(find(shown, titles)), shown) for name, find in _STRATEGIES.items()}
    return sorted((scored(name, marks, len(lines)) for name, marks in found.items()), key=lambda one: -one.score)


def scored(name: str, marks: list[Landmark], line_count: int) -> Strategy:
    if len(marks) < _LEAST_MARKS:
        return Strategy(name, marks, 0.0)
    gaps = [second.line - first.line for first, second in pairwise(marks)]
    spread = min(1.0, sum(gaps) / line_count / _FULL_SPREAD)
    evenness = max(0.0, 1 - pstdev(gaps) / fmean(gaps) / 2)
    numbers = [mark.number for mark in marks if mark.number]
    is_numbered = len(numbers) >= _LEAST_MARKS
    ascent = fmean(second > first for first, second in pairwise(numbers)) if is_numbered else _UNNUMBERED_ASCENT
    excess = min(1.0, max(0.0, (len(marks) - _MANY_MARKS) / (_TOO_MANY_MARKS - _MANY_MARKS)))
    score = (0.35 * spread + 0.35 * evenness + 0.30 * ascent) * (1 - excess)
    return Strategy(name, marks, round(score, 3), round(spread, 3), round(evenness, 3), round(ascent, 3))


def _canonical(lines: Sequence[str], titles: Sequence[str]) -> list[Landmark]:
    short = [(at, title) for at, title in _short(titles) if not _SENTENCE.match(title) or lines[at - 1][0] == "#"]
    named = [Landmark(at, title, (n,)) for at, title in short if (n := chapter_number(title)) is not None]
    # In wrapped prose, a line may begin with a mention of a chapter.
    apart = [mark for mark in named if mark.line == 1 or not lines[mark.line - 2].strip()]
    roman = [
        Landmark(at, title, (n,))
        for at, title in short
        if _LONE_ROMAN.fullmatch(title) and (n := leading_number(title))
    ]
    return next((marks for marks in (apart, named, roman) if len(marks) >= _LEAST_MARKS), named)


def _markdown(lines: Sequence[str], titles: Sequence[str]) -> Iterator[Landmark]:
    return (Landmark(at, titles[at - 1]) for at, line in enumerate(lines, 1) if _MARKDOWN.match(line))


def _numbered(lines: Sequence[str], titles: Sequence[str]) -> Iterator[Landmark]:
    for at, title in _short(titles):
        if found := _NUMBERED.match(title):
            yield Landmark(at, title, (int(found[1]), int(found[2])))
        elif _LONE_NUMBER.fullmatch(title) and (found := _NUMBERED.match(whole := with_its_title(lines, at))):
            yield Landmark(at, whole, (int(found[1]), int(found[2])))


def with_its_title(lines: Sequence[str], number: int) -> str:
    """pdftotext sets a heading's number on a line of its own, and its title after a blank one."""
    label, gap, title = ([" ".join(line.split()) for line in lines[number - 1 : number + 2]] + ["", ""])[:3]
    is_title = not gap and title[:1].isupper() and len(title) <= _LONGEST_TITLE and title[-1] not in ".,;"
    return f"{label} {title}" if is_title and not is_contents_entry(title) else label


def _doi(lines: Sequence[str], titles: Sequence[str]) -> list[Landmark]:
    """A publisher gives each chapter the book's DOI with a suffix. Those of other books are citations."""
    by_book: dict[str, dict[int, Landmark]] = {}
    for at, line in enumerate(lines, 1):
        if "10." in line and (found := _DOI.search(line)):
            book, number = found.string[found.start() : found.start(1)], int(found[1])
            by_book.setdefault(book, {}).setdefault(number, Landmark(at, found[0], (number,)))
    return list(max(by_book.values(), key=len, default={}).values())


def _abstract(lines: Sequence[str], titles: Sequence[str]) -> Iterator[Landmark]:
    return (Landmark(at, title[:60]) for at, title in enumerate(titles, 1) if _ABSTRACT.match(title))


def _allcaps(lines: Sequence[str], titles: Sequence[str]) -> list[Landmark]:
    first: dict[str, Landmark] = {}  # a running head comes again, with another page's number
    for at, title in _short(titles):
        letters = "".join(filter(str.isalpha, title)) if title.isupper() else ""
        if len(letters) >= max(4, 0.6 * len(title)) and title[0] != "|" and title[-1] not in ",;":
            first.setdefault(letters, Landmark(at, title))
    return list(first.values())


def _short(titles: Sequence[str]) -> Iterator[tuple[int, str]]:
    return ((at, title) for at, title in enumerate(titles, 1) if 0 < len(title) <= _LONGEST_TITLE)


def _without_contents(marks: list[Landmark], lines: Sequence[str]) -> list[Landmark]:
    """An entry has dots and a page, or is named again with hardly a word after it. A running head repeats."""
    marks = [mark for mark in marks if not is_contents_entry(lines[mark.line - 1])]
    last = {mark.number or mark.title: mark.line for mark in marks}
    listed: set[Landmark] = set()
    for mark, after in pairwise(marks):
        if last[mark.number or mark.title] > mark.line and not any(map(str.strip, lines[mark.line : after.line - 1])):
            listed |= {mark, after} if last[after.number or after.title] > after.line else {mark}
    kept = (mark for mark in marks if mark not in listed)
    return [next(same) for _, same in groupby(kept, lambda mark: mark.number or mark.line)]


_STRATEGIES: dict[str, Callable[[Sequence[str], Sequence[str]], Iterator[Landmark] | list[Landmark]]] = {
    "canonical": _canonical,
    "markdown": _markdown,
    "numbered": _numbered,
    "doi": _doi,
    "abstract": _abstract,
    "allcaps": _allcaps,
}
