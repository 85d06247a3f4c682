"""Paths that hold on one machine only, and that often give away a user's name."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from litgit.checks.problem import Problem
from litgit.corpus.jsonfile import Pointer, line_of
from litgit.corpus.layout import CANDIDATES
from litgit.text.wording import shorten

_ROOTS = "home|Users|Volumes|mnt|media|root|tmp|private|var/folders|scratch|nfs|afs|cygdrive"
_REST = r"""[^\s"'`<>|)\]};]*+"""
# A slash alone proves nothing: `and/or`, `/a/` in phonetics, `/api/v1`, or a link from the repository's root.
_ABSOLUTE = re.compile(
    rf"(?<![\w./~$%*\\}}\])>-])(?:file:/+\w|/(?:{_ROOTS})/[\w.]|[A-Za-z]:(?:\\+|/)[\w .-]{{2,60}}(?:[\\/]\w|\.pdf\b)"
    rf"|\\\\[\w.-]{{2,60}}\\+[\w$.-]{{1,60}}\\+\w"
    rf"|/(?!sources/|pdfs/|findings/|index/)(?:[\w.-]{{1,100}}/){{2,20}}[\w.-]{{1,200}}\.(?:pdf|epub|djvu|bib)\b){_REST}"
)
# A folder's name may hold spaces. A few more words belong to a path if a slash follows them, unless it ends in a file.
_WITH_SPACES = (
    rf"{_ABSOLUTE.pattern}(?:(?:(?<=[\w-])|(?<=\b\w\.))(?<!\.\w\w)(?<!\.\w{{3}})(?<!\.\w{{4}})"
    rf"(?: (?!and/or\b)[\w&-]++\.?){{1,3}}[\\/]{_REST})*+"
)
_HINT = re.compile(rf"/(?:{_ROOTS})/|file:/|:\\|\\\\|\b[A-Za-z]:/|\.(?:pdf|epub|djvu|bib)\b")
_NOT_PATHS = re.compile(r"\b(?!file:)[A-Za-z][A-Za-z0-9+]{1,20}://\S+|\$[^$\n]{1,300}\$")
_QUOTED = re.compile(r'^\s*>.*|"[^"]* [^"]*"|“[^“”]* [^“”]*”')
# These hold a work's own words, or an address that only looks like a path.
_WORDS_OF_THE_WORK = ("title", "abstract", "summary", "keywords", "latex", "doi", "contexts")
_WORDS_OF_A_SERVICE = (*_WORDS_OF_THE_WORK, "authors", "venue", "printed", "oa_pdf")


def paths_in_text(path: str, text: str) -> Iterator[Problem]:
    """What stands in a quotation is a source's words, unless it is nothing but the path."""
    if not _HINT.search(text):
        return
    for number, line in enumerate(text.split("\n"), 1):
        own = _QUOTED.sub(lambda quote: quote[0] if _ABSOLUTE.match(quote[0], 1) else " ", line)
        if found := _first_in(own):
            yield _problem(path, number, found)


def paths_in_json(path: str, content: bytes, value: Any) -> Iterator[Problem]:
    return (_problem(path, line_of(content, pointer), found) for pointer, found in _in_value(value))


def paths_in_row(path: str, line: int, value: Any) -> Iterator[Problem]:
    spared = _WORDS_OF_A_SERVICE if path == CANDIDATES else _WORDS_OF_THE_WORK
    return (_problem(path, line, found) for _, found in _in_value(value, spared))


def without_paths(text: str) -> str:
    """With each such path cut down to its last name, for what is to be published."""
    if not _HINT.search(text):
        return text
    return re.sub(_WITH_SPACES, lambda found: "…/" + re.split(r"[\\/]", found[0])[-1], text)


def _in_value(value: Any, spared: tuple[str, ...] = _WORDS_OF_THE_WORK) -> Iterator[tuple[Pointer, str]]:
    waiting: list[tuple[Pointer, Any]] = [((), value)]
    while waiting:
        pointer, item = waiting.pop()
        for key, inner in _members(item):
            if not isinstance(inner, str):
                if key not in spared and isinstance(inner, (dict, list)):
                    waiting.append(((*pointer, key), inner))
            elif ("/" in inner or "\\" in inner) and key not in spared and (found := _first_in(inner)):
                yield (*pointer, key), found


def _members(value: Any) -> Iterable[tuple[str | int, Any]]:
    if isinstance(value, dict):
        return value.items()
    return enumerate(value) if isinstance(value, list) else ()


def _first_in(text: str) -> str | None:
    found = _ABSOLUTE.search(_NOT_PATHS.sub(" ", text)) if "/" in text or "\\" in text else None
    return found[0].rstrip(".,:") if found else None


def _problem(path: str, line: int, found: str) -> Problem:
    message = f"{shorten(found, 80)} is a path on one machine, and no use to others. Give the file's name or the id."
    return Problem(path, line, "files-absolute-path", message)
