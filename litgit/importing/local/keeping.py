"""What an import must mind of local texts: none may reach a commit, and none be overwritten."""

from pathlib import Path

from litgit.convert.files import Conversion
from litgit.corpus.catalog import Catalog, Entry, follow_moves
from litgit.corpus.coverage import text_state
from litgit.corpus.layout import local_text_path
from litgit.corpus.local import local_texts_of, require_ignored
from litgit.corpus.record import Record
from litgit.importing.decision import Decision
from litgit.importing.documents.converted import Converted
from litgit.importing.holdings import Holdings
from litgit.importing.local.records import remedies, stays_local, why_another_text


class LocalKeeper:
    """`catalog` is the corpus before any document was decided on. With `local`, every new text is."""

    def __init__(self, holdings: Holdings, catalog: Catalog, local: bool) -> None:
        self._holdings, self._catalog, self._texts = holdings, catalog, local_texts_of(holdings.tree)
        self.keeps_all = local or holdings.corpus.settings.local_texts
        if self.keeps_all:  # before the time of converting is spent
            require_ignored(holdings.corpus, [local_text_path("any")])
        self._by_hash: dict[str | None, Entry] = {}
        for entry in catalog.values():
            heir = catalog.get(follow_moves(catalog, entry.id)[-1], entry)
            if heir.fulltext == "local":
                self._by_hash |= dict.fromkeys(filter(None, (entry.original_sha256, entry.text_sha256)), heir)

    def holder(self, document: Converted) -> Entry | None:
        """The local source that has this very text, or was made from this very file."""
        return self._by_hash.get(document.text_sha256) or self._by_hash.get(document.file.sha256)

    def claims(self, source_id: str, document: Converted, alike: list[str]) -> bool:
        """Whether the source's new text is to be local. `alike` are the sources with the title or DOI of the file."""
        old = self._holdings.record(source_id) if source_id in self._catalog else Record({})
        if old.text("fulltext") != "yes" and any(self._is_local(other) for other in alike):
            return True
        is_local_work = old.text("fulltext") != "yes" and self.holder(document) is not None
        return self.keeps_all or is_local_work or stays_local(self._holdings.tree, source_id, old)

    def obstacle(self, source_id: str, conversion: Conversion) -> str | None:
        """Why the source cannot be given this text."""
        entry = self._catalog.get(source_id, Entry(source_id))
        if entry.fulltext == "yes":
            remedy = f"run `litgit local keep {source_id}` first"
            return f"that source's text is not local, and this one must be; {remedy}" if self.keeps_all else None
        path = self._texts.stranger(source_id, entry.text_sha256, conversion.text_sha256)
        return path and f"{path} is another text, perhaps with corrections by hand, and was kept; move it away"

    def files(self, source_id: str, draft: Path, sha256: str) -> dict[str, bytes | Path]:
        files = self._texts.placed(source_id, draft, sha256)
        require_ignored(self._holdings.corpus, files)
        return files

    def own_copy(self, entry: Entry, document: Converted) -> Decision:
        """For another file of a work whose text is local. The record stays as it is."""
        copy, state = f"is another copy of {entry.id}", text_state(self._holdings.tree, entry)
        sha256 = document.text_sha256
        if state.path:
            remedy = ". --prefer theirs takes this text instead; another --title keeps both"
            return Decision("unchanged", entry.id, f"{copy}, whose text stays" + remedy * (sha256 != entry.text_sha256))
        if sha256 is None or sha256 != entry.text_sha256:
            why = why_another_text(self._holdings.record(entry.id), document.conversion, is_same_file=False)
            told = f"{copy}, and does not give its recorded local text: {why}"
            return Decision("failed", entry.id, f"{told}. {remedies(entry.id, document.file.given)}")
        if self._texts.stranger(entry.id):
            return Decision("failed", entry.id, f"{copy}, but {state.reason}")
        reason = f"{copy}, and gave its local text; there is nothing to commit"
        return Decision("updated", entry.id, reason, files=self.files(entry.id, document.draft, sha256))

    def _is_local(self, source_id: str) -> bool:
        return source_id in self._catalog and self._catalog[source_id].fulltext == "local"
