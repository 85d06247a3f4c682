"""How a book is built: its own top-level sections, and whether it is technical."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from litgit.skill.book import Book, Chapter, Shape
from litgit.skill.shape.matter import is_matter, prints_contents
from litgit.skill.shape.numbering import chapter_number, leading_number, rising_run
from litgit.skill.shape.outline import Outline, outline_of
from litgit.skill.shape.probe import Landmark, Strategy, probe, scored, with_its_title
from litgit.skill.shape.technical import TECHNICAL_SHARE, technical_share
from litgit.text.structure import OPENING, WHOLE, Section, Structure
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import shorten, some_of

_ASSEMBLED = ("sphinx", "jupyter-book", "mdbook", "mkdocs", "folder", "urls")
_UNMARKED = ("text", "pdf", "djvu")  # their headings are themselves a converter's guess
_CREDIBLE, _CLEARLY_BETTER = 0.5, 0.1
_ORDERLY = 0.75  # stray letters pass for Roman numerals, but do not count upwards
_PLAUSIBLE_CHAPTERS = 60
_TITLE_REACH = 40  # how many lines above its first sign a chapter may begin


def shape_of(book: Book) -> Shape:
    """By its headings; where those are in doubt, by the probe's best strategy, if that does clearly better."""
    return _shape(book.text, book.format, book.title)


@lru_cache(maxsize=8)
def _shape(text: str, source_format: str, title: str) -> Shape:
    structure = Structure(text, "markdown" if source_format in _ASSEMBLED else source_format)
    lines = structure.lines
    # A list of addresses has its first page's title, and that page is no title page for it.
    outline = _outline(structure, source_format, "" if source_format == "urls" else title)
    is_named = any(chapter_number(one.title) is not None for one in outline.chapters)
    strategy, doubt = "canonical" if is_named else "markdown", _doubt(outline, source_format, len(lines))
    if doubt and (better := _better(outline, structure)):
        strategy, outline = better
        doubt = f"{doubt}; the sections are those of the strategy {strategy}"
    if not outline.chapters:
        strategy, outline = "none", Outline([Section(WHOLE, 1, 1, len(lines), None, 0)], [])
    share = technical_share(lines, source_format)
    return Shape(
        chapters=[
            Chapter(one.title, one.start, one.end, estimate_tokens(structure.text_of(one.start, one.end)))
            for one in outline.chapters
        ],
        mode="technical" if share > TECHNICAL_SHARE else "text",
        technical_share=share,
        doubt=doubt,
        strategy=strategy,
        left_out=[one.title for one in outline.left_out],
        has_toc=prints_contents(lines),
    )


def _outline(structure: Structure, source_format: str, title: str) -> Outline:
    """Plain text may underline its headings with any sign, as reStructuredText does."""
    readings = [structure, *([Structure("\n".join(structure.lines), "rst")] if source_format == "text" else [])]
    outlines = []
    for reading in readings:
        headed = [one for one in reading.sections() if one.title not in (OPENING, WHOLE)]
        outlines.append(outline_of(headed, title, is_assembled=source_format in _ASSEMBLED))
        if not _doubt(outlines[-1], source_format, len(structure.lines)):
            return outlines[-1]
    return outlines[0]


def _doubt(outline: Outline, source_format: str, line_count: int) -> str | None:
    chapters = outline.chapters
    if len(chapters) < 2:
        return "it has no headings that divide it"
    if source_format in _ASSEMBLED:
        return None
    if outline.missing:
        return f"no heading was found for chapter {some_of(list(map(str, outline.missing)))}"
    lengths = [one.end - one.start + 1 for one in chapters]
    if sum(lengths) < line_count / 3:
        return "most of its text is under none of its headings"
    if len(chapters) > 3 and max(lengths) > 0.7 * sum(lengths):
        return "one of its sections has most of the text"
    if outline.is_numbered and (len(chapters) > 2 or source_format not in _UNMARKED):
        return None
    if len(chapters) > _PLAUSIBLE_CHAPTERS:
        return "it has more unnumbered headings than books have chapters"
    if source_format in _UNMARKED:
        return "its headings were told only by their looks, and no numbering bears them out"
    return None


def _better(outline: Outline, structure: Structure) -> tuple[str, Outline] | None:
    """Strategies compete by the chapters that they imply, since `3.1` and `3.2` are one."""
    count = len(structure.lines)
    numbers = [leading_number(one.title) if outline.is_numbered else None for one in outline.chapters]
    own = [
        Landmark(one.start, one.title, (n,) if n else None) for one, n in zip(outline.chapters, numbers, strict=True)
    ]
    found = len(own) / (len(own) + len(outline.missing)) if own else 0
    to_beat = max(_CREDIBLE, found * scored("markdown", own, count).score + _CLEARLY_BETTER)
    rivals = [one for one in probe(structure.lines) if one.name != "markdown"]
    implied = [scored(one.name, _chapter_starts(one, structure.lines), count) for one in rivals]
    credible = [one for one in implied if one.score >= to_beat and _is_plausible(one, len(own))]
    # A book that says `Chapter` means it.
    best = max(credible, key=lambda one: one.score + _CLEARLY_BETTER * (one.name == "canonical"), default=None)
    if best is None:
        return None
    ends = [*(mark.line - 1 for mark in best.marks[1:]), count]
    sections = [
        Section(shorten(mark.title, 100), 1, mark.line, end, None, 0)
        for mark, end in zip(best.marks, ends, strict=True)
    ]
    matter = [one for one in sections if best.name == "allcaps" and is_matter(one.title)]
    return best.name, Outline([one for one in sections if one not in matter], matter)


def _is_plausible(strategy: Strategy, headings: int) -> bool:
    if strategy.name == "allcaps":  # the weakest sign
        return headings < 3 and len(strategy.marks) <= _PLAUSIBLE_CHAPTERS
    return strategy.name != "canonical" or strategy.ascent >= _ORDERLY


def _chapter_starts(strategy: Strategy, lines: Sequence[str]) -> list[Landmark]:
    marks = strategy.marks
    if strategy.name == "numbered":
        groups = [list(same) for _, same in groupby(marks, lambda mark: mark.number and mark.number[0])]
        marks = [same[0]._replace(number=same[0].number and same[0].number[:1]) for same in groups]
    if strategy.name in ("canonical", "numbered") and marks:
        lengths = [
            after - mark.line
            for mark, after in zip(marks, [*(mark.line for mark in marks[1:]), len(lines)], strict=True)
        ]
        run = [marks[at] for at in rising_run([mark.number[0] if mark.number else 0 for mark in marks], lengths)]
        marks = run if strategy.name == "numbered" or 2 * len(run) >= len(marks) else marks
    if strategy.name in ("canonical", "allcaps"):
        return marks
    floors = [0, *(mark.line for mark in marks)]
    return [_from_its_title(mark, floor, lines, strategy.name) for mark, floor in zip(marks, floors, strict=False)]


def _from_its_title(mark: Landmark, floor: int, lines: Sequence[str], strategy: str) -> Landmark:
    """A chapter's first numbered section, DOI or abstract stands some way below its title."""
    for number in range(mark.line - 1, max(floor, mark.line - _TITLE_REACH), -1):
        line = lines[number - 1]
        title = " ".join(line.strip("#* ").split())
        if strategy == "numbered":
            title = with_its_title(lines, number) if title.isdecimal() else title
            if mark.number == (leading_number(title),) and len(title) <= 100:
                return mark._replace(line=number, title=title)
        elif line.startswith("#"):
            return mark._replace(line=number, title=title)
        elif line.startswith("<!-- page "):
            return mark._replace(line=number)
    return mark
