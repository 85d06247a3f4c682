"""The works in a `.bbl`. Biber writes each one's fields; BibTeX writes it as it is to be printed, in any style."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from litgit.bibliography.latex.plain import to_plain
from litgit.bibliography.values import find_arxiv, find_doi
from litgit.expand.candidates import Candidate
from litgit.expand.matching.gists import first_number
from litgit.expand.matching.places import Place, Placed, place_in_print, placed
from litgit.expand.matching.work_index import title_key
from litgit.manuscripts.tex_syntax import Cursor, without_comments
from litgit.text.folding import fold
from litgit.text.names import family_name

_ENTRY = re.compile(r"^[^%\n]*?\\(bibitem|harvarditem|entry|bib)(?![a-zA-Z@])", re.MULTILINE)
_END = re.compile(r"\\end\{(?:thebibliography|biblist|mcitethebibliography)\}|\\endentry")
_FIELD = re.compile(r"\\field\{(title|subtitle|year|volume|pages)\}")
_FAMILY = re.compile(r"\bfamily=")
_VERBATIM = re.compile(r"\\verb\{(\w+)\}(.*?)\\endverb", re.DOTALL)
_DOI = re.compile(r"\b10\.\d{4,9}/(?:[^\s{}]|\{\\?_\})+")
_ARXIV = re.compile(r"(?i)(?:arxiv\W{0,3}(?:org/(?:abs|pdf)/)?|abs/|eprint\W{0,9})(\d{4}\.\d{4,5}|[a-z.-]+/\d{7})")
_BOUNDARY = re.compile(
    r"\\(?:newblock|(?:bibinfo|bibfield|href(?:@noop)?)\s*\{[^{}]*\}|(?:emph|textit|enquote|showarticletitle|em|it)\b)"
    r"|\b[a-z]+=(?=\{)"
)
_UNPRINTED = re.compile(
    r"\\(?:newblock|penalty-?\d+|BibitemOpen|(?:bibinfo|bibfield|href(?:@noop)?|BibitemShut|natexlab)\s*\{[^{}]*\})"
)
_STOP = re.compile(r"[.,;?!\"“”„‘«»()\[\]]|’(?!\w)|(:)")
_SEQUEL = re.compile(r"(?i)\s*(?:part\b|[ivx]{2,4}\s*$)")
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d(?!\d)")
_MOST_PARTS_OF_A_TITLE, _WORDS_OF_A_TITLE, _LETTERS_OF_A_TELLING_TITLE = 8, 4, 25


class Typeset(NamedTuple):
    key: str
    work: Candidate
    text: str = ""  # where the fields are not known
    placed: Placed | None = None

    @property
    def is_recognisable(self) -> bool:
        """Some journals' styles print neither a title nor a DOI."""
        parts = _STOP.sub("\n", self.text).split("\n")
        has_title = self.work.title or any(len(re.findall(r"\w{3,}", part)) >= _WORDS_OF_A_TITLE for part in parts)
        return bool(has_title or self.work.doi or self.work.arxiv or self.placed or place_in_print(self.work))


class PrintedTitles:
    """Finds a work whose title stands between two stops of an entry, so that no style has to be known.

    If either lacks a title, the year, volume and page find it.
    """

    def __init__(self, entries: list[Typeset]) -> None:
        self._entries: defaultdict[str, list[Typeset]] = defaultdict(list)
        self._places: defaultdict[Place | None, list[Placed]] = defaultdict(list)
        for entry in entries:
            if entry.placed:
                self._places[entry.placed.place].append(entry.placed)
            for stretch in set(_stretches(entry.text)):
                self._entries[stretch].append(entry)

    def has(self, work: Candidate) -> bool:
        if self._places and any(one.is_of(work) for one in self._places.get(place_in_print(work), ())):
            return True
        title = title_key(work) if self._entries else ""
        return any(_agrees(work, title, entry) for entry in self._entries.get(title, ()))


def typeset_entries(bbl: str) -> Iterator[Typeset]:
    for found, following in pairwise([*_ENTRY.finditer(bbl), None]):
        assert found is not None
        cursor = Cursor(_END.split(bbl[found.end() : following.start() if following else len(bbl)])[0])
        cursor.skip_options("[")
        for _ in range(2 if found[1] == "harvarditem" else 0):
            cursor.group()
        if (key := (cursor.group() or "").strip()) and "#" not in key and "\\" not in key:
            body = cursor.text[cursor.at :]
            yield Typeset(key, _of_biber(body)) if found[1] == "entry" else _of_bibtex(key, body)


def _of_biber(body: str) -> Candidate:
    cursor = Cursor(body)

    def value(found: re.Match[str]) -> str:
        cursor.at = found.end()
        return to_plain(re.sub(r"\\bib(?:namedelim\w|rangedash|rangessep)\b", " ", cursor.group() or ""))

    fields = {found[1]: value(found) for found in _FIELD.finditer(body)}
    verbatim = {name: re.sub(r"\s*\\verb ", "", text).strip() for name, text in _VERBATIM.findall(body)}
    year, url = _YEAR.search(fields.get("year", "")), verbatim.get("url", "")
    return Candidate(
        id="",
        title=": ".join(filter(None, (fields.get("title"), fields.get("subtitle")))) or None,
        year=int(year[0]) if year else None,
        volume=first_number(fields.get("volume")),
        page=first_number(fields.get("pages")),
        authors=[f"{value(found)}," for found in _FAMILY.finditer(body)],
        doi=find_doi(verbatim.get("doi", url)),
        arxiv=find_arxiv(verbatim.get("eprint", url if "arxiv.org" in url else "")),
    )


def _of_bibtex(key: str, body: str) -> Typeset:
    doi, arxiv = _DOI.search(body), _ARXIV.search(body)
    work = Candidate(id="", doi=find_doi(re.sub(r"[\\{}]", "", doi[0])) if doi else None)
    work.arxiv = find_arxiv(arxiv[1]) if arxiv else None
    body = without_comments(body)
    as_printed = to_plain(" ".join(_UNPRINTED.sub("", body).split()))
    return Typeset(key, work, to_plain(" ".join(_BOUNDARY.sub(" ; ", body).split())), placed(as_printed))


def _stretches(text: str) -> Iterator[str]:
    pieces = _STOP.split(text)
    parts = [(part, bool(colon)) for part, colon in zip(pieces[::2], [*pieces[1::2], None], strict=True)]
    parts = [(part, is_open) for part, is_open in parts if fold(part)]
    for start in range(len(parts)):
        stretch = ""
        for at, (part, is_open) in enumerate(parts[start : start + _MOST_PARTS_OF_A_TITLE], start):
            stretch += fold(part)
            # A title that goes on, with a subtitle or as a sequel, may be another work's.
            if not is_open and not any(_SEQUEL.match(following) for following, _ in parts[at + 1 : at + 2]):
                yield stretch


def _agrees(work: Candidate, title: str, entry: Typeset) -> bool:
    if work.doi and entry.work.doi and not (work.arxiv or entry.work.arxiv):
        return work.doi == entry.work.doi
    years = list(map(int, _YEAR.findall(entry.text)))
    if work.year and years and min(abs(work.year - year) for year in years) > (2 if work.arxiv else 1):
        return False
    if not work.authors:
        return len(title) >= _LETTERS_OF_A_TELLING_TITLE
    # Before the title: what follows it are the editors of the book that it is in.
    return fold(family_name(work.authors[0])) in fold(entry.text).partition(title)[0]
