"""The corpus's sources, as far as a manuscript asks about them."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from litgit.citing.pages import printed_pages, stated_pages
from litgit.claims.matching.quoted_text import QuotedText
from litgit.corpus.catalog import Entry, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text, text_state
from litgit.corpus.keys import KeyIndex
from litgit.corpus.record import Record
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import read_record
from litgit.duplicates.grouping import group_records
from litgit.duplicates.profiles import profile_of
from litgit.errors import LitgitError, describe_os_error
from litgit.text.decoding import DecodingError
from litgit.text.folding import fold
from litgit.text.names import family_name

_EARLY_VERSIONS = {"preprint": "the preprint", "accepted": "the accepted manuscript"}
_TEXTS_KEPT = 32


class PagedText:
    def __init__(self, text: str, record: Record) -> None:
        self.quoted = QuotedText(text)
        self.stated_pages = stated_pages(record.text("pages"))
        is_final = record.text("text_version") not in _EARLY_VERSIONS
        self.printed_pages = printed_pages(text, self.stated_pages if is_final else None)


class CitedSource:
    def __init__(self, tree: WorkTree, entry: Entry) -> None:
        self._tree, self.entry, self.id = tree, entry, entry.id
        self.name = entry.bib_key or entry.id
        self.state = text_state(tree, entry)

    @cached_property
    def record(self) -> Record:
        try:
            return read_record(self._tree, self.entry)
        except (LitgitError, OSError):
            return Record({})

    @property
    def is_ocr(self) -> bool:
        return (self.entry.quality or "").startswith("ocr-") or bool(self.record.numbers("quality", "ocr_pages"))

    @cached_property
    def is_preprint(self) -> bool:
        """Whether the record itself describes a preprint."""
        return profile_of(self.id, self.record, frozenset()).is_preprint

    @property
    def early_version(self) -> str | None:
        """What the text is, if the record is the published work's and the text is not."""
        is_published = any(map(self.record.text, ("journal", "booktitle", "doi"))) and not self.is_preprint
        return _EARLY_VERSIONS.get(self.record.text("text_version") or "") if is_published else None

    def is_preprint_of(self, other: "CitedSource") -> bool:
        if other.is_preprint or not (self.is_preprint or self.record.text("text_version") in _EARLY_VERSIONS):
            return False
        ours, theirs = ({fold(family_name(name)) for name in source.entry.authors or ()} for source in (self, other))
        return bool(
            (self.entry.arxiv and self.entry.arxiv == other.entry.arxiv)
            or (ours & theirs and fold(self.entry.title or self.id) == fold(other.entry.title or other.id))
            or group_records({source.id: source.record for source in (self, other)}).groups
        )

    def read(self) -> PagedText | str:
        """The text, or why there is none."""
        if not self.state.path:
            return self.state.reason or "no text"
        try:
            return PagedText(decode_text(self._tree.read(self.state.path)), self.record)
        except OSError as error:
            return f"its text cannot be read: {describe_os_error(error)}"
        except DecodingError as error:
            return f"its text {error}"


class CitableSources:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self._tree = corpus, WorkTree(corpus)
        self.catalog = load_catalog(self._tree, corpus.settings.limits.nesting)
        self.keys = KeyIndex(self.catalog)
        self._sources: dict[str, CitedSource] = {}
        self.text_of = lru_cache(_TEXTS_KEPT)(CitedSource.read)

    def __getitem__(self, source_id: str) -> CitedSource:
        if source_id not in self._sources:
            self._sources[source_id] = CitedSource(self._tree, self.catalog[source_id])
        return self._sources[source_id]

    def bylines(self) -> Iterator[tuple[Entry, list[str]]]:
        """Editors stand in where a work has no author."""
        for entry in self.catalog.values():
            if not entry.is_tombstone and (names := entry.authors or self[entry.id].record.texts("editors")):
                yield entry, names

    @cached_property
    def titles(self) -> set[str]:
        """Folded, with and without subtitles."""
        whole = [entry.title for entry in self.catalog.values() if entry.title]
        return {fold(title) for title in whole} | {fold(title.partition(":")[0]) for title in whole}
