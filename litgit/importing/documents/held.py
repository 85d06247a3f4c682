"""The sources that a document may turn out to be, indexed by all that can give it away."""

from collections import defaultdict
from functools import cached_property

from litgit.convert.identity import Identity
from litgit.corpus.catalog import Entry, by_original, living
from litgit.corpus.originals import find_original
from litgit.importing.documents.pairing import Shelf
from litgit.importing.documents.succession import Succession
from litgit.importing.holdings import Holdings
from litgit.importing.inputs import InputFile
from litgit.text.folding import fold
from litgit.text.names import family_name


class HeldSources:
    """`catalog` is the corpus before any document was decided on. The indexes also learn what the batch adds."""

    def __init__(self, holdings: Holdings) -> None:
        self._holdings, self.catalog = holdings, dict(holdings.catalog)
        self._entries = [entry for entry in living(self.catalog) if not entry.fault]
        self.by_original = by_original(self.catalog)
        self.by_text = {entry.text_sha256: entry.id for entry in self._entries if entry.text_sha256}
        self.by_doi: defaultdict[str | None, list[str]] = defaultdict(list)
        self._by_file_name: defaultdict[str | None, list[Entry]] = defaultdict(list)
        for entry in self._entries:
            self._by_file_name[entry.original_name].append(entry)
            self.by_doi[entry.doi].append(entry.id)
        self.given_a_text: set[str] = set()

    def prepare(self) -> None:
        """Index the corpus now, while converters run, rather than when the first decision needs it."""
        _ = self.by_title, self.succession, self.keys, self.stubs

    @cached_property
    def by_title(self) -> dict[tuple[str, str], str]:
        return {title_key(entry.title, entry.authors or []): entry.id for entry in self._entries}

    @cached_property
    def succession(self) -> Succession:
        return Succession(self._holdings, self._entries)

    @cached_property
    def keys(self) -> set[str]:
        return {key.casefold() for e in self.catalog.values() for key in [e.bib_key or "", *(e.aliases or ())]}

    @cached_property
    def stubs(self) -> Shelf[str]:
        stubs = (entry for entry in self._entries if entry.fulltext == "no" and entry.original_sha256 is None)
        return Shelf((entry.id, self._holdings.work(entry)) for entry in stubs)

    def linked_to(self, file: InputFile) -> Entry | None:
        """The source that was made from the file at this very place."""
        placed = self.catalog.get(file.path.stem)
        own = [placed] if placed and not placed.fault and not placed.is_tombstone else []
        for entry in (*own, *self._by_file_name.get(file.name, ())):
            link = find_original(self._holdings.corpus, entry.id)
            if link and link.exists() and link.samefile(file.path):
                return entry
        return None

    def with_title_or_doi_of(self, identity: Identity) -> list[str]:
        """By what the file says of itself, whatever title a person has given it."""
        titled = self.by_title.get(title_key(identity.title, list(identity.authors)), "")
        return [titled, *(self.by_doi[identity.doi] if identity.doi else [])]


def title_key(title: str | None, authors: list[str]) -> tuple[str, str]:
    return fold(title or ""), fold(family_name(authors[0])) if authors else ""
