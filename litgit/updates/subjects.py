"""Under which identifiers each source is asked about."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from litgit.bibliography.values import find_arxiv, find_doi
from litgit.checks.files.tables import SEED_COLUMNS, table_rows
from litgit.corpus.catalog import Catalog, ids_by_name
from litgit.corpus.layout import SEEDS
from litgit.corpus.record import Record
from litgit.corpus.snapshot import WorkTree
from litgit.fetching.description import Description
from litgit.knowledge.files import readable
from litgit.services.identifiers import arxiv_of_doi


@dataclass(frozen=True)
class Subject:
    id: str
    description: Description  # its `doi` is never arXiv's own
    is_pinned: bool = False  # a person has said that the identifiers are this work's

    @property
    def has_identifier(self) -> bool:
        return bool(self.description.doi or self.description.arxiv or self.description.pmid)


def subjects_of(tree: WorkTree, catalog: Catalog, records: Mapping[str, Record]) -> list[Subject]:
    """Where a record has no DOI, the one that `expand resolve` found for it, or that is pinned there, stands in."""
    seeds, subjects = _seed_rows(tree, catalog), []
    for source, record in records.items():
        own, row = Description.of(record), seeds.get(source, {})
        is_pinned = row.get("pin", "").lower() in ("y", "yes")
        # For an arXiv id, OpenAlex's DOI may be the published version's, which is one of the things to find out.
        is_matched = not own.arxiv and row.get("match", "none") not in ("none", "pending")
        row = row if is_pinned or is_matched else {}
        found = find_doi(row.get("doi", ""))
        doi = own.doi or found
        arxiv = own.arxiv or find_arxiv(row.get("arxiv", "")) or arxiv_of_doi(doi)
        description = replace(own, doi=None if arxiv_of_doi(doi) else doi, arxiv=arxiv)
        subjects.append(Subject(source, description, is_pinned and found is not None and doi == found))
    return subjects


def _seed_rows(tree: WorkTree, catalog: Catalog) -> dict[str, dict[str, str]]:
    text, ids = dict(readable(tree, [SEEDS])).get(SEEDS, ""), ids_by_name(catalog)
    named = ((next((row[key] for key in SEED_COLUMNS if key in row), ""), row) for _, row in table_rows(SEEDS, text))
    return {ids[name]: row for name, row in named if name in ids}
