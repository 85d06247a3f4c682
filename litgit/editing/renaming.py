"""`litgit rename`: a new id, a new citation key, or both. The old names keep working."""

from dataclasses import dataclass, field

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import record_path, source_of
from litgit.corpus.record import Record
from litgit.corpus.references import find_references
from litgit.corpus.sparse import sparse_of
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.corpus.writes.plan import Change, Plan
from litgit.editing.belongings import carry_belongings, exchange_belongings, in_folder
from litgit.editing.names import is_id, require_free, require_key, with_aliases
from litgit.editing.repointing import linking_records, new_name, rewrite_records, rewrite_writing
from litgit.editing.tombstones import tombstone_of
from litgit.editing.workspace import Fields, Report, Workspace, land
from litgit.errors import LitgitError
from litgit.text.cleaning import clean_line
from litgit.text.wording import printable


@dataclass
class RenameReport(Report):
    old_id: str
    id: str
    old_key: str | None
    bib_key: str | None
    references: list[str] = field(default_factory=list)  # `path:line` of each that followed


def rename_source(
    corpus: Corpus,
    name: str,
    new: str,
    *,
    change_id: bool = False,
    change_key: bool = False,
    dry_run: bool = False,
    notify: Notify = ignore,
) -> RenameReport:
    """With neither flag, the id changes if `new` can be one, and the key if that is what the caller seems to mean."""
    return land(corpus, lambda space: _plan(space, name, clean_line(new), change_id, change_key), dry_run, notify)


def _plan(space: Workspace, name: str, wanted: str, change_id: bool, change_key: bool) -> RenameReport:
    entry = space.resolve(name)
    old = {**space.fields(entry.id), "id": entry.id}
    if not (change_id or change_key):
        change_id = is_id(wanted)
        by_key = name.strip().casefold() == (entry.bib_key or "").casefold()
        change_key = not change_id or by_key or entry.bib_key == entry.id
    if change_id and not is_id(wanted):
        rule = "up to 120 lower-case ASCII letters, digits, _, - and inner dots, and no name that Windows reserves"
        raise LitgitError(f"{wanted!r} cannot be an id. Use {rule}.")
    require_key(wanted)
    new_id, new_key = wanted if change_id else entry.id, wanted if change_key else entry.bib_key
    report = RenameReport(entry.id, new_id, entry.bib_key, new_key)
    if (new_id, new_key) == (entry.id, entry.bib_key):
        return report
    require_free(space.catalog, wanted, entry.id)
    retired = [was for was, now in ((entry.id, new_id), (entry.bib_key, new_key)) if was != now]
    aliases = [alias for alias in entry.aliases or () if alias != new_id or new_id == entry.id]
    new = with_aliases({**old, "id": new_id, "bib_key": new_key, "aliases": aliases}, retired)

    references = find_references(space.tree, space.catalog, {entry.id})
    stale = [r for r in references if r.name in retired or (r.kind in ("folder", "file") and new_id != entry.id)]
    files, report.references = rewrite_writing(space, (edit for r in stale for edit in new_name(r, old, new)))
    message = f"rename: {printable((entry.id if new_id != entry.id else entry.bib_key) or entry.id)} to {wanted}"
    if new_id == entry.id:
        report.plan = Plan([Change(message, {**files, record_path(new_id): Record(new).to_bytes()})])
    else:
        report.plan = _move_folder(space, message, old, new, files, report.references)
    return report


def _move_folder(
    space: Workspace, message: str, old: Fields, new: Fields, rewritten: dict[str, bytes], places: list[str]
) -> Plan:
    old_id, new_id = old["id"], new["id"]
    tracked, untracked = space.files_of(old_id)
    sparse_of(space.tree).require_checked_out([record_path(old_id), *tracked])
    space.require_committed([record_path(old_id), *tracked, *rewritten])
    linking = [other for other in linking_records(space, {old_id}).get(old_id, ()) if other not in (old_id, new_id)]
    files, linked = rewrite_records(space, linking, {old_id: new_id})
    places += linked
    files |= {path: content for path, content in rewritten.items() if source_of(path) != old_id}
    for path in tracked:
        if space.tree.stamp(in_folder(path, new_id)):
            raise LitgitError(f"{in_folder(path, new_id)} is in the way. Move it, or choose another name.")
        files[in_folder(path, new_id)] = rewritten.get(path) or space.tree.read(path)
    # The tombstone that gives up its folder may be all that remembers a merged work's file or Zotero item.
    displaced = space.fields(new_id) if new_id in space.catalog else {}
    tombstone = {
        **tombstone_of(old_id, old),
        **displaced,
        "id": old_id,
        "bib_key": old.get("bib_key", old_id),
        "moved_to": new_id,
    }
    files |= {record_path(old_id): Record(tombstone).to_bytes(), record_path(new_id): Record(new).to_bytes()}
    carried = {path: in_folder(path, new_id) for path in untracked}
    carried |= (exchange_belongings if displaced else carry_belongings)(space.corpus, old_id, new_id)
    return Plan([Change(message, files, removed=frozenset(tracked))], carried=carried)
