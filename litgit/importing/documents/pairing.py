"""Which of the works that bibliographies describe a document is the text of. The rules hold whichever came first."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from litgit.corpus.record import WEAK_ORIGINS, Record
from litgit.duplicates.title_wording import are_worded_alike
from litgit.duplicates.title_words import parse_title
from litgit.duplicates.titles import tell_apart, titles_agree
from litgit.importing.entries.attachments import is_commonplace
from litgit.importing.entries.sameness import place_of
from litgit.text.folding import fold
from litgit.text.identifiers import ARXIV_REGISTRANT
from litgit.text.markers import without_markers
from litgit.text.names import family_name

Handle = TypeVar("Handle")

# In folded characters: the first page or so; the part of it where a title stands; a title that chance cannot supply.
_OPENING, HEAD, _TELLING_TITLE = 3000, 700, 20
_TITLE_START = 12
_YEARS_APART, _YEARS_AFTER_PREPRINT = 1, 3
_ABSTRACT_PAGES = 2
_NO_PAPERS = ("thesis", "software", "dataset")


class WorkFacts(NamedTuple):
    """What a document is compared with: a source, an entry or a work that a service describes."""

    key: str | None
    title: str
    authors: Sequence[str]
    year: int | None
    doi: str | None
    arxiv: str | None
    attachments: Sequence[str]  # file names
    record: Callable[[], Record]  # the rest, which few need
    attached_sha256: str | None = None


class Paper:
    """What a document says of itself."""

    def __init__(self, record: Record, read_text: Callable[[], str]) -> None:
        self.record, self._read_text = record, read_text
        self.title = "" if record.origin("title") == "file-name" else record.text("title") or ""
        self.is_title_weak = record.origin("title") in WEAK_ORIGINS
        self.file_name = record.text("original", "name") or ""
        doi = record.text("doi")
        self.doi = None if doi and doi.startswith(ARXIV_REGISTRANT) else doi

    @cached_property
    def opening(self) -> str:
        return fold(without_markers(self._read_text()[: 3 * _OPENING]))[:_OPENING]

    def bears_title(self, work: WorkFacts, within: int = _OPENING) -> bool:
        if self.title and titles_agree(self.title, work.title):
            return True
        # An erratum or a comment prints the title of the paper that it is about.
        folded = fold(work.title)
        is_printed = len(folded) >= _TELLING_TITLE and folded in self.opening[: within + len(folded)]
        return is_printed and not (self.title and tell_apart(self.title, work.title))

    def bears_author(self, work: WorkFacts, *, stated: bool = False) -> bool:
        """Whether the work's first author is among the document's or, unless it must be `stated`, in its opening."""
        family = fold(family_name(work.authors[0])) if work.authors else ""
        places = [*map(fold, self.record.texts("authors")), "" if stated else self.opening]
        return bool(family) and any(family in place for place in places)

    def contradicts(self, work: WorkFacts) -> bool:
        return bool(self.doi and work.doi and self.doi != work.doi and not work.doi.startswith(ARXIV_REGISTRANT))

    def is_stranger_to(self, work: WorkFacts) -> bool:
        """Whether it has a text in which nothing is the work's, or an identifier that is another's."""
        if not self.opening or not work.title or self.bears_title(work) or (self.doi and self.doi == work.doi):
            return False
        return self.contradicts(work) or not self.bears_author(work)

    def years_from(self, work: WorkFacts) -> int:
        year = None if self.record.origin("year") in WEAK_ORIGINS else self.record.number("year")
        return abs(year - work.year) if year and work.year else 0


class Pair(NamedTuple, Generic[Handle]):
    works: list[Handle]  # more than one, if nothing tells them apart
    by: str


class Shelf(Generic[Handle]):
    """Works that wait for their document, each under whatever handle its caller knows it by."""

    def __init__(self, works: Iterable[tuple[Handle, WorkFacts]]) -> None:
        self._works = dict(works)
        self._index: defaultdict[tuple[str, str | None], list[Handle]] = defaultdict(list)
        for handle, work in self._works.items():
            marks = [("sha256", work.attached_sha256), ("doi", work.doi), ("arxiv", work.arxiv)]
            marks += [("title", title_start(work.title)), ("key", work.key)]
            marks += [("file", name.casefold()) for name in set(work.attachments)]
            for mark in marks:
                if mark[1]:
                    self._index[mark].append(handle)

    def take(self, handle: Handle) -> None:
        self._works.pop(handle, None)

    def pair(self, paper: Paper) -> Pair[Handle] | None:
        rules = (
            ("attachment", self._by_content),
            ("DOI", lambda paper: self._by_identifier(paper, "doi", paper.doi)),
            ("arXiv id", lambda paper: self._by_identifier(paper, "arxiv", paper.record.text("arxiv"))),
            ("file name", self._by_file_name),
            ("title", self._by_title),
        )
        for by, rule in rules if self._works else ():
            if found := rule(paper):
                return Pair(self._likeliest(paper, found), by)
        return None

    def _with(self, kind: str, value: str | None) -> dict[Handle, WorkFacts]:
        return {handle: self._works[handle] for handle in self._index.get((kind, value), ()) if handle in self._works}

    def _by_content(self, paper: Paper) -> list[Handle]:
        return self._likeliest(paper, list(self._with("sha256", paper.record.text("original", "sha256"))))[:1]

    def _by_identifier(self, paper: Paper, kind: str, value: str | None) -> list[Handle]:
        """Chapters carry their book's DOI, so it needs something to bear it out."""
        works = self._with(kind, value)
        if titled := [handle for handle, work in works.items() if paper.bears_title(work)]:
            return titled
        is_silent = paper.is_title_weak or kind == "arxiv"
        return [
            handle
            for handle, work in works.items()
            if (is_silent and (paper.bears_author(work) or not paper.title)) or _fits_untitled(paper, work)
        ]

    def _by_file_name(self, paper: Paper) -> list[Handle]:
        attached = self._with("file", paper.file_name.casefold())
        is_telling = len(attached) == 1 and not is_commonplace(paper.file_name)
        keyed = self._with("key", os.path.splitext(paper.file_name)[0])
        return [
            handle
            for handle, work in {**attached, **keyed}.items()
            if not paper.contradicts(work)
            and (
                paper.bears_title(work)
                or (is_telling and handle in attached and (paper.is_title_weak or paper.bears_author(work)))
                or (not paper.opening and not is_commonplace(paper.file_name))
            )
        ]

    def _by_title(self, paper: Paper) -> list[Handle]:
        alike = self._with("title", title_start(paper.title))
        titled = [handle for handle, work in alike.items() if _is_titled_alike(paper, work)]
        if not titled:  # litgit may have misread the title
            head = paper.opening[: HEAD + _TITLE_START]
            printed = [handle for handle, start in self._starts if start in head and handle in self._works]
            titled = [handle for handle in printed if _is_headed_by(paper, self._works[handle])]
        return [handle for handle in titled if _is_borne_out(paper, self._works[handle])]

    @cached_property
    def _starts(self) -> list[tuple[Handle, str]]:
        return [(h, start) for (kind, start), held in self._index.items() if kind == "title" and start for h in held]

    def _likeliest(self, paper: Paper, handles: list[Handle]) -> list[Handle]:
        def doubt(handle: Handle) -> tuple[bool, bool, bool, int]:
            work = self._works[handle]
            is_exact = fold(work.title) == fold(paper.title)
            return (
                not is_exact,
                not paper.bears_title(work, HEAD),
                not paper.bears_author(work),
                paper.years_from(work),
            )

        doubts = {handle: doubt(handle) for handle in handles}
        return [handle for handle in handles if doubts[handle] == min(doubts.values())]


def title_start(title: str | None) -> str:
    """What works are indexed by, since titles that agree may yet end differently."""
    return fold(title or "")[:_TITLE_START]


def _fits_untitled(paper: Paper, work: WorkFacts) -> bool:
    """An entry with no title cannot bear its identifier out, so it is enough that nothing speaks against that."""
    record = work.record()
    if work.title and record.origin("title") != "file-name":
        return False
    is_part = record.text("doc_type") == "book" and paper.record.text("doc_type") != "book"
    return not is_part and paper.years_from(work) <= _YEARS_APART and (paper.bears_author(work) or not work.authors)


def _is_titled_alike(paper: Paper, work: WorkFacts) -> bool:
    """With no identifier to go by, one letter may make another work: nitrate, nitrite. Only OCR is allowed a slip."""
    if are_worded_alike(parse_title(paper.title), parse_title(work.title)):
        return True
    is_scan = (paper.record.text("quality", "status") or "").startswith("ocr-")
    return titles_agree(paper.title, work.title) and (is_scan or fold(work.title) in paper.opening)


def _is_headed_by(paper: Paper, work: WorkFacts) -> bool:
    """A review, too, starts with the title and the author of its book, but has a title or an author of its own."""
    if fold(work.title) not in paper.opening or not paper.bears_title(work, HEAD):
        return False
    is_theirs = not paper.record.texts("authors") or paper.bears_author(work, stated=True)
    return paper.is_title_weak or (is_theirs and fold(work.title) not in fold(paper.title))


def _is_borne_out(paper: Paper, work: WorkFacts) -> bool:
    """A title alone proves little: editions share theirs, and so do strangers' papers."""
    most_years = _YEARS_AFTER_PREPRINT if paper.record.text("arxiv") else _YEARS_APART
    if paper.contradicts(work) or paper.years_from(work) > most_years or _is_another_form(paper, work.record()):
        return False
    is_telling = fold(work.title) == fold(paper.title) and len(fold(work.title)) >= _TELLING_TITLE
    if work.doi and fold(work.doi) in paper.opening:
        return True
    return paper.bears_author(work) or (is_telling and not (work.authors and paper.record.texts("authors")))


def _is_another_form(paper: Paper, work: Record) -> bool:
    """A paper often has the title and author of a thesis, of a program, or of the abstract of a talk."""
    kind, place = work.text("doc_type"), place_of(work)
    if kind in _NO_PAPERS and kind != paper.record.text("doc_type"):
        return bool(paper.doi or paper.record.text("arxiv") or kind != "thesis")
    is_brief = place.pages and place.pages.length <= _ABSTRACT_PAGES and (place.pages.last or place.is_supplement)
    return bool(is_brief) and (paper.record.number("original", "pages") or 0) > 2 * _ABSTRACT_PAGES
