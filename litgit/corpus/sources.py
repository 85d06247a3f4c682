"""Listing the sources of a corpus, and finding the one that a user means."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from litgit.corpus.catalog import Catalog, Entry, follow_moves, living, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import TextState, describe_coverage, is_left_out, living_sources, text_state, unseen_records
from litgit.corpus.layout import SOURCES, record_path
from litgit.corpus.originals import find_original
from litgit.corpus.record import Record
from litgit.corpus.selection import Selection, in_order
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError, NotFoundError
from litgit.text.folding import fold
from litgit.text.identifiers import bare_doi
from litgit.text.wording import shorten, some_of

_MOST_SUGGESTIONS = 3
_BETWEEN_WORDS = re.compile(r"[\s_:/.-]+|(?<=[a-z])(?=[A-Z])|(?<=\d)(?=\D)|(?<=\D)(?=\d)")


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
    matches: int  # more than there are sources, if the limit cut them
    unjudged: dict[str, int]  # how many a filter left out because they have no year, no type...


@dataclass(frozen=True)
class SourceDetails:
    source: Source
    files: list[str]
    original: str | None  # its path in the corpus, if this machine has it
    parts: list[str]  # the sources whose parent it is


def list_sources(
    corpus: Corpus,
    words: Sequence[str] = (),
    selection: Selection | None = None,
    *,
    sort: str = "id",
    reverse: bool = False,
    limit: int | None = None,
) -> Listing:
    """The selected sources whose id, key, title, authors, year or DOI hold all the words."""
    tree = WorkTree(corpus)
    entries, states = living_sources(tree)
    chosen = mentioning(entries, words)
    if sort == "id" and reverse:
        chosen.reverse()
    # With nothing to learn from the other records, only those that will be shown are read.
    cut_early = chosen[:limit] if sort == "id" and not selection else chosen
    found = (Source(entry.id, read_record(tree, entry), states[entry.id]) for entry in cut_early)
    sources, unjudged = selected(found, selection or Selection())
    if sort != "id":
        sources = in_order(sources, lambda source: source.record, sort, reverse)
    return Listing(
        sources[:limit],
        unreadable_sources(entries),
        describe_coverage(state.kind for state in states.values()),
        len(sources) if selection else len(chosen),
        unjudged,
    )


def mentioning(entries: Iterable[Entry], words: Sequence[str]) -> list[Entry]:
    """The readable entries whose id, key, title, authors, year or DOI hold all the words."""
    wanted = [fold(part) for word in words for part in word.split()]
    return [entry for entry in entries if not entry.fault and (not wanted or _mentions(entry, wanted))]


def selected(sources: Iterable[Source], selection: Selection) -> tuple[list[Source], dict[str, int]]:
    """Those that pass, and how many were left out for want of a year, a type and so on."""
    if not selection:
        return list(sources), {}
    kept, unjudged = [], Counter[str]()
    for source in sources:
        # A record may claim a text that is not there.
        fulltext = {"text": "yes", "stub": "no"}.get(source.text.kind, "rejected")
        fields = {**source.record.fields, "id": source.id, "fulltext": fulltext}
        if selection.accepts(fields):
            kept.append(source)
        elif subject := selection.cannot_judge(fields):
            unjudged[subject] += 1
    return kept, dict(unjudged)


def unreadable_sources(entries: Iterable[Entry]) -> list[Unreadable]:
    return [Unreadable(entry.id, entry.fault) for entry in entries if entry.fault]


def read_record(tree: WorkTree, entry: Entry) -> Record:
    if entry.fault and is_left_out(tree, record_path(entry.id)):
        raise LitgitError(f"{entry.id} cannot be used: {entry.fault}.")
    if entry.fault:
        raise LitgitError(f"{entry.id} cannot be used: {entry.fault}. `litgit check` says more.")
    return Record.parse(tree.read(record_path(entry.id)), tree.corpus.settings.limits.nesting)


def read_source(tree: WorkTree, entry: Entry) -> Source:
    return Source(entry.id, read_record(tree, entry), text_state(tree, entry))


def show_source(corpus: Corpus, name: str) -> SourceDetails:
    """The source with this id, key, alias, DOI or unique prefix."""
    tree = WorkTree(corpus)
    catalog = load_catalog(tree, corpus.settings.limits.nesting)
    entry = resolve_source(catalog, name)
    folder = f"{SOURCES}/{entry.id}"
    names = os.listdir(corpus.root / folder) if os.path.isdir(corpus.root / folder) else []
    original = find_original(corpus, entry.id)
    return SourceDetails(
        read_source(tree, entry),
        [f"{folder}/{file}" for file in sorted(names)],
        original.relative_to(corpus.root).as_posix() if original and original.exists() else None,
        [other.id for other in catalog.values() if other.parent_doc == entry.id and not other.is_tombstone],
    )


def named_sources(corpus: Corpus, names: Sequence[str]) -> list[Source]:
    """Each once, in the order named. A name that means no source stops the job before any of it is done."""
    tree = WorkTree(corpus)
    catalog = load_catalog(tree, corpus.settings.limits.nesting)
    try:
        sources = [read_source(tree, resolve_source(catalog, name)) for name in names]
    except NotFoundError as error:
        raise LitgitError(str(error)) from None
    return list({source.id: source for source in sources}.values())


def resolve_source(catalog: Catalog, name: str) -> Entry:
    for candidates in _candidates(catalog, name.strip()):
        found = sorted({follow_moves(catalog, entry.id)[-1] for entry in candidates})
        alive = [catalog[id_] for id_ in found if id_ in catalog and not catalog[id_].is_tombstone]
        if len(alive) == 1:
            return alive[0]
        if alive:
            ids = some_of([entry.id for entry in alive], 8)
            raise LitgitError(f"{name!r} could be any of {ids}. Give more of it, or one of these ids.")
        if found:
            raise NotFoundError(f"{candidates[0].id} {fate_of(catalog, candidates[0])}")
    if unseen := unseen_records(catalog.values()):
        raise LitgitError(f"litgit cannot tell whether {name!r} is a source: {unseen}.")
    raise NotFoundError(f"no source has the id, key or DOI {name!r}. {_advice(catalog, name.strip())}")


def _advice(catalog: Catalog, name: str) -> str:
    source, _, lines = name.rpartition(":")
    # A key may look like this too, with a year.
    if re.fullmatch(r"\d{1,3}|\d+-\d+", lines) and any(_candidates(catalog, source)):
        return f"Lines are written {source}:L{lines.replace('-', '-L')}."
    if os.path.isfile(name):
        return "That is a file: `litgit import` takes it in, or says which source it is."
    return Suggestions(catalog).question(_bare(name)) or "`litgit list WORDS` searches the titles."


def fate_of(catalog: Catalog, tombstone: Entry) -> str:
    """Why a tombstone leads to no source, worded to follow its name."""
    last = follow_moves(catalog, tombstone.id)[-1]
    reason = catalog[last].removed if last in catalog else None
    return f"was removed: {reason}" if reason else f"moved to {last}, which is no source"


def names_of(entry: Entry) -> list[str]:
    """Its id, key and aliases."""
    return [entry.id, *([entry.bib_key] if entry.bib_key else []), *(entry.aliases or [])]


class Suggestions:
    """What a name that means no source may have been meant for."""

    def __init__(self, catalog: Catalog) -> None:
        # The key comes first, so that of a source's equally close names it is the one offered.
        self._names = [
            (name, entry) for entry in living(catalog) for name in filter(None, (entry.bib_key, *names_of(entry)))
        ]
        self._lowered = [name.casefold() for name, _ in self._names]
        self._entries = living(catalog)

    def question(self, name: str) -> str | None:
        """`Did you mean holm98 (Tides)?`"""
        found: dict[str, str] = {}
        for known, entry in self._misspelt(name.casefold()) or self._described(name):
            found.setdefault(entry.id, f"{known} ({shorten(entry.title, 40)})" if entry.title else known)
        offers = list(found.values())
        if len(offers) > _MOST_SUGGESTIONS:
            return f"Did you mean one of {some_of(offers, _MOST_SUGGESTIONS)}?"
        return f"Did you mean {' or '.join(offers)}?" if offers else None

    def _misspelt(self, name: str) -> list[tuple[str, Entry]]:
        """The closest whole names, or else the closest starts of names."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        edits = min(len(name) // 4, 3)
        for whole in (True, False) if len(name) > 2 else (True,):
            choices = self._lowered if whole else [known[: len(name)] for known in self._lowered]
            near = process.extract(name, choices, scorer=OSA.distance, score_cutoff=edits, limit=None)
            if near:
                return [self._names[place] for _, distance, place in near if distance == near[0][1]]
        return []

    def _described(self, name: str) -> list[tuple[str, Entry]]:
        """Those that hold all its words, as `tidal lag` or `HolmTides1998` does."""
        words = list(filter(None, map(fold, _BETWEEN_WORDS.split(name))))
        if sum(map(len, words)) < 4:
            return []
        found = (entry for entry, folded in self._descriptions if all(word in folded for word in words))
        return [(entry.bib_key or entry.id, entry) for entry in found]

    @cached_property
    def _descriptions(self) -> list[tuple[Entry, str]]:
        return [(entry, _description(entry)) for entry in self._entries]


def _candidates(catalog: Catalog, name: str) -> Iterator[list[Entry]]:
    """The entries that the name could mean, from the surest reading to the loosest."""
    entries, bare = catalog.values(), _bare(name)
    for exact in dict.fromkeys((name, bare)):
        yield [catalog[exact]] if exact in catalog and not catalog[exact].removed else []
        yield [entry for entry in entries if entry.bib_key == exact and not entry.is_tombstone]
        yield [entry for entry in entries if exact in names_of(entry)]
    lowered, doi = bare.casefold(), bare_doi(name)
    yield [entry for entry in entries if entry.doi and entry.doi.lower() == doi]
    yield [entry for entry in entries if any(known.casefold() == lowered for known in names_of(entry))]
    yield [entry for entry in entries if bare and any(n.casefold().startswith(lowered) for n in names_of(entry))]


def _bare(name: str) -> str:
    # Completing a path gives `sources/<id>/`, and a search hit `<id>:L12`.
    return re.sub(rf"^{SOURCES}/|/$|:L\d+(?:-L?\d+)?$", "", name)


def _mentions(entry: Entry, folded_words: list[str]) -> bool:
    folded = _description(entry)
    return all(word in folded for word in folded_words)


def _description(entry: Entry) -> str:
    fields = [*names_of(entry), entry.title or "", *(entry.authors or []), str(entry.year or ""), entry.doi or ""]
    return " ".join(map(fold, fields))
