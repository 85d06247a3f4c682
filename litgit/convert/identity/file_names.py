"""What a file's name says, for when the file itself says nothing."""

import re
from typing import NamedTuple

from litgit.convert.identity.evidence import one_line
from litgit.convert.identity.identifiers import ARXIV_BARE, arxiv_id
from litgit.convert.identity.people import ET_AL, stated_authors, unique
from litgit.text.names import PARTICLES

_EXTENSION = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,7}$")
_COPY_NUMBER = re.compile(r" ?\(\d{1,2}\)$")
# As reference managers and tidy people name files: `Smith et al. - 2019 - Title`, `Smith and Jones (2019) Title`.
_CITATION = re.compile(
    r"(?P<authors>\D{2,120}?)(?: - | \(|, | )(?P<year>1[6-9]\d\d|20[0-6]\d)[a-z]?(?: - |\)[ .-]+)(?P<title>.+)"
)


class FileName(NamedTuple):
    title: str
    authors: tuple[str, ...] = ()
    year: int | None = None
    arxiv: str | None = None


def read_file_name(file_name: str) -> FileName:
    stem = _COPY_NUMBER.sub("", _EXTENSION.sub("", one_line(file_name[-500:])))
    arxiv = ARXIV_BARE.fullmatch(re.sub(r"(?i)^arxiv[ _:.-]?", "", stem))
    # `2301.1234` is no id: the number has had five digits since 2015, and this form began in 2007.
    if arxiv and "/" not in stem and arxiv[1] >= "0704" and len(arxiv[1]) == (10 if arxiv[1] >= "15" else 9):
        return FileName(stem, arxiv=arxiv_id(arxiv))
    spaced = one_line(stem.replace("_", " "))
    if cited := _CITATION.fullmatch(spaced):
        names = _authors(cited["authors"])
        return FileName(one_line(cited["title"]), names, int(cited["year"]))
    if " " not in spaced:
        spaced = re.sub(r"(?<=[^\W\d])-(?=\w)|(?<=\d)-(?=[^\W\d])", " ", spaced)
    return FileName(one_line(spaced) or "Untitled")


def _authors(text: str) -> tuple[str, ...]:
    """A file's name mostly has family names alone, so that `De Vries` is not a Vries named De."""
    parts = [part.strip() for part in re.split(r" and | und | & |, ", ET_AL.sub("", text)) if part.strip()]
    if not parts or any(part.islower() for part in parts):
        return ()
    bare = all(PARTICLES.issuperset(part.lower().split()[:-1]) and "." not in part for part in parts)
    return unique(parts) if bare and (len(parts) != 2 or ", " not in text) else stated_authors([text])
