"""Which source a file is an earlier or a later version of, and what replacing that source's text would hurt."""

import shlex
from collections import defaultdict
from collections.abc import Iterable

from litgit.corpus.catalog import Entry
from litgit.corpus.coverage import text_state
from litgit.corpus.local import sha256_of
from litgit.importing.documents.converted import Converted
from litgit.importing.documents.pairing import Paper, Shelf, title_start
from litgit.importing.documents.versions import EARLY
from litgit.importing.holdings import Holdings
from litgit.text.wording import some_of

_YEARS_TO_PUBLICATION = range(-1, 5)


class Succession:
    def __init__(self, holdings: Holdings, entries: Iterable[Entry]) -> None:
        self._holdings = holdings
        self._index: defaultdict[tuple[str, str | None], list[Entry]] = defaultdict(list)
        for entry in (entry for entry in entries if entry.fulltext in ("yes", "local")):
            for mark in (("doi", entry.doi), ("arxiv", entry.arxiv), ("title", title_start(entry.title))):
                if mark[1]:
                    self._index[mark].append(entry)

    def preprint_of(self, paper: Paper) -> Entry | None:
        """For a published paper. A preprint that is cited by its server's DOI stays a work of its own."""
        year = paper.record.number("year")
        kin = {e.id: e for e in (*self._index["doi", paper.doi], *self._index["title", title_start(paper.title)])}
        works = [
            (entry.id, self._holdings.work(entry)._replace(year=None, arxiv=None))
            for entry in kin.values()
            if self._version(entry) in EARLY
            and (not (year and entry.year) or paper.doi == entry.doi or year - entry.year in _YEARS_TO_PUBLICATION)
        ]
        pair = Shelf(works).pair(paper)
        return kin[pair.works[0]] if pair and len(pair.works) == 1 else None

    def publication_of(self, paper: Paper) -> Entry | None:
        """For a preprint whose text has been replaced, as when its folder is imported again."""
        same = (e for e in self._index["arxiv", paper.record.text("arxiv")] if self._version(e) == "published")
        return next((entry for entry in same if paper.bears_title(self._holdings.work(entry))), None)

    def obstacle(self, entry: Entry, document: Converted) -> str | None:
        """Why an import may not give the source this text in place of the one that it has."""
        from litgit.importing.originals.carrying_citations import carry_locations

        tree = self._holdings.tree
        path = text_state(tree, entry).path
        if not path or not document.draft.exists():
            return None
        old, command = tree.read(path), f"litgit convert {entry.id} --from {shlex.quote(document.file.given)}"
        if sha256_of(old) != self._holdings.record(entry.id).text("conversion", "text_sha256"):
            return f"that text was edited by hand, and was kept. `{command} --force` replaces it"
        carried = carry_locations(tree.corpus, entry.id, old, document.draft.read_bytes())
        if files := sorted({*carried.edits, *(place.rpartition(":")[0] for place in carried.broken)}):
            remedy = f"`{command}` takes the new one and carries locations over"
            return f"that text is cited in {some_of(files)}, and was kept. {remedy}"
        return None

    def _version(self, entry: Entry) -> str | None:
        return self._holdings.record(entry.id).text("text_version")
