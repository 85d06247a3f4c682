"""The sources that differ between a commit and a snapshot, with their records before and after."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from litgit.corpus.jsonfile import line_of
from litgit.corpus.layout import SOURCES, TEXT_NAME, WRITING_NAMES, record_path, source_of
from litgit.corpus.record import Record, record_or_none
from litgit.corpus.snapshot import Snapshot, WorkTree, part_before
from litgit.git.history import changed_in_work_tree
from litgit.git.repository import GitError

_FEW_SOURCES = 50
_FILES = (*WRITING_NAMES, TEXT_NAME)


class SourceChange:
    def __init__(self, source: str, nesting: int, past: Snapshot) -> None:
        self.id, self.nesting, self.past = source, nesting, past
        self.before: bytes | None = None  # None for a new source
        self.after: bytes | None = None
        self.has_vanished = False
        self.lost_files: list[str] = []  # of `WRITING_NAMES`
        self.altered_files: list[str] = []  # those and the text, if they are there and may differ
        self.has_lost_text = False

    @cached_property
    def old(self) -> Record | None:
        """None also where it does not parse: a broken record promised nothing."""
        return record_or_none(self.before, self.nesting)

    @cached_property
    def new(self) -> Record | None:
        return record_or_none(self.after, self.nesting)

    def line_of(self, *pointer: str) -> int:
        return line_of(self.after, pointer) if self.after and self.new else 1


def changed_sources(snapshot: Snapshot, parent: str, sources: set[str] | None, nesting: int) -> dict[str, SourceChange]:
    """Among the given sources, or all. Only the records that may differ are read."""
    if sources is not None and not sources:
        return {}
    try:
        if isinstance(snapshot, WorkTree):
            suspects = _suspects(snapshot, parent)
            sources = suspects if sources is None else sources & suspects
        past = _past(snapshot, parent, sources)
    except GitError:
        if snapshot.corpus.repository.resolve(parent):
            raise
        return {}  # a shallow clone ends here
    had: defaultdict[str, list[str]] = defaultdict(list)
    for parts in (path.split("/", 2) for path in past.paths()):
        if len(parts) == 3 and (sources is None or parts[1] in sources):
            had[parts[1]].append(parts[2])
    changes = {}
    for source in sorted({*had, *(snapshot.source_folders() if sources is None else sources)}):
        was, now = past.stamp(record_path(source)), snapshot.stamp(record_path(source))
        kept = {name: f"{SOURCES}/{source}/{name}" for name in _FILES if name in had.get(source, ())}
        differing = {name: path for name, path in kept.items() if past.stamp(path) not in (None, snapshot.stamp(path))}
        if was != now or (was and differing):
            gone = [name for name, path in differing.items() if not is_there(snapshot, path)]
            change = changes[source] = SourceChange(source, nesting, past)
            change.has_vanished, change.has_lost_text = bool(was and not now), TEXT_NAME in gone
            change.lost_files = [name for name in gone if name != TEXT_NAME]
            change.altered_files = [name for name, path in differing.items() if snapshot.stamp(path)]
    earlier = [source for source in changes if past.stamp(record_path(source))]
    for source, content in _records(past, earlier):
        changes[source].before = content
    for source, content in _records(snapshot, [source for source in changes if snapshot.stamp(record_path(source))]):
        changes[source].after = content
    return changes


def _past(snapshot: Snapshot, parent: str, sources: set[str] | None) -> Snapshot:
    is_few = sources is not None and len(sources) <= _FEW_SOURCES
    return part_before(snapshot, parent, [f"{SOURCES}/{s}" for s in sorted(sources or ())] if is_few else [SOURCES])


def _suspects(tree: WorkTree, parent: str) -> set[str]:
    """A file's stamp cannot be compared with a blob's, so git says which to look at. It knows no untracked ones."""
    prefix = tree.corpus.prefix
    changed = changed_in_work_tree(tree.corpus.repository, parent, [prefix + SOURCES])
    new = set(tree.source_folders()) - set(tree.staged.source_folders())
    return {source for path in changed if (source := source_of(path.removeprefix(prefix)))} | new


def is_there(snapshot: Snapshot, path: str) -> bool:
    return snapshot.stamp(path) is not None or snapshot.is_link(path) or path in snapshot.left_out


def _records(snapshot: Snapshot, sources: list[str]) -> Iterable[tuple[str, bytes]]:
    contents = snapshot.read_each([record_path(source) for source in sources])
    return [(source, content) for source, content in zip(sources, contents, strict=True) if isinstance(content, bytes)]
