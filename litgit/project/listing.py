"""A sub-index's entries, with what the corpus knows of each."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from litgit.corpus.catalog import Entry
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text, text_state
from litgit.corpus.sources import read_record
from litgit.errors import LitgitError
from litgit.project.resolving import NamedSection, Resolver, Target
from litgit.project.subindex import ProjectEntry, read_sub_index
from litgit.text.tokens import estimate_tokens


@dataclass(frozen=True)
class ListedEntry:
    doc_id: str
    reason: str | None
    entry: Any  # as written, with all its curation
    id: str | None = None
    dangling: str | None = None  # why there is no id
    section: NamedSection | None = None
    bib_key: str | None = None
    title: str | None = None
    authors: tuple[str, ...] = ()
    year: int | None = None
    tokens: int | None = None
    text: str | None = None  # text, stub, rejected...
    gap: str | None = None  # why some or all of the work cannot be searched
    retracted: str | None = None
    parts: tuple[str, ...] = ()  # the sources whose parent it is

    @property
    def byline(self) -> str:
        return "; ".join(self.authors[:3]) + " et al." * bool(self.authors[3:])


@dataclass(frozen=True)
class ProjectListing:
    path: Path | None  # None if the project has no sub-index
    entries: list[ListedEntry]


def list_project(corpus: Corpus, folder: Path | None = None) -> ProjectListing:
    """Every entry, in the file's order, whether or not it leads to a source."""
    index = read_sub_index(folder)
    if index is None:
        return ProjectListing(None, [])
    resolver = Resolver(corpus)
    return ProjectListing(index.path, [listed_entry(resolver, entry) for entry in index.entries])


def listed_entry(resolver: Resolver, entry: ProjectEntry) -> ListedEntry:
    target = resolver.target(entry.doc_id)
    if (source := target.source) is None:
        return ListedEntry(entry.name, entry.reason, entry.written, dangling=target.dangling)
    state = text_state(resolver.tree, source)
    return ListedEntry(
        entry.name,
        entry.reason,
        entry.written,
        id=source.id,
        section=target.section,
        bib_key=source.bib_key,
        title=source.title,
        authors=tuple(source.authors or ()),
        year=source.year,
        tokens=_tokens(resolver, source, target, state.path) if state.path else None,
        text=state.kind,
        gap=state.reason or source.fault,
        retracted=source.retracted,
        parts=tuple(part.id for part in resolver.family(target)[1:]),
    )


def _tokens(resolver: Resolver, source: Entry, target: Target, path: str) -> int | None:
    try:
        if not target.section and (count := read_record(resolver.tree, source).number("token_count")):
            return count
        lines = decode_text(resolver.tree.read(path)).split("\n")
    except (LitgitError, OSError):  # `project check` says why
        return None
    if section := target.section:
        return estimate_tokens("\n".join(lines[section.start - 1 : section.end])) if section.start else None
    return estimate_tokens("\n".join(lines))
