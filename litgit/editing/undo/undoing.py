"""`litgit undo`: a new commit that puts back the files that litgit's last one changed, but loses no folder or name."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby

from litgit.checks.running import check_snapshot
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import record_path, source_of, text_path
from litgit.corpus.record import KEEP_LOCAL, Record, record_or_none
from litgit.corpus.references import Reference, exact_text, find_references, split_lines
from litgit.corpus.snapshot import commit_snapshot
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.corpus.writes.owing import owed_commits
from litgit.corpus.writes.plan import Change, Plan
from litgit.editing.belongings import left_in_place
from litgit.editing.planned import PlannedSnapshot
from litgit.editing.removing import require_no_references
from litgit.editing.undo.choosing import commit_to_undo, undo_subject
from litgit.editing.undo.originals import belongings_to_carry, forsaken_links
from litgit.editing.undo.remaining_records import records_that_remain
from litgit.editing.workspace import Report, Workspace, land
from litgit.errors import LitgitError
from litgit.git.history import FileChange, MarkedCommit
from litgit.git.objects import LINK_MODE, SUBMODULE_MODE, read_blobs
from litgit.text.wording import some_of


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
    commit, changes = commit_to_undo(space, warnings)
    report = UndoReport(commit.id, commit.subject)
    space.require_committed(changes)
    files = _files_before(space, commit, changes)
    ids = sorted(source for path in changes if (source := source_of(path)) and path == record_path(source))
    restored = {source: record for source in ids if (record := _living(files.get(record_path(source)), space.nesting))}
    alive = {source for source in ids if source in space.catalog and not space.catalog[source].is_tombstone}
    report.gone, report.back = sorted(alive - restored.keys()), sorted(restored.keys() - alive)
    renamed = {
        old: new for old in report.back if (new := _moved_to(space, old)) and new in alive and new not in restored
    }
    files |= records_that_remain(space, ids, files, {new: old for old, new in renamed.items()})
    named = {source: _living(files[record_path(source)], space.nesting) or Record({}) for source in restored}
    _require_unused(space, report, alive, named, changes)
    carried = belongings_to_carry(space, ids, restored, renamed)
    stale_links = forsaken_links(space, alive, restored, carried, warnings)
    loose = [path for source in report.gone for path in space.files_of(source)[1] if path not in carried]
    warnings += left_in_place(loose)
    message = f"{undo_subject(commit)}\n\nThis reverses commit {commit.id}."
    change = Change(message, files, removed=frozenset(changes.keys() - files.keys()), undoes=commit.id)
    files |= _shared_again(space, change, warnings)
    change = replace(change, files=files)
    report.plan, report.outcome.warnings = Plan([change], stale_links=stale_links, carried=carried), warnings
    return report


def _files_before(space: Workspace, commit: MarkedCommit, changes: Mapping[str, FileChange]) -> dict[str, bytes]:
    stored = {path: change.before for path, change in changes.items() if change.before}
    if links := [path for path, blob in stored.items() if blob.mode in (LINK_MODE, SUBMODULE_MODE)]:
        raise LitgitError(f'"{commit.subject}" cannot be undone: {some_of(links)} would be a link again.')
    return dict(zip(stored, read_blobs(space.corpus.repository, [blob.id for blob in stored.values()]), strict=True))


def _shared_again(space: Workspace, change: Change, warnings: list[str]) -> dict[str, bytes]:
    """The records of texts that would be local if they were new. To ask for them back is to share them on purpose."""
    texts = {path: source for path in change.files if (source := source_of(path)) and path == text_path(source)}
    back = {path: source for path, source in texts.items() if not space.head.stamp(path)}
    if not back:
        return {}
    after, head = PlannedSnapshot(space.head, change), space.corpus.repository.resolve("HEAD") or "HEAD"
    found = check_snapshot(after, change.paths_to_commit, parents=[head], only=["files-ignored"]).problems
    sources = {back[problem.path] for problem in found if problem.path in back}
    were_local = {s for s in back.values() if s in space.catalog and space.catalog[s].fulltext == "local"}
    if told := sorted(sources | were_local):
        warnings.append(f"This commits the text of {some_of(told)} again. `litgit local keep` makes a text local.")
    records = {path: Record.parse(after.read(path), space.nesting) for path in map(record_path, sources)}
    return {path: Record({**record.fields, KEEP_LOCAL: False}).to_bytes() for path, record in records.items()}


def _moved_to(space: Workspace, source_id: str) -> str | None:
    return space.catalog[source_id].moved_to if source_id in space.catalog else None


def _living(content: bytes | None, nesting: int) -> Record | None:
    """A record that does not parse is a living source's, of which nothing is known."""
    record = record_or_none(content, nesting) or Record({})
    return None if content is None or record.is_tombstone else record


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
