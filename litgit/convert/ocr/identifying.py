"""Making OCR's lines fit to identify a work by. A wrong DOI is worse than none."""

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest

from litgit.convert.layout.words import Word, Words
from litgit.convert.ocr.reading import Reading

_SURE = 85.0

_IDENTIFIER = re.compile(r"10[.,]\d{4}|arxiv\S{0,100}\d|\b\d{4}\.\d{4,5}v\d", re.IGNORECASE)
# What follows an identifier may be more of it, parted from it by a line's end or by a space that is not there.
_BROKEN_OFF = re.compile(r"[-/_(]$|^[^/]*$|/.{0,3}$")
_MISREAD_MARK = re.compile(
    r"(?:(?<=[^\W\d_])|(?<=[^\W\d_][,.]))(?!(?<=s)['’]$)\d?['’‘\"”?!®°*][\d'’‘\"”?!®°*^+]{0,5}(?=,?$)"
)
_MAY_CONTINUE = re.compile(r"^[./_-]|^[a-z0-9]\S*[\d./]|^\d")


def without_doubtful_identifiers(lines: Sequence[Words], read_again: Callable[[], Reading]) -> tuple[list[Words], bool]:
    """The lines, and whether they have lost their DOIs and arXiv ids.

    They keep them only if each is whole, confident and read alike twice. Were only the doubtful ones taken out, that
    of a cited work might be left as the page's only one.
    """
    words = [word for line in lines for word in line]
    found = {word: after for word, after in zip_longest(words, words[1:]) if _IDENTIFIER.search(word.text)}
    plausible = all(word.confidence >= _SURE and _is_whole(word, after) for word, after in found.items())
    if not found or (plausible and {word.text for word in found} <= {word.text for word in read_again().words}):
        return list(lines), False
    return [kept for line in lines if (kept := [word for word in line if word not in found])], True


def _is_whole(word: Word, after: Word | None) -> bool:
    if "arxiv" not in word.text.lower() and _BROKEN_OFF.search(word.text):
        return False
    return not (after and after.top - word.bottom < word.bottom - word.top and _MAY_CONTINUE.search(after.text))


def with_note_marks(line: Words) -> Words:
    """The line with `*` for the raised numbers after names, which OCR reads as quotes and question marks."""
    names = [word for word in line if word.text[0].isupper()]
    marks = [found[0] for word in names if (found := _MISREAD_MARK.search(word.text))]
    is_byline = 2 * len(names) > len(line) and (len(marks) > 1 or any(mark not in ("?", "!") for mark in marks))
    if not is_byline or any(word.text[0] in "'‘\"“" for word in line):
        return line
    return [word._replace(text=_MISREAD_MARK.sub("*", word.text)) for word in line]
