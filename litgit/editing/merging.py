"""`litgit merge`: one source from several that are the same work. All their names keep working."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import record_path, source_of, text_path
from litgit.corpus.outcome import Notify, ignore
from litgit.corpus.plan import Change, Plan
from litgit.corpus.record import Record
from litgit.corpus.references import find_references
from litgit.corpus.sparse import sparse_of
from litgit.editing.belongings import in_folder
from litgit.editing.joining import Joint, Merge
from litgit.editing.repointing import linking_records, relinked, rewrite_records, rewrite_writing
from litgit.editing.workspace import Report, Workspace, land
from litgit.errors import LitgitError
from litgit.knowledge.excerpts import is_draft
from litgit.knowledge.files import readable
from litgit.knowledge.guides import guide_path
from litgit.text.decoding import DecodingError, decode
from litgit.text.wording import counted, printable, some_of

_FRONT_MATTER = re.compile(r"\A---\n(.*?\n)(?:---|\.\.\.)\n", re.DOTALL)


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
    from litgit.duplicates.finding import find_duplicates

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


def _plan(space: Workspace, groups: list[list[str]], skip_failures: bool) -> MergeReport:
    report, members = MergeReport(), {source_id for group in groups for source_id in group}
    if not groups:
        return report
    references, linking = defaultdict(list), linking_records(space, members)
    for reference in find_references(space.tree, space.catalog, members):
        references[reference.source].append(reference)
    joints = []
    for group in groups:
        try:
            joint = Joint(space, group, [reference for member in group for reference in references[member]])
            paths = _paths_to_change(space, joint, linking)
            sparse_of(space.tree).require_checked_out(paths)
            space.require_committed(paths)
            joints.append(joint)
        except LitgitError as error:
            if not skip_failures:
                raise
            report.skipped.append((group, str(error)))
    if joints:
        report.merges, report.plan = [joint.merge for joint in joints], _whole_plan(space, joints, linking)
    report.outcome.warnings += [
        f"{some_of([j.keep, *j.others])} were marked as distinct works." for j in joints if j.is_declared_distinct
    ]
    return report


def _paths_to_change(space: Workspace, joint: Joint, linking: dict[str, list[str]]) -> set[str]:
    theirs = [path for other in joint.others for paths in space.files_of(other) for path in paths]
    # A stray file of an editor's or the system's is no reason to refuse. It is carried along as it is.
    theirs = [path for path in theirs if space.head.stamp(path) or path.endswith(".md")]
    records = [joint.keep, *joint.others, *(source for other in joint.others for source in linking.get(other, ()))]
    paths = {*theirs, *(in_folder(path, joint.keep) for path in theirs), *map(record_path, records)}
    paths.discard(text_path(joint.keep))
    if joint.dropped or joint.donor != joint.keep:  # it is replaced, or lines are looked for in it
        paths.add(text_path(joint.keep))
    return paths | {edit.reference.path for edit in joint.replacements}


def _whole_plan(space: Workspace, joints: list[Joint], linking: dict[str, list[str]]) -> Plan:
    """All groups together, since one file may refer to many, and one group's notes or parent to another group."""
    successors = {other: joint.keep for joint in joints for other in joint.others}
    members = {*successors, *successors.values()}
    files, changed = rewrite_writing(space, (edit for joint in joints for edit in joint.replacements))
    removed: set[str] = set()
    carried: dict[str, str] = {}
    outside = {source for other in successors for source in linking.get(other, ())} - members
    records, linked = rewrite_records(space, outside, successors)
    places, line_in = set(changed), {source_of(place): place for place in linked}
    for joint in joints:
        joint.merge.references = [
            *dict.fromkeys(edit.reference.place for edit in joint.replacements if edit.reference.place in places),
            *(line_in[source] for other in joint.others for source in linking.get(other, ()) if source in line_in),
        ]
        texts, gone = joint.text_files()
        drafts = _drafts_to_drop(space, joint)
        files = {path: content for path, content in files.items() if path not in drafts} if drafts else files
        _carry_writing(space, joint, files, drafts)
        if drafts:
            _draft_again(space, joint, files, drafts)
        removed |= {*gone, *joint.merge.files, *(path for path in drafts if path not in files)}
        files |= texts | {record_path(joint.keep): Record(relinked(joint.fields, successors)).to_bytes()}
        files |= {record_path(other): Record(grave).to_bytes() for other, grave in joint.tombstones().items()}
        carried |= joint.carried()
    change = Change(_message(joints), files | records, removed=frozenset(removed))
    return Plan([change], carried=carried)


def _drafts_to_drop(space: Workspace, joint: Joint) -> set[str]:
    """Routes that may have been drafted from a text, where the survivor's is local."""
    shared = [s for s in (joint.keep, *joint.others) if joint.is_local and space.catalog[s].fulltext != "local"]
    routes = readable(space.tree, [guide_path(source_id, "route") for source_id in shared])
    return {path for path, route in routes if space.head.stamp(path) and is_draft(source_of(path) or "", route)}


def _draft_again(space: Workspace, joint: Joint, files: dict[str, bytes], dropped: set[str]) -> None:
    """From the record alone, unless the survivor has another route."""
    from litgit.knowledge.drafting import draft_route

    path = guide_path(joint.keep, "route")
    has_route = path in files or (path not in dropped and space.tree.stamp(path))
    if not has_route and (draft := draft_route(joint.keep, Record(joint.fields), "")):
        files[path] = draft.encode()


def _carry_writing(space: Workspace, joint: Joint, files: dict[str, bytes], dropped: set[str]) -> None:
    """Put the others' files into the survivor's folder, in `files`. Markdown goes after what is there."""

    def current(path: str) -> bytes | None:
        if path in files or path in dropped:
            return files.get(path)
        return space.tree.read(path) if space.tree.stamp(path) else None

    for source_id in (joint.keep, *joint.others):
        hashes = joint.text_hashes(source_id)
        for path in space.files_of(source_id)[0]:
            content = None if path == text_path(source_id) else current(path)
            if content is None:
                continue
            if hashes and path.endswith("/card.md"):  # its lines have all been found in the text that stays
                files[path] = content = content.replace(hashes[0].encode(), hashes[1].encode())
            if source_id != joint.keep:
                files.pop(path, None)
                target = in_folder(path, joint.keep)
                together = _together(current(target), content, source_id, path.endswith(".md"))
                if together is None:
                    target = str(PurePosixPath(target).with_stem(f"{PurePosixPath(target).stem}.{source_id}"))
                files[target], joint.merge.files[path] = together or content, target


def _together(mine: bytes | None, theirs: bytes, source_id: str, is_markdown: bool) -> bytes | None:
    """One file with the content of both, if there can be one."""
    if not mine or mine == theirs:
        return theirs
    try:
        first, second = decode(mine).text, decode(theirs).text
    except DecodingError:
        return None
    if not is_markdown:
        return None
    body = _FRONT_MATTER.sub(r"```yaml\n\1```\n", second).strip("\n")
    return f"{first.rstrip()}\n\n## Merged from another record of this work ({source_id})\n\n{body}\n".encode()


def _message(joints: list[Joint]) -> str:
    lines = []
    for joint in joints:
        lines.append(f"- {', '.join(joint.others)} into {joint.keep}")
        if conflicts := list(dict.fromkeys(conflict.field for conflict in joint.merge.conflicts)):
            lines.append(printable(f"  they disagreed on {', '.join(conflicts)}"))
    only = f"{some_of(joints[0].others, 2)} into {joints[0].keep}"
    return "\n".join([f"merge: {only if len(joints) == 1 else counted(len(joints), 'group')}", "", *lines])
