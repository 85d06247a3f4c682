"""Quotes in findings and cards: those that were touched, and those whose source was."""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from litgit.checks.problem import Problem
from litgit.claims.quoted_files import holds_quotes
from litgit.corpus.catalog import Entry, entry_of, follow_moves, load_catalog
from litgit.corpus.jsonfile import JsonError
from litgit.corpus.layout import SOURCES, record_path, source_of, text_path
from litgit.corpus.record import Record
from litgit.corpus.snapshot import Snapshot, StoredTree
from litgit.git.objects import list_tree

if TYPE_CHECKING:
    from litgit.claims.verifier import Verdict

_MOST_PATHS_IN_A_COMMAND = 200
_REMEDIES = {
    "moved": "`litgit verify --fix` rewrites the location.",
    "near": "Copy the source's words.",
    "missing": "Copy the source's words, or take the quote out.",
    "source": "Give the source a text, or take the quote out.",
    "unlocated": "Add one if these are a source's words.",
    "unreadable": "Mend it, or take it out.",
}


def check_quotes(snapshot: Snapshot, touched: Collection[str] | None, nesting: int) -> list[Problem]:
    files = [path for path in snapshot.paths() if holds_quotes(path) and snapshot.stamp(path)]
    changed = _changed_sources(snapshot, touched, nesting) if files and touched is not None else {}
    files = [path for path in files if touched is None or changed or path in touched]
    if not files:
        return []
    from litgit.claims.verifier import Verifier, quotations_in

    catalog = load_catalog(snapshot, nesting)
    verifier, earlier = Verifier(snapshot, catalog), Verifier(snapshot, changed)
    heirs = {follow_moves(catalog, source)[-1] for source in changed}
    due = [
        (path, quotation)
        for path, content in zip(files, snapshot.read_each(files), strict=True)
        if isinstance(content, bytes)  # another check reports the rest
        for quotation in quotations_in(path, content)
        if touched is None
        or path in touched
        or not heirs.isdisjoint(verifier.sources_of(quotation))
        or (verifier.has_unknown_name(quotation) and earlier.knows_a_name(quotation))
    ]
    return [problem for verdict in verifier.judge_all(due) for problem in _problems(verdict)]


def _problems(verdict: "Verdict") -> Iterator[Problem]:
    path, line, kind = verdict.path, verdict.quotation.line, verdict.obstacle or verdict.check.status
    if kind != "verified":
        yield Problem(path, line, f"quote-{kind}", f"{verdict.explanation}. {_REMEDIES.get(kind, '')}".rstrip())
    yield from (Problem(path, line, "quote-caution", f"{warning}.") for warning in verdict.check.warnings)


def _changed_sources(snapshot: Snapshot, touched: Collection[str], nesting: int) -> dict[str, Entry]:
    """Those whose text, names or standing may have changed, each as it was. Nothing can have cited a new source."""
    sources = sorted({s for path in touched if (s := source_of(path)) and path in (record_path(s), text_path(s))})
    repository = snapshot.corpus.repository
    head = repository.resolve("HEAD") if sources and isinstance(snapshot, StoredTree) else None
    if head is None:
        return {source: Entry(source) for source in sources}
    wanted = list(map(record_path, sources)) if len(sources) < _MOST_PATHS_IN_A_COMMAND else [SOURCES]
    before = StoredTree(snapshot.corpus, list_tree(repository, head, [snapshot.corpus.prefix + p for p in wanted]))
    old, new = _entries(before, sources, nesting), _entries(snapshot, sources, nesting)
    return {
        source: entry
        for source, entry in old.items()
        if text_path(source) in touched or source not in new or _may_break_quotes(entry, new[source])
    }


def _entries(snapshot: Snapshot, sources: list[str], nesting: int) -> dict[str, Entry]:
    present = [source for source in sources if snapshot.stamp(record_path(source))]
    entries = {}
    for source, content in zip(present, snapshot.read_each(list(map(record_path, present))), strict=True):
        try:
            entries[source] = entry_of(source, Record.parse(content if isinstance(content, bytes) else b"", nesting))
        except JsonError:
            entries[source] = Entry(source, fault="it does not parse")
    return entries


def _may_break_quotes(old: Entry, new: Entry) -> bool:
    facts = ("fault", "fulltext", "text_sha256", "removed", "moved_to")
    lost_names = {old.bib_key, old.doi, *(old.aliases or ())} - {
        None,
        new.id,
        new.bib_key,
        new.doi,
        *(new.aliases or ()),
    }
    return bool(lost_names) or any(getattr(old, fact) != getattr(new, fact) for fact in facts)
