"""Keeping misread identifiers away from those who would believe them. A wrong DOI is worse than none."""

import re
from collections.abc import Callable, Sequence

from litgit.convert.ocr.reading import Reading
from litgit.convert.words import Word, Words

_SURE = 85.0

_IDENTIFIER = re.compile(r"10[.,]\d{4}|arxiv\S*\d|\b\d{4}\.\d{4,5}v\d", re.IGNORECASE)
# What follows an identifier may be more of it, parted from it by a line's end or by a space that is not there.
_BROKEN_OFF = re.compile(r"[-/_(]$|^[^/]*$|/.{0,3}$")
_MAY_CONTINUE = re.compile(r"^[./_-]|^[a-z0-9]\S*[\d./]|^\d")


def without_doubtful_identifiers(lines: Sequence[Words], read_again: Callable[[], Reading]) -> tuple[list[Words], bool]:
    """The lines, keeping only the identifiers that are whole, confident and read alike twice; and whether any went."""
    words = [word for line in lines for word in line]
    doubtful: set[Word] = set()
    sure: set[Word] = set()
    for word, following in zip(words, [*words[1:], None], strict=False):
        if _IDENTIFIER.search(word.text):
            is_doi = "arxiv" not in word.text.lower()
            near = following and following.top - word.bottom < word.bottom - word.top
            broken = (is_doi and _BROKEN_OFF.search(word.text)) or (
                following and near and _MAY_CONTINUE.search(following.text)
            )
            (doubtful if broken or word.confidence < _SURE else sure).add(word)
    if sure:
        confirmed = {word.text for word in read_again().words}
        doubtful |= {word for word in sure if word.text not in confirmed}
    return [kept for line in lines if (kept := [word for word in line if word not in doubtful])], bool(doubtful)
