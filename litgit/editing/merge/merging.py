"""`litgit merge`: one source from several that are the same work. All their names keep working."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import record_path, source_of, text_path
from litgit.corpus.record import Record
from litgit.corpus.references import find_references
from litgit.corpus.sparse import sparse_of
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.corpus.writes.plan import Change, Plan
from litgit.editing.belongings import in_folder
from litgit.editing.merge.group import Group, Merge
from litgit.editing.merge.writing import gather_writing
from litgit.editing.repointing import linking_records, relinked, rewrite_records, rewrite_writing
from litgit.editing.workspace import Report, Workspace, land
from litgit.errors import LitgitError
from litgit.text.wording import counted, printable, some_of


@dataclass
class MergeReport(Report):
    merges: list[Merge] = field(default_factory=list)
    skipped: list[tuple[list[str], str]] = field(default_factory=list)  # a group's ids, and why it stays as it is
    declined: bool = False


# Shown the result while no lock is held. Nothing is merged unless it returns True.
Confirm = Callable[[MergeReport], bool]


def merge_sources(
    corpus: Corpus,
    keep: str,
    others: Sequence[str],
    *,
    confirm: Confirm | None = None,
    dry_run: bool = False,
    notify: Notify = ignore,
) -> MergeReport:
    """Where the records disagree, the one to keep wins, unless its value is only a poorer form of the other."""

    def build(space: Workspace) -> MergeReport:
        ids = list(dict.fromkeys(space.resolve(name).id for name in (keep, *others)))
        if len(ids) < 2:
            raise LitgitError(f"a merge needs two sources, and {some_of([keep, *others])} means only {ids[0]}")
        return _plan(space, [ids], skip_failures=False)

    return _land(corpus, build, confirm, dry_run, notify)


def merge_certain(
    corpus: Corpus, *, confirm: Confirm | None = None, dry_run: bool = False, notify: Notify = ignore
) -> MergeReport:
    """Every group that `find_duplicates` calls certain, in one commit. One that cannot be merged stops no other."""
    from litgit.duplicates.grouping import find_duplicates

    def build(space: Workspace) -> MergeReport:
        groups = [list(group.ids) for group in find_duplicates(corpus).groups if group.certainty == "certain"]
        return _plan(space, groups, skip_failures=True)

    return _land(corpus, build, confirm, dry_run, notify)


def _land(
    corpus: Corpus, build: Callable[[Workspace], MergeReport], confirm: Confirm | None, dry_run: bool, notify: Notify
) -> MergeReport:
    if confirm is None or dry_run:
        return land(corpus, build, dry_run, notify)
    shown = land(corpus, build, True, notify)
    if not shown.merges or not confirm(shown):
        shown.declined = bool(shown.merges)
        return shown

    def build_the_same(space: Workspace) -> MergeReport:
        report = build(space)
        if report.plan != shown.plan:
            raise LitgitError("the corpus changed while you were deciding, so nothing was merged. Run it again.")
        return report

    return land(corpus, build_the_same, False, notify)


def _plan(space: Workspace, id_lists: list[list[str]], skip_failures: bool) -> MergeReport:
    report, members = MergeReport(), {source_id for ids in id_lists for source_id in ids}
    if not id_lists:
        return report
    references, linking = defaultdict(list), linking_records(space, members)
    for reference in find_references(space.tree, space.catalog, members):
        references[reference.source].append(reference)
    groups = []
    for ids in id_lists:
        try:
            group = Group(space, ids, [reference for member in ids for reference in references[member]])
            paths = _paths_to_change(space, group, linking)
            sparse_of(space.tree).require_checked_out(paths)
            space.require_committed(paths)
            groups.append(group)
        except LitgitError as error:
            if not skip_failures:
                raise
            report.skipped.append((ids, str(error)))
    if groups:
        report.merges, report.plan = [group.merge for group in groups], _whole_plan(space, groups, linking)
    distinct = [some_of([group.keep, *group.others]) for group in groups if group.is_declared_distinct]
    report.outcome.warnings += [f"{names} were marked as distinct works." for names in distinct]
    return report


def _paths_to_change(space: Workspace, group: Group, linking: dict[str, list[str]]) -> set[str]:
    theirs = [path for other in group.others for paths in space.files_of(other) for path in paths]
    # A stray file of an editor's or the system's is no reason to refuse. It is carried along as it is.
    theirs = [path for path in theirs if space.head.stamp(path) or path.endswith(".md")]
    records = [group.keep, *group.others, *(source for other in group.others for source in linking.get(other, ()))]
    paths = {*theirs, *(in_folder(path, group.keep) for path in theirs), *map(record_path, records)}
    paths.discard(text_path(group.keep))
    if group.dropped or group.donor != group.keep:  # it is replaced, or lines are looked for in it
        paths.add(text_path(group.keep))
    return paths | {edit.reference.path for edit in group.replacements}


def _whole_plan(space: Workspace, groups: list[Group], linking: dict[str, list[str]]) -> Plan:
    """All groups together, since one file may refer to many, and one group's notes or parent to another group."""
    successors = {other: group.keep for group in groups for other in group.others}
    members = {*successors, *successors.values()}
    files, changed = rewrite_writing(space, (edit for group in groups for edit in group.replacements))
    removed: set[str] = set()
    carried: dict[str, str] = {}
    outside = {source for other in successors for source in linking.get(other, ())} - members
    records, linked = rewrite_records(space, outside, successors)
    places, line_in = set(changed), {source_of(place): place for place in linked}
    for group in groups:
        group.merge.references = [
            *dict.fromkeys(edit.reference.place for edit in group.replacements if edit.reference.place in places),
            *(line_in[source] for other in group.others for source in linking.get(other, ()) if source in line_in),
        ]
        texts, gone = group.text_files()
        removed |= gone | gather_writing(space, group, files)
        files |= texts | {record_path(group.keep): Record(relinked(group.fields, successors)).to_bytes()}
        files |= {record_path(other): Record(tombstone).to_bytes() for other, tombstone in group.tombstones().items()}
        carried |= group.carried()
    change = Change(_message(groups), files | records, removed=frozenset(removed))
    return Plan([change], carried=carried)


def _message(groups: list[Group]) -> str:
    lines = []
    for group in groups:
        lines.append(f"- {', '.join(group.others)} into {group.keep}")
        if conflicts := list(dict.fromkeys(conflict.field for conflict in group.merge.conflicts)):
            lines.append(printable(f"  they disagreed on {', '.join(conflicts)}"))
    only = f"{some_of(groups[0].others, 2)} into {groups[0].keep}"
    return "\n".join([f"merge: {only if len(groups) == 1 else counted(len(groups), 'group')}", "", *lines])
