"""Texts that are meant to stay local, and pieces of them, on their way into a commit.

`"keep_local": false` in a record says that its text is shared on purpose.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from litgit.checks.problem import Problem
from litgit.checks.rules import rules_of
from litgit.checks.scope import Scope
from litgit.corpus.catalog import Catalog, follow_moves
from litgit.corpus.jsonfile import line_of
from litgit.corpus.layout import SETTINGS_FILE, SOURCES, TEXT_NAME, name_in_source, record_path, source_of, text_path
from litgit.corpus.record import KEEP_LOCAL, Record, record_or_none
from litgit.corpus.snapshot import Snapshot, part_before, part_of_commit
from litgit.git.history import merge_base
from litgit.knowledge.excerpts import has_generated_summary, is_drafted_from_text
from litgit.knowledge.files import readable

_CODE = "files-ignored"


def check(scope: Scope) -> Iterator[Problem]:
    snapshot, reasons = scope.snapshot, dict[str, str]()
    # Few records speak of it, and only those are worth parsing again.
    records = _records(snapshot, scope.recorded, scope.nesting, b'local"')
    yield from _excerpts(snapshot, {s: record for s, record in records.items() if record.text("fulltext") == "local"})
    for parent in scope.parents:
        reasons |= _newly_shared(scope, parent)
    for source, record in records.items():
        if record.fields.get(KEEP_LOCAL) is True and snapshot.stamp(text_path(source)):
            reasons[source] = f"its record says {KEEP_LOCAL}"
    for source, reason in reasons.items():
        message = (
            f"git must not track this text: {reason}. `litgit local keep {source}` takes it out, and says whether a "
            f"commit holds it already. If it may be shared, `litgit local share {source}` says so."
        )
        yield Problem(text_path(source), 1, _CODE, message)


def _excerpts(snapshot: Snapshot, local: dict[str, Record]) -> Iterator[Problem]:
    def told(what: str, source: str) -> str:
        return f"git must not track this: {what} a text that is local. `litgit local keep {source}` takes it out."

    for source in (source for source, record in local.items() if has_generated_summary(record)):
        line = line_of(snapshot.read(record_path(source)), ("summary",))
        yield Problem(record_path(source), line, _CODE, told("the summary is a piece of", source))
    for path, route in readable(snapshot, [f"{SOURCES}/{source}/route.md" for source in local]):
        source = source_of(path) or ""
        if is_drafted_from_text(source, local[source], route):
            yield Problem(path, 1, _CODE, told("the draft is made of pieces of", source))


def _newly_shared(scope: Scope, parent: str) -> dict[str, str]:
    """The sources with a text that this parent lacks and would have kept local, each with the reason."""
    snapshot, corpus, is_merge = scope.snapshot, scope.snapshot.corpus, len(scope.parents) > 1
    # What this branch had already is not among the touched paths, and may be new to the other.
    paths = scope.paths if scope.touched is not None and parent == scope.parents[0] else scope.every_path
    texts = [
        path
        for path in paths
        if path.endswith(TEXT_NAME) and name_in_source(path) == TEXT_NAME and snapshot.stamp(path)
    ]
    if not texts:
        return {}
    catalog = scope.catalog_since(parent)
    names = _names(catalog, [source_of(path) or "" for path in texts])
    asked = [path(name) for former in names.values() for name in former for path in (record_path, text_path)]
    before = part_before(snapshot, parent, [SETTINGS_FILE, *asked])
    if not before.stamp(SETTINGS_FILE):  # the corpus is new here, or has been moved here
        return {}
    new = [source for source, former in names.items() if not any(before.stamp(text_path(name)) for name in former)]
    if not new:
        return {}
    old = _records(before, [name for source in new for name in names[source]], scope.nesting)
    were_local = {s for s in new if any(_is_kept(old[name]) for name in names[s] if name in old)}
    keeps_all = scope.rules.settings.local_texts and (not is_merge or rules_of(before).settings.local_texts)
    reasons = dict.fromkeys(new if keeps_all else (), "it is new, and litgit.json says local_texts")
    reasons |= _copies(catalog, new)
    reasons |= dict.fromkeys(were_local, f"it was local {'on one of the branches' if is_merge else 'until now'}")
    records = _records(snapshot, list(reasons), scope.nesting)
    meant = {source for source, record in records.items() if _is_shared(record)}
    if is_merge and meant & were_local and (base := merge_base(corpus.repository, scope.parents)):
        # A choice to share that is older than both branches has been overruled by the one that keeps the text.
        former = [name for source in meant & were_local for name in names[source]]
        first = _records(part_of_commit(corpus, base, list(map(record_path, former))), former, scope.nesting)
        meant -= {s for s in were_local if any(_is_shared(first[name]) for name in names[s] if name in first)}
    # A text beside a record that denies it has an error of its own.
    return {s: reasons[s] for s, record in records.items() if s not in meant and record.text("fulltext") != "local"}


def _names(catalog: Catalog, sources: list[str]) -> dict[str, list[str]]:
    """Each source's id, and those that were renamed or merged into it."""
    former = defaultdict(list)
    for entry in catalog.values():
        if entry.moved_to:
            former[follow_moves(catalog, entry.id)[-1]].append(entry.id)
    return {source: [source, *former[source]] for source in sources}


def _copies(catalog: Catalog, sources: list[str]) -> dict[str, str]:
    """Those that were made from the same file as a local source, or gave the same text."""
    local = (entry for entry in catalog.values() if entry.fulltext == "local" and not entry.is_tombstone)
    holders = {sha256: e.id for e in local for sha256 in (e.original_sha256, e.text_sha256) if sha256}
    return {
        entry.id: f"it is a copy of {holders[sha256]}, which is local"
        for entry in filter(None, map(catalog.get, sources))
        for sha256 in (entry.original_sha256, entry.text_sha256)
        if sha256 and sha256 in holders
    }


def _is_kept(record: Record) -> bool:
    is_removed_local = record.text("removed") and record.text("text_sha256")
    return bool(record.text("fulltext") == "local" or record.fields.get(KEEP_LOCAL) is True or is_removed_local)


def _is_shared(record: Record) -> bool:
    return record.fields.get(KEEP_LOCAL) is False


def _records(snapshot: Snapshot, sources: Sequence[str], nesting: int, holding: bytes = b"") -> dict[str, Record]:
    """Those that can be read, and hold these bytes or are UTF-16. Other checks report the unreadable."""
    present, records = [source for source in sources if snapshot.stamp(record_path(source))], {}
    for source, content in zip(present, snapshot.read_each(list(map(record_path, present))), strict=True):
        is_wanted = isinstance(content, bytes) and (holding in content or b"\0" in content)
        if is_wanted and (record := record_or_none(content, nesting)):
            records[source] = record
    return records
