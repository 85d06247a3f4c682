"""What is known of a work before any service is asked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from litgit.corpus.record import WEAK_ORIGINS, Record
from litgit.duplicates.profiles import profile_of
from litgit.services.identifiers import arxiv_of_doi
from litgit.services.work import Work


@dataclass(frozen=True)
class Description:
    title: str | None = None
    authors: Sequence[str] = ()
    year: int | None = None
    doi: str | None = None
    arxiv: str | None = None
    pmid: str | None = None
    is_guessed: bool = False  # the title, as from a file's name: it cannot speak against an identifier
    edition: str | None = None
    doc_type: str | None = None  # None for a paper
    venue: str | None = None
    is_preprint: bool = False

    @classmethod
    def of(cls, record: Record) -> "Description":
        """An author or a year that litgit only guessed is left out."""
        profile, title = profile_of("", record, frozenset()), record.text("title")
        people = record.texts("authors") or record.texts("editors")
        pmid = re.fullmatch(r"(?i:pmid:? ?)?([0-9]{1,9})", profile.pmid or "")
        return cls(
            title=title if profile.title.key else None,
            authors=() if record.origin("authors") in WEAK_ORIGINS else tuple(people),
            year=None if record.origin("year") in WEAK_ORIGINS else profile.year,
            doi=profile.doi,
            arxiv=profile.arxiv or arxiv_of_doi(profile.doi),
            pmid=pmid[1] if pmid else None,
            is_guessed=record.origin("title") in WEAK_ORIGINS,
            edition=profile.edition,
            doc_type=profile.kind,
            venue=record.text("journal") or record.text("booktitle"),
            is_preprint=profile.is_preprint,
        )


def description_of(work: Work) -> Description:
    """To hold what one service says against what another does."""
    return Description(work.title, work.authors, work.year, work.doi, work.arxiv, work.pmid)
