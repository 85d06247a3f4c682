"""`litgit undo`: a new commit that puts back the files that litgit's last one changed, but loses no folder or name."""

import os
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from litgit.checks.snapshots import check_snapshot
from litgit.corpus.corpus import Corpus
from litgit.corpus.jsonfile import JsonError
from litgit.corpus.layout import ORIGINALS, OWN_PATHS, SETTINGS_FILE, record_path, source_of, text_path
from litgit.corpus.originals import find_original
from litgit.corpus.outcome import Notify, ignore
from litgit.corpus.owing import owed_commits
from litgit.corpus.plan import Change, Plan
from litgit.corpus.record import KEEP_LOCAL, Record
from litgit.corpus.references import Reference, exact_text, find_references, split_lines
from litgit.corpus.snapshot import Snapshot, commit_snapshot
from litgit.editing.belongings import carry_local_text, carry_original, in_folder
from litgit.editing.remains import remains
from litgit.editing.removing import require_no_references
from litgit.editing.workspace import Planned, Report, Workspace, land
from litgit.errors import LitgitError, NotFoundError
from litgit.git.history import FileChange, MarkedCommit, commit_changes, is_ancestor, marked_commits
from litgit.git.objects import LINK_MODE, SUBMODULE_MODE, Blob, read_blobs
from litgit.text.wording import printable, some_of

_UNDO = "undo: "


@dataclass
class UndoReport(Report):
    commit: str  # the one that is reversed
    subject: str
    gone: list[str] = field(default_factory=list)  # the ids that no longer name a living source
    back: list[str] = field(default_factory=list)  # and those that do again


def undo_last(corpus: Corpus, *, dry_run: bool = False, notify: Notify = ignore) -> UndoReport:
    """Reverse the latest of litgit's commits in this corpus that still stands. `NotFoundError` if there is none."""
    return land(corpus, _plan, dry_run, notify)


def _plan(space: Workspace) -> UndoReport:
    if owed := owed_commits(space.corpus):
        subject = owed[-1].message.partition("\n")[0]
        raise LitgitError(f'"{subject}" is not committed yet. Finish it with `litgit commit`; then it can be undone.')
    warnings: list[str] = []
    past = _Past(space.head)
    commit, changes = _last_standing(space, past, warnings)
    report = UndoReport(commit.id, commit.subject)
    if touched := sorted(path for path, change in changes.items() if past.stamp(path) != _id(change.after)):
        raise LitgitError(
            f'"{commit.subject}" ({commit.id[:7]}) cannot be undone: later commits changed {some_of(touched, 8)}.'
        )
    space.require_committed(changes)
    stored = {path: change.before for path, change in changes.items() if change.before}
    if links := [path for path, blob in stored.items() if blob.mode in (LINK_MODE, SUBMODULE_MODE)]:
        raise LitgitError(f'"{commit.subject}" cannot be undone: {some_of(links)} would be a link again.')
    files = dict(zip(stored, read_blobs(space.corpus.repository, [blob.id for blob in stored.values()]), strict=True))
    ids = sorted(source for path in changes if (source := source_of(path)) and path == record_path(source))
    restored = {source: record for source in ids if (record := _living(files.get(record_path(source)), space.nesting))}
    alive = {source for source in ids if source in space.catalog and not space.catalog[source].is_tombstone}
    report.gone, report.back = sorted(alive - restored.keys()), sorted(restored.keys() - alive)
    renamed = {
        old: new for old in report.back if (new := _moved_to(space, old)) and new in alive and new not in restored
    }
    files |= remains(space, ids, files, {new: old for old, new in renamed.items()})
    named = {source: _living(files[record_path(source)], space.nesting) or Record({}) for source in restored}
    _require_unused(space, report, alive, named, changes)
    carried = _belongings(space, ids, restored, renamed)
    stale_links = _forsaken_links(space, alive, restored, carried, warnings)
    loose = [path for source in report.gone for path in space.files_of(source)[1] if path not in carried]
    warnings += [f"Left in place, because git has no copy: {some_of(loose, 8)}"] if loose else []
    message = f"{_UNDO}{printable(commit.subject)}\n\nThis reverses commit {commit.id}."
    change = Change(message, files, removed=frozenset(changes.keys() - files.keys()), undoes=commit.id)
    files |= _shared_again(space, change, warnings)
    change = replace(change, files=files)
    report.plan, report.outcome.warnings = Plan([change], stale_links=stale_links, carried=carried), warnings
    return report


def _shared_again(space: Workspace, change: Change, warnings: list[str]) -> dict[str, bytes]:
    """The records of texts that would be local if they were new. To ask for them back is to share them on purpose."""
    texts = {path: source for path in change.files if (source := source_of(path)) and path == text_path(source)}
    back = {path: source for path, source in texts.items() if not space.head.stamp(path)}
    if not back:
        return {}
    after, head = Planned(space.head, change), space.corpus.repository.resolve("HEAD") or "HEAD"
    found = check_snapshot(after, change.paths_to_commit, parents=[head], only=["files-ignored"]).problems
    sources = {back[problem.path] for problem in found if problem.path in back}
    were_local = {s for s in back.values() if s in space.catalog and space.catalog[s].fulltext == "local"}
    if told := sorted(sources | were_local):
        warnings.append(f"This commits the text of {some_of(told)} again. `litgit local keep` makes a text local.")
    records = {path: Record.parse(after.read(path), space.nesting) for path in map(record_path, sources)}
    return {path: Record({**record.fields, KEEP_LOCAL: False}).to_bytes() for path, record in records.items()}


class _Past:
    """HEAD's files, as they would be if the undos so far had left no tombstones and kept no names."""

    def __init__(self, head: Snapshot) -> None:
        self._head = head
        self._stamps: dict[str, str | None] = {}

    def stamp(self, path: str) -> str | None:
        return self._stamps.get(path, self._head.stamp(path))

    def rewind(self, done: Mapping[str, FileChange], undone: Mapping[str, FileChange]) -> None:
        for path, change in done.items():
            if self.stamp(path) == _id(undone.get(path, change).after):
                self._stamps[path] = _id(change.before)


def _last_standing(space: Workspace, past: _Past, warnings: list[str]) -> tuple[MarkedCommit, dict[str, FileChange]]:
    repository, prefix = space.corpus.repository, space.corpus.prefix
    paths = [prefix + path for path in OWN_PATHS]

    def changes_of(commit: MarkedCommit) -> dict[str, FileChange]:
        return {p.removeprefix(prefix): c for p, c in commit_changes(repository, commit.id, paths).items()}

    undos: list[MarkedCommit] = []
    for commit in marked_commits(repository, paths):
        if undo := next((undo for undo in undos if _reverses(space, undo, commit)), None):
            undos.remove(undo)
            past.rewind(changes_of(commit), changes_of(undo))
        elif commit.action == "undo":
            undos.append(commit)
        elif commit.action != "init":
            changes = changes_of(commit)
            if SETTINGS_FILE in changes and changes[SETTINGS_FILE].before is None:
                break
            if any(past.stamp(path) != _id(change.before) for path, change in changes.items()):
                return commit, changes
            warnings.append(f'"{commit.subject}" ({commit.id[:7]}) was passed over: it has been reversed by hand.')
    raise NotFoundError("there is nothing to undo: no commit of litgit's since `init` still stands in this corpus")


def _reverses(space: Workspace, undo: MarkedCommit, commit: MarkedCommit) -> bool:
    if undo.undoes == commit.id:
        return True
    # A rebase gives both commits new ids, and leaves the old one in the trailer.
    is_namesake = undo.subject == _UNDO + printable(commit.subject)
    return is_namesake and not (undo.undoes and is_ancestor(space.corpus.repository, undo.undoes))


def _id(blob: Blob | None) -> str | None:
    return blob.id if blob else None


def _moved_to(space: Workspace, source_id: str) -> str | None:
    return space.catalog[source_id].moved_to if source_id in space.catalog else None


def _living(content: bytes | None, nesting: int) -> Record | None:
    try:
        record = Record.parse(content, nesting) if content is not None else None
    except JsonError:
        return Record({})
    return None if record is None or record.text("removed") or record.text("moved_to") else record


def _require_unused(
    space: Workspace, report: UndoReport, alive: set[str], restored: Mapping[str, Record], changed: Collection[str]
) -> None:
    """Nothing written since may depend on a folder, a name or a text that would go."""
    later = [path for source in report.gone for path in space.files_of(source)[0] if path not in changed]
    if later:
        raise LitgitError(f"nothing was undone: {some_of(later, 8)} came later, and would be left without a source.")
    names = {*restored, *(name for r in restored.values() for name in (*r.texts("bib_key"), *r.texts("aliases")))}
    names |= {name for name in space.catalog if name not in alive}
    new_texts = {source for path in changed if (source := source_of(path)) and path == text_path(source)}
    gone = set(report.gone)
    broken = [
        reference
        for reference in find_references(space.tree, space.catalog, alive | new_texts)
        if reference.path not in changed
        and source_of(reference.path) not in gone
        and ((reference.name and reference.name not in names) or (reference.lines and reference.source in new_texts))
    ]
    require_no_references(space, _written_since(space, report.commit, broken), gone, changed)


def _written_since(space: Workspace, commit: str, references: list[Reference]) -> Iterator[Reference]:
    """A finding that named a work before it was imported is no worse off afterwards."""
    if not references:
        return
    then = commit_snapshot(space.corpus, commit)
    for path, in_file in groupby(references, lambda reference: reference.path):
        earlier = set(exact_text(then.read(path))[0].splitlines()) if then.stamp(path) else set()
        lines = split_lines(exact_text(space.tree.read(path))[0])
        yield from (reference for reference in in_file if lines[reference.line - 1].rstrip("\r") not in earlier)


def _belongings(
    space: Workspace, ids: list[str], restored: Mapping[str, Record], renamed: Mapping[str, str]
) -> dict[str, str]:
    """Each original and local text goes to the source whose restored record describes it."""
    corpus = space.corpus
    carried: dict[str, str] = {}
    for old, new in renamed.items():
        carried |= {path: in_folder(path, old) for path in space.files_of(new)[1]}
        for carry in (carry_original, carry_local_text):
            carried |= carry(corpus, new, old) | carry(corpus, old, new)
    # Living sources come last, so that they count for more than a tombstone with the same hash.
    entries = sorted((space.catalog[i] for i in ids if i in space.catalog), key=lambda entry: not entry.is_tombstone)
    originals = {entry.original_sha256: entry.id for entry in entries}
    texts = {entry.text_sha256: entry.id for entry in entries if entry.fulltext == "local"}
    for source_id, record in restored.items():
        for holders, keys, carry in (
            (originals, ("original", "sha256"), carry_original),
            (texts, ("text_sha256",), carry_local_text),
        ):
            holder = holders.get(wanted, source_id) if (wanted := record.text(*keys)) else source_id
            if source_id not in renamed and not (holder in restored and restored[holder].text(*keys) == wanted):
                carried |= carry(corpus, holder, source_id) if holder != source_id else {}
    return carried


def _forsaken_links(
    space: Workspace, alive: set[str], restored: Mapping[str, Record], carried: Mapping[str, str], warnings: list[str]
) -> list[Path]:
    """The links to originals that no record will describe. A copy may be the only one, and stays."""
    forsaken = [
        source
        for source in sorted(alive)
        if space.catalog[source].original_sha256
        and not (source in restored and restored[source].text("original", "sha256"))
    ]
    found = filter(None, (find_original(space.corpus, source) for source in forsaken))
    places = [place for place in found if f"{ORIGINALS}/{place.name}" not in carried]
    if copies := [f"{ORIGINALS}/{place.name}" for place in places if not os.path.islink(place)]:
        warnings.append(f"An original is never deleted, so this stays: {some_of(copies)}")
    return [] if space.tree.is_link(ORIGINALS) else list(filter(os.path.islink, places))
