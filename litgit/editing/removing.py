"""`litgit remove`: take sources out, once nothing refers to them, and leave a tombstone for each."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from litgit.corpus.catalog import follow_moves, living
from litgit.corpus.corpus import Corpus
from litgit.corpus.jsonfile import line_of
from litgit.corpus.layout import record_path, source_of, text_path
from litgit.corpus.record import Record
from litgit.corpus.references import Reference, find_references
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.corpus.writes.plan import Change, Plan
from litgit.editing.belongings import left_in_place
from litgit.editing.field_types import known_fields
from litgit.editing.tombstones import tombstone_of
from litgit.editing.workspace import Report, Workspace, land
from litgit.errors import LitgitError
from litgit.text.cleaning import clean_line
from litgit.text.wording import counted, some_of

_REMEMBERED = (
    *("aliases", "retired_keys", "imported_key", "title", "former_titles", "authors", "year"),
    *("imported_from", "imported", "also_imported"),
    *("text_sha256", "keep_local"),  # so that a local text comes back local
)
_NO_REASON = "no reason was given"


class StillReferredToError(LitgitError):
    """`references` has, for each source that cannot go, the `path:line` of all that refers to it."""

    def __init__(self, references: dict[str, list[str]]) -> None:
        listed = [f"\n  {place} refers to {source}" for source, places in references.items() for place in places]
        refusal = f"nothing was changed, because the corpus still refers to {some_of(list(references))}:"
        super().__init__(f"{refusal}{''.join(listed)}\nTake those references out first.")
        self.references = references


@dataclass
class RemoveReport(Report):
    ids: list[str]


def remove_sources(
    corpus: Corpus, names: Sequence[str], reason: str | None = None, *, dry_run: bool = False, notify: Notify = ignore
) -> RemoveReport:
    """All or none. Originals, local texts and files that git does not track stay where they are."""
    return land(corpus, lambda space: _plan(space, names, clean_line(reason or "") or _NO_REASON), dry_run, notify)


def require_no_references(
    space: Workspace, references: Iterable[Reference], parents: Collection[str], going: Collection[str]
) -> None:
    """Refuse if there is any of these references, or a child of these parents whose record is not `going` too."""
    found: dict[str, list[str]] = {}
    for reference in (reference for reference in references if not reference.is_generated):
        found.setdefault(reference.source, []).append(reference.place)
    for entry in living(space.catalog):
        path = record_path(entry.id)
        if entry.parent_doc and entry.parent_doc in parents and path not in going:
            parent = follow_moves(space.catalog, entry.parent_doc)[-1]
            found.setdefault(parent, []).append(f"{path}:{line_of(space.tree.read(path), ('parent_doc',))}")
    if found:
        raise StillReferredToError({source: list(dict.fromkeys(found[source])) for source in sorted(found)})


def _plan(space: Workspace, names: Sequence[str], reason: str) -> RemoveReport:
    if not names:
        raise LitgitError("name a source to remove")
    report = RemoveReport(list(dict.fromkeys(space.resolve(name).id for name in names)))
    ids = set(report.ids)
    outside = [r for r in find_references(space.tree, space.catalog, ids) if source_of(r.path) not in ids]
    former = {name for name in space.catalog if follow_moves(space.catalog, name)[-1] in ids}
    require_no_references(space, outside, former, set(map(record_path, ids)))
    files, removed, written, loose = {}, set(), [], []
    for source_id in report.ids:
        fields, text = space.fields(source_id), text_path(source_id)
        own_keys = [key for key in fields if key not in known_fields()]
        tombstone = {**tombstone_of(source_id, fields, (*_REMEMBERED, *own_keys)), "removed": reason}
        files[record_path(source_id)] = Record(tombstone).to_bytes()
        tracked, untracked = space.files_of(source_id)
        removed |= {*tracked, *({text} & set(untracked))}
        written += [path for path in tracked if path != text]
        loose += untracked
    if written:
        said = f"{some_of(written, 8)} will be only in git's history. `litgit undo` brings everything back."
        report.outcome.warnings.append(f"What was written by hand goes too: {said}")
    report.outcome.warnings += left_in_place(loose)
    subject = report.ids[0] if len(report.ids) == 1 else counted(len(report.ids), "source")
    body = "".join(f"\n- {source_id}: {reason}" for source_id in report.ids)
    report.plan = Plan([Change(f"remove: {subject}\n{body}", files, removed=frozenset(removed))])
    return report
