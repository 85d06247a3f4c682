"""From the services' answers to what has happened to each work, and to whether that is the whole story."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from litgit.corpus.retractions import is_retracting, standing_retractions
from litgit.duplicates.notices import notices_in
from litgit.fetching.agreeing import disagreement
from litgit.fetching.identifying import label
from litgit.services.failures import UnavailableError
from litgit.services.identifiers import arxiv_of_doi, doi_of_arxiv
from litgit.services.work import Work
from litgit.updates.asking import Answer, Asker
from litgit.updates.subjects import Subject

Told = dict[str, str]


@dataclass
class Inquiry:
    """What the services have said of one source so far."""

    subject: Subject
    updates: list[Told] = field(default_factory=list)
    checked_by: list[str] = field(default_factory=list)  # the services that know the work, and track its retraction
    failures: list[UnavailableError] = field(default_factory=list)
    strangers: list[Work] = field(default_factory=list)  # what its identifiers led to, and is not this work

    @property
    def published_as(self) -> str | None:
        return next((one["doi"] for one in self.updates if one["kind"] == "published" and "doi" in one), None)

    @property
    def is_unpublished(self) -> bool:
        return self.subject.description.is_preprint and not self.published_as

    @property
    def gap(self) -> tuple[str, str] | None:
        """The cause, and the reason in words, why something may have been missed."""
        if self.failures:
            return "unavailable", self.failures[0].reason
        if self.checked_by:
            return None
        if self.strangers:
            is_retracted = any(
                w.is_retracted or standing_retractions(list(map(vars, w.updates))) for w in self.strangers
            )
            fate = ", and has been retracted" if is_retracted else ""
            return "other-work", f"its identifier leads to {label(self.strangers[0])}, which seems another work{fate}"
        if self.subject.has_identifier:
            return "unknown", "no service that tracks retractions knows its identifier"
        return "no-identifier", "it has no DOI, arXiv id or PMID"

    def take(self, answer: Answer, *, of: str | None = None) -> Work | None:
        """Note what the answer says. `of` is the DOI of the published version, if that is what was asked about."""
        if isinstance(answer, UnavailableError):
            self.failures.append(answer)
            return None
        if answer is None:
            return None
        if not (of or self._is_meant(answer)):
            self.strangers.append(answer)
            return None
        told = [{"kind": one.kind, "doi": one.doi, "date": one.date} for one in answer.updates]
        # OpenAlex marks the notice of a retraction as retracted, too.
        if answer.is_retracted and not any(map(is_retracting, told)) and not _is_notice(answer):
            told.append({"kind": "retraction"})
        for one in told:
            if one["kind"] != "published" or (self.subject.description.is_preprint and not of):
                self._add({**one, "of": of}, answer)
        tracks = answer.service in ("crossref", "arxiv") or answer.is_retracted is not None
        if tracks and not of and answer.service not in self.checked_by:
            self.checked_by.append(answer.service)
        return answer

    def take_as_published(self, work: Work | None) -> None:
        """Asked for a preprint, OpenAlex and Semantic Scholar answer with the version that has been published."""
        if work is None or work.is_preprint or not self.is_unpublished:
            return
        if work.doi and work.doi != self.subject.description.doi and not arxiv_of_doi(work.doi):
            self._add({"kind": "published", "doi": work.doi}, work)
        elif work.service == "semantic-scholar" and work.venue and "rxiv" not in work.venue.lower():
            self._add({"kind": "published", "venue": work.venue}, work)

    def _add(self, update: dict[str, str | None], work: Work) -> None:
        self.updates.append({key: value for key, value in update.items() if value} | {"told_by": work.service})

    def _is_meant(self, work: Work) -> bool:
        """The title is enough: a retracted article's authors are often struck out, and a preprint's title changes."""
        description = self.subject.description
        by_title = replace(description, authors=(), year=None)
        if self.subject.is_pinned or disagreement(by_title, work, by_identifier=True) is None:
            return True
        may_be_retitled = description.is_preprint and description.authors and work.authors
        return bool(may_be_retitled) and not disagreement(replace(description, title=None), work, by_identifier=True)


def find_updates(asker: Asker, subjects: Sequence[Subject]) -> list[Inquiry]:
    inquiries = [Inquiry(subject) for subject in subjects]
    dois = _by_pmid(asker, inquiries)
    asker.ask_crossref(dois.values())
    asker.ask_arxiv(one.subject.description.arxiv for one in inquiries if _rests_on_arxiv(one, dois))
    at_openalex = {one.subject.id: dois[one.subject.id] or _arxiv_doi(one.subject) for one in inquiries}
    asker.ask_openalex(at_openalex.values())
    merged = []
    for one in inquiries:
        if doi := dois[one.subject.id]:
            one.take(asker.crossref[doi])
        if _rests_on_arxiv(one, dois):
            one.take(asker.arxiv[one.subject.description.arxiv or ""])
        doi = at_openalex[one.subject.id]
        if doi and (work := one.take(asker.openalex[doi])) and one.is_unpublished and work.doi != doi:
            merged.append((one, work))
    _weigh_other_dois(asker, merged)
    _seek_publications(asker, [one for one in inquiries if one.is_unpublished and one.checked_by])
    # What befalls the published version bears on its preprint.
    asker.ask_crossref(one.published_as for one in inquiries)
    for one in inquiries:
        if doi := one.published_as:
            one.take(asker.crossref[doi], of=doi)
    return inquiries


def _by_pmid(asker: Asker, inquiries: Sequence[Inquiry]) -> dict[str, str | None]:
    """Each source's DOI, which for some only their PMID leads to."""
    dois = {one.subject.id: one.subject.description.doi for one in inquiries}
    pmids = {one.subject.id: one.subject.description.pmid for one in inquiries if not dois[one.subject.id]}
    asker.ask_pubmed(pmids.values())
    for one in inquiries:
        if (pmid := pmids.get(one.subject.id)) and (work := one.take(asker.pubmed[pmid])):
            dois[one.subject.id] = work.doi
    return dois


def _rests_on_arxiv(one: Inquiry, dois: dict[str, str | None]) -> bool:
    description = one.subject.description
    return bool(description.arxiv) and (description.is_preprint or not dois[one.subject.id])


def _arxiv_doi(subject: Subject) -> str | None:
    return doi_of_arxiv(subject.description.arxiv) if subject.description.arxiv else None


def _weigh_other_dois(asker: Asker, merged: Sequence[tuple[Inquiry, Work]]) -> None:
    """OpenAlex also gives a preprint the DOI of a stranger's repost, so the DOI's own record has the last word."""
    asker.ask_crossref(work.doi for _, work in merged)
    for one, work in merged:
        registered = asker.crossref.get(work.doi or "")
        if isinstance(registered, UnavailableError):
            one.failures.append(registered)
        elif (not registered.is_preprint) if registered else work.venue:
            one.take_as_published(work)


def _seek_publications(asker: Asker, preprints: Sequence[Inquiry]) -> None:
    descriptions = [one.subject.description for one in preprints]
    ids = [f"ARXIV:{one.arxiv}" if one.arxiv else f"DOI:{one.doi}" if one.doi else None for one in descriptions]
    asker.ask_semantic_scholar(ids)
    for one, id_ in zip(preprints, ids, strict=True):
        one.take_as_published(one.take(asker.semantic_scholar[id_]) if id_ else None)


def _is_notice(work: Work) -> bool:
    return work.service == "openalex" and "a retraction" in notices_in((work.title or "").lower())
