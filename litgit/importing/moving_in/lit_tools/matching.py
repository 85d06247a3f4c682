"""Which source of the corpus, if any, an old work is."""

from collections import defaultdict

from litgit.corpus.catalog import Entry, follow_moves
from litgit.corpus.record import WEAK_ORIGINS, Record
from litgit.corpus.sources import names_of
from litgit.duplicates.titles import titles_agree
from litgit.importing.holdings import Holdings
from litgit.importing.moving_in.lit_tools.works import OldWork
from litgit.text.folding import fold
from litgit.text.names import family_name


class OldWorkMatcher:
    def __init__(self, holdings: Holdings) -> None:
        self.taken: set[str] = set()  # two works that lit-tools kept apart stay apart
        self._holdings = holdings
        self._index: defaultdict[tuple[str, str | None], list[Entry]] = defaultdict(list)
        catalog = holdings.catalog
        for entry in catalog.values():
            last = catalog.get(follow_moves(catalog, entry.id)[-1], entry)
            marks = [("doi", entry.doi), ("title", fold(entry.title or "")), *(("name", n) for n in names_of(entry))]
            marks += [("sha256", entry.original_sha256), ("sha256", entry.text_sha256)]
            if not entry.fault:
                record = holdings.record(entry.id)
                marks += [(name, record.text("lit_tools", name)) for name in ("slug", "bibkey")]
            for mark in marks:
                self._index[mark] += [last] if mark[1] else []

    def same_work(self, work: OldWork, record: Record) -> tuple[Entry | None, bool]:
        """The source for it, and whether that is from an earlier move of this very work."""
        for entry in self._index.get(("slug", work.slug) if work.slug else ("bibkey", work.key), ()):
            if not self._is_namesake(work, record, entry):
                return entry, True
        # A tombstone or a broken record tells nothing but its names.
        for name in (work.slug, (work.slug or "").lower()):
            for entry in self._index.get(("name", name), ()):
                is_alias = work.slug in (entry.aliases or ())
                if entry.is_tombstone or entry.fault or (is_alias and not self._is_namesake(work, record, entry)):
                    return entry, True
        marks = [("sha256", record.text("conversion", "text_sha256")), ("sha256", record.text("original", "sha256"))]
        marks += [("name", work.key), ("doi", record.text("doi")), ("title", fold(record.text("title") or ""))]
        for kind, value in marks:
            for entry in self._index.get((kind, value), ()):
                if entry.id not in self.taken and not entry.fault and _is_same(kind, record, entry):
                    return entry, False
        return None, False

    def _is_namesake(self, work: OldWork, record: Record, entry: Entry) -> bool:
        """Two old corpora may each have an `Introduction`, or an `untitled`."""
        if entry.is_tombstone or entry.fault or not work.key:
            return False
        keys = (*names_of(entry), self._holdings.record(entry.id).text("imported_key"))
        hashes = {entry.text_sha256, record.text("conversion", "text_sha256")} - {None}
        return work.key not in keys and len(hashes) == 2


def _is_same(kind: str, record: Record, entry: Entry) -> bool:
    """A key or a DOI needs the title to bear it out, and a title its author and year."""
    doi, title, authors = record.text("doi"), record.text("title") or "", record.texts("authors")
    if kind == "sha256":
        return True
    if doi and entry.doi and doi != entry.doi:
        return False
    agree = titles_agree(title, entry.title or "")
    if kind != "title":
        return agree or (kind == "doi" and (record.origin("title") in WEAK_ORIGINS or not entry.title))
    families = [fold(family_name(names[0])) for names in (authors, entry.authors) if names]
    years = [year for year in (record.number("year"), entry.year) if year]
    return len(families) == 2 and families[0] == families[1] and max(years, default=0) - min(years, default=0) <= 1
