"""Whether the corpus already has a work, or once had it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from litgit.bibliography.values import find_doi
from litgit.checks.files.tables import SEED_COLUMNS, table_rows
from litgit.corpus.catalog import follow_moves, ids_by_name, is_undone, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SEEDS
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import read_record
from litgit.expand.candidates import Candidate
from litgit.expand.matching.gists import Gist, contradict, doubts, first_number, identifiers_of, look_alike
from litgit.knowledge.files import read_writing

_NEIGHBOURS = 3
_OPENALEX = re.compile(r"\bW[0-9]+$")


class Held:
    """A source is known by its record, and by the identifiers that `index/SEEDS.tsv` gives it."""

    def __init__(self, corpus: Corpus) -> None:
        self._tree = tree = WorkTree(corpus)
        self.catalog = catalog = load_catalog(tree, corpus.settings.limits.nesting)
        self.owners = ids_by_name(catalog)
        self._by_identifier: dict[str, list[Gist]] = {}
        gists: dict[str, Gist] = {}
        # An import that was undone leaves a tombstone too, but is no judgement on the work.
        for entry in sorted(catalog.values(), key=lambda entry: entry.is_tombstone):
            if not is_undone(catalog, source := follow_moves(catalog, entry.id)[-1]):
                work = Candidate(id=source, doi=entry.doi, arxiv=entry.arxiv, title=entry.title, year=entry.year)
                work.authors = entry.authors or []
                gists[entry.id] = self._known(Gist(work))
        self._by_byline: dict[tuple[str, int | None], list[str]] = {}
        for source, gist in gists.items():
            if gist.author and gist.year and not catalog[source].fault and not self.is_removed(source):
                self._by_byline.setdefault((gist.author, gist.year), []).append(source)
        described = [*gists.values(), *self._as_resolved(gists)]
        self._orders = list(_in_each_order([gist for gist in described if gist.outline]))

    def find(self, candidate: Candidate) -> str | None:
        """The id that the source has now. For one that was removed, that is its tombstone's."""
        gist = Gist(candidate)
        for identifier in identifiers_of(candidate):
            for source in self._by_identifier.get(identifier, ()):
                # A record's title may be a bad guess, so only a printed reference's identifier is doubted.
                if not (gist.is_guessed and contradict(gist, source)):
                    return source.work.id
        if not gist.outline:
            return self._at_its_place(gist)
        found = [
            (self.is_removed(source.work.id), doubt, source.work.id)
            for source in self._near(gist)
            if (doubt := doubts(gist, source)) is not None
        ]
        return min(found)[2] if found else None

    def by_openalex(self) -> dict[str, str]:
        """The sources' ids, by OpenAlex's."""
        known = self._by_identifier.items()
        return {key.removeprefix("openalex:"): gists[0].work.id for key, gists in known if key.startswith("openalex:")}

    def is_removed(self, source_id: str) -> bool:
        return source_id not in self.catalog or self.catalog[source_id].is_tombstone

    def successor(self, name: str) -> str | None:
        """The living source that an id, a key or an alias leads to."""
        source = self.owners.get(name)
        return None if source is None or self.is_removed(source) else source

    def _as_resolved(self, gists: dict[str, Gist]) -> Iterator[Gist]:
        """The sources as their rows in the table of seeds describe them."""
        for _, row in table_rows(SEEDS, read_writing(self._tree, SEEDS)):
            source_id = next((self.owners[row[key]] for key in SEED_COLUMNS if row.get(key) in self.owners), "")
            if source_id in gists:
                work, openalex = gists[source_id].work, _OPENALEX.search(row.get("openalex", ""))
                doi, title = find_doi(row.get("doi", "")), row.get("oa_title") or work.title
                yield self._known(Gist(replace(work, doi=doi, title=title, openalex=openalex[0] if openalex else None)))

    def _at_its_place(self, gist: Gist) -> str | None:
        """For a reference that is printed without a title."""
        place = (gist.work.volume, gist.work.page)
        for source in self._by_byline.get((gist.author, gist.year), ()) if all(place) else ():
            fields = read_record(self._tree, self.catalog[source]).fields
            if (first_number(fields.get("volume")), first_number(fields.get("pages"))) == place:
                return source
        return None

    def _known(self, gist: Gist) -> Gist:
        for identifier in identifiers_of(gist.work):
            self._by_identifier.setdefault(identifier, []).append(gist)
        return gist

    def _near(self, gist: Gist) -> list[Gist]:
        near: set[Gist] = set()
        for (keys, gists), key in zip(self._orders, gist.sort_keys, strict=False):
            at = bisect_left(keys, key)
            near.update(gists[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS])
        return [other for other in near if look_alike(gist.outline, other.outline)]


def _in_each_order(gists: list[Gist]) -> Iterator[tuple[list[str], list[Gist]]]:
    """For each kind of sort key: the keys in order, and their gists."""
    for keys in zip(*(gist.sort_keys for gist in gists), strict=True):
        order = sorted(range(len(gists)), key=keys.__getitem__)
        yield [keys[at] for at in order], [gists[at] for at in order]
