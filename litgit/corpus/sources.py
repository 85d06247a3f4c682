"""Listing the sources of a corpus, and finding the one that a user means."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from litgit.corpus.catalog import Catalog, Entry, follow_moves, living, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import TextState, describe_coverage, text_state
from litgit.corpus.layout import SOURCES, record_path
from litgit.corpus.originals import find_original
from litgit.corpus.record import Record
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError, NotFoundError
from litgit.text.folding import fold
from litgit.text.identifiers import bare_doi
from litgit.text.wording import some_of


@dataclass(frozen=True)
class Source:
    id: str
    record: Record
    text: TextState


@dataclass(frozen=True)
class Unreadable:
    id: str
    reason: str


@dataclass(frozen=True)
class Listing:
    sources: list[Source]
    unreadable: list[Unreadable]  # whatever the words, since nobody can tell whether they match
    coverage: str  # of the whole corpus


@dataclass(frozen=True)
class SourceDetails:
    source: Source
    files: list[str]
    original: str | None  # its path in the corpus, if this machine has it
    parts: list[str]  # the sources whose parent it is


def list_sources(corpus: Corpus, words: Sequence[str] = ()) -> Listing:
    """The sources, in order of id, whose id, key, title, authors, year or DOI hold all the words."""
    tree, nesting = WorkTree(corpus), corpus.settings.limits.nesting
    entries = living(load_catalog(tree, nesting))
    states = {entry.id: text_state(tree, entry) for entry in entries}
    wanted = [fold(part) for word in words for part in word.split()]
    chosen = [entry.id for entry in entries if not entry.fault and (not wanted or _mentions(entry, wanted))]
    return Listing(
        [Source(id_, Record.parse(tree.read(record_path(id_)), nesting), states[id_]) for id_ in chosen],
        [Unreadable(entry.id, entry.fault) for entry in entries if entry.fault],
        describe_coverage(state.kind for state in states.values()),
    )


def _read_source(tree: WorkTree, entry: Entry) -> Source:
    if entry.fault:
        raise LitgitError(f"{entry.id} cannot be used: {entry.fault}. `litgit check` says more.")
    record = Record.parse(tree.read(record_path(entry.id)), tree.corpus.settings.limits.nesting)
    return Source(entry.id, record, text_state(tree, entry))


def show_source(corpus: Corpus, name: str) -> SourceDetails:
    """The source with this id, key, alias, DOI or unique prefix."""
    tree = WorkTree(corpus)
    catalog = load_catalog(tree, corpus.settings.limits.nesting)
    entry = resolve_source(catalog, name)
    folder = f"{SOURCES}/{entry.id}"
    original = find_original(corpus, entry.id)
    return SourceDetails(
        _read_source(tree, entry),
        [f"{folder}/{file}" for file in sorted(os.listdir(corpus.root / folder))],
        original.relative_to(corpus.root).as_posix() if original and original.exists() else None,
        [other.id for other in catalog.values() if other.parent_doc == entry.id and not other.is_tombstone],
    )


def named_sources(corpus: Corpus, names: Sequence[str]) -> list[Source]:
    """Each once, in the order named. A name that means no source stops the job before any of it is done."""
    tree = WorkTree(corpus)
    catalog = load_catalog(tree, corpus.settings.limits.nesting)
    try:
        sources = [_read_source(tree, resolve_source(catalog, name)) for name in names]
    except NotFoundError as error:
        raise LitgitError(str(error)) from None
    return list({source.id: source for source in sources}.values())


def resolve_source(catalog: Catalog, name: str) -> Entry:
    for candidates in _candidates(catalog, name.strip()):
        found = sorted({follow_moves(catalog, entry.id)[-1] for entry in candidates})
        living = [id_ for id_ in found if id_ in catalog and not catalog[id_].is_tombstone]
        if len(living) == 1:
            return catalog[living[0]]
        if living:
            raise LitgitError(f"{name!r} could be any of {some_of(living, 8)}. Give more of it.")
        if found:
            reason = catalog[found[0]].removed if found[0] in catalog else None
            fate = f"was removed: {reason}" if reason else f"moved to {found[0]}, which is no source"
            raise NotFoundError(f"{candidates[0].id} {fate}")
    raise NotFoundError(f"no source has the id, key or DOI {name!r}. `litgit list WORDS` searches the titles.")


def _candidates(catalog: Catalog, name: str) -> Iterator[list[Entry]]:
    """The entries that the name could mean, from the surest reading to the loosest."""
    # Shell completion gives `sources/<id>/`, and a search hit `<id>:L12`.
    bare = re.sub(rf"^{SOURCES}/|/$|:L\d+(?:-L\d+)?$", "", name)
    lowered, doi = bare.casefold(), bare_doi(name)
    entries = catalog.values()
    yield [catalog[name]] if name in catalog else []
    yield [entry for entry in entries if name in _names(entry)]
    yield [entry for entry in entries if entry.doi and entry.doi.lower() == doi]
    yield [entry for entry in entries if any(known.casefold() == lowered for known in _names(entry))]
    yield [entry for entry in entries if bare and any(known.casefold().startswith(lowered) for known in _names(entry))]


def _names(entry: Entry) -> list[str]:
    return [entry.id, *([entry.bib_key] if entry.bib_key else []), *(entry.aliases or [])]


def _mentions(entry: Entry, folded_words: list[str]) -> bool:
    fields = [*_names(entry), entry.title or "", *(entry.authors or []), str(entry.year or ""), entry.doi or ""]
    folded = " ".join(map(fold, fields))
    return all(word in folded for word in folded_words)
