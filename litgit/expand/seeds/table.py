"""`index/SEEDS.tsv`: which work each source is, to the services."""

import re
from dataclasses import dataclass

from litgit.bibliography.values import find_arxiv, find_doi
from litgit.checks.files.tables import SEED_COLUMNS
from litgit.corpus.catalog import Catalog, ids_by_name, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SEEDS
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError
from litgit.expand.tables import Row, Table, is_yes, read_table, whole_number
from litgit.services.identifiers import arxiv_of_doi

COLUMNS = (
    *("slug", "bibkey", "tradition", "openalex", "doi", "year", "cited_by", "n_refs", "hub", "match", "pin"),
    *("oa_title", "arxiv", "match_note", "hub_by", "asked"),
)
UNMATCHED = ("none", "pending")
_OPENALEX = re.compile(r"(?:(?:https?://)?(?:api\.)?openalex\.org/(?:works/)?)?(W[0-9]{1,18})/?", re.IGNORECASE)
_SEMANTIC_SCHOLAR = re.compile("[0-9a-f]{40}")
_SWITCH = re.compile("y|yes|n|no", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Seed:
    """Identifiers are bare, however they were typed. A pinned row may have only one of them."""

    id: str  # the source's, as it is now
    bib_key: str | None = None
    tradition: str | None = None
    openalex: str | None = None
    semantic_scholar: str | None = None  # older tables have it in the column `openalex`
    doi: str | None = None
    arxiv: str | None = None
    year: int | None = None
    cited_by: int | None = None
    n_refs: int | None = None
    hub: bool = False
    match: str = "pending"
    pin: bool = False
    title: str | None = None  # as the service has it
    note: str | None = None  # why there is no match, or what is doubtful about it

    @property
    def is_identified(self) -> bool:
        """Whether its identifiers are known to be this work's. Those of another row must not be followed."""
        has_identifier = bool(self.openalex or self.doi or self.arxiv or self.semantic_scholar)
        return has_identifier and (self.pin or self.match not in UNMATCHED)

    @property
    def is_pending(self) -> bool:
        return self.match == "pending" and not self.pin


@dataclass(frozen=True)
class SeedTable:
    table: Table
    rows: dict[str, Row]  # one for each living source that has any
    strays: list[tuple[int, str, Row]]  # the line, name and cells of each that leads to no living source


def read_seeds(corpus: Corpus) -> list[Seed]:
    """In order of id. Renamed and merged sources are followed, and removed ones left out. Empty without the file."""
    catalog = load_catalog(WorkTree(corpus), corpus.settings.limits.nesting)
    return [seed_of(source, row) for source, row in sorted(read_seed_table(corpus, catalog).rows.items())]


def read_seed_table(corpus: Corpus, catalog: Catalog) -> SeedTable:
    table, ids = read_table(corpus, SEEDS), ids_by_name(catalog)
    if table.columns and table.columns.keys().isdisjoint(SEED_COLUMNS):
        raise LitgitError(f"{SEEDS} must start with the names of its columns, without quotes. One is slug.")
    claims: dict[str, list[Row]] = {}
    strays = []
    for line, row in zip(table.lines, table.rows, strict=True):
        _require_readable(line, row)
        names = [row[column] for column in SEED_COLUMNS if column in row]
        source = next((ids[name] for name in names if name in ids), None)
        if source in catalog and source and not catalog[source].is_tombstone:
            claims.setdefault(source, []).append(row)
        else:
            strays.append((line, names[0] if names else "", row))
    return SeedTable(table, {source: _united(source, rows) for source, rows in claims.items()}, strays)


def seed_of(source: str, row: Row) -> Seed:
    written, doi = row.get("openalex", ""), find_doi(row.get("doi", ""))
    found = _OPENALEX.fullmatch(written)
    return Seed(
        id=source,
        bib_key=row.get("bibkey"),
        tradition=row.get("tradition"),
        openalex=found[1].upper() if found else None,
        semantic_scholar=written if _SEMANTIC_SCHOLAR.fullmatch(written) else None,
        doi=doi,
        arxiv=find_arxiv(row.get("arxiv", "")) or arxiv_of_doi(doi),
        year=whole_number(row.get("year")),
        cited_by=whole_number(row.get("cited_by")),
        n_refs=whole_number(row.get("n_refs")),
        hub=is_yes(row.get("hub")),
        match=row.get("match") or ("pinned" if is_yes(row.get("pin")) else "pending"),
        pin=is_yes(row.get("pin")),
        title=row.get("oa_title"),
        note=row.get("match_note"),
    )


def _require_readable(line: int, row: Row) -> None:
    """A pin that was misread would be overwritten, and a mistyped identifier would silently find nothing."""
    for column in ("pin", "hub"):
        if not _SWITCH.fullmatch(row.get(column, "n")):
            raise LitgitError(f"{SEEDS}:{line}: {column} must be y or n, and is {row[column][:40]!r}.")
    if not is_yes(row.get("pin")):
        return
    seed = seed_of("", row)
    for column, value, kind in (
        ("openalex", seed.openalex or seed.semantic_scholar, "OpenAlex id such as W123"),
        ("doi", seed.doi, "DOI such as 10.1000/xyz"),
        ("arxiv", seed.arxiv, "arXiv id such as 1706.03762"),
    ):
        if column in row and not value:
            raise LitgitError(f"{SEEDS}:{line}: {row[column][:60]!r} is no {kind}. Correct it, or write - there.")


def _united(source: str, rows: list[Row]) -> Row:
    """After a merge. A pin counts most, then the survivor's own row; what a person added to any of them stays."""
    best, *others = sorted(rows, key=lambda row: (not is_yes(row.get("pin")), row.get("slug") != source))
    united = dict(best)
    for row in others:
        for key, value in row.items():
            if key not in (*COLUMNS, *SEED_COLUMNS) and value not in united.setdefault(key, value).split("; "):
                united[key] += f"; {value}"
        if is_hub_by_hand(row) and not is_hub_by_hand(united):
            united |= {"hub": row["hub"], "hub_by": "hand"}
    return united


def is_hub_by_hand(row: Row) -> bool:
    """litgit writes a reason beside each y of its own, and none beside an n."""
    return "hub" in row and (row.get("hub_by") == "hand" or is_yes(row["hub"]) != ("hub_by" in row))
