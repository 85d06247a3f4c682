"""Which lines of a text a reader means by a section's number or name."""

import re
from itertools import takewhile
from typing import NamedTuple

from litgit.text.abstract_labels import ABSTRACT_WORDS, KEYWORD_WORDS
from litgit.text.folding import fold
from litgit.text.markers import without_markers
from litgit.text.numerals import roman_numeral
from litgit.text.structure import OPENING, WHOLE, Section, Structure
from litgit.text.tokens import estimate_tokens

_NUMBER = re.compile(r"(?:[^\W\d]+ |第)?(\d+(?:\.\d+)*)(?!\d)")
_FRONT_LINES, _OPENING_TOKENS, _WORDS_OF_PROSE = 120, 1000, 15
_HEADING = rf"(?i)(?:extended |structured )?(?:{ABSTRACT_WORDS})\W*"
_LABEL = rf"(?i)[\[【]?(?:{ABSTRACT_WORDS})(?:$| ?[:.：．—–\]】]| ?- | (?=(?-i:[A-Z])))"
_AFTERWARDS = rf"(?i)[\[【]?(?:{KEYWORD_WORDS})(?![a-z])|(?:[1I]\.? )?introduction\W*$"


class Span(NamedTuple):
    """`warnings` say if the lines are not quite what was asked for."""

    start: int
    end: int
    warnings: tuple[str, ...] = ()


def sections_meant(sections: list[Section], wanted: str) -> list[Section]:
    """Those of the surest reading that gives any."""
    if re.fullmatch(r"\d+(\.\d+)*\.?", wanted):
        return _numbered(sections, wanted.rstrip("."))
    if not (folded := fold(wanted)):
        return []
    unnumbered = [fold(re.sub(r"^[\dIVX.]+\s", "", section.title)) for section in sections]
    exact = [s for s, bare in zip(sections, unnumbered, strict=True) if folded in (bare, fold(s.title))]
    # "Abstract syntax" is no abstract.
    if exact or is_abstract(wanted):
        return exact
    titled = [section for section in sections if section.title not in (OPENING, WHOLE)]
    singular = folded.removesuffix("s") if len(folded) > 4 else folded
    return [s for s in titled if folded in fold(s.title)] or [s for s in titled if singular in fold(s.title)]


def is_abstract(wanted: str) -> bool:
    return fold(wanted) == "abstract"


def abstract_of(structure: Structure, name: str) -> Span:
    """Where no heading says "Abstract": another word for it, a label in the running text, or else the opening."""
    headings = {s.start: s for s in structure.sections() if s.title not in (OPENING, WHOLE)}
    lines = [without_markers(line).replace("*", "").strip("_> \t") for line in structure.lines[:_FRONT_LINES]]
    for number, line in enumerate(lines, 1):
        heading = headings.get(number)
        if heading and re.match(_AFTERWARDS, heading.title):
            break
        if heading and re.fullmatch(_HEADING, heading.title):
            return Span(heading.start, heading.end)
        if not heading and re.match(_LABEL, line):
            return Span(number, _end(structure, number, min((at for at in headings if at > number), default=None)))
    prose = next((at for at, line in enumerate(lines, 1) if at not in headings and _is_prose(line)), _FRONT_LINES)
    end = _end(structure, 1, min((at for at in headings if at > prose), default=None), after=prose)
    return Span(1, end, (f"{name} marks no abstract. This is its opening, which may hold one.",))


def _numbered(sections: list[Section], wanted: str) -> list[Section]:
    found = [section for section in sections if (number := _NUMBER.match(section.title)) and number[1] == wanted]
    if found or len(wanted) > 2 or not 0 < int(wanted) < 40:
        return found
    roman = roman_numeral(int(wanted)).upper()
    return [section for section in sections if section.title.startswith(f"{roman}. ")]


def _is_prose(line: str) -> bool:
    """A list of authors or an address may be as long, but has few words in lower case."""
    words = line.split()
    return len(words) >= _WORDS_OF_PROSE and 3 * sum(word.islower() for word in words) > 2 * len(words)


def _end(structure: Structure, start: int, heading: int | None, after: int = 0) -> int:
    """The last line before the heading or the keywords, within what an abstract could take."""
    spent = 0

    def belongs(number: int) -> bool:
        nonlocal spent
        line = structure.lines[number - 1]
        spent += estimate_tokens(line) * (number >= after)
        return spent <= _OPENING_TOKENS and not (number > after and re.match(_AFTERWARDS, line.lstrip("*_> ")))

    return max(takewhile(belongs, range(start + 1, heading or len(structure.lines) + 1)), default=start)
