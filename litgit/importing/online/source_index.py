"""Which source is the work that an identifier names, or that a service describes."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from litgit.bibliography.values import find_arxiv
from litgit.corpus.catalog import Entry, follow_moves
from litgit.corpus.record import Record
from litgit.duplicates.title_words import parse_title
from litgit.duplicates.titles import is_generic, titles_agree
from litgit.importing.documents.pairing import Paper, Shelf, title_start
from litgit.importing.holdings import Holdings
from litgit.importing.records.from_services import WRONG_DOI
from litgit.text.identifiers import ARXIV_REGISTRANT

_Index = defaultdict[tuple[str, str], dict[str, None]]


class SourceIndex:
    """Its answers are ids: a living source's, or that of the tombstone of one that was removed."""

    def __init__(self, holdings: Holdings) -> None:
        self._holdings = holdings
        self._index: _Index = defaultdict(dict)
        for entry in holdings.catalog.values():
            self._note(entry)

    def learn(self, source_id: str) -> None:
        self._note(self._holdings.catalog[source_id])
        if "_rarer" in vars(self):
            self._note_rarer(self._rarer, source_id)

    def by_identifier(self, kind: str, value: str, *, living: bool = False) -> str | None:
        """`kind` is doi, arxiv, pmid, pmcid, url, or the sha256 of an original."""
        catalog = self._holdings.catalog
        return next((s for s in self._holders(kind, value) if not (living and catalog[s].removed)), None)

    def by_fields(self, fields: Mapping[str, Any]) -> str | None:
        for kind in ("doi", "arxiv", "pmid", "pmcid"):
            for source_id in self._holders(kind, fields[kind]) if fields.get(kind) else ():
                if not self._is_part_or_whole(source_id, fields):
                    return source_id
        return self._by_title(fields)

    def _holders(self, kind: str, value: str) -> list[str]:
        """Chapters carry their book's DOI, so the book comes first."""
        catalog = self._holdings.catalog
        index = self._rarer if kind in ("pmid", "pmcid", "url") else self._index
        ends = {follow_moves(catalog, source_id)[-1] for source_id in index.get((kind, value), ())}
        found = [entry for end in ends if (entry := catalog.get(end)) and not entry.moved_to]
        found = [entry for entry in found if kind != "doi" or not self._doubts_doi(entry)]
        return [e.id for e in sorted(found, key=lambda e: (e.is_tombstone, bool(e.parent_doc), e.id))]

    def _doubts_doi(self, entry: Entry) -> bool:
        record = Record({}) if entry.fault else self._holdings.record(entry.id)
        return WRONG_DOI in record.texts("doubts") and record.proposed("doi", entry.doi)

    def _is_part_or_whole(self, source_id: str, fields: Mapping[str, Any]) -> bool:
        entry = self._holdings.catalog[source_id]
        if entry.fault or not entry.title or titles_agree(entry.title, fields.get("title", "")):
            return False
        return {self._holdings.record(source_id).text("doc_type"), fields.get("doc_type")} == {"book", "chapter"}

    def _by_title(self, fields: Mapping[str, Any]) -> str | None:
        title, arxiv = fields.get("title", ""), fields.get("arxiv")
        if not title or is_generic(parse_title(title)):
            return None
        catalog = self._holdings.catalog
        alike = (catalog[source_id] for source_id in self._holders("title", title_start(title)))
        works = [
            (e.id, self._holdings.work(e)) for e in alike if e.title and not (arxiv and e.arxiv and arxiv != e.arxiv)
        ]
        pair = Shelf(works).pair(Paper(Record(fields), str))
        return pair.works[0] if pair and len(pair.works) == 1 else None

    def _note(self, entry: Entry) -> None:
        arxiv = entry.arxiv or (find_arxiv(entry.doi) if entry.doi and entry.doi.startswith(ARXIV_REGISTRANT) else None)
        marks = {"doi": entry.doi, "arxiv": arxiv, "sha256": entry.original_sha256}
        for kind, value in {**marks, "title": title_start(entry.title)}.items():
            if value:
                self._index[kind, value][entry.id] = None

    @cached_property
    def _rarer(self) -> _Index:
        """What the catalog does not hold, and so costs a reading of every record."""
        index: _Index = defaultdict(dict)
        for entry in list(self._holdings.catalog.values()):
            if not entry.fault:
                self._note_rarer(index, entry.id)
        return index

    def _note_rarer(self, index: _Index, source_id: str) -> None:
        record = self._holdings.record(source_id)
        marks = [(kind, record.text(kind)) for kind in ("pmid", "pmcid", "url")]
        for kind, value in (*marks, ("url", record.text("fetched", "from"))):
            if value:
                index[kind, value][source_id] = None
